package dev.sluice.encoder;

import dev.sluice.spi.column.ColumnBuilder;
import dev.sluice.spi.type.Int128;
import dev.sluice.spi.type.Slice;
import dev.sluice.spi.type.Storage;
import dev.sluice.spi.type.StoredValues;
import dev.sluice.spi.type.Type;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes one binary row, in the layout that {@link BinaryBlock} describes. */
public final class BinaryWriter {
    private static final int EXPECTED_CONTENTS = 32;

    private final int fields;
    private byte[] bytes;
    private int size;

    BinaryWriter(int fields) {
        this.fields = fields;
        this.size = BinaryBlock.headerSize(fields);
        this.bytes = new byte[size + EXPECTED_CONTENTS];
    }

    public void putLong(int field, long value) {
        setSlot(0, fields, field, value);
    }

    public void putDouble(int field, double value) {
        putLong(field, Double.doubleToRawLongBits(value));
    }

    void putStored(int field, Type type, @Nullable Object stored) {
        put(0, fields, field, type, stored);
    }

    /** Writes a string without an array in between, unless it turns out not to be ASCII. */
    boolean putAscii(int field, String text) {
        int start = claim(text.length());
        int bits = 0;
        for (int i = 0; i < text.length(); i++) {
            char unit = text.charAt(i);
            bits |= unit;
            bytes[start + i] = (byte) unit;
        }
        if (bits >= 0x80) {
            // UTF-8 takes at least as many bytes, so it covers these.
            size = start;
            return false;
        }
        putLong(field, (long) start << Integer.SIZE | text.length());
        return true;
    }

    byte[] finish() {
        return Arrays.copyOf(bytes, size);
    }

    private void put(int block, int count, int index, Type type, @Nullable Object stored) {
        if (stored == null) {
            bytes[block + (index >>> 3)] |= (byte) (1 << (index & 7));
        } else if (stored instanceof Long value) {
            setSlot(block, count, index, value);
        } else if (stored instanceof Double value) {
            setSlot(block, count, index, Double.doubleToRawLongBits(value));
        } else {
            int start = size;
            appendContents(type, stored);
            setSlot(block, count, index, (long) (start - block) << Integer.SIZE | (size - start));
        }
    }

    private void appendContents(Type type, Object stored) {
        if (stored instanceof Slice slice) {
            int start = claim(slice.length());
            slice.getBytes(0, bytes, start, slice.length());
        } else if (stored instanceof Int128 wide) {
            appendLong(wide.low());
            appendLong(wide.high());
        } else {
            List<?> members = (List<?>) stored;
            if (type.storage() == Storage.ARRAY) {
                appendLong(members.size());
            }
            int block = claim(BinaryBlock.headerSize(members.size()));
            for (int index = 0; index < members.size(); index++) {
                put(block, members.size(), index, StoredValues.memberType(type, index), members.get(index));
            }
        }
    }

    private void appendLong(long value) {
        int start = claim(Long.BYTES);
        BinaryBlock.LONGS.set(bytes, start, value);
    }

    private void setSlot(int block, int count, int index, long value) {
        BinaryBlock.LONGS.set(bytes, block + BinaryBlock.slotOffset(count, index), value);
    }

    private int claim(int length) {
        int start = size;
        if (length > bytes.length - start) {
            bytes = Arrays.copyOf(bytes, ColumnBuilder.grown(bytes.length, (long) start + length));
        }
        size = start + length;
        return start;
    }
}
