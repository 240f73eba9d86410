package dev.sluice.scheduler.job;

import dev.sluice.protocol.EmbeddedHost;
import dev.sluice.spi.column.Page;
import java.util.function.Supplier;

/** A page of a {@link ResultStream} that has not been read, in memory or on disk. It is either taken or dropped, once. */
record PendingPage(Volume volume, Supplier<Page> content, Runnable release) {
    /** Reserves the page's memory. */
    static PendingPage inMemory(Page page, EmbeddedHost.ResultMemory memory) {
        Volume volume = Volume.of(page);
        memory.add(volume.bytes());
        return new PendingPage(volume, () -> page, () -> memory.add(-volume.bytes()));
    }

    /** May read a file, and so is called outside the stream's lock. */
    Page take() {
        try {
            return content.get();
        } finally {
            drop();
        }
    }

    void drop() {
        release.run();
    }
}
