package dev.sluice.function.aggregate;

import static dev.sluice.spi.type.SimpleType.BIGINT;
import static dev.sluice.spi.type.SimpleType.DOUBLE;
import static dev.sluice.spi.type.SimpleType.VARBINARY;

import dev.sluice.function.Cancellation;
import dev.sluice.function.value.Failures;
import dev.sluice.spi.column.ColumnBuilder;
import dev.sluice.spi.column.DoubleColumn;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.type.ArrayType;
import dev.sluice.spi.type.RowType;
import dev.sluice.spi.type.Slice;
import dev.sluice.spi.type.Slices;
import dev.sluice.spi.type.StoredValues;
import dev.sluice.spi.type.Type;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Values at fractions of the way through a group's sorted numbers.
 *
 * @param exact whether all numbers are kept. Otherwise neighbours are merged into weighted means once there are many,
 *     as in Dunning's t-digest, and least so at both ends
 */
record Percentiles(Type resultType, boolean exact) implements Fold<Percentiles.State> {
    private static final int MAX_POINTS = 2000;
    private static final double MEANS_PER_RADIAN = 100;
    private static final List<Double> MEDIAN = List.of(0.5);

    @Override
    public Type stateType() {
        return RowType.anonymous(List.of(new ArrayType(DOUBLE), VARBINARY, VARBINARY));
    }

    @Override
    public State create() {
        return new State();
    }

    @Override
    public void add(State state, Page operands, int row) {
        if (operands.column(0).get(row) instanceof Number number) {
            if (state.count == 0) {
                state.fractions = operands.width() == 1
                        ? MEDIAN
                        : fractions(operands.column(1).get(row));
            }
            add(state, number.doubleValue(), 1);
        }
    }

    /** A group that has started, and has room, takes a number without any other work. */
    @Override
    public long addAll(IntFunction<State> states, Page operands) {
        if (!exact) {
            return Fold.super.addAll(states, operands);
        }
        DoubleColumn numbers = (DoubleColumn) operands.column(0).flat();
        long growth = 0;
        for (int row = 0; row < numbers.size(); row++) {
            State state = states.apply(row);
            if (state.count < state.means.length && !numbers.isNull(row)) {
                state.means[state.count++] = numbers.values()[row];
            } else {
                growth -= retainedBytes(state);
                add(state, operands, row);
                growth += retainedBytes(state);
            }
        }
        return growth;
    }

    @Override
    public void merge(State state, Object saved) {
        List<?> parts = (List<?>) saved;
        state.fractions = fractions(parts.get(0));
        ByteBuffer means = ByteBuffer.wrap(((Slice) parts.get(1)).getBytes());
        ByteBuffer weights = ByteBuffer.wrap(((Slice) parts.get(2)).getBytes());
        while (means.hasRemaining()) {
            Cancellation.check();
            add(state, means.getDouble(), exact ? 1 : weights.getDouble());
        }
    }

    @Override
    public @Nullable Object save(State state) {
        return state.count == 0
                ? null
                : List.of(
                        state.fractions,
                        bytes(state.means, state.count),
                        bytes(state.weights, exact ? 0 : state.count));
    }

    @Override
    public @Nullable Object result(State state) {
        if (state.count == 0) {
            return null;
        }
        if (exact) {
            long[] keys = new long[state.count];
            for (int i = 0; i < keys.length; i++) {
                checkNowAndThen(i);
                keys[i] = StoredValues.orderedBits(state.means[i]);
            }
            double place = state.fractions.get(0) * (keys.length - 1);
            long below = select(keys, 0, (int) place);
            long above = place % 1 == 0 ? below : select(keys, (int) place + 1, (int) place + 1);
            return between(StoredValues.fromOrderedBits(below), StoredValues.fromOrderedBits(above), place % 1);
        }
        State sorted = sorted(state);
        Type type = resultType instanceof ArrayType array ? array.element() : resultType;
        List<Object> results = new ArrayList<>();
        for (double fraction : state.fractions) {
            double value = estimate(sorted, fraction);
            results.add(type == BIGINT ? (Object) Math.round(value) : (Object) value);
        }
        return resultType instanceof ArrayType ? results : results.get(0);
    }

    @Override
    public long retainedBytes(State state) {
        return 96 + ((long) state.means.length + state.weights.length) * Double.BYTES;
    }

    private void add(State state, double mean, double weight) {
        if (!exact && state.count == MAX_POINTS) {
            compress(state);
        }
        if (state.count == state.means.length) {
            state.means = Arrays.copyOf(state.means, ColumnBuilder.grown(state.count, state.count + 1L));
            state.weights = Arrays.copyOf(state.weights, exact ? 0 : state.means.length);
        }
        if (!exact) {
            if (!Double.isFinite(mean)) {
                throw Failures.invalidArgument("approx_percentile takes only finite numbers, not " + mean);
            }
            state.weights[state.count] = weight;
        }
        state.means[state.count++] = mean;
    }

    /** Moves the key of that rank to its place, with none larger before it, given that those before {@code start} are the smallest. */
    private static long select(long[] keys, int start, int rank) {
        int low = start;
        int high = keys.length;
        while (true) {
            long pivot = keys[ThreadLocalRandom.current().nextInt(low, high)];
            int smaller = partition(keys, low, high, pivot);
            if (rank < smaller) {
                high = smaller;
            } else {
                // No key is the largest long, which would be a NaN other than the usual one.
                low = partition(keys, smaller, high, pivot + 1);
                if (rank < low) {
                    return pivot;
                }
            }
        }
    }

    /** Moves the keys below the bound to the front of a range, and gives their end. No branch depends on them. */
    private static int partition(long[] keys, int low, int high, long bound) {
        int end = low;
        for (int i = low; i < high; i++) {
            checkNowAndThen(i);
            long key = keys[i];
            keys[i] = keys[end];
            keys[end] = key;
            long difference = key - bound;
            end += (int) ((difference ^ ((key ^ bound) & (difference ^ key))) >>> 63);
        }
        return end;
    }

    /** One group may have many millions of numbers. */
    private static void checkNowAndThen(int index) {
        if ((index & 0xFFFF) == 0) {
            Cancellation.check();
        }
    }

    private static void compress(State state) {
        State sorted = sorted(state);
        double total = Arrays.stream(sorted.weights).sum();
        double passed = 0;
        double limit = 0;
        state.count = 0;
        for (int i = 0; i < sorted.count; i++) {
            double weight = sorted.weights[i];
            int last = state.count - 1;
            // The first and last points stay alone, so that the extremes are exact.
            if (i > 1 && i < sorted.count - 1 && passed + weight <= limit) {
                state.weights[last] += weight;
                state.means[last] = between(state.means[last], sorted.means[i], weight / state.weights[last]);
            } else {
                double angle = Math.min(Math.asin(2 * passed / total - 1) + 1 / MEANS_PER_RADIAN, Math.PI / 2);
                limit = total * (Math.sin(angle) + 1) / 2;
                state.means[state.count] = sorted.means[i];
                state.weights[state.count++] = weight;
            }
            passed += weight;
        }
    }

    private static double estimate(State sorted, double fraction) {
        double target = fraction * Arrays.stream(sorted.weights).sum();
        double passed = 0;
        int index = 0;
        while (index < sorted.count - 1 && passed + sorted.weights[index] <= target) {
            passed += sorted.weights[index++];
        }
        double beyondMiddle = target - passed - sorted.weights[index] / 2;
        int neighbour = index + (beyondMiddle < 0 ? -1 : 1);
        if (sorted.weights[index] == 1 || neighbour < 0 || neighbour == sorted.count) {
            return sorted.means[index];
        }
        return between(
                sorted.means[index],
                sorted.means[neighbour],
                2 * Math.abs(beyondMiddle) / (sorted.weights[index] + sorted.weights[neighbour]));
    }

    private static State sorted(State state) {
        State sorted = new State();
        sorted.count = state.count;
        sorted.means = Arrays.copyOf(state.means, state.count);
        sorted.weights = new double[state.count];
        Arrays.sort(sorted.means);
        Arrays.fill(sorted.weights, 1);
        // Few points have a weight of their own, so they are looked up, and the sort stays one of plain doubles.
        for (int i = 0; i < state.count; i++) {
            if (state.weights[i] != 1) {
                sorted.weights[Arrays.binarySearch(sorted.means, state.means[i])] += state.weights[i] - 1;
            }
        }
        return sorted;
    }

    private static double between(double from, double to, double share) {
        return from == to ? from : from * (1 - share) + to * share;
    }

    private static List<Double> fractions(@Nullable Object given) {
        List<Double> fractions = new ArrayList<>();
        for (Object element : given instanceof List<?> several ? several : Collections.singletonList(given)) {
            if (!(element instanceof Double fraction) || !(fraction >= 0 && fraction <= 1)) {
                throw Failures.invalidArgument("A percentile must be from 0 to 1, not " + element);
            }
            fractions.add(fraction);
        }
        return fractions;
    }

    private static Slice bytes(double[] values, int count) {
        ByteBuffer bytes = ByteBuffer.allocate(Math.multiplyExact(count, Double.BYTES));
        bytes.asDoubleBuffer().put(values, 0, count);
        return Slices.wrappedBuffer(bytes.array());
    }

    static final class State {
        private List<Double> fractions = MEDIAN;
        private double[] means = new double[0];
        private double[] weights = new double[0];
        private int count;
    }
}
