package dev.sluice.source.memory;

import dev.sluice.function.value.HyperLogLog;
import dev.sluice.operator.key.Hashing;
import dev.sluice.operator.key.LongRange;
import dev.sluice.spi.column.FlatColumn;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.connector.ColumnStatistics;
import dev.sluice.spi.type.StoredValues;
import dev.sluice.spi.type.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What is known about a column's values as they are written: range, NULLs, and a HyperLogLog sketch of the rest. */
final class ColumnSummary {
    private static final int BITS = 10;

    private final Type type;
    private final HyperLogLog sketch = new HyperLogLog(BITS);
    private long nulls;
    private @Nullable Object min;
    private @Nullable Object max;

    ColumnSummary(Type type) {
        this.type = type;
    }

    void addRange(@Nullable Object low, @Nullable Object high) {
        if (low != null && (min == null || StoredValues.compare(type, low, min) < 0)) {
            min = low;
        }
        if (high != null && (max == null || StoredValues.compare(type, high, max) > 0)) {
            max = high;
        }
    }

    void addNulls(FlatColumn column) {
        boolean[] mask = column.nulls();
        for (int i = 0; mask != null && i < column.size(); i++) {
            nulls += mask[i] ? 1 : 0;
        }
    }

    /** Counts values towards the distinct ones. It does no harm to leave out those that repeat. */
    void addValues(FlatColumn column) {
        for (long hash : Hashing.hashRows(new Page(column.size(), column), List.of(type), 0)) {
            sketch.add(hash);
        }
    }

    void merge(ColumnSummary other) {
        nulls += other.nulls;
        addRange(other.min, other.max);
        sketch.merge(other.sketch.runs());
    }

    ColumnStatistics statistics(long rows) {
        double distinct = (double) Math.min(sketch.estimate(), rows - nulls);
        if (min instanceof Long low && max instanceof Long high) {
            distinct = Math.min(distinct, (double) new LongRange(low, high).width());
        }
        return new ColumnStatistics(
                type.isNested() ? Double.NaN : distinct, rows == 0 ? 0 : (double) nulls / rows, min, max);
    }
}
