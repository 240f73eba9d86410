package dev.sluice.source.memory;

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
    private static final int REGISTERS = 1 << BITS;

    private final Type type;
    private final byte[] registers = new byte[REGISTERS];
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
            int register = (int) (hash >>> (Long.SIZE - BITS));
            registers[register] = (byte) Math.max(registers[register], Long.numberOfLeadingZeros(hash << BITS) + 1);
        }
    }

    void merge(ColumnSummary other) {
        nulls += other.nulls;
        addRange(other.min, other.max);
        for (int i = 0; i < REGISTERS; i++) {
            registers[i] = (byte) Math.max(registers[i], other.registers[i]);
        }
    }

    ColumnStatistics statistics(long rows) {
        double distinct = Math.min(estimate(), (double) (rows - nulls));
        if (min instanceof Long low && max instanceof Long high) {
            distinct = Math.min(distinct, (double) new LongRange(low, high).width());
        }
        boolean isNumber = !type.isNested();
        return new ColumnStatistics(
                isNumber ? Math.rint(distinct) : Double.NaN, rows == 0 ? 0 : (double) nulls / rows, min, max);
    }

    private double estimate() {
        double sum = 0;
        int empty = 0;
        for (byte register : registers) {
            sum += Math.scalb(1.0, -register);
            empty += register == 0 ? 1 : 0;
        }
        double raw = 0.7213 / (1 + 1.079 / REGISTERS) * REGISTERS * REGISTERS / sum;
        return raw <= 2.5 * REGISTERS && empty > 0 ? REGISTERS * Math.log((double) REGISTERS / empty) : raw;
    }
}
