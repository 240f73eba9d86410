package dev.sluice.worker.executor;

import dev.sluice.function.UserCode;
import dev.sluice.memory.HeapClaim;
import dev.sluice.spi.QueryThread;
import dev.sluice.value.Cancellation;
import dev.sluice.value.Sizes;
import dev.sluice.worker.executor.MultilevelSplitQueue.SliceEnd;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The fixed driver threads of one worker. Each takes a driver from the queue, runs a slice of it and puts it back. */
public final class DriverExecutor implements AutoCloseable {
    static final long SLICE_NANOS = 10_000_000;

    /** User code that ignores cancellation must not keep an application from shutting down. */
    private static final long CLOSE_WAIT_MILLIS = 2_000;

    private final LongSupplier nanoTime;
    private final List<DriverThread> threads = new ArrayList<>();
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition workArrived = lock.newCondition();

    // Guarded by lock.
    private final WeightedFairQueue queue = new WeightedFairQueue();
    private int busyThreads;
    private boolean closed;

    /** Starts {@code threadCount} daemon threads whose names begin with {@code name}. */
    public DriverExecutor(String name, int threadCount, LongSupplier nanoTime) {
        this.nanoTime = nanoTime;
        for (int index = 0; index < threadCount; index++) {
            threads.add(new DriverThread(name + "-driver-" + index));
        }
        for (DriverThread thread : threads) {
            thread.start();
        }
    }

    /** Runs a driver on the account of a task, until it finishes or the task is cancelled. */
    public void submit(TaskShare task, Work work) {
        lock.lock();
        try {
            queue.offer(new ScheduledWork(work, task));
            announceWork();
        } finally {
            lock.unlock();
        }
    }

    /** Has every driver of a task closed: running ones after their current page, the others at once. */
    public void cancel(TaskShare task) {
        lock.lock();
        try {
            queue.cancel(task);
            announceWork();
        } finally {
            lock.unlock();
        }
    }

    /** Interrupts the user code that a task is running or goes on to run. No other code ever sees the interrupt. */
    public void interrupt(TaskShare task) {
        task.interrupted = true;
        for (DriverThread thread : threads) {
            thread.interruptIfInUserCodeOf(task);
        }
    }

    /** What the threads and the queue are doing now. */
    public Load load() {
        lock.lock();
        try {
            List<Integer> waiting = new ArrayList<>();

            for (int level = 0; level < Levels.COUNT; level++) {
                waiting.add(queue.waitingAt(level));
            }
            return new Load(busyThreads, waiting);
        } finally {
            lock.unlock();
        }
    }

    /** Ends the threads once the queue is empty. Cancel the tasks first. */
    @Override
    public void close() {
        lock.lock();
        try {
            closed = true;
            workArrived.signalAll();
        } finally {
            lock.unlock();
        }
        try {
            for (DriverThread thread : threads) {
                if (thread != Thread.currentThread()) {
                    thread.join(CLOSE_WAIT_MILLIS);
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /**
     * Waking a thread costs more than all the work of a small query. A driver thread that is closing one driver is
     * about to look for another, so it wakes nobody for the drivers that follow from that.
     */
    private void announceWork() {
        boolean aboutToTake = Thread.currentThread() instanceof DriverThread thread && thread.closingFor(this);
        if (!aboutToTake && !queue.isEmpty()) {
            workArrived.signal();
        }
    }

    private void wake(ScheduledWork work) {
        lock.lock();
        try {
            queue.wake(work);
            announceWork();
        } finally {
            lock.unlock();
        }
    }

    private @Nullable ScheduledWork take() {
        lock.lock();
        try {
            ScheduledWork work = queue.poll();
            while (work == null && !closed) {
                workArrived.awaitUninterruptibly();
                work = queue.poll();
            }
            if (work != null) {
                busyThreads++;
                announceWork();
            }
            return work;
        } finally {
            lock.unlock();
        }
    }

    private void endSlice(ScheduledWork work, long sliceNanos, SliceEnd end) {
        lock.lock();
        try {
            busyThreads--;
            queue.endSlice(work, sliceNanos, end);
        } finally {
            lock.unlock();
        }
    }

    /**
     * A snapshot of the executor.
     *
     * @param waitingByLevel the drivers that are ready to run, at each level
     */
    public record Load(int busyThreads, List<Integer> waitingByLevel) {}

    private final class DriverThread extends Thread
            implements BooleanSupplier, UserCode.Host, Cancellation.Host, QueryThread {
        private final Object interruptLock = new Object();

        // Guarded by interruptLock.
        private @Nullable TaskShare inUserCodeOf;
        private final HeapClaim heap = new HeapClaim();
        private TaskShare task = new TaskShare();
        private long sliceStart;
        private boolean closing;

        DriverThread(String name) {
            super(null, null, name, Sizes.LARGE_STACK_BYTES);
            setDaemon(true);
        }

        @Override
        public void run() {
            boolean open = true;
            while (open) {
                try {
                    open = runSlice();
                } catch (Throwable e) {
                    // The threads are never replaced, so this one must outlive even a heap that the application has
                    // filled.
                    report(e);
                }
            }
        }

        /** Whether the current slice should end. */
        @Override
        public boolean getAsBoolean() {
            long elapsed = nanoTime.getAsLong() - sliceStart;
            return task.cancelled || elapsed >= SLICE_NANOS || queue.outranked(task, elapsed);
        }

        @Override
        public boolean isWorkCancelled() {
            return task.cancelled && !closing;
        }

        @Override
        public void claimHeap(long bytes) {
            heap.raiseTo(bytes, "one step of a query");
        }

        @Override
        public void enterUserCode() {
            if (task.isInterruptible()) {
                synchronized (interruptLock) {
                    inUserCodeOf = task;
                    if (task.interrupted) {
                        interrupt();
                    }
                }
            }
        }

        @Override
        public void exitUserCode() {
            if (task.isInterruptible()) {
                synchronized (interruptLock) {
                    inUserCodeOf = null;
                }
            }
            Thread.interrupted();
        }

        void interruptIfInUserCodeOf(TaskShare target) {
            synchronized (interruptLock) {
                if (inUserCodeOf == target) {
                    interrupt();
                }
            }
        }

        boolean closingFor(DriverExecutor executor) {
            return closing && executor == DriverExecutor.this;
        }

        /** A method of its own, so that an idle thread's stack holds no finished driver. */
        private boolean runSlice() {
            ScheduledWork scheduled = take();
            if (scheduled == null) {
                return false;
            }
            // User code may have left the flag set, and the next file read would close its channel.
            Thread.interrupted();
            task = scheduled.task;
            sliceStart = nanoTime.getAsLong();
            CompletableFuture<?> blocked = advance(scheduled.work);
            SliceEnd end = blocked == null ? SliceEnd.DONE : blocked.isDone() ? SliceEnd.YIELDED : SliceEnd.BLOCKED;
            heap.close();
            try {
                endSlice(scheduled, nanoTime.getAsLong() - sliceStart, end);
                if (blocked != null && end == SliceEnd.BLOCKED) {
                    blocked.whenComplete((result, failure) -> wake(scheduled));
                }
            } catch (Throwable e) {
                if (blocked != null) {
                    closeWork(scheduled.work, e);
                }
            }
            return true;
        }

        /** Returns what the work waits for, or null once it has been closed. */
        private @Nullable CompletableFuture<?> advance(Work work) {
            Throwable failure = null;
            try {
                if (!task.cancelled) {
                    CompletableFuture<?> blocked = work.process(this);
                    if (!work.isFinished()) {
                        return blocked;
                    }
                }
            } catch (Throwable e) {
                failure = e;
            }
            closeWork(work, failure);
            return null;
        }

        private void closeWork(Work work, @Nullable Throwable failure) {
            closing = true;
            try {
                work.close(failure);
            } catch (Throwable e) {
                report(e);
            } finally {
                closing = false;
            }
        }

        private static void report(Throwable failure) {
            try {
                System.getLogger(DriverExecutor.class.getName())
                        .log(Level.ERROR, "A driver could not be closed", failure);
            } catch (Throwable ignored) {
                // Logging takes memory too, and there is no other way to tell.
            }
        }
    }
}
