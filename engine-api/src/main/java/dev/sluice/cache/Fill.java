package dev.sluice.cache;

import static java.util.Objects.requireNonNull;

import dev.sluice.optimizer.Optimizer;
import dev.sluice.plan.PlanNode;
import dev.sluice.scheduler.job.JobRequest;
import dev.sluice.scheduler.job.JobRun;
import dev.sluice.scheduler.job.Jobs;
import dev.sluice.scheduler.job.PlanRunner;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.StorageLevel;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Computes one version of an entry's rows, as a job of its own that all the jobs which need them wait for. It is cancelled
 * when the last of those has gone, and cancelling it cancels them all. Nothing is visible until it has committed.
 */
final class Fill {
    final List<Object> version;
    private final CacheEntry entry;
    private final Definition definition;
    private final PlanRequest request;
    private final CacheStore store;
    private final Jobs jobs;
    private final Executor planning;
    private final AtomicBoolean started = new AtomicBoolean();

    // Guarded by this.
    private final List<CompletableFuture<CachedRows>> waiters = new ArrayList<>();
    private @Nullable JobRun job;
    private boolean over;

    /** @param request of the first statement to need the rows, whose snapshot has the version */
    Fill(
            CacheEntry entry,
            Definition definition,
            List<Object> version,
            PlanRequest request,
            CacheStore store,
            Jobs jobs,
            Executor planning) {
        this.entry = entry;
        this.definition = definition;
        this.version = version;
        this.request = request;
        this.store = store;
        this.jobs = jobs;
        this.planning = planning;
    }

    /** False if it is too late, because every earlier waiter has gone. */
    synchronized boolean join(CompletableFuture<CachedRows> share) {
        return !over && waiters.add(share);
    }

    /** Starts the job unless another waiter has, and sees to it that it does not outlive them all. */
    void runFor(PlanRunner waiter, CompletableFuture<CachedRows> share) {
        if (!started.getAndSet(true)) {
            JobRun run = jobs.begin(new JobRequest(
                    "CACHE TABLE " + entry.name.sql(), null, "Filling the cache", null, waiter.settings()));
            synchronized (this) {
                job = run;
            }
            run.onEnd(() -> failed(run.failure()));
            write(run, entry.level == StorageLevel.DISK_ONLY);
        }
        waiter.onEnd(() -> leave(share));
    }

    private void write(JobRun run, boolean onDisk) {
        AtomicReference<CachedRows> result = new AtomicReference<>();
        CompletableFuture.completedFuture(run)
                .thenCompose(runner -> {
                    PlanNode plan = Optimizer.finish(
                            definition.stored().plan(),
                            request.optimizerContext(definition.variables().fork()));
                    WorkerStore.Partitions partitions = onDisk || !definition.repeatable()
                            ? null
                            : store.onWorkers(plan, definition.columns(), request);
                    if (partitions != null) {
                        result.set(new CachedRows(version, new Object(), partitions, 0, partitions::release));
                        return partitions.fill(request, runner).whenComplete((count, thrown) -> {
                            if (thrown != null) {
                                partitions.release();
                            }
                        });
                    }
                    return runner.write(
                            request.executable(plan),
                            () -> store.writer(definition.columns(), version, onDisk, result::set));
                })
                // The waiters go on to plan, which is no work for a driver thread.
                .whenCompleteAsync(
                        (count, thrown) -> {
                            if (thrown == null) {
                                run.finish();
                                finished(requireNonNull(result.get()));
                            } else if (SluiceException.of(thrown).code() == ErrorCode.OUT_OF_MEMORY
                                    && !onDisk
                                    && entry.level == StorageLevel.MEMORY_AND_DISK) {
                                write(run, true);
                            } else {
                                run.fail(thrown);
                            }
                        },
                        planning);
    }

    private void finished(CachedRows rows) {
        // A share of its own keeps the rows while the waiters take theirs.
        rows.addShare();
        entry.filled(this, rows);
        for (CompletableFuture<CachedRows> waiter : close()) {
            rows.addShare();
            if (!waiter.complete(rows)) {
                rows.dropShare();
            }
        }
        rows.dropShare();
    }

    private void failed(@Nullable SluiceException failure) {
        if (failure != null) {
            entry.failed(this, failure);
            List<CompletableFuture<CachedRows>> left = close();
            planning.execute(() -> left.forEach(waiter -> waiter.completeExceptionally(failure)));
        }
    }

    private synchronized List<CompletableFuture<CachedRows>> close() {
        over = true;
        List<CompletableFuture<CachedRows>> left = List.copyOf(waiters);
        waiters.clear();
        return left;
    }

    private void leave(CompletableFuture<CachedRows> share) {
        JobRun unwanted;
        synchronized (this) {
            if (!waiters.removeIf(waiter -> waiter == share)) {
                return;
            }
            over = waiters.isEmpty();
            unwanted = over ? job : null;
        }
        // What was to follow, such as the next write to a table, must not wait for ever.
        share.completeExceptionally(
                new SluiceException(ErrorCode.CANCELLED, "The job ended while it waited for cached data"));
        if (unwanted != null) {
            unwanted.cancel("no job needs its rows any longer");
        }
    }
}
