package dev.sluice.worker.executor;

import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A driver as the executor sees it. One thread at a time calls these methods, though not always the same thread. */
public interface Work {
    /**
     * Runs until finished, blocked or asked to yield.
     *
     * @return a future that is done when there is more to do; the work holds no thread until then
     */
    CompletableFuture<?> process(BooleanSupplier shouldYield);

    boolean isFinished();

    /** Called once: after the work has finished, has thrown {@code failure}, or its task was cancelled. */
    void close(@Nullable Throwable failure);
}
