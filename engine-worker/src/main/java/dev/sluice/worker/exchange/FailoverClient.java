package dev.sluice.worker.exchange;

import dev.sluice.protocol.PageBatch;
import dev.sluice.protocol.PageBufferClient;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Reads a retained output that two workers hold. Both have the same pages in the same order, so the second goes on where the first fails. */
public final class FailoverClient implements PageBufferClient {
    private final PageBufferClient first;
    private final PageBufferClient second;
    private volatile @Nullable Throwable firstFailure;
    private volatile boolean closed;

    public FailoverClient(PageBufferClient first, PageBufferClient second) {
        this.first = first;
        this.second = second;
    }

    @Override
    public CompletableFuture<PageBatch> fetch(long token, int maxBytes) {
        Throwable earlier = firstFailure;
        if (earlier != null) {
            // An output that has been dropped is no news to the coordinator, but a worker that cannot be reached may
            // be.
            return second.fetch(token, maxBytes)
                    .exceptionallyCompose(failure ->
                            CompletableFuture.failedFuture(ExchangeClient.isDropped(failure) ? earlier : failure));
        }
        return first.fetch(token, maxBytes).exceptionallyCompose(failure -> {
            firstFailure = failure;
            return closed ? CompletableFuture.failedFuture(failure) : fetch(token, maxBytes);
        });
    }

    @Override
    public void close() {
        closed = true;
        first.close();
        second.close();
    }
}
