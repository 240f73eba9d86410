package dev.sluice.scheduler.job;

import dev.sluice.hash.Hashing;
import dev.sluice.protocol.EmbeddedHost;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.type.Type;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The hashes of the rows that a stream has delivered, by which its plan can run again after a loss and leave those rows out. Two
 * runs give their rows in different orders, so counting them would not do. Its stream's lock guards it.
 */
final class DeliveredRows {
    private static final long MAX_BYTES = 256 << 20;
    private static final int SHARE_OF_MEMORY = 32;

    /** A hash, and a count for it while the plan runs again. */
    private static final int BYTES_PER_ROW = Long.BYTES + Integer.BYTES;

    private final List<Type> types;
    private final EmbeddedHost.ResultMemory memory;
    private long[] hashes = new long[0];
    private int size;

    /** False once there was no room for a row. */
    private boolean complete = true;

    /** The first so many hashes are of earlier runs. */
    private int earlier;

    /** Of those, how many the current run has not given yet. */
    private int awaited;

    /** Where the sorted earlier hashes start to have a value, how many rows with it have been left out. */
    private int @Nullable [] skipped;

    DeliveredRows(List<Type> types, EmbeddedHost.ResultMemory memory) {
        this.types = types;
        this.memory = memory;
    }

    void add(Page page) {
        complete = makeRoomFor(page.size());
        if (complete) {
            System.arraycopy(Hashing.hashRows(page, types, 0), 0, hashes, size, page.size());
            size += page.size();
        } else if (awaited == 0) {
            free();
        }
    }

    /** Whether so many more rows can be added. */
    boolean makeRoomFor(long rows) {
        return complete && makeRoom(size + rows);
    }

    void free() {
        memory.add(-(long) hashes.length * BYTES_PER_ROW);
        hashes = new long[0];
        skipped = null;
    }

    /** Prepares for another run, unless some delivered rows are not known. */
    boolean restart() {
        if (complete) {
            earlier = size;
            awaited = size;
            skipped = null;
        }
        return complete;
    }

    /** The rows of a page that no earlier run has delivered. */
    Page withoutDelivered(Page page) {
        if (awaited == 0) {
            return page;
        }
        if (skipped == null) {
            Arrays.sort(hashes, 0, earlier);
            skipped = new int[earlier];
        }
        long[] given = Hashing.hashRows(page, types, 0);
        int[] fresh = new int[given.length];
        int count = 0;
        for (int row = 0; row < given.length; row++) {
            int first = firstAtLeast(given[row]);
            if (first < earlier
                    && first + skipped[first] < earlier
                    && hashes[first] == given[row]
                    && hashes[first + skipped[first]] == given[row]) {
                skipped[first]++;
                awaited--;
            } else {
                fresh[count++] = row;
            }
        }
        return page.gather(fresh, count);
    }

    /** Whether the current run has given every row that earlier ones delivered. */
    boolean isCaughtUp() {
        return awaited == 0;
    }

    private int firstAtLeast(long hash) {
        int low = 0;
        for (int high = earlier; low < high; ) {
            int middle = (low + high) >>> 1;
            if (hashes[middle] < hash) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private boolean makeRoom(long rows) {
        if (rows <= hashes.length) {
            return true;
        }
        int length =
                (int) Math.min(2L * rows, Math.min(MAX_BYTES, memory.capacity() / SHARE_OF_MEMORY) / BYTES_PER_ROW);
        if (length < rows) {
            return false;
        }
        try {
            memory.add((long) (length - hashes.length) * BYTES_PER_ROW);
        } catch (SluiceException refused) {
            return false;
        }
        hashes = Arrays.copyOf(hashes, length);
        return true;
    }
}
