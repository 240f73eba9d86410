package dev.sluice.source.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.source.file.FileEncoder;
import dev.sluice.source.file.FileOptions;
import dev.sluice.spi.column.ConstantColumn;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.type.SimpleType;
import dev.sluice.spi.type.Slices;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import org.junit.jupiter.api.Test;

class ParquetEncoderTest {
    @Test
    void aRowGroupKeepsItsBoundsUntilItIsPlaced() throws IOException {
        TableField field = new TableField(1, "text", SimpleType.VARCHAR, List.of(), false, 0, null, null);
        ParquetEncoder encoder = ParquetEncoder.forTable(List.of(field), new FileOptions(Map.of()));
        FileEncoder.Batch batch = encoder.newBatch();
        List<LongConsumer> waiting = new ArrayList<>();
        for (String text : List.of("a", "z", "m")) {
            batch.add(new Page(1, ConstantColumn.of(SimpleType.VARCHAR, Slices.utf8Slice(text), 1)));
            batch.writeTo((bytes, placed) -> waiting.add(placed));
        }
        waiting.forEach(placed -> placed.accept(0));

        assertThat(encoder.metrics().get(0))
                .returns(Slices.utf8Slice("a"), ColumnMetrics::min)
                .returns(Slices.utf8Slice("z"), ColumnMetrics::max);
    }
}
