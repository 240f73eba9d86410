package dev.sluice.vector;

import dev.sluice.build.OutOfLine;
import dev.sluice.spi.column.ArrayColumn;
import dev.sluice.spi.column.BytesColumn;
import dev.sluice.spi.column.Column;
import dev.sluice.spi.column.ConstantColumn;
import dev.sluice.spi.column.DictionaryColumn;
import dev.sluice.spi.column.DoubleColumn;
import dev.sluice.spi.column.FlatColumn;
import dev.sluice.spi.column.Int128Column;
import dev.sluice.spi.column.LongColumn;
import dev.sluice.spi.column.Vectors;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** As {@link Column#gather}, into arrays that it reuses. A result is valid until the next call. */
public final class Gatherer {
    private final LongBuffer longs = new LongBuffer();
    private final LongBuffer highs = new LongBuffer();
    private final DoubleBuffer doubles = new DoubleBuffer();
    private final IntBuffer ints = new IntBuffer();
    private final IntBuffer lengths = new IntBuffer();
    private final MaskBuffer mask = new MaskBuffer();

    public static Gatherer[] several(int count) {
        Gatherer[] gatherers = new Gatherer[count];
        Arrays.setAll(gatherers, i -> new Gatherer());
        return gatherers;
    }

    @OutOfLine
    public Column gather(Column column, int[] positions, int count) {
        if (column instanceof LongColumn source) {
            return new LongColumn(
                    Vectors.gather(source.values(), positions, count, longs.take(count)),
                    nulls(source, positions, count),
                    count);
        }
        if (column instanceof DictionaryColumn source) {
            return source.withIds(Vectors.gather(source.ids(), positions, count, ints.take(count)), count);
        }
        if (column instanceof BytesColumn source) {
            return new BytesColumn(
                    source.data(),
                    Vectors.gather(source.starts(), positions, count, ints.take(count)),
                    Vectors.gather(source.lengths(), positions, count, lengths.take(count)),
                    nulls(source, positions, count),
                    count);
        }
        if (column instanceof DoubleColumn source) {
            return new DoubleColumn(
                    Vectors.gather(source.values(), positions, count, doubles.take(count)),
                    nulls(source, positions, count),
                    count);
        }
        if (column instanceof Int128Column source) {
            long[] given = source.highs();
            return new Int128Column(
                    given == null ? null : Vectors.gather(given, positions, count, highs.take(count)),
                    Vectors.gather(source.lows(), positions, count, longs.take(count)),
                    nulls(source, positions, count),
                    count);
        }
        if (column instanceof ArrayColumn source) {
            return new ArrayColumn(
                    source.elements(),
                    Vectors.gather(source.starts(), positions, count, ints.take(count)),
                    Vectors.gather(source.lengths(), positions, count, lengths.take(count)),
                    nulls(source, positions, count),
                    count);
        }
        return column.gather(positions, count);
    }

    /** Consecutive rows, which are copied in bulk. */
    @OutOfLine
    public Column region(Column column, int start, int count) {
        if (column instanceof LongColumn source) {
            return new LongColumn(
                    copy(source.values(), start, count, longs.take(count)), nulls(source, start, count), count);
        }
        if (column instanceof DoubleColumn source) {
            return new DoubleColumn(
                    copy(source.values(), start, count, doubles.take(count)), nulls(source, start, count), count);
        }
        if (column instanceof Int128Column source) {
            long[] given = source.highs();
            return new Int128Column(
                    given == null ? null : copy(given, start, count, highs.take(count)),
                    copy(source.lows(), start, count, longs.take(count)),
                    nulls(source, start, count),
                    count);
        }
        if (column instanceof BytesColumn source) {
            return new BytesColumn(
                    source.data(),
                    copy(source.starts(), start, count, ints.take(count)),
                    copy(source.lengths(), start, count, lengths.take(count)),
                    nulls(source, start, count),
                    count);
        }
        if (column instanceof ArrayColumn source) {
            return new ArrayColumn(
                    source.elements(),
                    copy(source.starts(), start, count, ints.take(count)),
                    copy(source.lengths(), start, count, lengths.take(count)),
                    nulls(source, start, count),
                    count);
        }
        if (column instanceof DictionaryColumn source) {
            return source.withIds(copy(source.ids(), start, count, ints.take(count)), count);
        }
        return column.gather(
                column instanceof ConstantColumn ? ints.take(count) : Vectors.sequence(start, count, ints.take(count)),
                count);
    }

    /** As {@link Column#flat}. */
    public FlatColumn flatten(Column column) {
        if (column instanceof DictionaryColumn source) {
            return (FlatColumn) gather(source.dictionary(), source.ids(), source.size());
        }
        if (column instanceof ConstantColumn constant && !constant.isNull(0)) {
            int size = constant.size();
            if (constant.value() instanceof LongColumn value) {
                long[] values = longs.take(size);
                Arrays.fill(values, 0, size, value.values()[0]);
                return new LongColumn(values, null, size);
            }
            if (constant.value() instanceof DoubleColumn value) {
                double[] values = doubles.take(size);
                Arrays.fill(values, 0, size, value.values()[0]);
                return new DoubleColumn(values, null, size);
            }
        }
        return column.flat();
    }

    private boolean @Nullable [] nulls(FlatColumn column, int[] positions, int count) {
        boolean[] nulls = column.nulls();
        return nulls == null ? null : Vectors.gather(nulls, positions, count, mask.take(count));
    }

    private boolean @Nullable [] nulls(FlatColumn column, int start, int count) {
        boolean[] nulls = column.nulls();
        return nulls == null ? null : copy(nulls, start, count, mask.take(count));
    }

    private static <T> T copy(T array, int start, int count, T target) {
        System.arraycopy(array, start, target, 0, count);
        return target;
    }
}
