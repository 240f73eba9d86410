package dev.sluice.scheduler.job;

import dev.sluice.io.Signal;
import dev.sluice.protocol.EmbeddedHost;
import dev.sluice.protocol.ResultSinks;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.connector.PageSink;
import dev.sluice.spi.job.JobState;
import dev.sluice.spi.type.Type;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A result on its way to one reader. When enough bytes wait to be read, the job's drivers leave their threads
 * and the job gives up its slot.
 */
public final class ResultStream implements AutoCloseable {
    private static final long CAPACITY_BYTES = 1 << 20;
    private static final CompletableFuture<Void> NOW = CompletableFuture.completedFuture(null);

    private final JobRun job;
    private final Admission.Slot slot;
    private final EmbeddedHost.ResultMemory memory;

    private final ResultSpill spill;

    // Guarded by this.
    private final PendingRows pending;
    private Volume received = Volume.NONE;

    private boolean ended;
    private final Signal readable = new Signal();

    private volatile CompletableFuture<Void> writable = NOW;

    /** Why a page could not be read back from disk. The job may have finished before that. */
    private volatile @Nullable SluiceException unreadable;

    ResultStream(JobRun job, Admission.Slot slot, EmbeddedHost.ResultMemory memory) {
        this.job = job;
        this.slot = slot;
        this.memory = memory;
        this.spill = new ResultSpill(memory);
        this.pending = new PendingRows(memory);
    }

    /**
     * Waits for the next page, which the caller owns, or gives null at the end. An interrupt cancels the job.
     *
     * @throws SluiceException if the job failed or was cancelled
     */
    public @Nullable Page next() {
        Page page = poll();
        while (page == null && !isExhausted()) {
            job.await(whenReadable());
            page = poll();
        }
        return page;
    }

    /** The next page if there is one now. Throws as {@link #next} does. */
    public @Nullable Page poll() {
        PendingPage page;
        CompletableFuture<Void> unblocked = NOW;
        synchronized (this) {
            job.checkCancelled();
            SluiceException earlier = unreadable;
            if (earlier != null) {
                throw earlier;
            }
            page = pending.isReadable() ? pending.remove() : null;
            if (pending.readableBytes() <= CAPACITY_BYTES / 2) {
                unblocked = unblock();
            }
            if (isExhausted()) {
                memory.close();
            }
        }
        unblocked.complete(null);
        try {
            return page == null ? null : page.take();
        } catch (SluiceException failure) {
            unreadable = failure;
            job.fail(failure);
            drop();
            throw failure;
        }
    }

    /** Completes when {@link #poll} has something to say. It may do so on a driver thread. */
    public synchronized CompletableFuture<?> whenReadable() {
        if (ended || pending.isReadable()) {
            return NOW;
        }
        return readable.next();
    }

    /** Whether the job has finished and every page has been taken. */
    public synchronized boolean isExhausted() {
        return ended && !pending.isReadable() && job.state() == JobState.FINISHED;
    }

    /** Cancels the job unless it has ended, and drops what has not been read. */
    @Override
    public void close() {
        if (!job.state().isDone()) {
            job.cancel("its result was closed");
        }
        drop();
    }

    /** Forgets all rows so that another plan can give them, unless some have been delivered. No sink is in use. */
    synchronized boolean startOver() {
        received = Volume.NONE;
        boolean unseen = pending.clear();
        unblock();
        return unseen;
    }

    /** What has arrived since the last call. */
    synchronized Volume takeReceived() {
        Volume volume = received;
        received = Volume.NONE;
        return volume;
    }

    ResultDestination destination() {
        return new Destination();
    }

    void jobEnded() {
        if (job.state() != JobState.FINISHED) {
            drop();
        }
        synchronized (this) {
            ended = true;
            if (!pending.isReadable()) {
                memory.close();
            }
        }
        readable.fire();
    }

    private synchronized void drop() {
        pending.clear();
        memory.close();
    }

    /** Changes the pending rows, and then wakes the reader and stops the drivers as needed. Returns false if the job has ended. */
    private boolean offer(Runnable change) {
        boolean filled;
        synchronized (this) {
            if (job.state().isDone()) {
                return false;
            }
            change.run();
            filled = writable == NOW && pending.readableBytes() >= CAPACITY_BYTES;
            if (filled) {
                writable = new CompletableFuture<>();
                slot.setPaused(true);
            }
            if (!pending.isReadable()) {
                return true;
            }
        }
        readable.fire();
        if (filled) {
            slot.pass();
        }
        return true;
    }

    /** Gives the future that blocked drivers wait on, to be completed outside the lock. */
    private CompletableFuture<Void> unblock() {
        CompletableFuture<Void> blocked = writable;
        if (blocked != NOW) {
            writable = NOW;
            slot.setPaused(false);
        }
        return blocked;
    }

    private final class Destination implements ResultDestination {
        @Override
        public ResultSinks open() {
            return Sink::new;
        }

        @Override
        public boolean discard() {
            synchronized (ResultStream.this) {
                boolean unseen = pending.discard();
                if (pending.readableBytes() < CAPACITY_BYTES) {
                    unblock();
                }
                return unseen;
            }
        }

        @Override
        public void expectRepeat(List<Type> types) {
            synchronized (ResultStream.this) {
                pending.expectRepeat(types);
            }
        }

        @Override
        public void holdUnrepeatableRows() {
            synchronized (ResultStream.this) {
                pending.holdUnrepeatableRows();
            }
        }

        @Override
        public boolean resume() {
            synchronized (ResultStream.this) {
                return pending.resume();
            }
        }

        @Override
        public void succeeded() {
            offer(pending::endRun);
        }
    }

    private final class Sink implements PageSink {
        @Override
        public void append(Page borrowed) {
            Page fresh;
            boolean toDisk;
            synchronized (ResultStream.this) {
                fresh = pending.withoutDelivered(borrowed);
                toDisk = pending.wantsSpill();
            }
            if (fresh.size() == 0 || (toDisk && holdOnDisk(fresh))) {
                return;
            }
            Page page = fresh.copy();
            offer(() -> {
                if (toDisk) {
                    pending.stopHolding();
                }
                add(PendingPage.inMemory(page, memory));
            });
        }

        private boolean holdOnDisk(Page page) {
            PendingPage written = spill.tryWrite(page);
            if (written != null && !offer(() -> add(written))) {
                written.drop();
            }
            return written != null;
        }

        private void add(PendingPage page) {
            pending.add(page);
            received = received.plus(page.volume());
        }

        @Override
        public CompletableFuture<?> ready() {
            return writable;
        }
    }
}
