package dev.sluice.source.memory;

import dev.sluice.spi.column.Selection;
import dev.sluice.spi.column.Vectors;
import dev.sluice.vector.IntBuffer;
import dev.sluice.vector.LongBuffer;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Numbers from 0 to 2^31 - 1, packed into lanes of 8, 16 or 32 bits. The top bit of each lane is left free, so that one
 * subtraction compares all lanes of a word.
 *
 * <p>Rows are counted from a given first one. There is room for a whole number of blocks.
 */
final class Offsets {
    /** The rows whose test results make one long. */
    static final int BLOCK = Long.SIZE;

    private static final VarHandle CHARS = MethodHandles.byteArrayViewVarHandle(char[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private final byte[] data;
    /** The bits of a lane. */
    private final int width;

    private Offsets(int rows, int width) {
        this.data = new byte[blocks(rows) * BLOCK * (width / Byte.SIZE)];
        this.width = width;
    }

    /** Packs numbers of which none is above {@code largest}. */
    static Offsets pack(int[] values, int count, int largest) {
        Offsets packed = new Offsets(count, largest <= Byte.MAX_VALUE ? 8 : largest <= Short.MAX_VALUE ? 16 : 32);
        for (int row = 0; row < count; row++) {
            packed.set(row, values[row]);
        }
        return packed;
    }

    static int blocks(int rows) {
        return (rows + BLOCK - 1) / BLOCK;
    }

    long retainedBytes() {
        return Vectors.bytes(data.length, 1);
    }

    /** The offsets of the selected rows. */
    int[] read(int first, Selection rows, IntBuffer buffer) {
        int count = rows.count();
        int[] target = buffer.take(count);
        if (rows.isAll()) {
            if (width == 8) {
                copy8(first, count, target);
            } else if (width == 16) {
                copy16(first, count, target);
            } else {
                copy32(first, count, target);
            }
        } else if (width == 8) {
            gather8(first, rows.positions(), count, target);
        } else if (width == 16) {
            gather16(first, rows.positions(), count, target);
        } else {
            gather32(first, rows.positions(), count, target);
        }
        return target;
    }

    /** The offsets of the selected rows, each added to a base. */
    long[] read(int first, Selection rows, long base, LongBuffer buffer) {
        int count = rows.count();
        long[] target = buffer.take(count);
        if (rows.isAll()) {
            if (width == 8) {
                copy8(first, count, base, target);
            } else if (width == 16) {
                copy16(first, count, base, target);
            } else {
                copy32(first, count, base, target);
            }
        } else if (width == 8) {
            gather8(first, rows.positions(), count, base, target);
        } else if (width == 16) {
            gather16(first, rows.positions(), count, base, target);
        } else {
            gather32(first, rows.positions(), count, base, target);
        }
        return target;
    }

    /** The eight bytes with this index, counted from the start. */
    long word(int index) {
        return (long) LONGS.get(data, index << 3);
    }

    int width() {
        return width;
    }

    private void set(int row, int value) {
        if (width == 8) {
            data[row] = (byte) value;
        } else if (width == 16) {
            CHARS.set(data, row << 1, (char) value);
        } else {
            INTS.set(data, row << 2, value);
        }
    }

    private static int lane16(byte[] lanes, int row) {
        return (char) CHARS.get(lanes, row << 1);
    }

    private static int lane32(byte[] lanes, int row) {
        return (int) INTS.get(lanes, row << 2);
    }

    // One loop for each width and target, because the JIT makes good code only of a loop that has no choice in it.

    private void copy8(int first, int count, int[] target) {
        byte[] lanes = data;
        for (int i = 0; i < count; i++) {
            target[i] = lanes[first + i];
        }
    }

    private void copy16(int first, int count, int[] target) {
        byte[] lanes = data;
        for (int i = 0; i < count; i++) {
            target[i] = lane16(lanes, first + i);
        }
    }

    private void copy32(int first, int count, int[] target) {
        byte[] lanes = data;
        for (int i = 0; i < count; i++) {
            target[i] = lane32(lanes, first + i);
        }
    }

    private void gather8(int first, int[] positions, int count, int[] target) {
        byte[] lanes = data;
        for (int i = 0; i < count; i++) {
            target[i] = lanes[first + positions[i]];
        }
    }

    private void gather16(int first, int[] positions, int count, int[] target) {
        byte[] lanes = data;
        for (int i = 0; i < count; i++) {
            target[i] = lane16(lanes, first + positions[i]);
        }
    }

    private void gather32(int first, int[] positions, int count, int[] target) {
        byte[] lanes = data;
        for (int i = 0; i < count; i++) {
            target[i] = lane32(lanes, first + positions[i]);
        }
    }

    private void copy8(int first, int count, long base, long[] target) {
        byte[] lanes = data;
        for (int i = 0; i < count; i++) {
            target[i] = base + lanes[first + i];
        }
    }

    private void copy16(int first, int count, long base, long[] target) {
        byte[] lanes = data;
        for (int i = 0; i < count; i++) {
            target[i] = base + lane16(lanes, first + i);
        }
    }

    private void copy32(int first, int count, long base, long[] target) {
        byte[] lanes = data;
        for (int i = 0; i < count; i++) {
            target[i] = base + lane32(lanes, first + i);
        }
    }

    private void gather8(int first, int[] positions, int count, long base, long[] target) {
        byte[] lanes = data;
        for (int i = 0; i < count; i++) {
            target[i] = base + lanes[first + positions[i]];
        }
    }

    private void gather16(int first, int[] positions, int count, long base, long[] target) {
        byte[] lanes = data;
        for (int i = 0; i < count; i++) {
            target[i] = base + lane16(lanes, first + positions[i]);
        }
    }

    private void gather32(int first, int[] positions, int count, long base, long[] target) {
        byte[] lanes = data;
        for (int i = 0; i < count; i++) {
            target[i] = base + lane32(lanes, first + positions[i]);
        }
    }
}
