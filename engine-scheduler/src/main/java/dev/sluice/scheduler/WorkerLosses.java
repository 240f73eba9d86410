package dev.sluice.scheduler;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import dev.sluice.spi.SluiceException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Tells a task that crashes its workers from one that is only unlucky. Each task that ran on a lost worker is suspected, until
 * its partition has been computed elsewhere. A loss with no suspect left had another cause, and so may have had the next.
 */
final class WorkerLosses {
    /** A task is given up before it has crashed all the workers. */
    private static final int MAX_RUNS = 4;

    /** Each loss that was no task's doing allows one more run, up to so many. */
    private static final int MAX_EXTRA_RUNS = 12;

    private final List<Set<Suspect>> unexplained = new ArrayList<>();
    private final Multiset<RetainedStage> computedSinceLoss = HashMultiset.create();
    private final Set<RetainedStage> hindered = new HashSet<>();
    private int count;

    private record Suspect(RetainedStage stage, int partition) {
        Suspect(TaskRun run) {
            this(run.stage, run.partition());
        }
    }

    /** A single loss is cheaper to make good than to insure against. */
    boolean areFrequent() {
        return count > 1;
    }

    /** Notes the loss of a worker that computed these runs, and throws if one of them has had its last chance. */
    void add(List<TaskRun> running, SluiceException loss) {
        count++;
        if (!running.isEmpty()) {
            unexplained.add(running.stream().map(Suspect::new).collect(Collectors.toCollection(HashSet::new)));
        }
        int allowed = MAX_RUNS + Math.min(MAX_EXTRA_RUNS, count - unexplained.size());
        for (TaskRun run : running) {
            long runs = unexplained.stream()
                    .filter(suspects -> suspects.contains(new Suspect(run)))
                    .count();
            if (runs >= allowed) {
                throw new SluiceException(
                        loss.code(),
                        loss.reason() + ". Task " + run.id + " lost its worker in each of " + runs + " runs");
            }
        }
    }

    /** Notes the runs that the latest loss has stopped, on its own worker and among the readers of that one's outputs. */
    void stopped(List<TaskRun> runs) {
        if (areFrequent()) {
            Multiset<RetainedStage> stopped = HashMultiset.create(Lists.transform(runs, run -> run.stage));
            hindered.addAll(Multisets.difference(stopped, computedSinceLoss).elementSet());
        }
        computedSinceLoss.clear();
    }

    /** Whether one of frequent losses has stopped more runs of a stage than had ended since the loss before. */
    boolean keepStopping(RetainedStage stage) {
        return hindered.contains(stage);
    }

    void computed(TaskRun run) {
        computedSinceLoss.add(run.stage);
        unexplained.forEach(suspects -> suspects.remove(new Suspect(run)));
        unexplained.removeIf(Set::isEmpty);
    }
}
