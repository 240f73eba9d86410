package dev.sluice.scheduler.job;

import static java.util.Objects.requireNonNull;

import dev.sluice.io.WriteBehindSink;
import dev.sluice.protocol.ResultSinks;
import dev.sluice.protocol.TableWriteSpec;
import dev.sluice.protocol.WriteChecks;
import dev.sluice.spi.connector.PageSink;
import dev.sluice.spi.connector.TableWriter;
import dev.sluice.spi.type.Slice;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Gives each attempt a writer of its own, so that only the one that succeeds commits. What blocks runs on the I/O pool. */
final class WrittenPages implements ResultDestination {
    private final Supplier<TableWriter> writers;
    private final Executor io;
    private volatile @Nullable Write write;

    /** Completes when every writer that was discarded has been aborted. */
    private volatile CompletableFuture<?> aborted = CompletableFuture.completedFuture(null);

    private volatile CompletableFuture<?> preparing = CompletableFuture.completedFuture(null);

    private record Write(TableWriter writer, Queue<WriteBehindSink> sinks) {
        CompletableFuture<Void> written() {
            return CompletableFuture.allOf(
                    sinks.stream().map(WriteBehindSink::written).toArray(CompletableFuture<?>[]::new));
        }
    }

    private record DirectSinks(TableWriter writer) implements ResultSinks {
        @Override
        public PageSink open() {
            return writer.newSink();
        }

        @Override
        public int partRows() {
            return writer.partRows();
        }
    }

    WrittenPages(Supplier<TableWriter> writers, Executor io) {
        this.writers = writers;
        this.io = io;
    }

    @Override
    public ResultSinks open() {
        Write opened = current();
        if (!opened.writer.sinksBlock()) {
            return new DirectSinks(opened.writer);
        }
        return () -> {
            WriteBehindSink sink = new WriteBehindSink(opened.writer::newSink, io);
            opened.sinks.add(sink);
            return sink;
        };
    }

    @Override
    public Optional<TableWriteSpec> offerToWorkers() {
        TableWriter writer = current().writer;
        WriteChecks checks = writer instanceof CheckedWriter checked ? checked.checks() : WriteChecks.NONE;
        return writer.portableForm()
                .map(form -> new TableWriteSpec(form.catalog(), form.text(), form.partitionChannels(), checks));
    }

    @Override
    public ResultSinks openForFragments() {
        TableWriter writer = current().writer;
        return () -> page -> {
            for (int row = 0; row < page.size(); row++) {
                writer.addFragment(
                        (Long) requireNonNull(page.column(0).get(row)),
                        ((Slice) requireNonNull(page.column(1).get(row))).toStringUtf8());
                if (writer instanceof CheckedWriter checked) {
                    Slice ids = (Slice) requireNonNull(page.column(2).get(row));
                    checked.addRemoved(ByteBuffer.wrap(ids.byteArray(), ids.byteArrayOffset(), ids.length()));
                }
            }
        };
    }

    @Override
    public boolean discard() {
        Write failed = write;
        write = null;
        if (failed != null) {
            cancel(failed);
            aborted = CompletableFuture.allOf(
                    aborted,
                    failed.written()
                            .handle((done, failure) -> null)
                            .thenRunAsync(failed.writer::abort, executor(failed)));
        }
        return true;
    }

    /** Stops the sinks from waiting. */
    void cancel() {
        Write running = write;
        if (running != null) {
            cancel(running);
        }
    }

    /**
     * Commits once the sinks have written everything.
     *
     * @param check throws if the job has been cancelled, and otherwise makes sure that it no longer can be
     */
    CompletableFuture<Long> commit(Runnable check) {
        Write done = requireNonNull(write);
        CompletableFuture<?> prepared = done.written().thenCompose(written -> done.writer.prepare());
        preparing = prepared;
        return prepared.thenApplyAsync(
                written -> {
                    check.run();
                    return done.writer.commit();
                },
                executor(done));
    }

    /** Discards the rows, and passes a failure on once nothing of them is left. */
    <T> CompletableFuture<T> failAfterAbort(Throwable failure) {
        discard();
        return aborted.handle((done, another) -> null).thenCompose(done -> CompletableFuture.failedFuture(failure));
    }

    /** That of the attempt which is being prepared. */
    private Write current() {
        Write opened = write;
        if (opened == null) {
            opened = new Write(writers.get(), new ConcurrentLinkedQueue<>());
            write = opened;
        }
        return opened;
    }

    private void cancel(Write running) {
        if (!running.written().isDone() || !preparing.isDone()) {
            io.execute(running.writer::cancel);
        }
    }

    private Executor executor(Write of) {
        return of.writer.commitBlocks() ? io : Runnable::run;
    }
}
