package dev.sluice.function.aggregate;

import dev.sluice.function.Cancellation;
import dev.sluice.function.value.Containers;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.type.ArrayType;
import dev.sluice.spi.type.RowType;
import dev.sluice.spi.type.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the rows of each group, and computes the result from all of them at the end. A row of one operand is kept as
 * that value, and another as a list.
 */
final class Collect implements Fold<Collect.State> {
    private static final int SET_ENTRY_BYTES = 48;

    private final Type rowType;
    private final Type resultType;
    private final Function<List<@Nullable Object>, @Nullable Object> finish;
    private boolean distinct;
    private @Nullable Consumer<List<@Nullable Object>> prune;

    /** @param finish gets a list of its own */
    Collect(List<Type> operandTypes, Type resultType, Function<List<@Nullable Object>, @Nullable Object> finish) {
        this.rowType = rowType(operandTypes);
        this.resultType = resultType;
        this.finish = finish;
    }

    static Type rowType(List<Type> operandTypes) {
        return operandTypes.size() == 1 ? operandTypes.get(0) : RowType.anonymous(operandTypes);
    }

    /** Keeps only the first of equal rows. */
    Collect distinct() {
        distinct = true;
        return this;
    }

    /** Lets rows that cannot matter be removed whenever their number has doubled. */
    Collect prunedBy(Consumer<List<@Nullable Object>> prune) {
        this.prune = prune;
        return this;
    }

    @Override
    public Type stateType() {
        return new ArrayType(rowType);
    }

    @Override
    public Type resultType() {
        return resultType;
    }

    @Override
    public State create() {
        return new State();
    }

    @Override
    public void add(State state, Page operands, int row) {
        if (operands.width() == 1) {
            keep(state, operands.column(0).get(row));
            return;
        }
        @Nullable Object[] values = new Object[operands.width()];
        for (int i = 0; i < values.length; i++) {
            values[i] = operands.column(i).get(row);
        }
        keep(state, Arrays.asList(values));
    }

    @Override
    public void merge(State state, Object saved) {
        for (Object row : (List<?>) saved) {
            Cancellation.check();
            keep(state, row);
        }
    }

    @Override
    public Object save(State state) {
        return state.rows;
    }

    @Override
    public @Nullable Object result(State state) {
        return finish.apply(new ArrayList<>(state.rows));
    }

    @Override
    public long retainedBytes(State state) {
        return 80 + state.bytes;
    }

    private void keep(State state, @Nullable Object row) {
        if (distinct && state.seen == null) {
            state.seen = Containers.newSet(rowType);
        }
        if (state.seen != null && state.seen.contains(row)) {
            return;
        }
        Object copy = Containers.copy(row);
        state.rows.add(copy);
        state.bytes += Long.BYTES + Containers.retainedBytes(copy) + (distinct ? SET_ENTRY_BYTES : 0);
        if (state.seen != null) {
            state.seen.add(copy);
        }
        if (prune != null && state.rows.size() >= state.pruneAt) {
            prune.accept(state.rows);
            state.pruneAt = 2 * state.rows.size() + State.FIRST_PRUNING;
            state.bytes = Containers.retainedBytes(state.rows);
        }
    }

    static final class State {
        private static final int FIRST_PRUNING = 16;

        private final List<@Nullable Object> rows = new ArrayList<>(2);
        private @Nullable Set<@Nullable Object> seen;
        private int pruneAt = FIRST_PRUNING;
        private long bytes;
    }
}
