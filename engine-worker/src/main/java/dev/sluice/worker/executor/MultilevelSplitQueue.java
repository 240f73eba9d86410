package dev.sluice.worker.executor;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Decides which driver runs next. Tasks sink through five levels as they use time, each level gets twice the time of
 * the next, and within a level the task with the lowest priority value goes first.
 *
 * <p>The queue keeps no time and starts no thread. Its owner holds one lock around every call but {@link #outranked}.
 */
final class MultilevelSplitQueue {
    /** A task is much younger than another that has had this many times its time, and a millisecond more. */
    private static final int AGE_RATIO = 8;

    private static final long AGE_MARGIN_NANOS = 1_000_000;

    private final Levels levels = new Levels();
    private final List<PriorityQueue<ScheduledWork>> waiting = new ArrayList<>();
    private final int[] running = new int[Levels.COUNT];
    private final long[] lastDequeued = new long[Levels.COUNT];

    /** Drivers of cancelled tasks. They only need closing, which frees memory, so they go before all others. */
    private final Queue<ScheduledWork> cancelled = new ArrayDeque<>();

    private long arrivals;
    private int size;

    /** A running task with at least this much scheduled time should make way for a driver that is waiting. */
    private volatile long yieldFromNanos = Long.MAX_VALUE;

    MultilevelSplitQueue() {
        for (int level = 0; level < Levels.COUNT; level++) {
            waiting.add(new PriorityQueue<>());
        }
    }

    /** Queues a new driver. */
    void offer(ScheduledWork work) {
        enqueue(work);
        publishYieldBound();
    }

    /** Queues a driver that was blocked. Its task may not spend the time that it saved up meanwhile. */
    void wake(ScheduledWork work) {
        TaskShare task = work.task;
        if (task.blocked.remove(work)) {
            task.priority = Math.max(task.priority, lastDequeued[task.level]);
            offer(work);
        }
    }

    /** Takes the next driver, which must come back through {@link #endSlice}. */
    @Nullable
    ScheduledWork poll() {
        ScheduledWork work = cancelled.isEmpty() ? pollLevels() : cancelled.remove();
        if (work != null) {
            size--;
            running[work.level]++;
            publishYieldBound();
        }
        return work;
    }

    /** Charges a slice to the driver's task and to the levels, and puts the driver where it now belongs. */
    void endSlice(ScheduledWork work, long sliceNanos, SliceEnd end) {
        int ranAt = work.level;
        charge(work.task, sliceNanos);
        if (end == SliceEnd.BLOCKED && !work.task.cancelled) {
            work.task.blocked.add(work);
        } else if (end != SliceEnd.DONE) {
            offer(work);
        }
        // Last, so that a level whose only driver merely yielded does not count as having been empty.
        running[ranAt]--;
    }

    /** Moves all the waiting and blocked drivers of a task to the front, to be closed. */
    void cancel(TaskShare task) {
        task.cancelled = true;
        for (PriorityQueue<ScheduledWork> level : waiting) {
            level.removeIf(work -> work.task == task && cancelled.add(work));
        }
        task.blocked.forEach(this::enqueue);
        task.blocked.clear();
        publishYieldBound();
    }

    /** Whether a driver of a lower level, or of a much younger task, is waiting. Needs no lock. */
    boolean outranked(TaskShare task, long sliceNanos) {
        return task.scheduledNanos + sliceNanos >= yieldFromNanos;
    }

    boolean isEmpty() {
        return size == 0;
    }

    int waitingAt(int level) {
        return waiting.get(level).size();
    }

    long clock(int level) {
        return levels.clock(level);
    }

    private void enqueue(ScheduledWork work) {
        size++;
        TaskShare task = work.task;
        if (task.cancelled) {
            cancelled.add(work);
            return;
        }
        work.level = task.level;
        work.priority = task.priority;
        work.scheduledNanos = task.scheduledNanos;
        work.arrival = arrivals++;
        PriorityQueue<ScheduledWork> level = waiting.get(work.level);
        if (level.isEmpty() && running[work.level] == 0) {
            levels.catchUp(work.level);
        }
        level.add(work);
    }

    private @Nullable ScheduledWork pollLevels() {
        for (int level = furthestBehind(); level >= 0; level = furthestBehind()) {
            ScheduledWork work = waiting.get(level).remove();
            if (work.task.level == level) {
                lastDequeued[level] = work.priority;
                return work;
            }
            // The task's other drivers took it to another level while this one waited.
            size--;
            enqueue(work);
        }
        return null;
    }

    private int furthestBehind() {
        int chosen = -1;
        for (int level = 0; level < Levels.COUNT; level++) {
            if (!waiting.get(level).isEmpty() && (chosen < 0 || levels.arrears(level) > levels.arrears(chosen))) {
                chosen = level;
            }
        }
        return chosen;
    }

    private void charge(TaskShare task, long sliceNanos) {
        long before = task.scheduledNanos;
        long after = before + sliceNanos;
        levels.charge(before, sliceNanos);
        task.scheduledNanos = after;
        int level = Levels.of(after);
        if (level == task.level) {
            task.priority += sliceNanos;
        } else {
            // Values of different levels are unrelated, so the task joins the others where they now stand.
            task.level = level;
            task.priority = lastDequeued[level] + after - Levels.entryNanos(level);
        }
    }

    private void publishYieldBound() {
        long bound = cancelled.isEmpty() ? Long.MAX_VALUE : 0;
        for (int level = 0; level < Levels.COUNT; level++) {
            ScheduledWork next = waiting.get(level).peek();
            if (next != null) {
                long nextLevel = level == Levels.COUNT - 1 ? Long.MAX_VALUE : Levels.entryNanos(level + 1);
                bound = Math.min(bound, Math.min(nextLevel, next.scheduledNanos * AGE_RATIO + AGE_MARGIN_NANOS));
            }
        }
        yieldFromNanos = bound;
    }

    /** Why a slice ended. */
    enum SliceEnd {
        YIELDED,
        BLOCKED,
        DONE
    }
}
