package dev.sluice.worker.exchange;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.sluice.protocol.PageBatch;
import dev.sluice.protocol.PageBufferClient;
import dev.sluice.protocol.TaskSpec;
import dev.sluice.worker.exchange.EncodedPageStore.StoredPage;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The whole output of a task, kept until the coordinator releases it. Consumers start only once it is complete. Reading frees
 * nothing, so a consumer that is run again finds the same pages.
 */
public final class RetainedOutput implements TaskOutput {
    private static final CompletableFuture<Void> NOW = CompletableFuture.completedFuture(null);

    /** The coordinator holds so much for each task of a stage, outside its memory limit. */
    public static final long MAX_STATUS_BYTES = 64 << 10;

    private final EncodedPageStore store;
    private final boolean shared;
    private final Executor io;
    private final Consumer<Throwable> onFailure;

    // Guarded by this.
    private final ListMultimap<Integer, StoredPage> partitions = ArrayListMultimap.create();
    private long totalBytes;
    private boolean complete;
    private boolean destroyed;

    /**
     * Makes an empty output.
     *
     * @param shared whether every consumer gets every page
     * @param io reads the pages that are on disk, which is no work for a network thread
     */
    public RetainedOutput(EncodedPageStore store, boolean shared, Executor io, Consumer<Throwable> onFailure) {
        this.store = store;
        this.shared = shared;
        this.io = io;
        this.onFailure = onFailure;
    }

    @Override
    public void add(byte[] page, int first, int end) {
        StoredPage stored = store.store(page);
        synchronized (this) {
            if (destroyed) {
                store.free(stored);
            } else {
                partitions.put(first, stored);
                totalBytes += page.length;
            }
        }
    }

    /** Nobody waits for a retained page. */
    @Override
    public void signal() {}

    @Override
    public CompletableFuture<Void> writable() {
        return NOW;
    }

    @Override
    public synchronized void complete() {
        complete = true;
    }

    @Override
    public void destroy() {
        synchronized (this) {
            destroyed = true;
            partitions.values().forEach(store::free);
            partitions.clear();
        }
        store.closeFile();
    }

    @Override
    public PageBufferClient bufferClient(int consumer) {
        return bufferClient(consumer, 1);
    }

    /** The view of a task that reads several adjacent partitions. */
    public PageBufferClient bufferClient(int first, int count) {
        checkArgument(count > 0 && count <= TaskSpec.MAX_PARTITIONS, "An output cannot have %s partitions", count);
        return new PageBufferClient() {
            @Override
            public CompletableFuture<PageBatch> fetch(long token, int maxBytes) {
                return RetainedOutput.this.fetch(shared ? 0 : first, shared ? 1 : count, token, maxBytes);
            }

            @Override
            public void close() {}
        };
    }

    @Override
    public synchronized long totalBytes() {
        return totalBytes;
    }

    /** The pages of its one consumer, if they are in memory and few enough to travel with the task's status. */
    public synchronized @Nullable PageBatch wholeIfSmall() {
        List<StoredPage> pages = partitions.get(0);
        if (destroyed || totalBytes > MAX_STATUS_BYTES || !pages.stream().allMatch(page -> page.reserved() > 0)) {
            return null;
        }
        CompletableFuture<PageBatch> whole = new CompletableFuture<>();
        EncodedPageStore.deliver(pages, 0, true, whole, onFailure);
        return whole.join();
    }

    private CompletableFuture<PageBatch> fetch(int first, int count, long token, int maxBytes) {
        CompletableFuture<PageBatch> answer = new CompletableFuture<>();
        List<StoredPage> batch;
        boolean last;
        synchronized (this) {
            if (destroyed) {
                answer.cancel(false);
                return answer;
            }
            List<StoredPage> pages = count == 1
                    ? partitions.get(first)
                    : IntStream.range(first, first + count)
                            .mapToObj(partitions::get)
                            .flatMap(List::stream)
                            .toList();
            checkArgument(complete && token >= 0 && token <= pages.size(), "Token %s has not been given out", token);
            batch = EncodedPageStore.firstBatch(pages.subList((int) token, pages.size()), maxBytes);
            last = token + batch.size() == pages.size();
        }
        Executor reader = batch.stream().allMatch(page -> page.reserved() > 0) ? Runnable::run : io;
        reader.execute(() -> EncodedPageStore.deliver(batch, token, last, answer, onFailure));
        return answer;
    }
}
