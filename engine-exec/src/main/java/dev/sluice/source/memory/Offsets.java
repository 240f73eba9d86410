package dev.sluice.source.memory;

import dev.sluice.spi.column.Selection;
import dev.sluice.spi.column.Vectors;
import dev.sluice.vector.IntBuffer;
import dev.sluice.vector.LongBuffer;

/**
 * Numbers from 0 to 2^31 - 1, packed into lanes of 8, 16 or 32 bits. The top bit of each lane is left free, so that one
 * subtraction compares all lanes of a word.
 *
 * <p>Rows are counted from a given first one. All rows from the start of a block on are handled a word at a time.
 */
final class Offsets {
    /** The rows whose test results make one long. */
    static final int BLOCK = Long.SIZE;

    private final long[] words;
    /** A lane has 2 to the power of this many bits. */
    private final int widthLog;

    private Offsets(long[] words, int widthLog) {
        this.words = words;
        this.widthLog = widthLog;
    }

    /** Packs numbers of which none is above {@code largest}. */
    static Offsets pack(int[] values, int count, int largest) {
        int widthLog = largest <= Byte.MAX_VALUE ? 3 : largest <= Short.MAX_VALUE ? 4 : 5;
        long[] words = new long[blocks(count) << widthLog];
        for (int i = 0; i < count; i++) {
            words[i >>> (6 - widthLog)] |= (long) values[i] << (i << widthLog);
        }
        return new Offsets(words, widthLog);
    }

    static int blocks(int rows) {
        return (rows + BLOCK - 1) / BLOCK;
    }

    /** Whether the methods that work on whole blocks can serve these rows. */
    static boolean isBlockwise(int first, Selection rows) {
        return rows.isAll() && first % BLOCK == 0;
    }

    long retainedBytes() {
        return Vectors.bytes(words.length, Long.BYTES);
    }

    int get(int row) {
        return (int) (words[row >>> (6 - widthLog)] >>> (row << widthLog)) & laneMask();
    }

    /** The offsets of the selected rows. */
    int[] read(int first, Selection rows, IntBuffer buffer) {
        int[] target = buffer.take(blocks(rows.count()) * BLOCK);
        if (!isBlockwise(first, rows)) {
            gather(first, rows.positions(), rows.count(), target);
        } else if (widthLog == 3) {
            unpack8(first >> 3, (rows.count() + 7) >> 3, target);
        } else if (widthLog == 4) {
            unpack16(first >> 2, (rows.count() + 3) >> 2, target);
        } else {
            unpack32(first >> 1, (rows.count() + 1) >> 1, target);
        }
        return target;
    }

    /** The offsets of the selected rows, each added to a base. */
    long[] read(int first, Selection rows, long base, LongBuffer buffer) {
        long[] target = buffer.take(blocks(rows.count()) * BLOCK);
        if (!isBlockwise(first, rows)) {
            gather(first, rows.positions(), rows.count(), base, target);
        } else if (widthLog == 3) {
            widen8(first >> 3, (rows.count() + 7) >> 3, base, target);
        } else if (widthLog == 4) {
            widen16(first >> 2, (rows.count() + 3) >> 2, base, target);
        } else {
            widen32(first >> 1, (rows.count() + 1) >> 1, base, target);
        }
        return target;
    }

    /** Clears the bits of the rows whose offset is outside a range, in a mask for each block. */
    void keepBetween(int first, int blocks, int low, int high, long[] masks) {
        int firstWord = first >> (6 - widthLog);
        if (widthLog == 3) {
            between8(firstWord, blocks, low * 0x0101010101010101L, high * 0x0101010101010101L, masks);
        } else if (widthLog == 4) {
            between16(firstWord, blocks, low * 0x0001000100010001L, high * 0x0001000100010001L, masks);
        } else {
            between32(firstWord, blocks, low * 0x0000000100000001L, high * 0x0000000100000001L, masks);
        }
    }

    /**
     * Writes a mask for each block, with the bits of the rows whose flag is 1.
     *
     * @param flags by offset plus {@code shift}. Their number is a power of two
     */
    void flagged(int first, int blocks, byte[] flags, int shift, long[] masks) {
        int firstWord = first >> (6 - widthLog);
        if (widthLog == 3) {
            flagged8(firstWord, blocks, flags, shift, masks);
        } else if (widthLog == 4) {
            flagged16(firstWord, blocks, flags, shift, masks);
        } else {
            flagged32(firstWord, blocks, flags, shift, masks);
        }
    }

    private int laneMask() {
        return -1 >>> -(1 << widthLog);
    }

    private void gather(int first, int[] positions, int count, int[] target) {
        long[] source = words;
        int lanesLog = 6 - widthLog;
        int shift = widthLog;
        int mask = laneMask();
        for (int i = 0; i < count; i++) {
            int row = first + positions[i];
            target[i] = (int) (source[row >>> lanesLog] >>> (row << shift)) & mask;
        }
    }

    private void gather(int first, int[] positions, int count, long base, long[] target) {
        long[] source = words;
        int lanesLog = 6 - widthLog;
        int shift = widthLog;
        int mask = laneMask();
        for (int i = 0; i < count; i++) {
            int row = first + positions[i];
            target[i] = base + ((int) (source[row >>> lanesLog] >>> (row << shift)) & mask);
        }
    }

    private void unpack8(int firstWord, int count, int[] target) {
        for (int i = 0; i < count; i++) {
            long word = words[firstWord + i];
            target[8 * i] = (int) (word & 0xFF);
            target[8 * i + 1] = (int) (word >>> 8 & 0xFF);
            target[8 * i + 2] = (int) (word >>> 16 & 0xFF);
            target[8 * i + 3] = (int) (word >>> 24 & 0xFF);
            target[8 * i + 4] = (int) (word >>> 32 & 0xFF);
            target[8 * i + 5] = (int) (word >>> 40 & 0xFF);
            target[8 * i + 6] = (int) (word >>> 48 & 0xFF);
            target[8 * i + 7] = (int) (word >>> 56);
        }
    }

    private void unpack16(int firstWord, int count, int[] target) {
        for (int i = 0; i < count; i++) {
            long word = words[firstWord + i];
            target[4 * i] = (int) (word & 0xFFFF);
            target[4 * i + 1] = (int) (word >>> 16 & 0xFFFF);
            target[4 * i + 2] = (int) (word >>> 32 & 0xFFFF);
            target[4 * i + 3] = (int) (word >>> 48);
        }
    }

    private void unpack32(int firstWord, int count, int[] target) {
        for (int i = 0; i < count; i++) {
            long word = words[firstWord + i];
            target[2 * i] = (int) word;
            target[2 * i + 1] = (int) (word >>> 32);
        }
    }

    private void widen8(int firstWord, int count, long base, long[] target) {
        for (int i = 0; i < count; i++) {
            long word = words[firstWord + i];
            target[8 * i] = base + (word & 0xFF);
            target[8 * i + 1] = base + (word >>> 8 & 0xFF);
            target[8 * i + 2] = base + (word >>> 16 & 0xFF);
            target[8 * i + 3] = base + (word >>> 24 & 0xFF);
            target[8 * i + 4] = base + (word >>> 32 & 0xFF);
            target[8 * i + 5] = base + (word >>> 40 & 0xFF);
            target[8 * i + 6] = base + (word >>> 48 & 0xFF);
            target[8 * i + 7] = base + (word >>> 56);
        }
    }

    private void widen16(int firstWord, int count, long base, long[] target) {
        for (int i = 0; i < count; i++) {
            long word = words[firstWord + i];
            target[4 * i] = base + (word & 0xFFFF);
            target[4 * i + 1] = base + (word >>> 16 & 0xFFFF);
            target[4 * i + 2] = base + (word >>> 32 & 0xFFFF);
            target[4 * i + 3] = base + (word >>> 48);
        }
    }

    private void widen32(int firstWord, int count, long base, long[] target) {
        for (int i = 0; i < count; i++) {
            long word = words[firstWord + i];
            target[2 * i] = base + (word & 0xFFFFFFFFL);
            target[2 * i + 1] = base + (word >>> 32);
        }
    }

    /** Leaves the top bit of each lane set if the lane lies between those of the bounds, and clears all other bits. */
    private static long within(long word, long lows, long highs, long tops) {
        return ((word | tops) - lows) & ((highs | tops) - word) & tops;
    }

    private void between8(int firstWord, int blocks, long lows, long highs, long[] masks) {
        for (int block = 0; block < blocks; block++) {
            long mask = 0;
            for (int i = 0; i < 8; i++) {
                // The product brings the top bits of the lanes together, at the top of the word.
                long hits = within(words[firstWord + 8 * block + i], lows, highs, 0x8080808080808080L)
                        * 0x0002040810204081L;
                mask = mask >>> 8 | hits & -1L << 56;
            }
            masks[block] &= mask;
        }
    }

    private void between16(int firstWord, int blocks, long lows, long highs, long[] masks) {
        for (int block = 0; block < blocks; block++) {
            long mask = 0;
            for (int i = 0; i < 16; i++) {
                long hits = within(words[firstWord + 16 * block + i], lows, highs, 0x8000800080008000L)
                        * 0x0000200040008001L;
                mask = mask >>> 4 | hits & -1L << 60;
            }
            masks[block] &= mask;
        }
    }

    private void between32(int firstWord, int blocks, long lows, long highs, long[] masks) {
        for (int block = 0; block < blocks; block++) {
            long mask = 0;
            for (int i = 0; i < 32; i++) {
                long hits = within(words[firstWord + 32 * block + i], lows, highs, 0x8000000080000000L)
                        * 0x0000000080000001L;
                mask = mask >>> 2 | hits & -1L << 62;
            }
            masks[block] &= mask;
        }
    }

    private static long flag(byte[] flags, int index) {
        // With this mask the JIT knows that the index is within bounds.
        return flags[index & (flags.length - 1)];
    }

    private void flagged8(int firstWord, int blocks, byte[] flags, int shift, long[] masks) {
        for (int block = 0; block < blocks; block++) {
            long mask = 0;
            for (int i = 0; i < 8; i++) {
                long word = words[firstWord + 8 * block + i];
                mask = mask >>> 8
                        | (flag(flags, shift + ((int) word & 0xFF)) << 56
                                | flag(flags, shift + ((int) (word >>> 8) & 0xFF)) << 57
                                | flag(flags, shift + ((int) (word >>> 16) & 0xFF)) << 58
                                | flag(flags, shift + ((int) (word >>> 24) & 0xFF)) << 59
                                | flag(flags, shift + ((int) (word >>> 32) & 0xFF)) << 60
                                | flag(flags, shift + ((int) (word >>> 40) & 0xFF)) << 61
                                | flag(flags, shift + ((int) (word >>> 48) & 0xFF)) << 62
                                | flag(flags, shift + (int) (word >>> 56)) << 63);
            }
            masks[block] = mask;
        }
    }

    private void flagged16(int firstWord, int blocks, byte[] flags, int shift, long[] masks) {
        for (int block = 0; block < blocks; block++) {
            long mask = 0;
            for (int i = 0; i < 16; i++) {
                long word = words[firstWord + 16 * block + i];
                mask = mask >>> 4
                        | (flag(flags, shift + ((int) word & 0xFFFF)) << 60
                                | flag(flags, shift + ((int) (word >>> 16) & 0xFFFF)) << 61
                                | flag(flags, shift + ((int) (word >>> 32) & 0xFFFF)) << 62
                                | flag(flags, shift + (int) (word >>> 48)) << 63);
            }
            masks[block] = mask;
        }
    }

    private void flagged32(int firstWord, int blocks, byte[] flags, int shift, long[] masks) {
        for (int block = 0; block < blocks; block++) {
            long mask = 0;
            for (int i = 0; i < 32; i++) {
                long word = words[firstWord + 32 * block + i];
                mask = mask >>> 2
                        | (flag(flags, shift + (int) word) << 62 | flag(flags, shift + (int) (word >>> 32)) << 63);
            }
            masks[block] = mask;
        }
    }
}
