package dev.sluice.sql;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;

/** Lends a large stack to the passes over a large statement, so that the limits hold whatever thread the caller is on. */
public final class Stacks {
    /** Trees are walked by recursion, and the deepest that {@link Limits} allows must fit. Untouched stack costs nothing. */
    public static final long ROOMY_BYTES = 16 << 20;

    private Stacks() {}

    /** Does the work on a thread of its own, and waits for it. */
    public static <T> T withRoom(Supplier<T> work) {
        FutureTask<T> task = new FutureTask<>(work::get);
        Thread thread = new Thread(null, task, "sluice-planner", ROOMY_BYTES);
        thread.setDaemon(true);
        thread.start();
        try {
            return requireNonNull(Uninterruptibles.getUninterruptibly(task));
        } catch (ExecutionException e) {
            Throwables.throwIfUnchecked(requireNonNull(e.getCause()));
            throw new IllegalStateException(e);
        }
    }
}
