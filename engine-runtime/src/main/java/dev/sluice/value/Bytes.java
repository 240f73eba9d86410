package dev.sluice.value;

import dev.sluice.build.OutOfLine;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Searches in arrays of bytes, eight at a time. */
public final class Bytes {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ONES = 0x0101_0101_0101_0101L;
    private static final long TOP_BITS = 0x8080_8080_8080_8080L;

    private Bytes() {}

    /** Eight bytes, the first of them lowest. */
    public static long longAt(byte[] data, int position) {
        return (long) WORDS.get(data, position);
    }

    /** Four bytes, the first of them lowest. */
    public static int intAt(byte[] data, int position) {
        return (int) INTS.get(data, position);
    }

    public static void setInt(byte[] data, int position, int value) {
        INTS.set(data, position, value);
    }

    public static void setLong(byte[] data, int position, long value) {
        WORDS.set(data, position, value);
    }

    /** Up to eight bytes as a number, the first of them lowest. */
    public static long prefix(byte[] data, int start, int length) {
        if (start <= data.length - Long.BYTES) {
            // Two shifts, because Java takes a shift by 64 for one by 0.
            return longAt(data, start) & ((1L << 4 * length << 4 * length) - 1);
        }
        return prefixAtEnd(data, start, length);
    }

    /** As {@link #longAt}, with zeros for the bytes past the array's end. */
    public static long wordAt(byte[] data, int position) {
        return position <= data.length - Long.BYTES
                ? longAt(data, position)
                : prefixAtEnd(data, position, data.length - position);
    }

    @OutOfLine
    private static long prefixAtEnd(byte[] data, int start, int length) {
        long value = 0;
        for (int i = length - 1; i >= 0; i--) {
            value = value << 8 | (data[start + i] & 0xFF);
        }
        return value;
    }

    /** Whether two ranges of the same length hold the same bytes. */
    public static boolean equal(byte[] left, int leftStart, byte[] right, int rightStart, int length) {
        if (length <= Long.BYTES) {
            return prefix(left, leftStart, length) == prefix(right, rightStart, length);
        }
        int last = length - Long.BYTES;
        for (int offset = 0; offset < last; offset += Long.BYTES) {
            if (longAt(left, leftStart + offset) != longAt(right, rightStart + offset)) {
                return false;
            }
        }
        return longAt(left, leftStart + last) == longAt(right, rightStart + last);
    }

    /** A word with the byte in every place. */
    public static long broadcast(int value) {
        return (value & 0xFF) * ONES;
    }

    /** Sets the top bit of each byte of the word that is zero. It may also mark a byte above one that is. */
    public static long zeroBytes(long word) {
        return (word - ONES) & ~word & TOP_BITS;
    }

    public static boolean isAscii(byte[] data, int from, int to) {
        long seen = 0;
        int position = from;
        for (; position < to - Long.BYTES; position += Long.BYTES) {
            seen |= longAt(data, position);
        }
        return ((seen | prefix(data, position, to - position)) & TOP_BITS) == 0;
    }

    /** The first place of a byte in a range, or else its end. */
    public static int find(byte[] data, int from, int to, int value) {
        long sought = broadcast(value);
        for (int position = from; position < to; position += Long.BYTES) {
            long found = zeroBytes(wordAt(data, position) ^ sought);
            if (found != 0) {
                return Math.min(position + (Long.numberOfTrailingZeros(found) >>> 3), to);
            }
        }
        return to;
    }

    /** The first place from {@code from} on where the needle, which is not empty, ends by {@code to}; or -1. */
    public static int indexOf(byte[] data, int from, int to, byte[] needle) {
        return indexOf(data, from, to, needle, 0, needle.length - 1);
    }

    /** The same, comparing the whole needle only where its bytes at two offsets match. */
    public static int indexOf(byte[] data, int from, int to, byte[] needle, int firstProbe, int secondProbe) {
        return indexOf(data, from, to, needle, 0, needle.length, firstProbe, secondProbe);
    }

    /** The same for a needle that is a range of an array. */
    public static int indexOf(
            byte[] data, int from, int to, byte[] needle, int start, int length, int firstProbe, int secondProbe) {
        int end = to - (length - 1);
        long firsts = broadcast(needle[start + firstProbe]);
        long seconds = broadcast(needle[start + secondProbe]);
        // Words may reach past the range, which saves a loop over its last bytes, but not past the array.
        int wordEnd = Math.min(end, data.length - (length - 1) - (Long.BYTES - 1));
        int position = from;
        for (; position < wordEnd; position += Long.BYTES) {
            long candidates = zeroBytes(
                    (longAt(data, position + firstProbe) ^ firsts) | (longAt(data, position + secondProbe) ^ seconds));
            for (; candidates != 0; candidates &= candidates - 1) {
                int candidate = position + (Long.numberOfTrailingZeros(candidates) >>> 3);
                if (candidate < end && equal(data, candidate, needle, start, length)) {
                    return candidate;
                }
            }
        }
        for (; position < end; position++) {
            if (equal(data, position, needle, start, length)) {
                return position;
            }
        }
        return -1;
    }

    /** Whether the needle stands at a position that leaves room for it. */
    public static boolean matchesAt(byte[] data, int position, byte[] needle) {
        for (int i = 0; i < needle.length; i++) {
            if (data[position + i] != needle[i]) {
                return false;
            }
        }
        return true;
    }
}
