package dev.sluice.function.aggregate;

import dev.sluice.function.value.Containers;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.type.RowType;
import dev.sluice.spi.type.StoredValues;
import dev.sluice.spi.type.Type;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The first operand of the row whose last operand is the smallest or largest: {@code min_by}, {@code max_by}, and with
 * one operand {@code min} and {@code max} of what is no long or double.
 */
record Best(Type resultType, Type keyType, boolean maximum) implements Fold<Best.State> {
    @Override
    public Type stateType() {
        return RowType.anonymous(List.of(resultType, keyType));
    }

    @Override
    public State create() {
        return new State();
    }

    @Override
    public void add(State state, Page operands, int row) {
        Object key = operands.column(operands.width() - 1).get(row);
        if (isBetter(key, state)) {
            state.set(operands.width() == 1 ? key : operands.column(0).get(row), key);
        }
    }

    @Override
    public void merge(State state, Object saved) {
        List<?> pair = (List<?>) saved;
        if (isBetter(pair.get(1), state)) {
            state.set(pair.get(0), pair.get(1));
        }
    }

    @Override
    public @Nullable Object save(State state) {
        return state.key == null ? null : Arrays.asList(state.value, state.key);
    }

    @Override
    public @Nullable Object result(State state) {
        return state.value;
    }

    @Override
    public long retainedBytes(State state) {
        return state.bytes;
    }

    private boolean isBetter(@Nullable Object key, State state) {
        return key != null
                && (state.key == null
                        || StoredValues.compare(keyType, maximum ? state.key : key, maximum ? key : state.key) < 0);
    }

    static final class State {
        private static final int OWN_BYTES = 32;

        private @Nullable Object value;
        private @Nullable Object key;
        private long bytes = OWN_BYTES;

        void set(@Nullable Object newValue, @Nullable Object newKey) {
            key = Containers.copy(newKey);
            value = newValue == newKey ? key : Containers.copy(newValue);
            bytes = OWN_BYTES + Containers.retainedBytes(key) + (value == key ? 0 : Containers.retainedBytes(value));
        }
    }
}
