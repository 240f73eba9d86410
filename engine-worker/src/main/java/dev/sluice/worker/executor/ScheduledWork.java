package dev.sluice.worker.executor;

/** A driver with its place in the queue. The place is a snapshot of its task's, since a heap's keys cannot move. */
final class ScheduledWork implements Comparable<ScheduledWork> {
    final Work work;
    final TaskShare task;

    // Guarded by the queue's lock.
    int level;
    long priority;
    long scheduledNanos;
    long arrival;

    ScheduledWork(Work work, TaskShare task) {
        this.work = work;
        this.task = task;
    }

    @Override
    public int compareTo(ScheduledWork other) {
        if (priority != other.priority) {
            return Long.compare(priority, other.priority);
        }
        if (scheduledNanos != other.scheduledNanos) {
            return Long.compare(scheduledNanos, other.scheduledNanos);
        }
        return Long.compare(arrival, other.arrival);
    }
}
