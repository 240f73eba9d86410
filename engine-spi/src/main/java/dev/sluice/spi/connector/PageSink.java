package dev.sluice.spi.connector;

import dev.sluice.spi.column.Page;
import java.util.concurrent.CompletableFuture;

/** Takes pages from one thread at a time. */
public interface PageSink {
    /** The page is borrowed: a sink that keeps it copies it. */
    void append(Page page);

    /**
     * Says that the pages from now until the next call, or the finish, are the part with this number. Only the sinks of a writer that
     * asks for {@link TableWriter#partRows parts} are told. Each number from 0 up goes to one sink, and a sink's numbers ascend.
     */
    default void startPart(int number) {}

    /** A future for a sink that is full. The engine calls {@link #append} once it is done. */
    default CompletableFuture<?> ready() {
        return CompletableFuture.completedFuture(null);
    }

    /** The heap that a sink of a {@link TableWriter} holds back now. It counts against the memory limit. */
    default long retainedBytes() {
        return 0;
    }

    /** Tells a sink of a {@link TableWriter}, before its first page, about how much the memory limit lets it hold back. */
    default void limitRetainedBytes(long bytes) {}

    /** Says that no more pages come. */
    default void finish() {}
}
