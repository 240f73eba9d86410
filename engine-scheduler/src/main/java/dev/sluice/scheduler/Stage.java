package dev.sluice.scheduler;

import dev.sluice.protocol.EmbeddedHost;
import dev.sluice.protocol.Failure;
import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.ResultSinks;
import dev.sluice.protocol.SplitBatch;
import dev.sluice.protocol.StateMachine;
import dev.sluice.protocol.TaskHandle;
import dev.sluice.protocol.TaskHost;
import dev.sluice.protocol.TaskId;
import dev.sluice.protocol.TaskSpec;
import dev.sluice.protocol.TaskStatus;
import dev.sluice.protocol.WorkerUnreachableException;
import dev.sluice.spi.ErrorKind;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.connector.AsyncTable;
import dev.sluice.spi.connector.Domain;
import dev.sluice.spi.job.JobState;
import dev.sluice.spi.job.StageInfo;
import dev.sluice.spi.job.TaskInfo;
import java.net.URI;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import jdk.jfr.FlightRecorder;

/** The tasks that run one fragment of a {@link StreamingAttempt}, one on each of its workers. It ends when they all have, or one ends badly. */
final class Stage {
    private final TaskId firstTask;
    private final TaskSpec spec;
    private final List<? extends TaskHost> hosts;
    private final StateMachine state = new StateMachine(JobState.RUNNING);
    private final CompletableFuture<Void> idle = new CompletableFuture<>();

    // Guarded by this.
    private final List<SplitAssigner> assigners = new ArrayList<>();
    private final List<TaskHandle> tasks = new ArrayList<>();
    private final BitSet ended = new BitSet();

    Stage(TaskId firstTask, TaskSpec spec, List<? extends TaskHost> hosts, ScanSplits splits) {
        this.firstTask = firstTask;
        this.spec = spec;
        this.hosts = hosts;
        for (ScanSplits.Listing scan : splits.in(spec.fragment())) {
            assigners.add(new SplitAssigner(scan, hosts));
        }
    }

    Fragment fragment() {
        return spec.fragment();
    }

    StateMachine state() {
        return state;
    }

    /** Completes when no task of this stage holds anything. */
    CompletableFuture<Void> idle() {
        return idle;
    }

    boolean isInApplication() {
        return hosts.get(0) instanceof EmbeddedHost;
    }

    /** Starts the tasks. Only the root stage uses the sinks. */
    void start(ResultSinks sinks) {
        if (FlightRecorder.isInitialized()) {
            StageEvent.follow(idle, this::info);
        }
        startTasks(sinks);
        for (SplitAssigner assigner : assigners) {
            AsyncTable table = assigner.listing().later;
            if (table != null) {
                listLater(table, assigner);
            }
        }
    }

    /** One task's join keys say nothing about the rows that the others need, so only a lone task's prune the listing. */
    private void listLater(AsyncTable table, SplitAssigner assigner) {
        ScanSplits.Listing listing = assigner.listing();
        CompletableFuture<Map<Integer, Domain>> keys = hosts.size() == 1
                ? tasks().get(0).dynamicDomains(listing.scan.id())
                : CompletableFuture.completedFuture(Map.of());
        keys.thenCompose(domains ->
                        SplitFeed.drain(table.splitSource(listing.request.narrowedTo(domains)), state, batch -> {
                            synchronized (this) {
                                assigner.add(batch.splits(), batch.last());
                                sendSplits();
                            }
                        }))
                .exceptionally(failure -> {
                    state.fail(SluiceException.of(failure));
                    return null;
                });
    }

    private synchronized void startTasks(ResultSinks sinks) {
        List<List<SplitBatch>> splits = assign();
        for (int i = 0; i < hosts.size(); i++) {
            int partition = i;
            TaskId id = firstTask.sibling(firstTask.stage(), partition);
            Consumer<TaskStatus> listener = status -> onStatus(partition, status);
            tasks.add(
                    id.stage() == 0
                            ? ((EmbeddedHost) hosts.get(i)).startRoot(id, spec, splits.get(i), sinks, listener)
                            : hosts.get(i).start(id, spec, splits.get(i), listener));
        }
    }

    /** Stops the tasks that have not ended. */
    void cancel() {
        for (TaskHandle task : tasks()) {
            task.cancel();
        }
    }

    StageInfo info() {
        List<TaskInfo> infos = new ArrayList<>();
        for (TaskHandle task : tasks()) {
            TaskStatus status = task.status();
            int partition = infos.size();
            String id = firstTask.sibling(firstTask.stage(), partition).toString();
            infos.add(new TaskInfo(id, hosts.get(partition).location().toString(), status.state(), status.usage()));
        }
        long totalWeight = 0;
        for (SplitAssigner assigner : assigners) {
            totalWeight += assigner.totalWeight();
        }
        return describe(firstTask, fragment(), state.state(), totalWeight, infos);
    }

    static StageInfo describe(
            TaskId firstTask, Fragment fragment, JobState state, long totalWeight, List<TaskInfo> tasks) {
        List<String> inputs = new ArrayList<>();
        for (Fragment.Input input : fragment.inputs()) {
            inputs.add(firstTask.job() + "." + input.stage());
        }
        return new StageInfo(
                firstTask.job() + "." + firstTask.stage(), state, inputs, totalWeight, tasks, PlanOutline.of(fragment));
    }

    private void onStatus(int partition, TaskStatus status) {
        // First, or the last task to end well could finish the stage between this task's end and its failure.
        Failure failure = status.failure();
        if (failure != null) {
            state.fail(explain(failure, hosts.get(partition).location()));
        }
        boolean allEnded;
        synchronized (this) {
            if (status.state().isDone()) {
                ended.set(partition);
            }
            allEnded = ended.cardinality() == hosts.size();
            if (hosts.size() > 1 && !state.isDone()) {
                assigners.forEach(assigner -> assigner.update(partition, status));
                sendSplits();
            }
        }
        if (allEnded) {
            state.advance(JobState.FINISHED);
            idle.complete(null);
        }
    }

    /** Batches are handed over under the lock, because a task must get them in their order. */
    private void sendSplits() {
        List<List<SplitBatch>> splits = assign();
        for (int i = 0; i < tasks.size(); i++) {
            if (!splits.get(i).isEmpty()) {
                tasks.get(i).addSplits(splits.get(i));
            }
        }
    }

    private List<List<SplitBatch>> assign() {
        List<List<SplitBatch>> batches = new ArrayList<>(hosts.size());
        for (int i = 0; i < hosts.size(); i++) {
            batches.add(new ArrayList<>());
        }
        for (SplitAssigner assigner : assigners) {
            assigner.assign(batches);
        }
        return batches;
    }

    /** A user's error reads the same wherever it arose. Any other may be that worker's alone, so it is named. */
    static SluiceException explain(Failure failure, URI worker) {
        if (failure.original() != null || failure.code().kind() == ErrorKind.USER) {
            return failure.toException();
        }
        URI failedWorker = failure.failedWorker();
        String reason = failure.reason() + " (on worker " + worker + ")";
        return failedWorker == null
                ? new SluiceException(failure.code(), reason)
                : new SluiceException(
                        failure.code(),
                        reason,
                        new WorkerUnreachableException(
                                failedWorker.equals(TaskHost.APPLICATION) ? worker : failedWorker, reason));
    }

    private synchronized List<TaskHandle> tasks() {
        return List.copyOf(tasks);
    }
}
