package dev.sluice.scheduler;

import static java.util.Objects.requireNonNull;

import dev.sluice.protocol.EmbeddedHost;
import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.TaskHost;
import dev.sluice.protocol.TaskId;
import dev.sluice.protocol.TaskOptions;
import dev.sluice.protocol.TaskSpec;
import dev.sluice.scheduler.fragment.PlannedStage;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntSupplier;

/**
 * Gives the stages of a plan their tasks.
 *
 * @param root the id of the task that gives the result
 */
record AttemptBuilder(
        TaskId root, Executable executable, ScanSplits splits, TaskOptions options, EmbeddedHost embedded) {
    /** The whole plan as one task. */
    Attempt inApplication() {
        PlannedStage whole = PlannedStage.root(executable.plan(), List.of());
        checkCacheWrite(List.of(whole));
        return new StreamingAttempt(List.of(new Stage(root, spec(whole, 0, false), List.of(embedded), splits)));
    }

    Attempt streaming(List<PlannedStage> planned, ExchangePolicy policy, List<TaskHost> workers) {
        checkCacheWrite(planned);
        Map<Integer, Integer> readers = new HashMap<>();
        for (PlannedStage stage : planned) {
            int tasks = policy.tasks(stage, planned, workers.size());
            stage.fragment().inputs().forEach(input -> readers.put(input.stage(), tasks));
        }
        List<Stage> stages = new ArrayList<>();
        Map<Integer, List<TaskSpec.Producer>> locations = new HashMap<>();
        for (PlannedStage stage : planned) {
            Fragment fragment = stage.fragment();
            List<TaskHost> hosts = stage.onWorkers()
                    ? choose(workers, policy.tasks(stage, planned, workers.size()), fragment.id())
                    : List.of(embedded);
            Map<Integer, List<TaskSpec.Producer>> producers = new HashMap<>();
            for (Fragment.Input input : fragment.inputs()) {
                producers.put(input.stage(), requireNonNull(locations.get(input.stage())));
            }
            locations.put(
                    fragment.id(),
                    hosts.stream()
                            .map(host -> new TaskSpec.Producer(host.location(), root.attempt()))
                            .toList());
            int consumers = fragment.output().kind() == Fragment.Kind.BROADCAST
                    ? readers.getOrDefault(fragment.id(), stage.consumers())
                    : stage.consumers();
            stages.add(new Stage(
                    root.sibling(fragment.id(), 0),
                    spec(stage, consumers, false).reading(producers, Map.of()),
                    hosts,
                    splits));
        }
        return new StreamingAttempt(stages);
    }

    Attempt retained(
            List<PlannedStage> planned,
            ExchangePolicy policy,
            WorkerSlots slots,
            SchedulerClock clock,
            Repeatability repeatability,
            IntSupplier attemptNumbers,
            boolean mayBroadcast) {
        int partitions = policy.partitions();
        List<RetainedStage> stages = new ArrayList<>();
        for (PlannedStage stage : PlannedStage.withRetainedResult(planned)) {
            Fragment fragment = stage.fragment();
            stages.add(new RetainedStage(
                    root.sibling(fragment.id(), 0),
                    spec(stage, stage.consumers(), fragment.id() != 0),
                    stage.onWorkers(),
                    policy.tasks(stage, planned, partitions),
                    splits.in(fragment).size(),
                    stages));
        }
        if (mayBroadcast) {
            stages.forEach(RetainedStage::holdProbeSide);
        }
        return new RetainedAttempt(stages, splits, embedded, slots, clock, repeatability, attemptNumbers);
    }

    /** Small stages begin at different workers, so that they do not all crowd the first. */
    private List<TaskHost> choose(List<TaskHost> workers, int count, int stage) {
        if (count == workers.size()) {
            return workers;
        }
        List<TaskHost> rotated = new ArrayList<>(workers);
        Collections.rotate(rotated, -(root.job().hashCode() + stage));
        return rotated.subList(0, count);
    }

    private TaskSpec spec(PlannedStage stage, int consumers, boolean retained) {
        return new TaskSpec(
                stage.fragment(),
                executable.context(),
                executable.parameters(),
                options,
                consumers,
                Map.of(),
                retained,
                Map.of(),
                null);
    }

    private void checkCacheWrite(List<PlannedStage> stages) {
        if (executable.cacheWrite() != null
                && stages.stream().noneMatch(stage -> stage.fragment().output().cacheWrite() != null)) {
            throw new SluiceException(ErrorCode.WORKER_FAILED, "No worker computes these rows, so none can keep them");
        }
    }
}
