package dev.sluice.testkit;

import dev.sluice.Engine;
import dev.sluice.spi.job.HeldResources;
import dev.sluice.spi.job.JobInfo;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/** Checks that an engine leaves nothing behind. {@link SluiceTest} does so after each test. */
public final class Leaks {
    /** A job's caller hears of its end while its tasks are still being stopped. */
    private static final Duration GRACE = Duration.ofSeconds(10);

    private static final long PAUSE_NANOS = 50_000;

    private Leaks() {}

    /**
     * Closes an engine.
     *
     * @throws AssertionError if it had a job or a job's memory before that, or has a thread, memory or a file after it
     */
    public static void closeAndCheck(Engine engine) {
        closeAndCheck(engine, GRACE);
    }

    static void closeAndCheck(Engine engine, Duration grace) {
        try (engine) {
            awaitNone(
                    grace,
                    "Jobs are still running; was a stream, cursor or result set left open?",
                    () -> engine.jobs().stream()
                            .filter(job -> !job.state().isDone())
                            .map(JobInfo::sql)
                            .toList());
            awaitNone(grace, "Jobs that have ended still hold something", () -> {
                HeldResources held = engine.held();
                return held.tasks() == 0 && held.jobBytes() == 0 ? List.of() : List.of(held);
            });
        }
        awaitNone(grace, "The closed engine still holds something", () -> {
            HeldResources held = engine.held();
            return held.reservedBytes() == 0 && held.spillFiles() == 0 ? List.of() : List.of(held);
        });
        awaitNone(grace, "Threads have outlived their engine", () -> threadsOf(engine));
    }

    private static List<String> threadsOf(Engine engine) {
        ThreadGroup root = Thread.currentThread().getThreadGroup();
        while (root.getParent() != null) {
            root = root.getParent();
        }
        Thread[] threads = new Thread[2 * root.activeCount()];
        return Arrays.stream(threads, 0, root.enumerate(threads))
                .map(Thread::getName)
                .filter(name -> name.startsWith(engine.name() + "-"))
                .toList();
    }

    private static void awaitNone(Duration grace, String problem, Supplier<List<?>> leftovers) {
        long start = System.nanoTime();
        for (List<?> left = leftovers.get(); !left.isEmpty(); left = leftovers.get()) {
            if (System.nanoTime() - start > grace.toNanos()) {
                throw new AssertionError(problem + " " + left);
            }
            LockSupport.parkNanos(PAUSE_NANOS);
        }
    }
}
