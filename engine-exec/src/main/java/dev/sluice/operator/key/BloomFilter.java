package dev.sluice.operator.key;

import dev.sluice.spi.column.LongColumn;
import dev.sluice.spi.column.Vectors;
import dev.sluice.vector.Selections;

/** A set of longs that may also admit one or two in a hundred others. Each key has four bits in a single word. */
public final class BloomFilter {
    private static final int KEYS_PER_WORD = 4;

    private final long[] words;
    private final int shift;

    public BloomFilter(int keys) {
        int bits = Math.max(1, Integer.SIZE - Integer.numberOfLeadingZeros(keys / KEYS_PER_WORD));
        words = new long[1 << bits];
        shift = Long.SIZE - bits;
    }

    public void add(LongColumn keys) {
        long[] values = keys.values();
        for (int i = 0; i < keys.size(); i++) {
            long hash = Hashing.combine(0, values[i]);
            words[(int) (hash >>> shift)] |= bits(hash);
        }
    }

    /** Writes the rows that may be in the set, and gives their number. */
    public int select(LongColumn keys, int[] selected) {
        long[] values = keys.values();
        int kept = 0;
        for (int i = 0; i < keys.size(); i++) {
            long hash = Hashing.combine(0, values[i]);
            long missing = bits(hash) & ~words[(int) (hash >>> shift)];
            selected[kept] = i;
            kept += (int) (~(missing | -missing) >>> 63);
        }
        return Selections.withoutNulls(keys.nulls(), selected, kept);
    }

    public long retainedBytes() {
        return Vectors.bytes(words.length, Long.BYTES);
    }

    private static long bits(long hash) {
        return 1L << (hash >>> 12) | 1L << (hash >>> 18) | 1L << (hash >>> 24) | 1L << (hash >>> 30);
    }
}
