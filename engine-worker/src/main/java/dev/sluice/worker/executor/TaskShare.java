package dev.sluice.worker.executor;

import java.util.HashSet;
import java.util.Set;

/** A task's account with the executor: all its drivers draw on it, so more drivers do not earn it more time. */
public final class TaskShare {
    // All fields are written under the queue's lock. The volatile ones are also read by running drivers.
    final Set<ScheduledWork> blocked = new HashSet<>();
    long priority;
    volatile long scheduledNanos;
    int level;
    volatile boolean cancelled;

    /** Whether {@link DriverExecutor#interrupt} has been called for it. */
    volatile boolean interrupted;

    private final boolean interruptible;

    /** An account whose user code is never interrupted. */
    public TaskShare() {
        this(false);
    }

    /** With {@code interruptible}, threads keep track of when they are in this task's user code, at a small cost. */
    public TaskShare(boolean interruptible) {
        this.interruptible = interruptible;
    }

    boolean isInterruptible() {
        return interruptible;
    }

    /** The time that the task's drivers have spent on threads. */
    public long scheduledNanos() {
        return scheduledNanos;
    }
}
