package dev.sluice.function.scalar;

import dev.sluice.spi.type.Slice;
import dev.sluice.value.ByteOutput;
import dev.sluice.value.Bytes;

/** Writes Base64 into a buffer, since the JDK's encoder takes and gives only whole arrays. */
final class Base64Text {
    static final Base64Text STANDARD = new Base64Text("+/");
    static final Base64Text OF_URLS = new Base64Text("-_");

    private static final int PAIR_BITS = 12;
    private static final int PAIR_MASK = (1 << PAIR_BITS) - 1;

    /** Six bytes make one word of text. */
    private static final int STEP = 6;

    /** The two characters of each twelve bits, the first of them lowest. */
    private final char[] pairs = new char[1 << PAIR_BITS];

    private Base64Text(String lastTwo) {
        String alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789" + lastTwo;
        for (int bits = 0; bits < pairs.length; bits++) {
            pairs[bits] = (char) (alphabet.charAt(bits >>> 6) | alphabet.charAt(bits & 63) << Byte.SIZE);
        }
    }

    Slice encode(ByteOutput out, Slice bytes) {
        byte[] source = bytes.byteArray();
        int end = bytes.byteArrayOffset() + bytes.length();
        long length = (bytes.length() + 2L) / 3 * 4;
        out.reset();
        byte[] target = out.reserve(length + Long.BYTES);
        for (int from = bytes.byteArrayOffset(), to = 0; from < end; from += STEP, to += Long.BYTES) {
            long bits = Long.reverseBytes(Bytes.prefix(source, from, Math.min(end - from, STEP)));
            Bytes.setLong(
                    target,
                    to,
                    pair(bits >>> 52) | pair(bits >>> 40) << 16 | pair(bits >>> 28) << 32 | pair(bits >>> 16) << 48);
        }
        // The padding starts where the digits end. Signs past the length are dropped.
        Bytes.setLong(target, (int) ((4L * bytes.length() + 2) / 3), Bytes.broadcast('='));
        out.advance((int) length);
        return out.toSlice();
    }

    private long pair(long bits) {
        return pairs[(int) bits & PAIR_MASK];
    }
}
