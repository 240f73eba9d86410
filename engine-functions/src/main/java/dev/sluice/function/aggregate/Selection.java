package dev.sluice.function.aggregate;

import dev.sluice.build.OutOfLine;
import dev.sluice.value.ArrayColumns;
import dev.sluice.value.Branchless;
import dev.sluice.value.Cancellation;
import dev.sluice.value.ValueOrder;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;

/** Quickselect: finds the value of a rank in linear time. */
final class Selection {
    private static final int SAMPLED_FROM = 1 << 10;
    private static final int SAMPLES = 63;

    private Selection() {}

    /** Moves the key of that rank to its place, with none larger before it, given that a range holds just the keys of its ranks. */
    @OutOfLine
    static long place(long[] keys, int start, int end, int rank) {
        int low = start;
        int high = end;
        while (true) {
            long pivot = keys[ThreadLocalRandom.current().nextInt(low, high)];
            int smaller = partition(keys, low, high, pivot);
            if (rank < smaller) {
                high = smaller;
            } else {
                low = pivot == Long.MAX_VALUE ? high : partition(keys, smaller, high, pivot + 1);
                if (rank < low) {
                    return pivot;
                }
            }
        }
    }

    /** The same for the positions of values that have to be compared. */
    @OutOfLine
    static void place(int[] positions, int start, int end, int rank, ValueOrder order) {
        int low = start;
        int high = end;
        while (high - low > 1) {
            int pivot = pivot(positions, low, high, rank, order);
            int smaller = low;
            int larger = high;
            for (int i = low, step = 0; i < larger; step++) {
                checkNowAndThen(step);
                int side = order.compare(positions[i], pivot);
                if (side < 0) {
                    swap(positions, i++, smaller++);
                } else if (side > 0) {
                    swap(positions, i, --larger);
                } else {
                    i++;
                }
            }
            if (rank >= smaller && rank < larger) {
                return;
            }
            low = rank < smaller ? low : larger;
            high = rank < smaller ? smaller : high;
        }
    }

    /** Of a large range, a value a little past the rank towards the middle, so that few are left on the rank's side. */
    private static int pivot(int[] positions, int low, int high, int rank, ValueOrder order) {
        ThreadLocalRandom random = ThreadLocalRandom.current();
        if (high - low < SAMPLED_FROM) {
            return positions[random.nextInt(low, high)];
        }
        int[] sample = new int[SAMPLES];
        Arrays.setAll(sample, i -> positions[random.nextInt(low, high)]);
        ArrayColumns.sort(sample, order);
        int near = (int) ((long) (rank - low) * SAMPLES / (high - low));
        return sample[near + (near < SAMPLES / 2 ? 3 : -3)];
    }

    private static void swap(int[] positions, int first, int second) {
        int position = positions[first];
        positions[first] = positions[second];
        positions[second] = position;
    }

    /** Moves the keys below the bound to the front of a range, and gives their end. No branch depends on them. */
    @OutOfLine
    private static int partition(long[] keys, int low, int high, long bound) {
        int end = low;
        for (int i = low; i < high; i++) {
            checkNowAndThen(i);
            long key = keys[i];
            keys[i] = keys[end];
            keys[end] = key;
            end += (int) Branchless.less(key, bound);
        }
        return end;
    }

    /** One group may have many millions of numbers. */
    private static void checkNowAndThen(int index) {
        if ((index & 0xFFFF) == 0) {
            Cancellation.check();
        }
    }
}
