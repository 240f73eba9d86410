package dev.sluice.operator.key;

import dev.sluice.spi.Encoder;
import dev.sluice.spi.column.Column;
import dev.sluice.spi.column.LongColumn;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.column.RowColumn;
import dev.sluice.vector.LongBuffer;
import java.util.function.BiConsumer;

/** A row has the lanes of its fields, and one more that is NULL where the row is. */
record RowCoder(KeyCoders fields) implements KeyCoder {
    @Override
    public int laneCount() {
        return 1 + fields.laneCount();
    }

    @Override
    public Encoder newEncoder(boolean adding) {
        BiConsumer<Page, LongColumn[]> encoder = fields.newEncoder(adding);
        LongBuffer zeros = new LongBuffer();
        return (keys, lanes, first) -> {
            RowColumn rows = (RowColumn) keys.flat();
            LongColumn[] fieldLanes = new LongColumn[fields.laneCount()];
            encoder.accept(rows.fieldPage(), fieldLanes);
            lanes[first] = new LongColumn(zeros.take(rows.size()), rows.nulls(), rows.size());
            System.arraycopy(fieldLanes, 0, lanes, first + 1, fieldLanes.length);
        };
    }

    @Override
    public Column decode(LongColumn[] lanes, int first) {
        return new RowColumn(
                fields.decode(lanes, first + 1).stream().map(Column::flat).toList(),
                lanes[first].nulls(),
                lanes[first].size());
    }

    @Override
    public long retainedBytes() {
        return fields.retainedBytes();
    }
}
