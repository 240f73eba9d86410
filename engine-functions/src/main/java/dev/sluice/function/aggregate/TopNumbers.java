package dev.sluice.function.aggregate;

import dev.sluice.build.OutOfLine;
import dev.sluice.spi.column.ColumnBuilder;
import dev.sluice.spi.column.DoubleColumn;
import dev.sluice.spi.column.FlatColumn;
import dev.sluice.spi.column.LongColumn;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.column.Vectors;
import dev.sluice.spi.type.ArrayType;
import dev.sluice.spi.type.RowType;
import dev.sluice.spi.type.SimpleType;
import dev.sluice.spi.type.Slice;
import dev.sluice.spi.type.Storage;
import dev.sluice.spi.type.StoredValues;
import dev.sluice.spi.type.Type;
import dev.sluice.value.Branchless;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The smallest or largest few longs or doubles, in a heap with the worst on top. As in {@link MinMax}, they are kept as longs of which
 * the smaller is the better.
 */
final class TopNumbers implements Fold<TopNumbers.State> {
    private final Type type;
    private final long flip;

    TopNumbers(Type type, boolean maximum) {
        this.type = type;
        flip = maximum ? -1 : 0;
    }

    @Override
    public Type stateType() {
        return RowType.anonymous(List.of(SimpleType.BIGINT, SimpleType.VARBINARY));
    }

    @Override
    public Type resultType() {
        return new ArrayType(type);
    }

    @Override
    public State create() {
        return new State();
    }

    @Override
    @OutOfLine
    public long add(IntFunction<State> states, Page operands) {
        FlatColumn numbers = operands.column(0).flat();
        long[] longs = numbers instanceof LongColumn column ? column.values() : null;
        boolean[] nulls = numbers.nulls();
        long growth = 0;
        for (int row = 0; row < operands.size(); row++) {
            if (nulls == null || !nulls[row]) {
                State state = states.apply(row);
                long key = flip
                        ^ (longs != null
                                ? longs[row]
                                : StoredValues.orderedBits(((DoubleColumn) numbers).values()[row]));
                if (key <= state.bound) {
                    if (state.limit == 0) {
                        state.limit = ArgTopN.limit((Long) operands.column(1).get(row));
                    }
                    growth += state.offer(key);
                }
            }
        }
        return growth;
    }

    @Override
    public void merge(State state, Object saved) {
        List<?> parts = (List<?>) saved;
        Slice added = (Slice) parts.get(1);
        state.limit = state.limit == 0 ? ArgTopN.limit((Long) parts.get(0)) : state.limit;
        for (long key : Words.toLongs(added)) {
            state.offer(key);
        }
    }

    @Override
    public @Nullable Object save(State state) {
        return state.count == 0 ? null : List.of((long) state.limit, Words.of(state.heap, state.count));
    }

    @Override
    public @Nullable Object result(State state) {
        long[] keys = Arrays.copyOf(state.heap, state.count);
        Arrays.sort(keys);
        List<Object> best = new ArrayList<>(keys.length);
        for (long key : keys) {
            best.add(
                    type.storage() == Storage.LONG
                            ? (Object) (key ^ flip)
                            : (Object) StoredValues.fromOrderedBits(key ^ flip));
        }
        return best.isEmpty() ? null : best;
    }

    @Override
    public long retainedBytes(State state) {
        return 32 + Vectors.bytes(state.heap.length, Long.BYTES);
    }

    static final class State {
        private long[] heap = {};
        private int count;
        private int limit;

        /** The worst key that can still matter. */
        private long bound = Long.MAX_VALUE;

        /** Gives the bytes by which the heap has grown. */
        private long offer(long key) {
            int capacity = heap.length;
            if (count < limit) {
                if (count == capacity) {
                    heap = Arrays.copyOf(heap, Math.min(ColumnBuilder.grown(capacity, count + 4L, Long.BYTES), limit));
                }
                raise(count++, key);
            } else if (key < heap[0]) {
                replaceTop(key);
            }
            bound = count == limit ? heap[0] : bound;
            return heap.length == capacity
                    ? 0
                    : Vectors.bytes(heap.length, Long.BYTES) - Vectors.bytes(capacity, Long.BYTES);
        }

        private void raise(int free, long key) {
            int place = free;
            for (; place > 0 && heap[(place - 1) / 2] < key; place = (place - 1) / 2) {
                heap[place] = heap[(place - 1) / 2];
            }
            heap[place] = key;
        }

        /** The gap sinks to a leaf without a branch on the keys, and the new key rises from there, which is seldom far. */
        private void replaceTop(long key) {
            int place = 0;
            for (int child = 1; child < count; child = 2 * place + 1) {
                child += (int) Branchless.less(heap[child], heap[Math.min(child + 1, count - 1)]);
                heap[place] = heap[child];
                place = child;
            }
            raise(place, key);
        }
    }
}
