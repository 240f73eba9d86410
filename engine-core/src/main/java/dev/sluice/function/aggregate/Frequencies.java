package dev.sluice.function.aggregate;

import static dev.sluice.spi.type.SimpleType.BIGINT;
import static java.util.Objects.requireNonNull;

import dev.sluice.function.value.Containers;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.type.MapType;
import dev.sluice.spi.type.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Counts each value of a group.
 *
 * @param mode whether the result is the most frequent value, rather than all the counts
 */
record Frequencies(Type type, boolean mode) implements Fold<Frequencies.State> {
    private static final int ENTRY_BYTES = 64;

    @Override
    public Type stateType() {
        return new MapType(type, BIGINT);
    }

    @Override
    public Type resultType() {
        return mode ? type : stateType();
    }

    @Override
    public State create() {
        return new State(type);
    }

    @Override
    public void add(State state, Page operands, int row) {
        Object value = operands.column(0).get(row);
        if (value != null) {
            state.add(value, 1);
        }
    }

    @Override
    public void merge(State state, Object saved) {
        for (Object entry : (List<?>) saved) {
            state.add(((List<?>) entry).get(0), (Long) ((List<?>) entry).get(1));
        }
    }

    @Override
    public @Nullable Object save(State state) {
        List<List<Object>> entries = new ArrayList<>();
        state.counts.forEach((value, count) -> entries.add(List.of(value, count[0])));
        return entries.isEmpty() ? null : entries;
    }

    @Override
    public @Nullable Object result(State state) {
        if (!mode || state.counts.isEmpty()) {
            return save(state);
        }
        return Collections.max(state.counts.entrySet(), Comparator.comparingLong(entry -> entry.getValue()[0]))
                .getKey();
    }

    @Override
    public long retainedBytes(State state) {
        return state.bytes;
    }

    static final class State {
        private final Map<Object, long[]> counts;
        private long bytes = ENTRY_BYTES;

        State(Type type) {
            counts = new TreeMap<>(Containers.order(type));
        }

        void add(Object value, long times) {
            long[] count = counts.get(value);
            if (count == null) {
                counts.put(requireNonNull(Containers.copy(value)), new long[] {times});
                bytes += ENTRY_BYTES + Containers.retainedBytes(value);
            } else {
                count[0] += times;
            }
        }
    }
}
