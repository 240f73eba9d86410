package dev.sluice.source.parquet;

import dev.sluice.build.OutOfLine;
import dev.sluice.spi.column.DoubleColumn;
import dev.sluice.spi.column.FlatColumn;
import dev.sluice.spi.type.SimpleType;
import dev.sluice.spi.type.Type;
import dev.sluice.value.Containers;
import dev.sluice.value.ValueOrder;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/**
 * The smallest and the largest value of a column chunk, apart from NaN.
 *
 * @param least the position of the one, or -1 if there is none
 */
record ChunkBounds(FlatColumn column, int least, int greatest, long nans) {
    private static final int MAX_BOUND_BYTES = 256;

    /** @param distinct the positions of all different values, if they are known */
    @OutOfLine
    static ChunkBounds of(Type type, FlatColumn column, int @Nullable [] distinct) {
        double[] doubles = column instanceof DoubleColumn numbers ? numbers.values() : null;
        long nans = 0;
        for (int i = 0; doubles != null && i < column.size(); i++) {
            nans += Double.isNaN(doubles[i]) ? 1 : 0;
        }
        // Intervals have no order in Parquet.
        boolean ordered = type != SimpleType.INTERVAL_YEAR_TO_MONTH && type != SimpleType.INTERVAL_DAY_TO_SECOND;
        int count = !ordered ? 0 : distinct == null ? column.size() : distinct.length;
        ValueOrder order = ValueOrder.of(type, column, column);
        int least = -1;
        int greatest = -1;
        for (int i = 0; i < count; i++) {
            int position = distinct == null ? i : distinct[i];
            if (doubles == null || !Double.isNaN(doubles[position])) {
                least = least < 0 || order.compare(position, least) < 0 ? position : least;
                greatest = greatest < 0 || order.compare(position, greatest) > 0 ? position : greatest;
            }
        }
        return new ChunkBounds(column, least, greatest, nans);
    }

    /** A copy, as {@link #max} is, since the column is reused. */
    @Nullable
    Object min() {
        return least < 0 ? null : isZero(least) ? (Object) (-0.0) : Containers.copy(column.get(least));
    }

    @Nullable
    Object max() {
        return least < 0 ? null : isZero(greatest) ? (Object) 0.0 : Containers.copy(column.get(greatest));
    }

    /** A column with NaN gets no bounds, since readers disagree on it. */
    void addTo(Statistics statistics, PhysicalValues values) {
        if (least < 0 || nans > 0) {
            return;
        }
        byte[] min = values.bound(least);
        byte[] max = values.bound(greatest);
        if (column instanceof DoubleColumn) {
            // The format wants -0.0 for a smallest zero and +0.0 for a largest.
            min[min.length - 1] |= (byte) (isZero(least) ? 0x80 : 0);
            max[max.length - 1] &= (byte) (isZero(greatest) ? 0x7F : 0xFF);
            statistics.setNan_count(0);
        }
        if (min.length <= MAX_BOUND_BYTES && max.length <= MAX_BOUND_BYTES) {
            statistics.setMin_value(min).setMax_value(max);
        }
    }

    private boolean isZero(int position) {
        return column instanceof DoubleColumn doubles && doubles.values()[position] == 0;
    }
}
