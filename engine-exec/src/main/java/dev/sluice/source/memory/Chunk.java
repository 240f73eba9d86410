package dev.sluice.source.memory;

import dev.sluice.spi.connector.Domain;
import java.util.List;
import java.util.Map;

/**
 * Some rows of a table. A chunk is the unit of scanning and of skipping.
 *
 * @param decodedBytes what the rows take in flat columns
 */
record Chunk(int rows, long decodedBytes, List<StoredColumn> columns) {
    static final int MAX_ROWS = 1 << 16;
    /** No page has rows from two segments. */
    static final int SEGMENT_ROWS = 1 << 14;
    /** Keeps the arrays of long strings, and what a writer holds unencoded, to a modest size. */
    static final long MAX_BYTES = 16 << 20;

    boolean mayMatch(Map<Integer, Domain> domains) {
        for (Map.Entry<Integer, Domain> entry : domains.entrySet()) {
            if (!columns.get(entry.getKey()).mayOverlap(entry.getValue())) {
                return false;
            }
        }
        return true;
    }

    long retainedBytes() {
        long bytes = 0;
        for (StoredColumn column : columns) {
            bytes += column.retainedBytes();
        }
        return bytes;
    }
}
