package dev.sluice.connector.iceberg.write;

import static java.util.Objects.requireNonNull;

import dev.sluice.connector.iceberg.format.IcebergTypes;
import dev.sluice.connector.iceberg.format.PartitionTransform;
import dev.sluice.spi.column.Column;
import dev.sluice.spi.column.ColumnBuilder;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.connector.PageSink;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.apache.iceberg.PartitionSpec;
import org.jspecify.annotations.Nullable;

/** Adds a column for each partition field to the pages on their way to the files. */
final class PartitionValueSink implements PageSink {
    private final PartitionSpec spec;
    private final List<Integer> sources;
    private final PageSink target;
    private final List<PartitionTransform> transforms;

    /** @param sources for each partition field, the column that it is computed from */
    PartitionValueSink(PartitionSpec spec, List<Integer> sources, PageSink target) {
        this.spec = spec;
        this.sources = sources;
        this.target = target;
        transforms = spec.fields().stream()
                .map(field -> new PartitionTransform(spec, field))
                .toList();
    }

    @Override
    public void append(Page page) {
        Column[] values = new Column[sources.size()];
        for (int i = 0; i < values.length; i++) {
            Column source = page.column(sources.get(i));
            values[i] = spec.fields().get(i).transform().isIdentity() ? source : apply(transforms.get(i), source);
        }
        target.append(page.with(values));
    }

    @Override
    public void limitRetainedBytes(long bytes) {
        target.limitRetainedBytes(bytes);
    }

    @Override
    public long retainedBytes() {
        return target.retainedBytes();
    }

    @Override
    public void finish() {
        target.finish();
    }

    private static Column apply(PartitionTransform transform, Column source) {
        UnaryOperator<@Nullable Object> function = transform.bind();
        ColumnBuilder values = ColumnBuilder.of(requireNonNull(IcebergTypes.toSql(transform.result())), source.size());
        Object previous = null;
        Object result = null;
        for (int row = 0; row < source.size(); row++) {
            Object value = source.get(row);
            if (!Objects.equals(value, previous)) {
                previous = value;
                result = function.apply(value);
            }
            values.append(result);
        }
        return values.build();
    }
}
