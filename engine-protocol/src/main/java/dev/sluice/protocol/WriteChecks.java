package dev.sluice.protocol;

import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.column.Column;
import dev.sluice.spi.column.LongColumn;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.column.Vectors;
import dev.sluice.spi.connector.PageSink;
import dev.sluice.spi.connector.RowIds;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.LongAdder;

/**
 * The rules that every table's writer gets, in whichever process it runs: {@code NOT NULL} is enforced, and the ids of the rows
 * that a statement removes are taken out of its pages.
 *
 * @param columns the table's
 */
public record WriteChecks(Layout layout, List<Target> columns) {
    /** For pages that go to the writer as they are. */
    public static final WriteChecks NONE = new WriteChecks(Layout.INSERT, List.of());

    /** What the pages hold. */
    public enum Layout {
        /** The table's columns. */
        INSERT,
        /** The table's columns, the id of the row to remove if any, and whether to add the row. */
        CHANGE,
        /** The id of the row to remove. */
        DELETE
    }

    /** A column of the table. */
    public record Target(String name, boolean nullable) {}

    public WriteChecks {
        columns = List.copyOf(columns);
    }

    /**
     * Wraps a writer's sink.
     *
     * @param removed gets the ids, under its own lock
     * @param changes counts the rows of the pages
     */
    public PageSink before(PageSink sink, RowIds removed, LongAdder changes) {
        return new PageSink() {
            private long idBytes;

            @Override
            public void append(Page page) {
                Page added = page;
                if (layout != Layout.INSERT) {
                    idBytes += remove(page.column(layout == Layout.DELETE ? 0 : columns.size()), removed);
                    added = layout == Layout.DELETE ? Page.EMPTY : addedRows(page);
                }
                changes.add(page.size());
                if (added.size() > 0) {
                    checkNotNull(added);
                    sink.append(added);
                }
            }

            @Override
            public void startPart(int number) {
                sink.startPart(number);
            }

            @Override
            public CompletableFuture<?> ready() {
                return sink.ready();
            }

            @Override
            public void limitRetainedBytes(long bytes) {
                sink.limitRetainedBytes(bytes);
            }

            @Override
            public long retainedBytes() {
                return sink.retainedBytes() + idBytes;
            }

            @Override
            public void finish() {
                sink.finish();
            }
        };
    }

    /** Adds the {@link RowIds#toBytes ids} that a worker has collected. */
    public void merge(ByteBuffer ids, RowIds removed) {
        synchronized (removed) {
            if (!removed.addAll(ids) && layout == Layout.CHANGE) {
                throw changedTwice();
            }
        }
    }

    /** Gives the bytes by which the set has grown. */
    private long remove(Column column, RowIds ids) {
        LongColumn rows = (LongColumn) column.flat();
        synchronized (ids) {
            long before = ids.retainedBytes();
            for (int i = 0; i < rows.size(); i++) {
                if (!rows.isNull(i) && !ids.add(rows.values()[i]) && layout == Layout.CHANGE) {
                    throw changedTwice();
                }
            }
            return ids.retainedBytes() - before;
        }
    }

    private static SluiceException changedTwice() {
        return new SluiceException(
                ErrorCode.TOO_MANY_ROWS,
                "A row of the table matches more than one row of the source, so its change would depend on "
                        + "their order. Give the source one row for each key, with GROUP BY or QUALIFY");
    }

    private Page addedRows(Page page) {
        long[] added = ((LongColumn) page.column(columns.size() + 1).flat()).values();
        int[] positions = new int[page.size()];
        int count = 0;
        for (int i = 0; i < page.size(); i++) {
            positions[count] = i;
            count += (int) added[i];
        }
        Page rows = page.select(Vectors.sequence(0, columns.size()));
        return count == page.size() ? rows : rows.gather(positions, count);
    }

    private void checkNotNull(Page page) {
        for (int i = 0; i < columns.size(); i++) {
            if (!columns.get(i).nullable() && Vectors.any(page.column(i).flat().nulls(), page.size())) {
                throw new SluiceException(
                        ErrorCode.NULL_NOT_ALLOWED,
                        "Column " + columns.get(i).name() + " is NOT NULL, and a row has NULL for it");
            }
        }
    }
}
