package dev.sluice.function.aggregate;

import static dev.sluice.spi.type.SimpleType.BIGINT;
import static dev.sluice.spi.type.SimpleType.VARBINARY;

import dev.sluice.build.OutOfLine;
import dev.sluice.function.Accumulator;
import dev.sluice.function.AggregateImplementation;
import dev.sluice.spi.column.ArrayColumn;
import dev.sluice.spi.column.BytesColumn;
import dev.sluice.spi.column.BytesColumnBuilder;
import dev.sluice.spi.column.Column;
import dev.sluice.spi.column.ColumnBuilder;
import dev.sluice.spi.column.DoubleColumn;
import dev.sluice.spi.column.FlatColumn;
import dev.sluice.spi.column.LargeArrays;
import dev.sluice.spi.column.LongColumn;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.column.RowColumn;
import dev.sluice.spi.column.Vectors;
import dev.sluice.spi.type.ArrayType;
import dev.sluice.spi.type.RowType;
import dev.sluice.spi.type.Slice;
import dev.sluice.spi.type.Slices;
import dev.sluice.spi.type.Type;
import dev.sluice.value.ArrayColumns;
import dev.sluice.value.ByteOutput;
import dev.sluice.value.Cancellation;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the rows of each group as {@link PackedValues}, so that merging is copying bytes, and computes results from all
 * of them at the end. Its steps see the rows of groups as packed arrays, and those of an empty group as NULL.
 */
final class Collect implements Accumulator {
    static final Type STATE = RowType.anonymous(List.of(BIGINT, VARBINARY));
    private static final int BUFFER_OBJECT_BYTES = 40;
    private static final int FIRST_PRUNING = 64;
    /** Groups are finished in batches of about so many bytes, which bounds the copies that finishing makes. */
    private static final int BATCH_BYTES = 1 << 17;

    /** Sorting the rows or removing their repeats holds them about so many times. */
    private static final int WORKING_COPIES = 2;

    private final Steps steps;
    private final ObjIntConsumer<ArrayColumn> pruned;
    private final AtomicLong heldBytes = new AtomicLong();
    private @Nullable ByteOutput[] buffers = {};
    private int[] counts = {};
    /** The rows that each group had after it was last pruned. */
    private int[] prunedCounts = {};

    /** @param pruned is told the rows that pruning has left of a group */
    Collect(Steps steps, ObjIntConsumer<ArrayColumn> pruned) {
        this.steps = steps;
        this.pruned = pruned;
    }

    /**
     * What an aggregate does with rows.
     *
     * @param rows makes one value of each row's operands
     * @param prune removes the rows that cannot matter, whenever their number has doubled
     * @param finish absent if the rows themselves are the result
     */
    record Steps(
            Type rowType,
            Function<Page, FlatColumn> rows,
            @Nullable UnaryOperator<ArrayColumn> prune,
            Type resultType,
            @Nullable Function<ArrayColumn, Column> finish) {
        /** Keeps the values of one operand. */
        static Steps ofValues(Type type) {
            return new Steps(type, operands -> operands.column(0).flat(), null, new ArrayType(type), null);
        }

        /** Keeps rows of all operands. */
        static Steps ofRows(List<Type> types) {
            Type type = RowType.anonymous(types);
            return new Steps(type, ArrayColumns::asRows, null, new ArrayType(type), null);
        }

        Steps prunedBy(UnaryOperator<ArrayColumn> pruning) {
            return new Steps(rowType, rows, pruning, resultType, finish);
        }

        Steps finishedBy(Type type, Function<ArrayColumn, Column> finishing) {
            return new Steps(rowType, rows, prune, type, finishing);
        }

        Collect newAccumulator() {
            return new Collect(this, (rows, group) -> {});
        }

        AggregateImplementation implement() {
            return new AggregateImplementation(STATE, this::newAccumulator);
        }
    }

    @Override
    public void ensureGroups(int count) {
        if (count > counts.length) {
            counts = Arrays.copyOf(counts, ColumnBuilder.grown(counts.length, count));
            buffers = Arrays.copyOf(buffers, counts.length);
            prunedCounts = Arrays.copyOf(prunedCounts, steps.prune == null ? 0 : counts.length);
        }
    }

    @Override
    @OutOfLine
    public void add(int[] groups, Page operands) {
        FlatColumn rows = steps.rows.apply(operands);
        if (steps.prune == null && (rows instanceof LongColumn || rows instanceof DoubleColumn)) {
            addNumbers(groups, rows);
            return;
        }
        long growth = 0;
        for (int row = 0; row < operands.size(); row++) {
            int group = groups[row];
            growth -= heldBytes(group);
            PackedValues.write(buffer(group), rows, row);
            count(group, 1);
            growth += heldBytes(group);
        }
        heldBytes.addAndGet(growth);
    }

    @Override
    public void addToOnlyGroup(int[] zeros, Page operands) {
        if (steps.prune != null) {
            add(zeros, operands);
            return;
        }
        long before = heldBytes(0);
        PackedValues.writeAll(buffer(0), steps.rows.apply(operands));
        counts[0] += operands.size();
        heldBytes.addAndGet(heldBytes(0) - before);
    }

    @OutOfLine
    private void addNumbers(int[] groups, FlatColumn numbers) {
        for (int row = 0; row < numbers.size(); row++) {
            int group = groups[row];
            ByteOutput buffer = buffers[group];
            if (buffer == null || buffer.capacity() - buffer.size() < PackedValues.NUMBER_BYTES) {
                buffer = withRoomForNumber(group);
            }
            buffer.advance(PackedValues.writeNumber(buffer.reserve(0), buffer.size(), numbers, row));
            counts[group]++;
        }
    }

    @OutOfLine
    private ByteOutput withRoomForNumber(int group) {
        long before = heldBytes(group);
        buffer(group).reserve(PackedValues.NUMBER_BYTES);
        heldBytes.addAndGet(heldBytes(group) - before);
        return buffer(group);
    }

    @Override
    @OutOfLine
    public void addStates(int[] groups, Column states) {
        List<FlatColumn> fields = ((RowColumn) states.flat()).fields();
        long[] added = ((LongColumn) fields.get(0)).values();
        long growth = 0;
        for (int i = 0; i < states.size(); i++) {
            int group = groups[i];
            if (added[i] > 0) {
                Cancellation.check();
                growth -= heldBytes(group);
                buffer(group).append(((BytesColumn) fields.get(1)).value(i));
                count(group, (int) added[i]);
                growth += heldBytes(group);
            }
        }
        heldBytes.addAndGet(growth);
    }

    @Override
    @OutOfLine
    public Column states(int[] groups, int count) {
        long[] rows = new long[count];
        long bytes = 0;
        for (int i = 0; i < count; i++) {
            rows[i] = counts[groups[i]];
            bytes += packed(groups[i]).length();
        }
        BytesColumnBuilder packed = new BytesColumnBuilder(count);
        packed.reserveBytes(bytes);
        for (int i = 0; i < count; i++) {
            packed.appendBytes(packed(groups[i]));
        }
        return new RowColumn(List.of(LongColumn.of(rows), packed.build()), null, count);
    }

    @Override
    @OutOfLine
    public Column results(int[] groups, int count) {
        if (steps.finish == null) {
            return unpack(groups, 0, count);
        }
        ColumnBuilder results = ColumnBuilder.of(steps.resultType, count);
        for (int from = 0, to = 0; from < count; from = to) {
            for (long bytes = 0; to < count && bytes < BATCH_BYTES; to++) {
                bytes += packed(groups[to]).length();
            }
            results.appendAll(steps.finish.apply(unpack(groups, from, to)));
        }
        return results.build();
    }

    @Override
    public long retainedBytes() {
        return Vectors.bytes(2L * counts.length + prunedCounts.length, Integer.BYTES) + heldBytes.get();
    }

    private void count(int group, int added) {
        counts[group] += added;
        if (steps.prune != null && counts[group] >= 2L * prunedCounts[group] + FIRST_PRUNING) {
            replace(group, steps.prune.apply(unpack(new int[] {group}, 0, 1)));
        }
    }

    @OutOfLine
    private void replace(int group, ArrayColumn kept) {
        buffer(group).reset();
        for (int i = 0; i < kept.length(0); i++) {
            PackedValues.write(buffer(group), kept.elements(), kept.starts()[0] + i);
        }
        counts[group] = kept.length(0);
        prunedCounts[group] = kept.length(0);
        pruned.accept(kept, group);
    }

    @OutOfLine
    private ArrayColumn unpack(int[] groups, int from, int to) {
        int[] starts = new int[to - from];
        int[] lengths = new int[to - from];
        long total = 0;
        long bytes = 0;
        for (int i = 0; i < lengths.length; i++) {
            starts[i] = (int) total;
            lengths[i] = counts[groups[from + i]];
            total += lengths[i];
            bytes += packed(groups[from + i]).length();
        }
        LargeArrays.claim(bytes, steps.finish == null ? 1 : WORKING_COPIES);
        ColumnBuilder rows = ColumnBuilder.of(steps.rowType, ColumnBuilder.grown(0, total));
        if (rows instanceof BytesColumnBuilder strings) {
            strings.reserveBytes(bytes);
        }
        PackedValues reader = new PackedValues();
        for (int i = 0; i < lengths.length; i++) {
            Cancellation.check();
            reader.read(packed(groups[from + i]), lengths[i], steps.rowType, rows);
        }
        return ArrayColumns.nullIfEmpty(new ArrayColumn(rows.build(), starts, lengths, null, lengths.length));
    }

    private ByteOutput buffer(int group) {
        ByteOutput buffer = buffers[group];
        if (buffer == null) {
            buffer = new ByteOutput();
            buffers[group] = buffer;
        }
        return buffer;
    }

    private Slice packed(int group) {
        ByteOutput buffer = buffers[group];
        return buffer == null ? Slices.EMPTY_SLICE : buffer.toSlice();
    }

    private long heldBytes(int group) {
        ByteOutput buffer = buffers[group];
        return buffer == null ? 0 : BUFFER_OBJECT_BYTES + buffer.retainedBytes();
    }
}
