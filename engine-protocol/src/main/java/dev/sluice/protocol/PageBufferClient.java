package dev.sluice.protocol;

import java.util.concurrent.CompletableFuture;

/** One consumer's buffer in one upstream task. */
public interface PageBufferClient {
    /**
     * The pages from a token on, once there are any. The batch may be empty after a while, and the same token may be
     * asked for again. If the producer has failed, the future is cancelled: its own status tells the coordinator why.
     *
     * @param maxBytes exceeded only by a batch of one page
     */
    CompletableFuture<PageBatch> fetch(long token, int maxBytes);

    /** Says that no more pages are wanted. A task whose consumers have all said so ends. */
    void close();

    /** A buffer whose pages, all in one last batch, are here already. */
    static PageBufferClient of(PageBatch whole) {
        return answering(CompletableFuture.completedFuture(whole));
    }

    /** The buffer of a producer that has failed. */
    static PageBufferClient gone() {
        CompletableFuture<PageBatch> cancelled = new CompletableFuture<>();
        cancelled.cancel(false);
        return answering(cancelled);
    }

    private static PageBufferClient answering(CompletableFuture<PageBatch> answer) {
        return new PageBufferClient() {
            @Override
            public CompletableFuture<PageBatch> fetch(long token, int maxBytes) {
                return answer;
            }

            @Override
            public void close() {}
        };
    }
}
