package dev.sluice.function.aggregate;

import dev.sluice.function.Accumulator;
import dev.sluice.function.AggregateImplementation;
import dev.sluice.function.value.Containers;
import dev.sluice.spi.column.BytesColumn;
import dev.sluice.spi.column.Column;
import dev.sluice.spi.column.ColumnBuilder;
import dev.sluice.spi.column.DoubleColumn;
import dev.sluice.spi.column.FlatColumn;
import dev.sluice.spi.column.Int128Column;
import dev.sluice.spi.column.LongColumn;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.column.RowColumn;
import dev.sluice.spi.column.Vectors;
import dev.sluice.spi.type.Int128;
import dev.sluice.spi.type.RowType;
import dev.sluice.spi.type.Slice;
import dev.sluice.spi.type.StoredValues;
import dev.sluice.spi.type.Type;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The first operand of the row whose last operand is the smallest or largest: {@code min_by}, {@code max_by}, and with
 * one operand {@code min} and {@code max} of what is no long or double. Only a row that wins is boxed.
 */
final class Best implements Accumulator {
    private final Type valueType;
    private final Type keyType;
    private final int direction;
    private final AtomicLong heldBytes = new AtomicLong();
    private @Nullable Object[] keys = new Object[0];
    private @Nullable Object[] values = new Object[0];

    private Best(Type valueType, Type keyType, boolean maximum) {
        this.valueType = valueType;
        this.keyType = keyType;
        direction = maximum ? 1 : -1;
    }

    static AggregateImplementation implement(Type valueType, Type keyType, boolean maximum) {
        return new AggregateImplementation(
                RowType.anonymous(List.of(valueType, keyType)), () -> new Best(valueType, keyType, maximum));
    }

    @Override
    public void ensureGroups(int count) {
        if (count > keys.length) {
            keys = Arrays.copyOf(keys, ColumnBuilder.grown(keys.length, count));
            values = Arrays.copyOf(values, keys.length);
        }
    }

    @Override
    public void add(int[] groups, Page operands) {
        FlatColumn key = operands.column(operands.width() - 1).flat();
        offer(groups, operands.width() == 1 ? key : operands.column(0), key);
    }

    @Override
    public void addStates(int[] groups, Column states) {
        List<FlatColumn> fields = ((RowColumn) states.flat()).fields();
        offer(groups, fields.get(0), fields.get(1));
    }

    @Override
    public Column states(int[] groups, int count) {
        return new RowColumn(List.of(results(groups, count), column(keyType, keys, groups, count)), null, count);
    }

    @Override
    public FlatColumn results(int[] groups, int count) {
        return column(valueType, values, groups, count);
    }

    @Override
    public long retainedBytes() {
        return 2 * Vectors.bytes(keys.length, Integer.BYTES) + heldBytes.get();
    }

    private void offer(int[] groups, Column offered, FlatColumn offeredKeys) {
        boolean[] nulls = offeredKeys.nulls();
        int size = offeredKeys.size();
        long growth = 0;
        for (int row = 0; row < size; row++) {
            int group = groups[row];
            Object best = keys[group];
            if ((nulls == null || !nulls[row]) && (best == null || direction * compare(offeredKeys, row, best) > 0)) {
                growth -= heldBytes(group);
                keys[group] = Containers.copy(offeredKeys.get(row));
                values[group] = offered == offeredKeys ? keys[group] : Containers.copy(offered.get(row));
                growth += heldBytes(group);
            }
        }
        heldBytes.addAndGet(growth);
    }

    private int compare(FlatColumn column, int row, Object best) {
        if (column instanceof BytesColumn strings) {
            // A kept string is a copy, and so all of its array.
            byte[] kept = ((Slice) best).byteArray();
            byte[] data = strings.data();
            int start = strings.starts()[row];
            int length = strings.lengths()[row];
            return length > 0 && kept.length > 0 && data[start] != kept[0]
                    ? Byte.compareUnsigned(data[start], kept[0])
                    : Arrays.compareUnsigned(data, start, start + length, kept, 0, kept.length);
        }
        if (column instanceof LongColumn longs) {
            return Long.compare(longs.values()[row], (Long) best);
        }
        if (column instanceof DoubleColumn doubles) {
            return StoredValues.compare(doubles.values()[row], (double) (Double) best);
        }
        if (column instanceof Int128Column wide) {
            return Int128.compare(wide.high(row), wide.lows()[row], ((Int128) best).high(), ((Int128) best).low());
        }
        return StoredValues.compare(keyType, column.get(row), best);
    }

    private long heldBytes(int group) {
        return Containers.retainedBytes(keys[group])
                + (values[group] == keys[group] ? 0 : Containers.retainedBytes(values[group]));
    }

    private static FlatColumn column(Type type, @Nullable Object[] stored, int[] groups, int count) {
        ColumnBuilder column = ColumnBuilder.of(type, count);
        for (int i = 0; i < count; i++) {
            column.append(stored[groups[i]]);
        }
        return column.build();
    }
}
