package dev.sluice.function.aggregate;

import static dev.sluice.spi.type.SimpleType.DOUBLE;
import static dev.sluice.spi.type.SimpleType.VARBINARY;
import static java.util.Objects.requireNonNull;

import dev.sluice.build.OutOfLine;
import dev.sluice.function.AggregateImplementation;
import dev.sluice.function.Holistic;
import dev.sluice.spi.column.ColumnBuilder;
import dev.sluice.spi.column.DoubleColumn;
import dev.sluice.spi.column.LargeArrays;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.column.Vectors;
import dev.sluice.spi.type.RowType;
import dev.sluice.spi.type.Slice;
import dev.sluice.spi.type.StoredValues;
import dev.sluice.spi.type.Type;
import dev.sluice.value.Failures;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The value at a fraction of the way through a group's sorted numbers, which are all kept, as longs that sort like them. */
final class ExactPercentile implements Fold<ExactPercentile.State> {
    private static final double MEDIAN = 0.5;

    @Override
    public AggregateImplementation implement() {
        Holistic.OrderStatistic statistic = (settings, count, ascending) ->
                interpolate(ascending, count, settings.isEmpty() ? MEDIAN : fraction(settings.get(0)));
        return Fold.super.implement().as(statistic);
    }

    @Override
    public Type stateType() {
        return RowType.anonymous(List.of(DOUBLE, VARBINARY));
    }

    @Override
    public Type resultType() {
        return DOUBLE;
    }

    @Override
    public State create() {
        return new State();
    }

    @Override
    @OutOfLine
    public long add(IntFunction<State> states, Page operands) {
        DoubleColumn numbers = (DoubleColumn) operands.column(0).flat();
        long growth = 0;
        for (int row = 0; row < numbers.size(); row++) {
            if (numbers.isNull(row)) {
                continue;
            }
            State state = states.apply(row);
            if (state.count == state.keys.length) {
                if (state.count == 0 && operands.width() > 1) {
                    state.fraction = fraction(operands.column(1).get(row));
                }
                growth += state.reserve(1);
            }
            state.keys[state.count++] = StoredValues.orderedBits(numbers.values()[row]);
        }
        return growth;
    }

    @Override
    public void merge(State state, Object saved) {
        List<?> parts = (List<?>) saved;
        Slice added = (Slice) parts.get(1);
        state.fraction = (Double) parts.get(0);
        state.reserve(added.length() / Long.BYTES);
        state.count += Words.copy(added, state.keys, state.count);
    }

    @Override
    public @Nullable Object save(State state) {
        return state.count == 0 ? null : List.of(state.fraction, Words.of(state.keys, state.count));
    }

    @Override
    public @Nullable Object result(State state) {
        if (state.count == 0) {
            return null;
        }
        LargeArrays.claim((long) state.count * Long.BYTES);
        long[] keys = Arrays.copyOf(state.keys, state.count);
        double place = state.fraction * (keys.length - 1);
        long below = Selection.place(keys, 0, keys.length, (int) place);
        long above = place % 1 == 0 ? below : Selection.place(keys, (int) place + 1, keys.length, (int) place + 1);
        return between(StoredValues.fromOrderedBits(below), StoredValues.fromOrderedBits(above), place % 1);
    }

    @Override
    public long retainedBytes(State state) {
        return 32 + Vectors.bytes(state.keys.length, Long.BYTES);
    }

    static double fraction(@Nullable Object given) {
        if (!(given instanceof Double fraction) || !(fraction >= 0 && fraction <= 1)) {
            throw Failures.invalidArgument("A percentile must be from 0 to 1, not " + given);
        }
        return fraction;
    }

    /** The number at a fraction of the way through that many sorted doubles. */
    static double interpolate(IntFunction<@Nullable Object> ranked, int count, double fraction) {
        double place = fraction * (count - 1);
        double below = (Double) requireNonNull(ranked.apply((int) place));
        return place % 1 == 0
                ? below
                : between(below, (Double) requireNonNull(ranked.apply((int) place + 1)), place % 1);
    }

    static double between(double from, double to, double share) {
        return from == to ? from : from * (1 - share) + to * share;
    }

    static final class State {
        private double fraction = MEDIAN;
        private long[] keys = {};
        private int count;

        /** Makes room for that many more numbers, and gives the bytes that this took. */
        private long reserve(long more) {
            int capacity = keys.length;
            if (count + more > capacity) {
                keys = Arrays.copyOf(keys, ColumnBuilder.grown(capacity, count + more, Long.BYTES));
            }
            return Vectors.bytes(keys.length, Long.BYTES) - Vectors.bytes(capacity, Long.BYTES);
        }
    }
}
