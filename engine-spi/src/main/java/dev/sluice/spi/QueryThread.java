package dev.sluice.spi;

/** One of the engine's threads that run queries. Only the engine implements it. */
public interface QueryThread {
    /** Claims so many bytes until the end of the step, for {@link dev.sluice.spi.column.LargeArrays}. */
    void claimHeap(long bytes);
}
