package dev.sluice.source.memory;

import dev.sluice.spi.column.Selection;
import dev.sluice.spi.column.Vectors;
import java.util.Arrays;

/** Numbers from 0 to 2^31 - 1 in the narrowest array that holds them. Rows are counted from a given first one. */
sealed interface Offsets {
    /** Packs numbers of which none is above {@code largest}. */
    static Offsets pack(int[] values, int count, int largest) {
        if (largest <= 0xFF) {
            byte[] bytes = new byte[count];
            for (int i = 0; i < count; i++) {
                bytes[i] = (byte) values[i];
            }
            return new Bytes(bytes);
        }
        if (largest <= Character.MAX_VALUE) {
            char[] chars = new char[count];
            for (int i = 0; i < count; i++) {
                chars[i] = (char) values[i];
            }
            return new Chars(chars);
        }
        return new Ints(Arrays.copyOf(values, count));
    }

    void copy(int first, int count, int[] target);

    void gather(int first, int[] positions, int count, int[] target);

    void widen(int first, int count, long base, long[] target);

    void widen(int first, int[] positions, int count, long base, long[] target);

    long retainedBytes();

    /** Writes the offsets of the selected rows. */
    default int[] read(int first, Selection rows, int[] target) {
        if (rows.isAll()) {
            copy(first, rows.count(), target);
        } else {
            gather(first, rows.positions(), rows.count(), target);
        }
        return target;
    }

    /** Writes the offsets of the selected rows, each added to a base. */
    default long[] read(int first, Selection rows, long base, long[] target) {
        if (rows.isAll()) {
            widen(first, rows.count(), base, target);
        } else {
            widen(first, rows.positions(), rows.count(), base, target);
        }
        return target;
    }

    /** One byte each. */
    record Bytes(byte[] values) implements Offsets {
        @Override
        public void copy(int first, int count, int[] target) {
            for (int i = 0; i < count; i++) {
                target[i] = values[first + i] & 0xFF;
            }
        }

        @Override
        public void gather(int first, int[] positions, int count, int[] target) {
            for (int i = 0; i < count; i++) {
                target[i] = values[first + positions[i]] & 0xFF;
            }
        }

        @Override
        public void widen(int first, int count, long base, long[] target) {
            for (int i = 0; i < count; i++) {
                target[i] = base + (values[first + i] & 0xFF);
            }
        }

        @Override
        public void widen(int first, int[] positions, int count, long base, long[] target) {
            for (int i = 0; i < count; i++) {
                target[i] = base + (values[first + positions[i]] & 0xFF);
            }
        }

        @Override
        public long retainedBytes() {
            return Vectors.bytes(values.length, Byte.BYTES);
        }
    }

    /** Two bytes each. */
    record Chars(char[] values) implements Offsets {
        @Override
        public void copy(int first, int count, int[] target) {
            for (int i = 0; i < count; i++) {
                target[i] = values[first + i];
            }
        }

        @Override
        public void gather(int first, int[] positions, int count, int[] target) {
            for (int i = 0; i < count; i++) {
                target[i] = values[first + positions[i]];
            }
        }

        @Override
        public void widen(int first, int count, long base, long[] target) {
            for (int i = 0; i < count; i++) {
                target[i] = base + values[first + i];
            }
        }

        @Override
        public void widen(int first, int[] positions, int count, long base, long[] target) {
            for (int i = 0; i < count; i++) {
                target[i] = base + values[first + positions[i]];
            }
        }

        @Override
        public long retainedBytes() {
            return Vectors.bytes(values.length, Character.BYTES);
        }
    }

    /** Four bytes each. */
    record Ints(int[] values) implements Offsets {
        @Override
        public void copy(int first, int count, int[] target) {
            System.arraycopy(values, first, target, 0, count);
        }

        @Override
        public void gather(int first, int[] positions, int count, int[] target) {
            for (int i = 0; i < count; i++) {
                target[i] = values[first + positions[i]];
            }
        }

        @Override
        public void widen(int first, int count, long base, long[] target) {
            for (int i = 0; i < count; i++) {
                target[i] = base + values[first + i];
            }
        }

        @Override
        public void widen(int first, int[] positions, int count, long base, long[] target) {
            for (int i = 0; i < count; i++) {
                target[i] = base + values[first + positions[i]];
            }
        }

        @Override
        public long retainedBytes() {
            return Vectors.bytes(values.length, Integer.BYTES);
        }
    }
}
