package dev.sluice.scheduler;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import dev.sluice.protocol.TaskHost;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;

/**
 * Decides which retained outputs are copied to other workers. Those of a draining worker are, so that it can leave. And once a job has
 * lost several workers, it keeps each output twice: every consumer reads from every producer, so computing lost outputs again could
 * take all the time between two losses.
 */
final class OutputCopies {
    private static final int COPIES_PER_WORKER = 4;

    private final List<RetainedStage> stages;
    private final WorkerSlots slots;
    private final WorkerLosses losses;
    private boolean givenUp;

    OutputCopies(List<RetainedStage> stages, WorkerSlots slots, WorkerLosses losses) {
        this.stages = stages;
        this.slots = slots;
        this.losses = losses;
    }

    /**
     * Starts the copies that are missing and find room. Each goes to the worker that holds the fewest outputs.
     *
     * @param runs all that depend on their worker
     * @param copier is given an original, and the worker for its copy
     */
    void start(List<TaskRun> runs, BiConsumer<TaskRun, TaskHost> copier) {
        List<TaskHost> usable = slots.usable();
        Set<TaskHost> staying = Set.copyOf(usable);
        Multiset<TaskHost> held = HashMultiset.create();
        Multiset<TaskHost> copying = HashMultiset.create();
        Set<TaskRun> beingCopied = new HashSet<>();
        for (TaskRun run : runs) {
            held.add(run.host);
            if (run.phase == TaskRun.Phase.COPYING) {
                copying.add(run.host);
                run.sources.forEach(beingCopied::addAll);
            }
        }
        int wanted = losses.areFrequent() ? 2 : 1;
        for (RetainedStage stage : stillRead()) {
            for (List<TaskRun> holders : stage.isOnWorkers() ? stage.holders() : List.<List<TaskRun>>of()) {
                if (holders.isEmpty()
                        || holders.get(0).phase == TaskRun.Phase.COLLECTED
                        || holders.stream()
                                        .filter(holder -> staying.contains(holder.host))
                                        .count()
                                >= wanted
                        || holders.stream().anyMatch(beingCopied::contains)) {
                    continue;
                }
                usable.stream()
                        .filter(host -> copying.count(host) < COPIES_PER_WORKER
                                && holders.stream().noneMatch(holder -> holder.host == host))
                        .min(Comparator.comparingInt(held::count))
                        .ifPresent(host -> {
                            held.add(host);
                            copying.add(host);
                            copier.accept(holders.get(0), host);
                        });
            }
        }
    }

    /** Whether {@link #start} may have anything to do. */
    boolean mayBeWanted() {
        return !givenUp && (losses.areFrequent() || !slots.leaving().isEmpty());
    }

    /** For when a copy has failed, as on a full disk. The job can do without. */
    void giveUp() {
        givenUp = true;
    }

    /** The outputs on draining workers that nobody reads now, and that are elsewhere too or will not be read again. */
    List<TaskRun> handedOver(List<TaskRun> runs) {
        Set<TaskHost> leaving = slots.leaving();
        Set<RetainedStage> stillRead = stillRead();
        Set<TaskRun> idle = new LinkedHashSet<>();
        for (TaskRun run : runs) {
            if (run.phase == TaskRun.Phase.RETAINED
                    && leaving.contains(run.host)
                    && (!stillRead.contains(run.stage)
                            || run.stage.holders().get(run.partition()).stream()
                                    .anyMatch(holder -> !leaving.contains(holder.host)))) {
                idle.add(run);
            }
        }
        for (TaskRun run : runs) {
            if (!idle.isEmpty() && run.isWorking()) {
                for (List<TaskRun> holders : run.sources) {
                    if (holders.stream()
                            .allMatch(holder ->
                                    holder.phase == TaskRun.Phase.DISCARDED || leaving.contains(holder.host))) {
                        holders.forEach(idle::remove);
                    }
                }
            }
        }
        return List.copyOf(idle);
    }

    /** The stages that have an unfinished consumer for which the result waits, the last one first. */
    private Set<RetainedStage> stillRead() {
        Set<RetainedStage> read = new LinkedHashSet<>();
        for (RetainedStage stage : Lists.reverse(stages)) {
            if (stage.fragment().id() == 0
                    || stage.consumers().stream()
                            .anyMatch(consumer -> read.contains(consumer) && !consumer.isComplete())) {
                read.add(stage);
            }
        }
        return read;
    }
}
