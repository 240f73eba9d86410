package dev.sluice.scheduler;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import com.google.common.util.concurrent.MoreExecutors;
import dev.sluice.protocol.EmbeddedHost;
import dev.sluice.protocol.Failure;
import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.ResultSinks;
import dev.sluice.protocol.RetainedResult;
import dev.sluice.protocol.StateMachine;
import dev.sluice.protocol.TaskHost;
import dev.sluice.protocol.TaskId;
import dev.sluice.protocol.TaskStatus;
import dev.sluice.protocol.WorkerUnreachableException;
import dev.sluice.scheduler.TaskRun.Phase;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.connector.Split;
import dev.sluice.spi.job.JobState;
import dev.sluice.spi.job.StageInfo;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jdk.jfr.FlightRecorder;
import org.jspecify.annotations.Nullable;

/**
 * Runs a plan stage by stage, with each task's output kept on its worker, and computes again by lineage what a lost worker held.
 *
 * <p>A task that is run again need not give the same rows: it may call {@code random()}, or send pages in turn. Its consumers
 * must then not mix the two versions, so if the output's checksum differs, everything that was computed from it is discarded.
 * Partial aggregates are exempt where their input is repeatable, since their states differ in nearly every run.
 *
 * <p>The last stage but one keeps the whole result in the application. Stage 0 only hands that over, and so no loss can touch
 * a row that has been delivered.
 *
 * <p>All state belongs to an event loop, which runs on the threads that bring the events, one event at a time.
 */
final class RetainedAttempt implements Attempt {
    /** A task is raced once it has taken so many times as long as is usual in its stage, and at least some seconds. */
    private static final int STRAGGLER_FACTOR = 3;

    private static final long MIN_STRAGGLER_NANOS = Duration.ofSeconds(5).toNanos();

    private final List<RetainedStage> stages;
    private final ScanSplits splits;
    private final EmbeddedHost embedded;
    private final WorkerSlots slots;
    private final SchedulerClock clock;
    private final Repeatability repeatability;
    private final IntSupplier attemptNumbers;
    private final OutputCopies copies;
    private final WorkerLosses losses = new WorkerLosses();
    private final Executor loop = MoreExecutors.newSequentialExecutor(Runnable::run);
    private final StateMachine state = new StateMachine(JobState.RUNNING);
    private final CompletableFuture<Void> settled = new CompletableFuture<>();
    private final CompletableFuture<Void> idle = new CompletableFuture<>();

    /** The runs that have not reported a final state. */
    private final Set<TaskRun> open = new LinkedHashSet<>();

    private final List<TaskRun> collected = new ArrayList<>();
    private final Set<RetainedStage> begun = new HashSet<>();
    private @Nullable ResultSinks sinks;
    private @Nullable Future<?> stragglerTimer;
    private URI lastLost = TaskHost.APPLICATION;

    /** The stages come each after those that it reads. */
    RetainedAttempt(
            List<RetainedStage> stages,
            ScanSplits splits,
            EmbeddedHost embedded,
            WorkerSlots slots,
            SchedulerClock clock,
            Repeatability repeatability,
            IntSupplier attemptNumbers) {
        this.stages = stages;
        this.splits = splits;
        this.embedded = embedded;
        this.slots = slots;
        this.clock = clock;
        this.repeatability = repeatability;
        this.attemptNumbers = attemptNumbers;
        this.copies = new OutputCopies(stages, slots, losses);
    }

    @Override
    public void start(ResultSinks resultSinks) {
        state.onEnd(() -> post(this::stop));
        post(() -> {
            sinks = resultSinks;
            state.onEnd(slots.watch(() -> post(this::schedule)));
            for (RetainedStage stage : stages) {
                splits.in(stage.fragment()).forEach(scan -> list(stage, scan));
            }
            schedule();
        });
    }

    @Override
    public void cancel(SluiceException reason) {
        state.fail(reason);
    }

    @Override
    public CompletableFuture<Void> settled() {
        return settled;
    }

    @Override
    public CompletableFuture<Void> idle() {
        return idle;
    }

    @Override
    public @Nullable SluiceException failure() {
        return state.failure();
    }

    @Override
    public List<StageInfo> stages() {
        return planned().map(stage -> stage.info(state.state())).toList();
    }

    @Override
    public List<Fragment> fragments() {
        return planned().map(RetainedStage::fragment).toList();
    }

    @Override
    public ExchangeForm form() {
        return ExchangeForm.RETAINED;
    }

    private Stream<RetainedStage> planned() {
        return stages.stream().filter(stage -> !stage.isInlined());
    }

    private void post(Runnable event) {
        loop.execute(() -> {
            try {
                event.run();
            } catch (Throwable e) {
                state.fail(SluiceException.of(e));
            }
        });
    }

    private void list(RetainedStage stage, ScanSplits.Listing scan) {
        if (scan.later == null) {
            stage.assign(scan, scan.splits);
            return;
        }
        CompletableFuture<List<Split>> listed = scan.listAll(state);
        listed.whenComplete((all, failure) -> post(() -> {
            if (!state.isDone()) {
                stage.assign(scan, listed.join());
                schedule();
            }
        }));
    }

    /** Starts every task that is needed, has its inputs and finds a slot. */
    private void schedule() {
        if (state.isDone()) {
            return;
        }
        stages.forEach(RetainedStage::replan);
        stages.stream().filter(losses::keepStopping).forEach(RetainedStage::splitMergedPartitions);
        Map<RetainedStage, BitSet> needed = new HashMap<>();
        for (RetainedStage stage : Lists.reverse(stages)) {
            needed.put(stage, stage.takeNeeded());
        }
        Set<RetainedStage> awaitingCopies = startCopies();
        Deque<TaskHost> free = slots.free();
        for (RetainedStage stage : stages) {
            // Such a task is given the best chance: two places for each input, and a worker to itself.
            boolean careful = losses.keepStopping(stage);
            BitSet wanted =
                    careful && awaitingCopies.contains(stage) ? new BitSet() : requireNonNull(needed.get(stage));
            for (int partition = wanted.nextSetBit(0); partition >= 0; partition = wanted.nextSetBit(partition + 1)) {
                if (stage.isOnWorkers() && free.isEmpty()) {
                    if (slots.hasNoWorkers()) {
                        throw WorkerUnreachableException.failure(lastLost, "no other worker is left for the job");
                    }
                    break;
                }
                if (stage.hasInputs(partition) && (!careful || slots.isIdle(free.element()))) {
                    launch(stage, partition, stage.isOnWorkers() ? free.remove() : embedded);
                }
            }
        }
        raceStragglers(free);
    }

    /** Gives the stages whose inputs are being copied. */
    private Set<RetainedStage> startCopies() {
        if (!copies.mayBeWanted()) {
            return Set.of();
        }
        copies.handedOver(select(run -> true)).forEach(this::discard);
        copies.start(select(run -> true), this::copy);
        return select(run -> run.phase == Phase.COPYING).stream()
                .flatMap(run -> run.stage.consumers().stream())
                .collect(Collectors.toSet());
    }

    private void launch(RetainedStage stage, int partition, TaskHost host) {
        TaskId id = stage.nextId(partition, attemptNumbers);
        if (id.stage() == 0) {
            // The result is in the application, so the workers can go, however slowly it is read.
            discardAll(run -> !run.stage.consumers().contains(stage));
        }
        if (begun.add(stage) && FlightRecorder.isInitialized()) {
            StageEvent.follow(idle, () -> stage.info(state.state()));
        }
        TaskRun started = new TaskRun(stage, id, host, Phase.RUNNING, stage.sources(partition), clock.nanos(), run -> {
            Consumer<TaskStatus> listener = status -> post(() -> onStatus(run, status));
            return id.stage() == 0
                    ? embedded.startRoot(
                            id, stage.currentSpec(partition), stage.splits(partition), requireNonNull(sinks), listener)
                    : host.start(id, stage.currentSpec(partition), stage.splits(partition), listener);
        });
        open.add(started);
        stage.started(started);
        if (stage.isOnWorkers()) {
            slots.take(host);
        }
    }

    private void copy(TaskRun original, TaskHost host) {
        RetainedStage stage = original.stage;
        TaskId id = stage.nextId(original.partition(), attemptNumbers);
        open.add(new TaskRun(
                stage,
                id,
                host,
                Phase.COPYING,
                List.of(List.of(original)),
                clock.nanos(),
                run -> host.start(
                        id, stage.copySpec(original), List.of(), status -> post(() -> onStatus(run, status)))));
    }

    /** Gives slots that nothing else needs to second runs of slow tasks, and sets a timer for when the next will be slow. */
    private void raceStragglers(Deque<TaskHost> free) {
        cancelStragglerTimer();
        long now = clock.nanos();
        long soonest = Long.MAX_VALUE;
        for (TaskRun run : free.isEmpty() ? List.<TaskRun>of() : select(run -> run.phase == Phase.RUNNING)) {
            OptionalLong usual = run.stage.medianNanos();
            if (usual.isEmpty()
                    || !run.stage.canRace()
                    || run.stage.running(run.partition()).size() > 1) {
                continue;
            }
            long left = Math.max(MIN_STRAGGLER_NANOS, STRAGGLER_FACTOR * usual.getAsLong()) - (now - run.startNanos);
            if (left > 0) {
                soonest = Math.min(soonest, left);
                continue;
            }
            TaskHost other = Iterables.find(free, host -> host != run.host, null);
            if (other != null) {
                free.remove(other);
                launch(run.stage, run.partition(), other);
            }
        }
        if (soonest != Long.MAX_VALUE) {
            stragglerTimer = clock.schedule(() -> post(this::schedule), soonest);
        }
    }

    private void onStatus(TaskRun run, TaskStatus status) {
        if (status.state().isDone()) {
            open.remove(run);
        }
        Failure failure = status.failure();
        RetainedResult result = status.retained();
        if (state.isDone()) {
            completeIfQuiet();
        } else if (run.phase == Phase.DISCARDED || run.phase == Phase.COLLECTED) {
            return;
        } else if (failure != null) {
            failed(run, Stage.explain(failure, run.host.location()));
        } else if (status.state().isDone() && run.id.stage() == 0) {
            state.advance(JobState.FINISHED);
        } else if (status.state().isDone()) {
            failed(run, WorkerUnreachableException.failure(run.host.location(), "it has dropped task " + run.id));
        } else if (result != null && run.phase == Phase.RUNNING) {
            retained(run, result);
        } else if (result != null && run.phase == Phase.COPYING) {
            run.phase = Phase.RETAINED;
            run.result = result;
            run.stage.addCopy(run);
            schedule();
        }
    }

    private void retained(TaskRun run, RetainedResult result) {
        run.phase = Phase.RETAINED;
        run.result = result;
        losses.computed(run);
        slots.release(run.host);
        if (result.pages() != null && run.stage.isOnWorkers()) {
            run.phase = Phase.COLLECTED;
            collected.add(run);
            run.handle.cancel();
        }
        boolean differs = run.stage.retain(run, result, clock.nanos() - run.startNanos);
        run.stage.running(run.partition()).forEach(this::discard);
        if (differs && !repeatability.summarizesSameRows(run.stage.fragment().root())) {
            Set<RetainedStage> later = new HashSet<>(run.stage.consumers());
            for (RetainedStage stage : stages) {
                if (later.contains(stage)) {
                    later.addAll(stage.consumers());
                }
            }
            discardAll(other -> later.contains(other.stage));
            collected.stream().filter(other -> later.contains(other.stage)).forEach(this::discard);
        }
        schedule();
    }

    private void failed(TaskRun run, SluiceException failure) {
        if (!(failure.getCause() instanceof WorkerUnreachableException unreachable)) {
            if (run.phase != Phase.COPYING) {
                throw failure;
            }
            copies.giveUp();
            discard(run);
            return;
        }
        TaskHost failedWorker = failedWorker(run, unreachable.worker());
        if (failedWorker == embedded) {
            throw failure;
        }
        List<TaskRun> running = select(other -> other.phase == Phase.RUNNING && other.stage.isOnWorkers());
        boolean news = !slots.isLost(failedWorker);
        if (news) {
            List<TaskRun> lost = select(other -> other.host == failedWorker);
            if (run.host == failedWorker && !lost.contains(run)) {
                lost.add(run);
            }
            losses.add(
                    lost.stream()
                            .filter(victim -> victim.phase == Phase.RUNNING)
                            .toList(),
                    failure);
            slots.lose(failedWorker);
            lastLost = failedWorker.location();
            lost.forEach(this::discard);
        }
        discard(run);
        // These may have read all that they need, but one that has not would wait for ever.
        discardAll(other -> other.isWorking() && !other.canReadItsSources());
        if (news) {
            running.removeIf(other -> other.phase == Phase.RUNNING);
            losses.stopped(running);
        }
        schedule();
    }

    /** A worker that cannot reach the application is itself at fault. */
    private TaskHost failedWorker(TaskRun failed, URI unreachable) {
        return Streams.stream(Iterables.concat(failed.sources))
                .map(source -> source.host)
                .filter(host -> host != embedded
                        && host.location().equals(unreachable)
                        && !failed.host.location().equals(unreachable))
                .findFirst()
                .orElse(failed.host);
    }

    /** Among the runs that depend on their worker. */
    private List<TaskRun> select(Predicate<TaskRun> test) {
        return open.stream()
                .filter(run -> (run.isWorking() || run.phase == Phase.RETAINED) && test.test(run))
                .collect(Collectors.toCollection(ArrayList::new));
    }

    /** Consumers first, so that none takes its producer's end for a fault. */
    private void discardAll(Predicate<TaskRun> unwanted) {
        Lists.reverse(select(unwanted)).forEach(this::discard);
    }

    private void discard(TaskRun run) {
        if (run.phase == Phase.RUNNING) {
            slots.release(run.host);
        }
        if (run.phase != Phase.DISCARDED) {
            run.phase = Phase.DISCARDED;
            run.stage.forget(run);
            run.handle.cancel();
        }
    }

    private void stop() {
        cancelStragglerTimer();
        discardAll(run -> true);
        completeIfQuiet();
    }

    private void completeIfQuiet() {
        if (!settled.isDone() && open.stream().noneMatch(TaskRun::isInApplication)) {
            settled.complete(null);
        }
        if (open.isEmpty()) {
            idle.complete(null);
        }
    }

    private void cancelStragglerTimer() {
        if (stragglerTimer != null) {
            stragglerTimer.cancel(false);
            stragglerTimer = null;
        }
    }
}
