package dev.sluice.scheduler;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.sluice.protocol.TaskHost;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** Finds workers with room for another task of one {@link RetainedAttempt}. Only that attempt's event loop uses it. */
final class WorkerSlots {
    /** A task uses all its worker's threads. The second one works while the first starts up or ends. */
    private static final int TASKS_PER_WORKER = 2;

    private final Workers cluster;
    private final Supplier<List<TaskHost>> able;
    private final Multiset<TaskHost> running = HashMultiset.create();

    /** By identity, so a worker that has been restarted at the same location is used again. */
    private final Set<TaskHost> lost = new HashSet<>();

    /** The supplier is asked anew each time, and so a worker that joins takes part. */
    WorkerSlots(Workers cluster, Supplier<List<TaskHost>> able) {
        this.cluster = cluster;
        this.able = able;
    }

    /** The free slots, each as its worker, with those of idle workers first. */
    Deque<TaskHost> free() {
        List<TaskHost> hosts = usable();
        Deque<TaskHost> slots = new ArrayDeque<>();
        for (int slot = 0; slot < TASKS_PER_WORKER; slot++) {
            for (TaskHost host : hosts) {
                if (running.count(host) <= slot) {
                    slots.add(host);
                }
            }
        }
        return slots;
    }

    /** Whether no worker runs a task, and none would take one. */
    boolean hasNoWorkers() {
        return running.isEmpty() && usable().isEmpty();
    }

    boolean isIdle(TaskHost host) {
        return !running.contains(host);
    }

    void take(TaskHost host) {
        running.add(host);
    }

    void release(TaskHost host) {
        running.remove(host);
    }

    void lose(TaskHost host) {
        lost.add(host);
    }

    /** See {@link Workers#watch}. */
    Runnable watch(Runnable listener) {
        return cluster.watch(listener);
    }

    boolean isLost(TaskHost host) {
        return lost.contains(host);
    }

    /** The workers that take no more tasks and wait to leave. */
    Set<TaskHost> leaving() {
        return cluster.draining();
    }

    List<TaskHost> usable() {
        return able.get().stream().filter(host -> !lost.contains(host)).toList();
    }
}
