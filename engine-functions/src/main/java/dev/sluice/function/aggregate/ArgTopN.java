package dev.sluice.function.aggregate;

import dev.sluice.build.OutOfLine;
import dev.sluice.function.Accumulator;
import dev.sluice.function.AggregateImplementation;
import dev.sluice.spi.column.ArrayColumn;
import dev.sluice.spi.column.Column;
import dev.sluice.spi.column.ColumnBuilder;
import dev.sluice.spi.column.FlatColumn;
import dev.sluice.spi.column.LongColumn;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.column.Vectors;
import dev.sluice.spi.type.ArrayType;
import dev.sluice.spi.type.Storage;
import dev.sluice.spi.type.Type;
import dev.sluice.value.ArrayColumns;
import dev.sluice.value.Failures;
import dev.sluice.value.Sizes;
import dev.sluice.value.ValueOrder;
import dev.sluice.vector.IntBuffer;
import dev.sluice.vector.LongBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The first operand of the best rows. The last operand is their number, and the one before it their key. Once a group has
 * so many rows, one whose {@linkplain Ranks rank} is worse than theirs is not even collected.
 */
final class ArgTopN implements Accumulator {
    private final Type keyType;
    private final int keyIndex;
    private final boolean maximum;
    private final Collect collected;
    /** By group, the worst rank that can still matter. */
    private long[] bounds = {};

    private final LongBuffer scratch = new LongBuffer();
    private final IntBuffer rowBuffer = new IntBuffer();

    /** By group, the key of the last row that is kept so far. */
    private final GroupValues boundKeys;

    private final AtomicLong boundBytes = new AtomicLong();

    private ArgTopN(List<Type> types, boolean maximum) {
        this.maximum = maximum;
        keyIndex = types.size() - 2;
        keyType = types.get(keyIndex);
        boundKeys = new GroupValues(keyType);
        collected = new Collect(
                Collect.Steps.ofRows(types)
                        .prunedBy(this::best)
                        .finishedBy(new ArrayType(types.get(0)), rows -> ArrayColumns.field(best(rows), 0)),
                this::tighten);
    }

    static AggregateImplementation implement(List<Type> types, boolean maximum) {
        Storage storage = types.get(0).storage();
        return types.size() == 2 && (storage == Storage.LONG || storage == Storage.DOUBLE)
                ? new TopNumbers(types.get(0), maximum).implement()
                : new AggregateImplementation(Collect.STATE, () -> new ArgTopN(types, maximum));
    }

    static int limit(@Nullable Long given) {
        if (given == null || given < 1) {
            throw Failures.invalidArgument("The number of values to keep must be positive");
        }
        return Sizes.arrayLength(given);
    }

    @Override
    public void ensureGroups(int count) {
        collected.ensureGroups(count);
        int known = bounds.length;
        if (count > known) {
            bounds = Arrays.copyOf(bounds, ColumnBuilder.grown(known, count));
            Arrays.fill(bounds, known, bounds.length, Long.MAX_VALUE);
            boundKeys.resize(bounds.length);
        }
    }

    @Override
    @OutOfLine
    public void add(int[] groups, Page operands) {
        FlatColumn keys = operands.column(keyIndex).flat();
        long[] ranks = Ranks.of(keyType, keys, scratch);
        boolean exact = Ranks.areExact(keys);
        long flip = maximum ? -1 : 0;
        int[] rows = rowBuffer.take(operands.size());
        int count = 0;
        for (int row = 0; row < keys.size(); row++) {
            long rank = ranks[row] ^ flip;
            if (rank <= bounds[groups[row]]
                    && !keys.isNull(row)
                    && (rank < bounds[groups[row]]
                            || ((!exact || rank == Long.MAX_VALUE) && winsTie(keys, row, groups[row])))) {
                rows[count++] = row;
            }
        }
        collected.add(Vectors.gather(groups, rows, count, new int[count]), operands.gather(rows, count));
    }

    @Override
    public void addStates(int[] groups, Column states) {
        collected.addStates(groups, states);
    }

    @Override
    public Column states(int[] groups, int count) {
        return collected.states(groups, count);
    }

    @Override
    public Column results(int[] groups, int count) {
        return collected.results(groups, count);
    }

    @Override
    public long retainedBytes() {
        return collected.retainedBytes()
                + Vectors.bytes(bounds.length, Long.BYTES)
                + boundKeys.arrayBytes()
                + boundBytes.get();
    }

    /** Of rows with equal keys, the earlier ones are kept. */
    private boolean winsTie(FlatColumn keys, int row, int group) {
        if (boundKeys.isNull(group)) {
            return true;
        }
        int order = boundKeys.compare(keys, row, group);
        return maximum ? order > 0 : order < 0;
    }

    private ArrayColumn best(ArrayColumn rows) {
        ArrayColumn keyed = ArrayColumns.withoutNulls(rows, keys(rows));
        return cutShort(ArrayColumns.sorted(keyed, ValueOrder.of(keyType, keys(keyed), maximum, false)), keyIndex + 1);
    }

    private void tighten(ArrayColumn kept, int group) {
        int count = kept.length(0);
        if (count > 0
                && Long.valueOf(count)
                        .equals(ArrayColumns.field(kept, keyIndex + 1)
                                .elements()
                                .get(0))) {
            bounds[group] = Ranks.of(keyType, keys(kept), new LongBuffer())[count - 1] ^ (maximum ? -1 : 0);
            boundBytes.addAndGet(boundKeys.set(group, keys(kept), count - 1));
        }
    }

    private FlatColumn keys(ArrayColumn rows) {
        return ArrayColumns.field(rows, keyIndex).elements();
    }

    /** As many rows of each group as a field of its first row says. */
    @OutOfLine
    private static ArrayColumn cutShort(ArrayColumn rows, int field) {
        LongColumn counts = (LongColumn) ArrayColumns.field(rows, field).elements();
        int[] lengths = new int[rows.size()];
        for (int group = 0; group < lengths.length; group++) {
            int first = rows.starts()[group];
            if (rows.length(group) > 0) {
                lengths[group] = Math.min(limit((Long) counts.get(first)), rows.length(group));
            }
        }
        return ArrayColumns.nullIfEmpty(new ArrayColumn(rows.elements(), rows.starts(), lengths, null, lengths.length));
    }
}
