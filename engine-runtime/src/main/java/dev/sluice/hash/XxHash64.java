package dev.sluice.hash;

import dev.sluice.value.Bytes;

/** XXH64 with the seed 0, for formats that prescribe it. The libraries' versions need {@code sun.misc.Unsafe}. */
public final class XxHash64 {
    public static final long PRIME_1 = 0x9E37_79B1_85EB_CA87L;
    private static final long PRIME_2 = 0xC2B2_AE3D_27D4_EB4FL;
    private static final long PRIME_3 = 0x1656_67B1_9E37_79F9L;
    private static final long PRIME_4 = 0x85EB_CA77_C2B2_AE63L;
    private static final long PRIME_5 = 0x27D4_EB2F_1656_67C5L;
    private static final int STRIPE_BYTES = 32;

    private XxHash64() {}

    public static long of(byte[] data, int start, int length) {
        int end = start + length;
        int at = end - length % STRIPE_BYTES;
        long hash = (at > start ? ofStripes(data, start, at) : PRIME_5) + length;
        for (; at + Long.BYTES <= end; at += Long.BYTES) {
            hash = addWord(hash, Bytes.longAt(data, at));
        }
        if (at + Integer.BYTES <= end) {
            hash = Long.rotateLeft(hash ^ Integer.toUnsignedLong(Bytes.intAt(data, at)) * PRIME_1, 23) * PRIME_2
                    + PRIME_3;
            at += Integer.BYTES;
        }
        for (; at < end; at++) {
            hash = Long.rotateLeft(hash ^ (data[at] & 0xFF) * PRIME_5, 11) * PRIME_1;
        }
        return avalanche(hash);
    }

    /** The hash of a word's eight bytes, the lowest first. */
    public static long of(long word) {
        return avalanche(addWord(PRIME_5 + Long.BYTES, word));
    }

    private static long addWord(long hash, long word) {
        return Long.rotateLeft(hash ^ round(0, word), 27) * PRIME_1 + PRIME_4;
    }

    private static long avalanche(long state) {
        long hash = (state ^ state >>> 33) * PRIME_2;
        hash = (hash ^ hash >>> 29) * PRIME_3;
        return hash ^ hash >>> 32;
    }

    private static long ofStripes(byte[] data, int from, int to) {
        long first = PRIME_1;
        first += PRIME_2;
        long second = PRIME_2;
        long third = 0;
        long fourth = -PRIME_1;
        for (int at = from; at < to; at += STRIPE_BYTES) {
            first = round(first, Bytes.longAt(data, at));
            second = round(second, Bytes.longAt(data, at + 8));
            third = round(third, Bytes.longAt(data, at + 16));
            fourth = round(fourth, Bytes.longAt(data, at + 24));
        }
        long hash = Long.rotateLeft(first, 1)
                + Long.rotateLeft(second, 7)
                + Long.rotateLeft(third, 12)
                + Long.rotateLeft(fourth, 18);
        return merge(merge(merge(merge(hash, first), second), third), fourth);
    }

    private static long round(long accumulator, long word) {
        return Long.rotateLeft(accumulator + word * PRIME_2, 31) * PRIME_1;
    }

    private static long merge(long hash, long accumulator) {
        return (hash ^ round(0, accumulator)) * PRIME_1 + PRIME_4;
    }
}
