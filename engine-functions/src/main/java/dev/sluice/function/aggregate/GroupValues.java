package dev.sluice.function.aggregate;

import static java.util.Objects.requireNonNull;

import dev.sluice.build.OutOfLine;
import dev.sluice.spi.column.ArrayColumn;
import dev.sluice.spi.column.BytesColumn;
import dev.sluice.spi.column.BytesColumnBuilder;
import dev.sluice.spi.column.ColumnBuilder;
import dev.sluice.spi.column.DoubleColumn;
import dev.sluice.spi.column.DoubleColumnBuilder;
import dev.sluice.spi.column.FlatColumn;
import dev.sluice.spi.column.Int128Column;
import dev.sluice.spi.column.Int128ColumnBuilder;
import dev.sluice.spi.column.LongColumn;
import dev.sluice.spi.column.LongColumnBuilder;
import dev.sluice.spi.column.RowColumn;
import dev.sluice.spi.column.Vectors;
import dev.sluice.spi.type.Int128;
import dev.sluice.spi.type.MapType;
import dev.sluice.spi.type.Storage;
import dev.sluice.spi.type.StoredValues;
import dev.sluice.spi.type.Type;
import dev.sluice.value.Containers;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One value for each group, which is NULL at first and can be replaced. Only nested values are boxed. */
final class GroupValues {
    private final Type type;
    private final Storage storage;
    private boolean[] present = {};
    /** A long, the bits of a double, the low half of 128 bits, or the length of a string. */
    private long[] words = {};

    private long[] highs = {};
    /** An array that starts with a string, or a nested value. */
    private @Nullable Object[] objects = {};

    GroupValues(Type type) {
        this.type = type;
        storage = type.storage();
    }

    void resize(int capacity) {
        present = Arrays.copyOf(present, capacity);
        words = Arrays.copyOf(words, capacity);
        highs = Arrays.copyOf(highs, storage == Storage.INT128 ? capacity : 0);
        objects = Arrays.copyOf(objects, storage == Storage.BYTES || type.isNested() ? capacity : 0);
    }

    boolean isNull(int group) {
        return !present[group];
    }

    /** Gives the bytes by which that has grown what lies outside {@link #arrayBytes}. */
    long set(int group, FlatColumn column, int row) {
        present[group] = !column.isNull(row);
        if (column instanceof LongColumn longs) {
            words[group] = longs.values()[row];
        } else if (column instanceof DoubleColumn doubles) {
            words[group] = Double.doubleToRawLongBits(doubles.values()[row]);
        } else if (column instanceof Int128Column wide) {
            words[group] = wide.lows()[row];
            highs[group] = wide.high(row);
        } else if (column instanceof BytesColumn strings) {
            return setString(group, strings.data(), strings.starts()[row], strings.lengths()[row]);
        } else {
            long before = Containers.retainedBytes(objects[group]);
            objects[group] = Containers.copy(column.get(row));
            return Containers.retainedBytes(objects[group]) - before;
        }
        return 0;
    }

    /** Sets the group of each row in turn, if the values are longs or doubles, and tells whether they are. */
    @OutOfLine
    boolean setNumbers(int[] groups, FlatColumn column) {
        int size = column.size();
        if (column instanceof LongColumn longs) {
            for (int row = 0; row < size; row++) {
                words[groups[row]] = longs.values()[row];
            }
        } else if (column instanceof DoubleColumn doubles) {
            for (int row = 0; row < size; row++) {
                words[groups[row]] = Double.doubleToRawLongBits(doubles.values()[row]);
            }
        } else {
            return false;
        }
        boolean[] nulls = column.nulls();
        for (int row = 0; row < size; row++) {
            present[groups[row]] = nulls == null || !nulls[row];
        }
        return true;
    }

    /** Compares a row with the value of a group, neither of which is NULL. */
    int compare(FlatColumn column, int row, int group) {
        if (column instanceof LongColumn longs) {
            return Long.compare(longs.values()[row], words[group]);
        }
        if (column instanceof DoubleColumn doubles) {
            return StoredValues.compare(doubles.values()[row], Double.longBitsToDouble(words[group]));
        }
        if (column instanceof Int128Column wide) {
            return Int128.compare(wide.high(row), wide.lows()[row], highs[group], words[group]);
        }
        if (column instanceof BytesColumn strings) {
            int start = strings.starts()[row];
            return Arrays.compareUnsigned(
                    strings.data(), start, start + strings.lengths()[row], string(group), 0, (int) words[group]);
        }
        return compare(type, column, row, objects[group]);
    }

    /** Compares a row with a stored value, and boxes no more of it than it looks at. */
    private static int compare(Type type, FlatColumn column, int row, @Nullable Object stored) {
        if (column instanceof LongColumn longs && stored instanceof Long value && !longs.isNull(row)) {
            return Long.compare(longs.values()[row], value);
        }
        if (!(stored instanceof List<?> members) || type instanceof MapType || column.isNull(row)) {
            return StoredValues.compare(type, column.get(row), stored);
        }
        int length = column instanceof ArrayColumn arrays ? arrays.length(row) : members.size();
        for (int i = 0; i < Math.min(length, members.size()); i++) {
            Type member = StoredValues.memberType(type, i);
            int order = column instanceof ArrayColumn arrays
                    ? compare(member, arrays.elements(), arrays.starts()[row] + i, members.get(i))
                    : compare(member, ((RowColumn) column).fields().get(i), row, members.get(i));
            if (order != 0) {
                return order;
            }
        }
        return Integer.compare(length, members.size());
    }

    @OutOfLine
    FlatColumn gather(int[] groups, int count) {
        ColumnBuilder column = ColumnBuilder.of(type, count);
        for (int i = 0; i < count; i++) {
            int group = groups[i];
            if (!present[group]) {
                column.appendNull();
            } else if (column instanceof LongColumnBuilder longs) {
                longs.appendLong(words[group]);
            } else if (column instanceof DoubleColumnBuilder doubles) {
                doubles.appendDouble(Double.longBitsToDouble(words[group]));
            } else if (column instanceof Int128ColumnBuilder wide) {
                wide.appendInt128(highs[group], words[group]);
            } else if (column instanceof BytesColumnBuilder strings) {
                strings.appendBytes(string(group), 0, (int) words[group]);
            } else {
                column.append(objects[group]);
            }
        }
        return column.build();
    }

    long arrayBytes() {
        return Vectors.bytes(words.length, Long.BYTES + 1)
                + Vectors.bytes(highs.length, Long.BYTES)
                + Vectors.bytes(objects.length, Integer.BYTES);
    }

    private long setString(int group, byte[] data, int start, int length) {
        byte[] kept = (byte[]) objects[group];
        long growth = 0;
        if (kept == null || kept.length < length) {
            growth -= kept == null ? 0 : Vectors.bytes(kept.length, 1);
            // The heap hands out whole words anyway.
            kept = new byte[length + (-length & (Long.BYTES - 1))];
            growth += Vectors.bytes(kept.length, 1);
            objects[group] = kept;
        }
        System.arraycopy(data, start, kept, 0, length);
        words[group] = length;
        return growth;
    }

    private byte[] string(int group) {
        return (byte[]) requireNonNull(objects[group]);
    }
}
