package dev.sluice.worker.exchange;

import dev.sluice.protocol.PageBufferClient;
import java.util.concurrent.CompletableFuture;

/** The encoded pages that a task gives to other tasks: streamed by an {@link OutputBuffer}, or kept by a {@link RetainedOutput}. */
public interface TaskOutput {
    /** Adds a page for the consumers from {@code first} to before {@code end}. They hear of it at the next signal. */
    void add(byte[] page, int first, int end);

    /** Tells all who wait of what has changed. */
    void signal();

    /** Done unless the producer has to wait. */
    CompletableFuture<Void> writable();

    /** Says that no more pages come. */
    void complete();

    /** Drops every page. Those who wait or ask later get a cancelled future, never the end of the data. */
    void destroy();

    /** One consumer's view. */
    PageBufferClient bufferClient(int consumer);

    long totalBytes();
}
