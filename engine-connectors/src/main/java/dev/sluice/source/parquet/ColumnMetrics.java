package dev.sluice.source.parquet;

import dev.sluice.spi.type.StoredValues;
import dev.sluice.spi.type.Type;
import org.jspecify.annotations.Nullable;

/**
 * What has been written to one column of a file, which may lie inside a nested field.
 *
 * @param values the entries, with those for NULLs and empty arrays
 * @param bytes after compression
 * @param min the smallest stored value but for NaN, whole however long it is; null if there is none. A zero is -0.0
 * @param max likewise, and a zero is +0.0
 */
public record ColumnMetrics(
        TableField field,
        long values,
        long nulls,
        long nans,
        long bytes,
        @Nullable Object min,
        @Nullable Object max) {
    static ColumnMetrics empty(TableField field) {
        return new ColumnMetrics(field, 0, 0, 0, 0, null, null);
    }

    ColumnMetrics plus(ColumnMetrics other) {
        Type type = field.type();
        boolean lower = min == null || (other.min != null && StoredValues.compare(type, other.min, min) < 0);
        boolean higher = max == null || (other.max != null && StoredValues.compare(type, other.max, max) > 0);
        return new ColumnMetrics(
                field,
                values + other.values,
                nulls + other.nulls,
                nans + other.nans,
                bytes + other.bytes,
                lower ? other.min : min,
                higher ? other.max : max);
    }
}
