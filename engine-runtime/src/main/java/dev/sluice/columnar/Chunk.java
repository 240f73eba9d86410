package dev.sluice.columnar;

import dev.sluice.spi.column.Selection;
import dev.sluice.spi.column.Vectors;
import dev.sluice.spi.connector.Domain;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Some rows of a table. A chunk is the unit of encoding and of skipping, and no page has rows of two.
 *
 * @param rows with those that are deleted
 * @param decodedBytes what the rows take in flat columns
 * @param deleted a bit for each row that scans leave out, or null if there is none
 */
public record Chunk(
        int rows, long decodedBytes, long retainedBytes, List<StoredColumn> columns, long @Nullable [] deleted) {
    /** So few that a key by which the table is ordered mostly fits in 16 bits. */
    public static final int MAX_ROWS = 1 << 14;

    /** Keeps the arrays of long strings, and what a writer holds unencoded, to a modest size. */
    static final long MAX_BYTES = Math.min(4 << 20, Runtime.getRuntime().maxMemory() / 256);

    static Chunk of(int rows, long decodedBytes, List<StoredColumn> columns, long @Nullable [] deleted) {
        long bytes = columns.stream().mapToLong(StoredColumn::retainedBytes).sum();
        return new Chunk(
                rows,
                decodedBytes,
                bytes + (deleted == null ? 0 : Vectors.bytes(deleted.length, Long.BYTES)),
                columns,
                deleted);
    }

    Chunk withColumns(List<StoredColumn> others) {
        return of(rows, decodedBytes, others, deleted);
    }

    /** The same columns, with these rows deleted too. */
    Chunk without(BitSet removed) {
        if (removed.isEmpty()) {
            return this;
        }
        long[] bits = Arrays.copyOf(removed.toLongArray(), rows / Long.SIZE + 2);
        for (int i = 0; deleted != null && i < bits.length; i++) {
            bits[i] |= deleted[i];
        }
        return of(rows, decodedBytes, columns, bits);
    }

    int liveRows() {
        int live = rows;
        for (int i = 0; deleted != null && i < deleted.length; i++) {
            live -= Long.bitCount(deleted[i]);
        }
        return live;
    }

    /** Selects those of so many rows, from the first on, that are not deleted. */
    void select(int first, int count, Selection selection) {
        selection.reset(count);
        if (deleted != null) {
            long[] masks = selection.masks();
            for (int i = 0, word = first / Long.SIZE; i < selection.maskCount(); i++, word++) {
                // Two shifts, because one by 64 would be one by 0.
                masks[i] &= ~(deleted[word] >>> first | deleted[word + 1] << 1 << ~first);
            }
            selection.recount();
        }
    }

    public boolean mayMatch(Map<Integer, Domain> domains) {
        for (Map.Entry<Integer, Domain> entry : domains.entrySet()) {
            if (!columns.get(entry.getKey()).mayOverlap(entry.getValue())) {
                return false;
            }
        }
        return true;
    }
}
