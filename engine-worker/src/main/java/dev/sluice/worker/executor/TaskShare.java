package dev.sluice.worker.executor;

import java.util.HashSet;
import java.util.Set;

/** A task's account with the executor: all its drivers draw on it, so more drivers do not earn it more time. */
public final class TaskShare {
    // All fields are written under the queue's lock. The volatile ones are also read by running drivers.
    final Set<ScheduledWork> blocked = new HashSet<>();
    long priority;
    volatile long scheduledNanos;
    volatile int level;
    volatile boolean cancelled;

    /** The time that the task's drivers have spent on threads. */
    public long scheduledNanos() {
        return scheduledNanos;
    }

    /** The task's level in the queue, from 0 for the youngest. */
    public int level() {
        return level;
    }
}
