package dev.sluice.scheduler.job;

import dev.sluice.protocol.EmbeddedHost;
import dev.sluice.protocol.ResultSinks;
import dev.sluice.spi.column.Page;
import java.util.ArrayList;
import java.util.List;

/** Keeps a whole result, which nobody sees before it is complete. */
final class CollectedPages implements ResultDestination {
    private final EmbeddedHost.ResultMemory memory;

    // Guarded by this.
    private final List<Page> pages = new ArrayList<>();
    private long bytes;

    CollectedPages(EmbeddedHost.ResultMemory memory) {
        this.memory = memory;
    }

    @Override
    public ResultSinks open() {
        return () -> this::append;
    }

    @Override
    public synchronized boolean discard() {
        pages.clear();
        memory.add(-bytes);
        bytes = 0;
        return true;
    }

    synchronized List<Page> pages() {
        return pages;
    }

    private void append(Page borrowed) {
        Page page = borrowed.copy();
        long size = page.retainedBytes();
        memory.add(size);
        synchronized (this) {
            pages.add(page);
            bytes += size;
        }
    }
}
