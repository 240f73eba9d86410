package dev.sluice.protocol;

import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;

/** How the engine's threads are made: as named daemons, so that they never keep an application alive. */
public final class Threads {
    /** Plans are walked by recursion, and the deepest that the parser allows must fit. Untouched stack costs nothing. */
    public static final long STACK_BYTES = 16 << 20;

    private Threads() {}

    public static ThreadFactory daemons(String name) {
        AtomicInteger count = new AtomicInteger();
        return task -> {
            Thread thread = new Thread(null, task, name + "-" + count.getAndIncrement(), STACK_BYTES);
            thread.setDaemon(true);
            return thread;
        };
    }
}
