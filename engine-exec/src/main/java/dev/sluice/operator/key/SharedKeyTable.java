package dev.sluice.operator.key;

import dev.sluice.function.Cancellation;
import dev.sluice.spi.column.LongColumn;
import dev.sluice.spi.column.Page;
import dev.sluice.vector.IntBuffer;
import dev.sluice.vector.LongBuffer;
import java.util.Arrays;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * A hash table of a known number of rows whose keys are all longs, which many threads fill at once. A key's id is the
 * number of one of the rows that have it, so a table of unique keys needs no other list of its rows.
 */
public final class SharedKeyTable {
    private final KeyLanes stored;
    private final HashIndex index;

    public SharedKeyTable(int keyCount, int rows) {
        stored = new KeyLanes(keyCount);
        index = new HashIndex(stored);
        // Clearing each of these arrays can take longer than a slice.
        Cancellation.check();
        index.ensureRoom(rows);
        Cancellation.check();
        stored.allot(rows);
    }

    /** Above every id. */
    public int size() {
        return stored.size();
    }

    /** For one thread: takes a page of keys and the number of its first row, and gives each row's id. */
    public BiFunction<Page, Integer, int[]> newAdder() {
        IntBuffer ids = new IntBuffer();
        LongBuffer hashes = new LongBuffer();
        return (keys, firstRow) -> {
            int[] found = ids.take(keys.size());
            index.addShared(lanes(keys), firstRow, found, hashes.take(keys.size()));
            return found;
        };
    }

    /** For one thread, once all rows are in: the id of each key, or {@link KeyTable#ABSENT}. NULL is no key. */
    public Function<Page, int[]> newFinder() {
        IntBuffer ids = new IntBuffer();
        LongBuffer hashes = new LongBuffer();
        return keys -> {
            int[] found = ids.take(keys.size());
            index.find(lanes(keys), keys.size(), found, hashes.take(keys.size()));
            return found;
        };
    }

    public long retainedBytes() {
        return stored.retainedBytes() + index.retainedBytes();
    }

    private static LongColumn[] lanes(Page keys) {
        LongColumn[] lanes = new LongColumn[keys.width()];
        Arrays.setAll(lanes, channel -> keys.column(channel).flat());
        return lanes;
    }
}
