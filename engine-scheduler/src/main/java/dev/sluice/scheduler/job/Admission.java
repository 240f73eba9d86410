package dev.sluice.scheduler.job;

import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Bounds the jobs that run at once. The others wait their turn in a bounded queue, and also wait while running jobs hold
 * much of the memory.
 */
final class Admission {
    private final int maxRunning;
    private final int maxQueued;
    private final Supplier<CompletableFuture<?>> whenRoom;

    // Guarded by this.
    private final Set<Place> queue = new LinkedHashSet<>();
    private int running;
    private @Nullable CompletableFuture<?> awaitedRoom;
    private boolean admitting;

    Admission(int maxRunning, int maxQueued, Supplier<CompletableFuture<?>> whenRoom) {
        this.maxRunning = maxRunning;
        this.maxQueued = maxQueued;
        this.whenRoom = whenRoom;
    }

    /** Starts the jobs whose turn has come. One thread at a time does so, in a loop, so starts never nest. */
    private void admit() {
        synchronized (this) {
            if (admitting) {
                return;
            }
            admitting = true;
        }
        for (Place next = next(); next != null; next = next()) {
            next.admitted.complete(null);
        }
    }

    private @Nullable Place next() {
        CompletableFuture<?> room = null;
        synchronized (this) {
            if (!queue.isEmpty() && running < maxRunning) {
                if (hasRoom()) {
                    Place next = queue.iterator().next();
                    queue.remove(next);
                    next.hold(true);
                    return next;
                }
                room = awaitedRoom;
            }
            admitting = false;
        }
        if (room != null) {
            room.thenRun(this::admit);
        }
        return null;
    }

    /** With nothing running there is always room: the memory is then held by results that may wait for this job. */
    private boolean hasRoom() {
        if (running == 0) {
            return true;
        }
        if (awaitedRoom == null || awaitedRoom.isDone()) {
            awaitedRoom = whenRoom.get();
        }
        return awaitedRoom.isDone();
    }

    /** One job's standing. Its fields are guarded by the admission's lock. */
    final class Place {
        private final CompletableFuture<Void> admitted = new CompletableFuture<>();
        private boolean requested;
        private boolean holding;
        private boolean left;

        /**
         * Completes when the job may run, or never if it leaves first.
         *
         * @throws SluiceException if the queue is full
         */
        CompletableFuture<Void> request() {
            synchronized (Admission.this) {
                if (requested || left) {
                    return admitted;
                }
                requested = true;
                if (queue.isEmpty() && running < maxRunning && hasRoom()) {
                    hold(true);
                    admitted.complete(null);
                    return admitted;
                }
                if (queue.size() >= maxQueued) {
                    throw new SluiceException(
                            ErrorCode.TOO_MANY_JOBS,
                            "Too many jobs: " + running + " are running and " + queue.size()
                                    + " are waiting, which is the limit. Try again later");
                }
                queue.add(this);
            }
            admit();
            return admitted;
        }

        /**
         * Gives up the place while the job waits for another job, or for its reader, who may be doing so. The job takes it
         * back without queueing, even beyond the bound. Call {@link #pass} afterwards, outside any lock.
         */
        void setPaused(boolean paused) {
            synchronized (Admission.this) {
                hold(!paused && !left);
            }
        }

        void leave() {
            synchronized (Admission.this) {
                left = true;
                queue.remove(this);
                hold(false);
            }
            pass();
        }

        /** Lets another job have a place that this one gave up. */
        void pass() {
            admit();
        }

        private void hold(boolean hold) {
            running += Boolean.compare(hold, holding);
            holding = hold;
        }
    }
}
