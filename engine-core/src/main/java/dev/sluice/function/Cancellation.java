package dev.sluice.function;

import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;

/** Drivers look for a cancel between pages. A function that can take long over one page, or one value, looks here too. */
public final class Cancellation {
    private Cancellation() {}

    /** A thread that runs work which can be cancelled. */
    public interface Host {
        boolean isWorkCancelled();
    }

    /** Throws if the current thread runs a task that has been cancelled. It costs about as much as reading a field. */
    public static void check() {
        if (Thread.currentThread() instanceof Host host && host.isWorkCancelled()) {
            throw new SluiceException(ErrorCode.CANCELLED, "The task was cancelled");
        }
    }
}
