package dev.sluice.scheduler.job;

import dev.sluice.scheduler.Attempt;
import dev.sluice.scheduler.Executable;
import dev.sluice.scheduler.ScanBatches;
import dev.sluice.scheduler.ScanSplits;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/**
 * Streams a plan's result in batches of its splits, each of which is a {@link PlanRun}. A loss then costs one batch, and the stream has
 * only that one's rows to remember or hold, however long it is.
 */
final class BatchedRun {
    /** What a batch should give. */
    private static final Volume TARGET = new Volume(4_000_000, 256 << 20);

    /** Rows that have to be held begin with a small batch, so that the first come soon. */
    private static final long FIRST_HELD_ROWS = 50_000;

    private static final int MAX_GROWTH = 8;

    private final JobRun job;
    private final Executable executable;
    private final ScanBatches batches;
    private final ResultStream stream;
    private final Executor executor;
    private final CompletableFuture<Attempt> done = new CompletableFuture<>();

    BatchedRun(JobRun job, Executable executable, ScanBatches batches, ResultStream stream, Executor executor) {
        this.job = job;
        this.executable = executable;
        this.batches = batches;
        this.stream = stream;
        this.executor = executor;
    }

    /** Gives the last attempt. */
    CompletableFuture<Attempt> start() {
        run(job.isRepeatable(executable.plan()) ? TARGET.rows() : FIRST_HELD_ROWS);
        return done;
    }

    private void run(long weight) {
        ScanSplits splits = batches.next(weight);
        job.beginBatch(batches.remainingWeight());
        new PlanRun(job, executable, splits, stream.destination())
                .start()
                .thenCompose(this::goOn)
                .exceptionally(failure -> {
                    done.completeExceptionally(failure);
                    return null;
                });
    }

    private CompletableFuture<Void> goOn(Attempt attempt) {
        if (!batches.hasNext()) {
            done.complete(attempt);
            return CompletableFuture.completedFuture(null);
        }
        double growth = Math.min(MAX_GROWTH, stream.takeReceived().timesIn(TARGET));
        long weight = (long) (growth * batches.lastWeight());
        return attempt.idle().thenRunAsync(() -> run(weight), executor);
    }
}
