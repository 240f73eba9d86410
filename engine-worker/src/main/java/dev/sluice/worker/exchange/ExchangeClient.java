package dev.sluice.worker.exchange;

import dev.sluice.codec.PageCodec;
import dev.sluice.memory.Reservation;
import dev.sluice.protocol.PageBatch;
import dev.sluice.protocol.PageBufferClient;
import dev.sluice.spi.column.Page;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The pages that one exchange has pulled from its producers. Each producer is asked for more only while little of its
 * last batch is left, so a slow consumer holds its producers back.
 */
public final class ExchangeClient implements AutoCloseable {
    private static final int MIN_BATCH_BYTES = 16 << 10;
    private static final int MAX_BATCH_BYTES = 2 << 20;
    private static final CompletableFuture<Void> NOW = CompletableFuture.completedFuture(null);

    private final List<ProducerBuffer> buffers = new ArrayList<>();
    private final int batchBytes;
    private final Reservation memory;
    private final Consumer<Throwable> onFailure;

    // Guarded by this, as are the fields of each buffer.
    private CompletableFuture<Void> arrival = new CompletableFuture<>();
    private int nextProducer;
    private boolean closed;

    /** Holds about twice {@code capacity} bytes at most. Nothing is fetched before {@link #start}. */
    public ExchangeClient(
            List<PageBufferClient> clients, long capacity, Reservation memory, Consumer<Throwable> onFailure) {
        clients.forEach(client -> buffers.add(new ProducerBuffer(client)));
        this.batchBytes = (int) Math.max(MIN_BATCH_BYTES, Math.min(MAX_BATCH_BYTES, capacity / clients.size()));
        this.memory = memory;
        this.onFailure = onFailure;
    }

    public void start() {
        buffers.forEach(this::refill);
    }

    /** Tells the producers that have more to give that it is not wanted. */
    @Override
    public void close() {
        List<PageBufferClient> unfinished = new ArrayList<>();
        synchronized (this) {
            for (ProducerBuffer buffer : buffers) {
                if (!closed && !buffer.ended) {
                    unfinished.add(buffer.client);
                }
                buffer.pages.clear();
            }
            closed = true;
            memory.close();
        }
        unfinished.forEach(PageBufferClient::close);
    }

    int producers() {
        return buffers.size();
    }

    /** A page from any producer, or null if none has one now. */
    @Nullable
    Page poll() {
        int first;
        synchronized (this) {
            first = nextProducer;
            nextProducer = (nextProducer + 1) % buffers.size();
        }
        Page page = null;
        for (int i = 0; page == null && i < buffers.size(); i++) {
            page = poll((first + i) % buffers.size());
        }
        return page;
    }

    /** The next page of one producer, or null if there is none now. */
    @Nullable
    Page poll(int producer) {
        byte[] page = pollEncoded(producer);
        return page == null ? null : PageCodec.decode(page);
    }

    byte @Nullable [] pollEncoded(int producer) {
        ProducerBuffer buffer = buffers.get(producer);
        byte[] page;
        synchronized (this) {
            page = buffer.pages.poll();
            if (page == null) {
                return null;
            }
            buffer.bytes -= page.length;
            memory.add(-page.length);
        }
        refill(buffer);
        return page;
    }

    /** When to poll again, or null if no producer will give another page. */
    @Nullable
    CompletableFuture<?> more() {
        return more(buffers);
    }

    /** When to poll a producer again, or null if it will give no other page. */
    @Nullable
    CompletableFuture<?> more(int producer) {
        return more(List.of(buffers.get(producer)));
    }

    private synchronized @Nullable CompletableFuture<?> more(List<ProducerBuffer> among) {
        boolean ended = true;
        for (ProducerBuffer buffer : among) {
            if (!buffer.pages.isEmpty()) {
                return NOW;
            }
            ended &= buffer.ended;
        }
        return ended ? null : arrival;
    }

    private void refill(ProducerBuffer buffer) {
        long token;
        synchronized (this) {
            if (closed || buffer.fetching || buffer.ended || buffer.bytes >= batchBytes) {
                return;
            }
            buffer.fetching = true;
            token = buffer.token;
        }
        buffer.client
                .fetch(token, batchBytes)
                .thenAccept(batch -> received(buffer, batch))
                .exceptionally(this::failed);
    }

    private void received(ProducerBuffer buffer, PageBatch batch) {
        CompletableFuture<Void> waiting;
        synchronized (this) {
            if (closed) {
                return;
            }
            for (byte[] page : batch.pages()) {
                memory.add(page.length);
                buffer.pages.add(page);
                buffer.bytes += page.length;
            }
            buffer.token += batch.pages().size();
            buffer.ended = batch.last();
            buffer.fetching = false;
            waiting = arrival;
            arrival = new CompletableFuture<>();
        }
        waiting.complete(null);
        if (batch.last()) {
            buffer.client.close();
        } else {
            refill(buffer);
        }
    }

    /** A producer that has failed says why itself, and this task waits to be cancelled rather than hide that cause. */
    private @Nullable Void failed(Throwable failure) {
        if (!isDropped(failure)) {
            onFailure.accept(failure);
        }
        return null;
    }

    /** Whether a fetch failed because the producer has let its pages go. */
    static boolean isDropped(Throwable failure) {
        return failure instanceof CancellationException || failure.getCause() instanceof CancellationException;
    }

    private static final class ProducerBuffer {
        final PageBufferClient client;
        final Queue<byte[]> pages = new ArrayDeque<>();
        long bytes;
        long token;
        boolean fetching;
        boolean ended;

        ProducerBuffer(PageBufferClient client) {
            this.client = client;
        }
    }
}
