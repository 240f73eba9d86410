package dev.sluice.function.aggregate;

import dev.sluice.build.OutOfLine;
import dev.sluice.function.Accumulator;
import dev.sluice.function.AggregateImplementation;
import dev.sluice.spi.column.Column;
import dev.sluice.spi.column.ColumnBuilder;
import dev.sluice.spi.column.FlatColumn;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.column.RowColumn;
import dev.sluice.spi.column.Vectors;
import dev.sluice.spi.type.RowType;
import dev.sluice.spi.type.Type;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The first or the last value of each group. Its state is a row of that value, so that a NULL can be told from no rows. */
final class EdgeValue implements Accumulator {
    private final GroupValues values;
    private final boolean last;
    private final boolean skipsNulls;
    private final AtomicLong objectBytes = new AtomicLong();
    private boolean[] seen = {};
    private int groupCount;
    private int firstUnseen;

    /** The groups whose last value in the current page has been found. */
    private boolean[] taken = {};

    private EdgeValue(Type type, boolean last, boolean skipsNulls) {
        this.values = new GroupValues(type);
        this.last = last;
        this.skipsNulls = skipsNulls;
    }

    static AggregateImplementation implement(Type type, boolean last, boolean skipsNulls) {
        return new AggregateImplementation(
                RowType.anonymous(List.of(type)), () -> new EdgeValue(type, last, skipsNulls));
    }

    @Override
    public void ensureGroups(int count) {
        groupCount = Math.max(groupCount, count);
        if (count > seen.length) {
            seen = Arrays.copyOf(seen, ColumnBuilder.grown(seen.length, count));
            taken = new boolean[seen.length];
            values.resize(seen.length);
        }
    }

    @Override
    public boolean isSettled(int group) {
        return !last && seen[group];
    }

    @Override
    public void add(int[] groups, Page operands) {
        FlatColumn column = operands.column(0).flat();
        boolean[] skipped = skipsNulls ? column.nulls() : null;
        // Overwriting a number costs less than finding out whether it is the last.
        if (last && skipped == null && values.setNumbers(groups, column)) {
            if (!areAllGroupsSeen()) {
                markSeen(groups, column.size());
            }
        } else if (last || !(areAllGroupsSeen() || allSeen(groups, column.size()))) {
            take(groups, column, skipped);
        }
    }

    private boolean areAllGroupsSeen() {
        while (firstUnseen < groupCount && seen[firstUnseen]) {
            firstUnseen++;
        }
        return firstUnseen == groupCount;
    }

    @OutOfLine
    private void markSeen(int[] groups, int count) {
        for (int row = 0; row < count; row++) {
            seen[groups[row]] = true;
        }
    }

    @OutOfLine
    private boolean allSeen(int[] groups, int count) {
        boolean all = true;
        for (int row = 0; row < count; row++) {
            all &= seen[groups[row]];
        }
        return all;
    }

    @Override
    public void addStates(int[] groups, Column states) {
        RowColumn rows = (RowColumn) states.flat();
        take(groups, rows.fields().get(0), rows.nulls());
    }

    /** A last value is copied once a page, so the rows are read backwards. */
    @OutOfLine
    private void take(int[] groups, FlatColumn column, boolean @Nullable [] skipped) {
        int size = column.size();
        boolean[] done = last ? taken : seen;
        int[] rows = new int[Math.min(size, done.length)];
        int count = 0;
        for (int i = 0; i < size; i++) {
            int row = last ? size - 1 - i : i;
            if (!done[groups[row]] && (skipped == null || !skipped[row])) {
                done[groups[row]] = true;
                rows[count++] = row;
            }
        }
        long growth = 0;
        for (int i = 0; i < count; i++) {
            int group = groups[rows[i]];
            seen[group] = true;
            taken[group] = false;
            growth += values.set(group, column, rows[i]);
        }
        objectBytes.addAndGet(growth);
    }

    @Override
    @OutOfLine
    public Column states(int[] groups, int count) {
        boolean[] empty = new boolean[count];
        for (int i = 0; i < count; i++) {
            empty[i] = !seen[groups[i]];
        }
        return new RowColumn(List.of(values.gather(groups, count)), empty, count);
    }

    @Override
    public Column results(int[] groups, int count) {
        return values.gather(groups, count);
    }

    @Override
    public long retainedBytes() {
        return values.arrayBytes() + Vectors.bytes(seen.length, 2) + objectBytes.get();
    }
}
