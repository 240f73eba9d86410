package dev.sluice.spi.column;

import dev.sluice.spi.QueryThread;

/**
 * Announces an array that grows with the data, before it is allocated. Its holder accounts for it only afterwards, and by
 * then a single array can have filled the heap. On a thread that runs no queries, a claim does nothing.
 */
public final class LargeArrays {
    /** The heap that lies outside the memory budget has room for many smaller ones. */
    private static final long SMALLEST = Runtime.getRuntime().maxMemory() / 64;

    /** An array needs free heap in one piece, and the collector does not move large objects out of its way. */
    private static final int ROOM = 3;

    /** Gaps longer than this are rare among other large objects, so what an array has beyond it counts twice. */
    private static final long USUAL_GAP = Runtime.getRuntime().maxMemory() / 32;

    private LargeArrays() {}

    /** @throws dev.sluice.spi.SluiceException with the code {@code OUT_OF_MEMORY} if the heap has no room for so many bytes */
    public static void claim(long bytes) {
        claim(bytes, 1);
    }

    /** The same for several arrays of that size. */
    public static void claim(long bytes, int arrays) {
        if (arrays * bytes >= SMALLEST && Thread.currentThread() instanceof QueryThread host) {
            host.claimHeap(ROOM * Math.max(arrays * bytes, 2 * bytes - USUAL_GAP));
        }
    }
}
