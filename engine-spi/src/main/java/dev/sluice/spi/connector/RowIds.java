package dev.sluice.spi.connector;

import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.util.BitSet;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.LongStream;

/** A set of the ids of an {@link UpdatableTable}'s rows, as a sparse bitmap. It is not safe to change from two threads. */
public final class RowIds {
    private static final int BLOCK_BITS = 10;
    private static final int WORDS_PER_BLOCK = (1 << BLOCK_BITS) / Long.SIZE;
    private static final int BYTES_PER_BLOCK = WORDS_PER_BLOCK * Long.BYTES + 80;

    private final NavigableMap<Long, long[]> blocks = new TreeMap<>();
    private long latestKey = -1;
    private long[] latestBlock = new long[0];
    private long count;

    /** An empty set. */
    public RowIds() {}

    /** Adds an id that is not negative, and tells whether it is new. */
    public boolean add(long id) {
        if (id >>> BLOCK_BITS != latestKey) {
            latestKey = id >>> BLOCK_BITS;
            latestBlock = blocks.computeIfAbsent(latestKey, key -> new long[WORDS_PER_BLOCK]);
        }
        int word = (int) (id / Long.SIZE % WORDS_PER_BLOCK);
        boolean added = (latestBlock[word] >>> id & 1) == 0;
        latestBlock[word] |= 1L << id;
        count += added ? 1 : 0;
        return added;
    }

    /** The number of ids. */
    public long count() {
        return count;
    }

    /** The heap that the set holds. */
    public long retainedBytes() {
        return (long) blocks.size() * BYTES_PER_BLOCK;
    }

    /** The ids from {@code first} to {@code last}, both included, in ascending order. */
    public LongStream between(long first, long last) {
        return blocks.subMap(first >>> BLOCK_BITS, true, last >>> BLOCK_BITS, true).entrySet().stream()
                .flatMapToLong(block -> BitSet.valueOf(block.getValue()).stream()
                        .mapToLong(bit -> (block.getKey() << BLOCK_BITS) + bit))
                .filter(id -> id >= first && id <= last);
    }

    /** Which of so many ids from {@code first} on are in the set. The first is a multiple of 1,024, as their number is. */
    public BitSet window(long first, int length) {
        long[] words = new long[length / Long.SIZE];
        blocks.subMap(first >>> BLOCK_BITS, (first + length) >>> BLOCK_BITS)
                .forEach((key, block) -> System.arraycopy(
                        block, 0, words, (int) ((key << BLOCK_BITS) - first) / Long.SIZE, WORDS_PER_BLOCK));
        return BitSet.valueOf(words);
    }

    /** The set in a form that {@link #addAll} reads, in any process. */
    public byte[] toBytes() {
        ByteBuffer bytes = ByteBuffer.allocate(blocks.size() * (1 + WORDS_PER_BLOCK) * Long.BYTES);
        LongBuffer words = bytes.asLongBuffer();
        blocks.forEach((key, block) -> words.put(key).put(block));
        return bytes.array();
    }

    /** Adds the ids of another set's {@link #toBytes}, and tells whether all were new. */
    public boolean addAll(ByteBuffer bytes) {
        LongBuffer words = bytes.asLongBuffer();
        boolean allNew = true;
        while (words.hasRemaining()) {
            long[] block = blocks.computeIfAbsent(words.get(), key -> new long[WORDS_PER_BLOCK]);
            for (int i = 0; i < WORDS_PER_BLOCK; i++) {
                long added = words.get();
                allNew &= (block[i] & added) == 0;
                count += Long.bitCount(added & ~block[i]);
                block[i] |= added;
            }
        }
        return allNew;
    }
}
