package dev.sluice.io;

import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.column.Column;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.column.Selection;
import dev.sluice.spi.connector.PageSource;
import dev.sluice.spi.connector.ScanRequest;
import dev.sluice.spi.connector.SourcePage;
import dev.sluice.spi.connector.Split;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Reads a blocking source on the I/O pool, a little ahead of its driver. A pool thread is held only while there is room for
 * more pages, so a query whose reader has paused holds none.
 */
final class ReadAheadSource implements PageSource {
    private static final long MAX_BYTES_AHEAD = 256 << 10;
    private static final CompletableFuture<?> READY = CompletableFuture.completedFuture(null);

    private final BlockingReads reads;
    private final Split split;
    private final ScanRequest request;
    private final Signal arrival = new Signal();

    // Guarded by this.
    private final Queue<Page> pages = new ArrayDeque<>();
    private long bytesAhead;
    private long sourceBytes;
    private @Nullable PageSource source;
    private @Nullable Thread reader;
    private @Nullable Throwable failure;
    /** Whether a read is queued or running, or the source is being waited for. Only a read uses or closes the source. */
    private boolean reading = true;

    /** Whether the source is being waited for. */
    private boolean awaited;

    private boolean ended;
    private boolean closed;

    ReadAheadSource(BlockingReads reads, Split split, ScanRequest request) {
        this.reads = reads;
        this.split = split;
        this.request = request;
        reads.io.execute(this::read);
    }

    @Override
    public synchronized CompletableFuture<?> ready() {
        return ended || !pages.isEmpty() ? READY : arrival.next();
    }

    @Override
    public synchronized @Nullable SourcePage next() {
        Page page = pages.poll();
        if (page == null) {
            if (closed) {
                throw new SluiceException(ErrorCode.CANCELLED, "The task was cancelled");
            }
            if (failure != null) {
                throw SluiceException.of(failure);
            }
            return null;
        }
        bytesAhead -= page.retainedBytes();
        if (bytesAhead <= MAX_BYTES_AHEAD / 2) {
            resume();
        }
        return SourcePage.of(page, request);
    }

    @Override
    public synchronized long retainedBytes() {
        return bytesAhead + sourceBytes;
    }

    @Override
    public synchronized void close() {
        if (closed) {
            return;
        }
        closed = true;
        reads.open.remove(this);
        pages.clear();
        PageSource open = source;
        if (reader != null && open != null) {
            reads.io.execute(open::cancel);
        }
        if (reader != null && reads.interruptOnCancel) {
            reader.interrupt();
        }
        // A source that is being waited for may never be ready, so it is closed without that.
        reading &= !awaited;
        resume();
    }

    private void resume() {
        if (!reading && !ended) {
            reading = true;
            awaited = false;
            reads.io.execute(this::read);
        }
    }

    private void read() {
        Throwable thrown = null;
        try {
            PageSource open = enter();
            if (open != null && !fill(open)) {
                return;
            }
        } catch (Throwable e) {
            thrown = e;
        }
        end(thrown);
    }

    /** The source, which is opened by the first read, or null if nobody wants its rows. */
    private @Nullable PageSource enter() {
        synchronized (this) {
            reader = Thread.currentThread();
            if (closed || source != null) {
                return closed ? null : source;
            }
        }
        PageSource opened = split.open(request);
        synchronized (this) {
            source = opened;
            return closed ? null : opened;
        }
    }

    /** Reads while there is room. Tells whether the source is finished with, or else has let go of it. */
    private boolean fill(PageSource open) {
        while (true) {
            CompletableFuture<?> ready = open.ready();
            if (!ready.isDone()) {
                return !pauseUntil(ready);
            }
            SourcePage rows = open.next();
            if (rows == null) {
                return true;
            }
            Page page = copyOf(rows);
            long held = open.retainedBytes();
            boolean full;
            synchronized (this) {
                if (closed) {
                    return true;
                }
                pages.add(page);
                bytesAhead += page.retainedBytes();
                sourceBytes = held;
                full = bytesAhead >= MAX_BYTES_AHEAD;
                if (full) {
                    reading = false;
                    leave();
                }
            }
            arrival.fire();
            if (full) {
                return false;
            }
        }
    }

    /** Gives up the thread until the source is ready, unless it is time to close it. */
    private boolean pauseUntil(CompletableFuture<?> ready) {
        synchronized (this) {
            if (closed) {
                return false;
            }
            awaited = true;
            leave();
        }
        ready.whenComplete((value, thrown) -> {
            synchronized (this) {
                reading &= !awaited;
                resume();
            }
        });
        return true;
    }

    private Page copyOf(SourcePage rows) {
        Selection all = new Selection();
        rows.select(all);
        if (all.count() == 0) {
            return Page.EMPTY;
        }
        Column[] columns = new Column[request.columns().size()];
        Arrays.setAll(columns, i -> rows.read(request.columns().get(i), all).copy());
        return new Page(all.count(), columns);
    }

    private void end(@Nullable Throwable thrown) {
        PageSource open;
        synchronized (this) {
            open = source;
            leave();
        }
        Throwable first = thrown;
        try {
            if (open != null) {
                open.close();
            }
        } catch (Throwable e) {
            first = first == null ? e : first;
        }
        synchronized (this) {
            failure = first;
            ended = true;
        }
        arrival.fire();
    }

    /** Under the lock, so that no interrupt can come after it and reach another task of the pool. */
    private void leave() {
        reader = null;
        Thread.interrupted();
    }
}
