package dev.sluice.execution;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import dev.sluice.function.Cancellation;
import dev.sluice.scheduler.job.JobRun;
import dev.sluice.scheduler.job.Jobs;
import dev.sluice.scheduler.job.PlanRunner;
import dev.sluice.scheduler.job.ResultStream;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.job.JobState;
import dev.sluice.spi.type.Field;
import dev.sluice.statement.StatementResult;
import dev.sluice.statement.StatementResult.Query;
import dev.sluice.statement.StatementResult.Rows;
import dev.sluice.statement.StatementResult.Update;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One statement's job, and its result. Start it once, with {@link #stream} or {@link #collect}. One thread at a time
 * reads it, and any thread may cancel or close it. The methods that read throw the job's failure, and those that wait
 * cancel the job if they are interrupted.
 */
public final class Execution implements AutoCloseable {
    private final Jobs jobs;
    private final JobRun job;
    private final Function<PlanRunner, CompletableFuture<StatementResult>> work;
    private final CompletableFuture<Void> described = new CompletableFuture<>();

    private volatile @Nullable StatementResult result;
    private volatile @Nullable ResultStream stream;
    private volatile boolean closed;
    private int pagesRead;

    Execution(Jobs jobs, JobRun job, Function<PlanRunner, CompletableFuture<StatementResult>> work) {
        this.jobs = jobs;
        this.job = job;
        this.work = work;
        // A job can finish before the thread that started it has noted its stream, so only a failure ends the wait
        // here.
        job.onEnd(() -> {
            if (job.state() != JobState.FINISHED) {
                described.complete(null);
            }
        });
    }

    public JobRun job() {
        return job;
    }

    /** Cancels the job unless it ends within the given time. */
    public Execution withTimeout(Duration timeout) {
        jobs.cancelAfter(job, timeout);
        return this;
    }

    /** Plans on this thread and starts the job, whose rows then come as fast as they are read. Throws nothing. */
    public Execution stream() {
        return start(planned -> {
            if (planned instanceof Query query) {
                ResultStream started = job.stream(query.executable());
                result = new Rows(query.columns(), List.of());
                stream = started;
                described.complete(null);
                if (closed) {
                    started.close();
                }
            } else {
                finish(planned);
            }
            return CompletableFuture.completedFuture(null);
        });
    }

    /** As {@link #stream}, but the job keeps all its rows until it ends, and so can always survive a lost worker. */
    public Execution collect() {
        return start(planned -> {
            if (planned instanceof Query query) {
                return job.collect(query.executable()).thenAccept(pages -> finish(new Rows(query.columns(), pages)));
            }
            finish(planned);
            return CompletableFuture.completedFuture(null);
        });
    }

    /** Completes, perhaps on a driver thread, once {@link #columns} and {@link #update} need not wait. */
    public CompletableFuture<?> whenDescribed() {
        return described;
    }

    /** Waits for the columns of the result. A statement that gives no rows has none. */
    public List<Field> columns() {
        return result() instanceof Rows rows ? rows.columns() : List.of();
    }

    /** Waits for what the statement changed, or gives null if it gives rows. */
    public @Nullable Update update() {
        return result() instanceof Update update ? update : null;
    }

    /** Waits for the next page, which the caller owns, or gives null at the end. */
    public @Nullable Page nextPage() {
        StatementResult known = result();
        ResultStream running = stream;
        return running != null ? running.next() : nextKnownPage(known);
    }

    /** Once described: the next page if there is one now. */
    public @Nullable Page pollPage() {
        StatementResult known = result();
        ResultStream running = stream;
        return running != null ? running.poll() : nextKnownPage(known);
    }

    /** Once described: completes, perhaps on a driver thread, when there is a page, a failure or the end. */
    public CompletableFuture<?> whenReadable() {
        ResultStream running = stream;
        return running != null ? running.whenReadable() : described;
    }

    /** Once described: whether every page has been taken. */
    public boolean isExhausted() {
        ResultStream running = stream;
        return running != null
                ? running.isExhausted()
                : !(result() instanceof Rows rows) || pagesRead == rows.pages().size();
    }

    /** Cancels the job unless it has ended, and drops the rows that have not been read. */
    @Override
    public void close() {
        closed = true;
        if (!job.state().isDone()) {
            job.cancel("its result was closed");
        }
        ResultStream running = stream;
        if (running != null) {
            running.close();
        }
    }

    private Execution start(Function<StatementResult, CompletableFuture<Void>> deliver) {
        // Nobody has seen a row of a run that fails here, and planning again refills a damaged cache.
        run(deliver)
                .exceptionallyCompose(failure -> isDamagedCache(failure)
                        ? CompletableFuture.completedFuture(deliver).thenComposeAsync(this::run, jobs.planningThreads())
                        : CompletableFuture.failedFuture(failure))
                .exceptionally(failure -> {
                    job.fail(failure);
                    return null;
                });
        return this;
    }

    private CompletableFuture<Void> run(Function<StatementResult, CompletableFuture<Void>> deliver) {
        try {
            job.checkCancelled();
            return Cancellation.whilePlanning(job::checkCancelled, () -> work.apply(job))
                    .thenCompose(deliver);
        } catch (Throwable e) {
            return CompletableFuture.failedFuture(e);
        }
    }

    private static boolean isDamagedCache(Throwable failure) {
        return Throwables.getCausalChain(failure).stream()
                .anyMatch(cause -> cause instanceof SluiceException known && known.code() == ErrorCode.CACHE_DAMAGED);
    }

    private void finish(StatementResult outcome) {
        result = outcome;
        job.finish();
        described.complete(null);
    }

    private StatementResult result() {
        job.await(described);
        StatementResult known = result;
        // A change that has been made is reported, even if a cancel came just as it was.
        if (!(known instanceof Update)) {
            job.checkCancelled();
        }
        return requireNonNull(known);
    }

    private @Nullable Page nextKnownPage(StatementResult known) {
        return known instanceof Rows rows && pagesRead < rows.pages().size()
                ? rows.pages().get(pagesRead++)
                : null;
    }
}
