package dev.sluice.scheduler.job;

import com.google.common.collect.Lists;
import dev.sluice.plan.PlanNode;
import dev.sluice.protocol.EmbeddedHost;
import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.ResultSinks;
import dev.sluice.protocol.StateMachine;
import dev.sluice.protocol.TableWriteSpec;
import dev.sluice.scheduler.Attempt;
import dev.sluice.scheduler.Coordinator;
import dev.sluice.scheduler.ExchangeForm;
import dev.sluice.scheduler.Executable;
import dev.sluice.scheduler.RunSettings;
import dev.sluice.scheduler.ScanBatches;
import dev.sluice.scheduler.ScanSplits;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.connector.TableWriter;
import dev.sluice.spi.job.JobInfo;
import dev.sluice.spi.job.JobState;
import dev.sluice.spi.job.StageInfo;
import dev.sluice.sql.Script;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One job, from its creation to its end. Whoever starts it plans on its own thread, runs plans through it, and ends it
 * with {@link #finish} or {@link #fail}. Any thread may cancel it at any time before that.
 */
public final class JobRun implements PlanRunner {
    private static final int MAX_SQL_LENGTH = 10_000;

    final JobLog log;
    private final String id;
    private final String sql;
    private final @Nullable JobGroup group;
    private final @Nullable String description;
    private final RunSettings settings;
    private final Coordinator coordinator;
    private final Admission.Slot slot;
    private final Instant created;
    private final long startNanos = System.nanoTime();
    private final StateMachine state = new StateMachine(JobState.PLANNING);
    private final AtomicInteger attempts = new AtomicInteger();

    /** For the ids of tasks. It also counts the tasks that are run again alone. */
    private final AtomicInteger attemptNumbers = new AtomicInteger();

    /** Taken by the first cancel or commit, so that a caller never hears of a cancel when rows were written. */
    private final AtomicReference<CommitState> commitState = new AtomicReference<>(CommitState.OPEN);

    private volatile long elapsedNanos = -1;
    private volatile @Nullable Attempt running;
    private volatile BatchTotals batches = BatchTotals.NONE;

    // Guarded by this. Once an attempt is idle, only its figures are kept.
    private List<StageInfo> lastStages = List.of();

    JobRun(String id, JobRequest request, Instant created, Coordinator coordinator, Admission.Slot slot, JobLog log) {
        this.log = log;
        String text = Script.withoutSecrets(request.sql());
        this.id = id;
        this.sql = text.length() > MAX_SQL_LENGTH ? text.substring(0, MAX_SQL_LENGTH) + "..." : text;
        this.group = request.group();
        this.description = request.description();
        this.settings = request.settings();
        this.created = created;
        this.coordinator = coordinator;
        this.slot = slot;
        state.onEnd(this::ended);
    }

    public String id() {
        return id;
    }

    /** The name of its tenant, or null for a job of the application itself. */
    public @Nullable String tenant() {
        String name = settings.tasks().tenant().name();
        return name.isEmpty() ? null : name;
    }

    public JobState state() {
        return state.state();
    }

    /** Why it failed or was cancelled, or null. */
    public @Nullable SluiceException failure() {
        return state.failure();
    }

    /** Runs a listener, which must not block, on the thread that ends the job. */
    @Override
    public void onEnd(Runnable listener) {
        state.onEnd(listener);
    }

    @Override
    public RunSettings settings() {
        return settings;
    }

    public JobInfo info() {
        JobState now = state.state();
        List<StageInfo> stages = stages();

        return new JobInfo(
                id,
                tenant(),
                group == null ? null : group.id(),
                description,
                sql,
                now,
                created,
                elapsed(),
                now == JobState.FINISHED ? 1 : progress(stages),
                attempts.get(),
                now.isDone() ? state.failure() : null,
                stages);
    }

    /**
     * Ends the job with an error that gives the reason. Its caller hears at once, while its tasks are being stopped.
     *
     * @param reason completes the sentence "The job was cancelled because ..."
     * @return false if the job had ended or begun to commit
     */
    @Override
    public boolean cancel(String reason) {
        return commitState.compareAndSet(CommitState.OPEN, CommitState.CANCELLED)
                && state.fail(
                        new SluiceException(ErrorCode.CANCELLED, "Job " + id + " was cancelled because " + reason));
    }

    public void finish() {
        state.advance(JobState.FINISHED);
    }

    public void fail(Throwable failure) {
        state.fail(SluiceException.of(failure));
    }

    /** Lets another job have its slot until it next runs a plan, which may have to wait for that job. */
    public void yieldSlot() {
        slot.setPaused(true);
        slot.pass();
    }

    /** Blocks until a future that the job's end completes is done. An interrupt cancels the job and stays set. */
    public void await(CompletableFuture<?> event) {
        try {
            event.get();
        } catch (InterruptedException e) {
            cancel("the thread that waited for it was interrupted");
            event.join();
            Thread.currentThread().interrupt();
        } catch (ExecutionException e) {
            throw new IllegalStateException("Only the job's state tells of its failure", e);
        }
    }

    @Override
    public void checkCancelled() {
        SluiceException failure = state.failure();
        if (failure != null) {
            throw failure;
        }
    }

    /**
     * Runs a plan whose rows are the job's result, and ends the job when it has given the last.
     *
     * @param remedy is asked about a failure before the first row was read. It gives a plan to run instead, or fails
     */
    public ResultStream stream(Executable executable, Function<Throwable, CompletableFuture<Executable>> remedy) {
        ResultStream stream = new ResultStream(this, slot, resultMemory());
        state.onEnd(stream::jobEnded);
        Retry.run(
                        executable,
                        plan -> runFor(stream, plan),
                        (plan, failure) ->
                                stream.startOver() ? remedy.apply(failure) : CompletableFuture.failedFuture(failure))
                .whenComplete((attempt, failure) -> {
                    if (failure == null) {
                        finish();
                    } else {
                        fail(failure);
                    }
                });
        return stream;
    }

    @Override
    public CompletableFuture<List<Page>> collect(Executable executable) {
        EmbeddedHost.ResultMemory memory = resultMemory();
        state.onEnd(memory::close);
        CollectedPages pages = new CollectedPages(memory);
        return run(executable, pages).thenApply(attempt -> pages.pages());
    }

    @Override
    public CompletableFuture<Long> write(Executable executable, Supplier<TableWriter> writers) {
        // A job that goes on after a commit, such as one that has lost a race, can be cancelled again.
        commitState.compareAndSet(CommitState.COMMITTING, CommitState.OPEN);
        WrittenPages pages = new WrittenPages(writers, coordinator.io());
        state.onEnd(pages::cancel);
        return run(executable, pages)
                .thenCompose(attempt -> pages.commit(this::beginCommit))
                .exceptionallyCompose(pages::failAfterAbort);
    }

    @Override
    public CompletableFuture<List<StageProfile>> profile(Executable executable) {
        return run(executable, new Nowhere())
                .thenCompose(attempt -> attempt.idle().thenApply(idle -> {
                    List<StageProfile> profiles = new ArrayList<>();
                    Iterator<Fragment> fragments = attempt.fragments().iterator();
                    for (StageInfo stage : attempt.stages()) {
                        profiles.add(
                                0,
                                new StageProfile(fragments.next(), stage.tasks().size(), stage.usage()));
                    }
                    return profiles;
                }));
    }

    @Override
    public List<Fragment> fragments(Executable executable) {
        Attempt attempt = coordinator.prepare(
                id, () -> 0, executable, listSplits(executable), settings, Set.of(), Optional::empty);
        return Lists.reverse(attempt.fragments());
    }

    String sql() {
        return sql;
    }

    Duration elapsed() {
        long elapsed = elapsedNanos;
        return Duration.ofNanos(elapsed >= 0 ? elapsed : System.nanoTime() - startNanos);
    }

    @Nullable
    JobGroup group() {
        return group;
    }

    Attempt prepare(
            Executable executable,
            ScanSplits splits,
            RunSettings chosen,
            Set<URI> avoided,
            Supplier<Optional<TableWriteSpec>> tableWrite) {
        checkCancelled();
        return coordinator.prepare(
                id, attemptNumbers::getAndIncrement, executable, splits, chosen, avoided, tableWrite);
    }

    void countAttempt() {
        attempts.incrementAndGet();
    }

    /** Adds the figures of the last attempt, which is idle, to those of the earlier batches. */
    void beginBatch(long remainingWeight) {
        List<StageInfo> stages = batches == BatchTotals.NONE ? List.of() : stages();
        synchronized (this) {
            batches = new BatchTotals(stages, remainingWeight);
            lastStages = List.of();
            running = null;
        }
    }

    boolean isRepeatable(PlanNode plan) {
        return coordinator.repeatability().isRepeatable(plan);
    }

    /** Makes a started attempt the one that the job shows and cancels. */
    void track(Attempt attempt) {
        synchronized (this) {
            running = attempt;
        }
        // A cancel that came before the line above found nothing to stop.
        stopRunning();
        attempt.idle().thenRun(() -> retire(attempt));
    }

    private CompletableFuture<Attempt> run(Executable executable, ResultDestination destination) {
        return whenAdmitted(new PlanRun(this, executable, listSplits(executable), destination)::start);
    }

    private CompletableFuture<Attempt> runFor(ResultStream stream, Executable executable) {
        ScanSplits splits = listSplits(executable);
        batches = BatchTotals.NONE;
        return whenAdmitted(() -> {
            Optional<CompletableFuture<ScanBatches>> parts = settings.exchanges() == ExchangeForm.AUTOMATIC
                    ? coordinator.divide(executable, splits, state)
                    : Optional.empty();
            return parts.isEmpty()
                    ? new PlanRun(this, executable, splits, stream.destination()).start()
                    : parts.get()
                            .thenCompose(listed ->
                                    new BatchedRun(this, executable, listed, stream, coordinator.io()).start());
        });
    }

    private CompletableFuture<Attempt> whenAdmitted(Supplier<CompletableFuture<Attempt>> run) {
        state.advance(JobState.QUEUED);
        return slot.request().thenCompose(admitted -> {
            // It may have yielded its slot since it was admitted.
            slot.setPaused(false);
            state.advance(JobState.RUNNING);
            countAttempt();
            return run.get();
        });
    }

    private ScanSplits listSplits(Executable executable) {
        return coordinator.listSplits(executable, settings.tasks().pageSize(), this::checkCancelled);
    }

    @Override
    public void beginCommit() {
        if (commitState.compareAndExchange(CommitState.OPEN, CommitState.COMMITTING) == CommitState.CANCELLED) {
            throw new SluiceException(ErrorCode.CANCELLED, "Job " + id + " was cancelled");
        }
    }

    private EmbeddedHost.ResultMemory resultMemory() {
        return coordinator.embedded().resultMemory(id, settings.tasks());
    }

    private void ended() {
        elapsedNanos = System.nanoTime() - startNanos;
        stopRunning();
        slot.leave();
    }

    private void stopRunning() {
        Attempt attempt = running;
        SluiceException failure = state.failure();
        if (attempt != null && failure != null) {
            attempt.cancel(failure);
        }
    }

    /** Lets go of the plan and its tables, which the history must not keep alive. */
    private void retire(Attempt attempt) {
        List<StageInfo> stages = attempt.stages();
        log.spilled(this, stages);
        synchronized (this) {
            if (running == attempt) {
                lastStages = stages;
                running = null;
            }
        }
    }

    private List<StageInfo> stages() {
        Attempt attempt;
        BatchTotals earlier;
        synchronized (this) {
            attempt = running;
            earlier = batches;
            if (attempt == null) {
                return earlier.plus(lastStages);
            }
        }
        return earlier.plus(attempt.stages());
    }

    /** What is left after the scans, such as a sort, is not known, so the last hundredth stands for it. */
    private double progress(List<StageInfo> stages) {
        long total = batches.remainingWeight()
                + stages.stream().mapToLong(StageInfo::totalWeight).sum();
        long scanned = stages.stream()
                .mapToLong(stage -> stage.usage().scannedWeight())
                .sum();
        return total == 0 ? 0 : Math.min(0.99, (double) scanned / total);
    }

    private enum CommitState {
        OPEN,
        CANCELLED,
        COMMITTING
    }

    private static final class Nowhere implements ResultDestination {
        @Override
        public ResultSinks open() {
            return () -> page -> {};
        }

        @Override
        public boolean discard() {
            return true;
        }
    }
}
