package dev.sluice.source.memory;

import dev.sluice.columnar.MemoryTable;
import dev.sluice.columnar.TableAppender;
import dev.sluice.spi.connector.PageSink;
import dev.sluice.spi.connector.TableWriter;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Encodes one statement's rows, and commits the next version of their table. */
final class MemoryTableWriter implements TableWriter {
    private final MemoryCatalog catalog;
    private final MemoryState.Key key;
    private final MemoryState.@Nullable Entry seen;
    private final TableAppender appender;
    private final Function<TableAppender, MemoryState.Entry> next;
    private final boolean rewrites;

    /**
     * @param seen the version that the statement has read, which must still be the latest at the commit
     * @param rewrites whether making the next version may encode many rows again, which is too long for a driver's step
     */
    MemoryTableWriter(
            MemoryCatalog catalog,
            MemoryState.Key key,
            MemoryState.@Nullable Entry seen,
            MemoryTable base,
            Function<TableAppender, MemoryState.Entry> next,
            boolean rewrites) {
        this.catalog = catalog;
        this.key = key;
        this.seen = seen;
        this.appender =
                new TableAppender(base, catalog.accounts.of(key.schema()).newReservation("table " + key.name()));
        this.next = next;
        this.rewrites = rewrites;
    }

    @Override
    public PageSink newSink() {
        return appender.newSink();
    }

    @Override
    public int partRows() {
        return TableAppender.PART_ROWS;
    }

    @Override
    public long commit() {
        MemoryState.Entry entry = next.apply(appender);
        appender.close();
        catalog.replace(key, seen, entry);
        return appender.rows();
    }

    @Override
    public void abort() {
        appender.close();
    }

    @Override
    public boolean sinksBlock() {
        return false;
    }

    @Override
    public boolean commitBlocks() {
        return rewrites;
    }
}
