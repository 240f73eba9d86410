package dev.sluice.io;

import dev.sluice.spi.column.Page;
import dev.sluice.spi.connector.PageSink;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;

/** Feeds a sink that blocks on the I/O pool, a page behind its driver. The calls are chained, so they keep their order. */
public final class WriteBehindSink implements PageSink {
    private final Executor io;
    private volatile CompletableFuture<PageSink> latest;
    private CompletableFuture<?> previous = CompletableFuture.completedFuture(null);
    private volatile long sinkBytes;
    private long pageBytes;

    /** The sink is opened on the pool too. */
    public WriteBehindSink(Supplier<PageSink> sinks, Executor io) {
        this.io = io;
        this.latest = CompletableFuture.supplyAsync(sinks, io)
                .thenCompose(sink -> sink.ready().thenApply(room -> sink));
    }

    @Override
    public void append(Page page) {
        if (previous.isCompletedExceptionally()) {
            previous.join();
        }
        Page copy = page.copy();
        pageBytes = copy.retainedBytes();
        previous = latest;
        latest = latest.thenComposeAsync(
                sink -> {
                    sink.append(copy);
                    sinkBytes = sink.retainedBytes();
                    return sink.ready().thenApply(room -> sink);
                },
                io);
    }

    @Override
    public CompletableFuture<?> ready() {
        // A failure is thrown by the next call, or by written().
        return previous.exceptionally(failure -> null);
    }

    @Override
    public void limitRetainedBytes(long bytes) {
        latest = latest.thenApply(sink -> {
            sink.limitRetainedBytes(bytes);
            return sink;
        });
    }

    @Override
    public long retainedBytes() {
        return 2 * pageBytes + sinkBytes;
    }

    @Override
    public void finish() {
        latest = latest.thenApplyAsync(
                sink -> {
                    sink.finish();
                    return sink;
                },
                io);
    }

    /** Completes when the sink has done all that it has been given so far, or with its failure. */
    public CompletableFuture<?> written() {
        return latest;
    }
}
