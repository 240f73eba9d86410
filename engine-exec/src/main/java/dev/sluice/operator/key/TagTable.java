package dev.sluice.operator.key;

import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.column.Vectors;
import java.util.function.IntPredicate;

/**
 * An open-addressed table from 32-bit hashes, the tags, to ids. It holds no keys: a batch first takes the id under its
 * tag, and the owner then checks all keys in a loop of their own. Both loops are short, so the processor overlaps their
 * cache misses. The rare row whose tag belongs to another key goes through {@link #search}.
 */
final class TagTable {
    static final int ABSENT = -1;

    private static final int MIN_BITS = 4;
    private static final int MAX_BITS = 30;
    private static final long TAG = 0xFFFFFFFF00000000L;

    /** A tag in the high half and its id plus one in the low half, or 0. The top bits of a tag choose its slot. */
    private long[] slots = new long[1 << MIN_BITS];

    private int shift = Long.SIZE - MIN_BITS;
    private int size;
    /** Takes the results of early loads, so that the compiler keeps them. */
    @SuppressWarnings("UnusedVariable")
    private long touched;

    int size() {
        return size;
    }

    long retainedBytes() {
        return Vectors.bytes(slots.length, Long.BYTES);
    }

    boolean hasRoomFor(int more) {
        return (size + (long) more) * 8 <= slots.length * 5L;
    }

    /** Makes room for that many more ids. Since tags are in slot order, growing reads and writes memory in sequence. */
    void ensureRoom(int more) {
        if (hasRoomFor(more)) {
            return;
        }
        int bits = Long.SIZE - Long.numberOfLeadingZeros((size + (long) more) * 8 / 5);
        if (bits > MAX_BITS) {
            throw new SluiceException(ErrorCode.OUT_OF_MEMORY, "One hash table cannot hold more than 600 million keys");
        }
        long[] old = slots;
        slots = new long[1 << bits];
        shift = Long.SIZE - bits;
        for (long entry : old) {
            if (entry != 0) {
                place(entry);
            }
        }
    }

    /** Gives the next id to a key that is known to be new. */
    int add(long hash) {
        place((hash & TAG) | ++size);
        return size - 1;
    }

    /**
     * Takes the id under each hash's tag, or gives it the next one.
     *
     * @param added receives the rows that got a new id, in the order of those ids
     * @return how many did
     */
    int findOrAdd(long[] hashes, int count, int[] ids, int[] added) {
        long[] table = slots;
        int mask = table.length - 1;
        if (table.length > 1 << 15) {
            touched = touch(hashes, count);
        }
        int first = size;
        int next = first;
        for (int i = 0; i < count; i++) {
            long hash = hashes[i];
            int slot = (int) (hash >>> shift);
            long entry = table[slot];
            while (entry != 0 && (entry ^ hash) >>> 32 != 0) {
                slot = (slot + 1) & mask;
                entry = table[slot];
            }
            if (entry == 0) {
                added[next - first] = i;
                entry = (hash & TAG) | ++next;
                table[slot] = entry;
            }
            ids[i] = (int) entry - 1;
        }
        size = next;
        return next - first;
    }

    /** Takes the id under each hash's tag, or {@link #ABSENT}. */
    void find(long[] hashes, int count, int[] ids) {
        long[] table = slots;
        int mask = table.length - 1;
        if (table.length > 1 << 15) {
            for (int i = 0; i < count; i++) {
                ids[i] = (int) table[(int) (hashes[i] >>> shift)];
            }
        }
        for (int i = 0; i < count; i++) {
            long hash = hashes[i];
            int slot = (int) (hash >>> shift);
            long entry = table[slot];
            while (entry != 0 && (entry ^ hash) >>> 32 != 0) {
                slot = (slot + 1) & mask;
                entry = table[slot];
            }
            ids[i] = (int) entry - 1;
        }
    }

    /** The id with this hash that passes a test of its key, or {@link #ABSENT}. */
    int search(long hash, IntPredicate hasKey) {
        for (int slot = (int) (hash >>> shift); slots[slot] != 0; slot = (slot + 1) & (slots.length - 1)) {
            int id = (int) slots[slot] - 1;
            if ((slots[slot] ^ hash) >>> 32 == 0 && hasKey.test(id)) {
                return id;
            }
        }
        return ABSENT;
    }

    /** Loads the first slot of each hash in a loop without branches, so that many cache misses are in flight at once. */
    private long touch(long[] hashes, int count) {
        long sum = 0;
        for (int i = 0; i < count; i++) {
            sum += slots[(int) (hashes[i] >>> shift)];
        }
        return sum;
    }

    private void place(long entry) {
        int slot = (int) (entry >>> shift);
        while (slots[slot] != 0) {
            slot = (slot + 1) & (slots.length - 1);
        }
        slots[slot] = entry;
    }
}
