package dev.sluice.source.copy;

import dev.sluice.io.IoBatch;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.connector.PageSink;
import dev.sluice.spi.type.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** The sinks of one statement that writes files, for COPY and for table formats. Those of all statements share a part of the heap. */
public final class FileSinks {
    private static final int MAX_PARTITIONS = 10_000;
    private static final long MAX_SINK_BYTES = 128L << 20;

    /** What the sinks of all statements together may hold back, to make large batches. */
    private static final long SHARED_BYTES = Runtime.getRuntime().maxMemory() / 8;

    private static final AtomicInteger ALL_SINKS = new AtomicInteger();

    /** So many partitions are encoded as their rows come, however few these are. */
    private static final int FEW_PARTITIONS = 16;

    /** Further ones are if they fill row groups of this size, and the open files have no more columns than below together. */
    private static final int MIN_BATCH_ROWS = 1024;

    private static final int MAX_OPEN_COLUMNS = 20_000;

    final Destination destination;
    final Layout layout;
    final PartOrder order = new PartOrder();
    private final LongAdder rows = new LongAdder();
    private final AtomicInteger sinks = new AtomicInteger();
    private final DeferredRows deferred = new DeferredRows();

    /** For each partition, whether its rows are deferred. That never changes, so they keep their order. */
    private final Map<List<@Nullable Object>, Boolean> partitions = new ConcurrentHashMap<>();

    private final AtomicInteger undeferred = new AtomicInteger();
    private volatile boolean cancelled;
    private volatile long maxSinkBytes = MAX_SINK_BYTES;

    /** Where the rows go. Many threads call it at once. */
    public interface Destination {
        /** The file for a partition's next batch, by the stored values of its keys. */
        EncodedFile file(List<@Nullable Object> partition);

        SluiceException failure(IOException cause);
    }

    /**
     * What the pages hold.
     *
     * @param keys the channels that choose a row's partition
     * @param stored the channels that are written, which are all of them if there are no keys
     * @param text whether a file keeps nothing in the heap for each of its batches
     */
    public record Layout(List<Integer> keys, List<Integer> stored, List<Type> storedTypes, boolean text) {}

    public FileSinks(Layout layout, Destination destination) {
        this.layout = layout;
        this.destination = destination;
    }

    /** Refuses a further partition for a statement that has so many already. */
    public static void checkRoom(int partitions) {
        if (partitions >= MAX_PARTITIONS) {
            throw new SluiceException(
                    ErrorCode.LIMIT_EXCEEDED, "One statement cannot write more than 10,000 partitions");
        }
    }

    public PageSink newSink() {
        sinks.incrementAndGet();
        ALL_SINKS.incrementAndGet();
        return layout.keys.isEmpty() ? new FileSink(this) : new PartitionSink(this);
    }

    /** The rows that the sinks have taken. */
    public long rows() {
        return rows.sum();
    }

    /** Writes the files of the deferred rows, once no sink is in use and before {@link #release}. A second call does nothing. */
    public synchronized void writeDeferred(Executor io) throws IOException {
        List<List<@Nullable Object>> waiting = new ArrayList<>();
        partitions.forEach((partition, isDeferred) -> {
            if (isDeferred) {
                waiting.add(partition);
            }
        });
        partitions.clear();
        IoBatch.map(waiting, Runtime.getRuntime().availableProcessors(), io, partition -> {
            if (cancelled) {
                throw new SluiceException(ErrorCode.CANCELLED, "The write was cancelled");
            }
            EncodedFile file = destination.file(partition);
            deferred.writeTo(partition, file, sinkBytes());
            file.finish();
            return file;
        });
    }

    /** Stops {@link #writeDeferred}. */
    public void cancel() {
        cancelled = true;
    }

    /** Gives the sinks' share of the heap back and drops any deferred rows, once no sink is in use. */
    public synchronized void release() {
        ALL_SINKS.addAndGet(-sinks.getAndSet(0));
        try {
            deferred.close();
        } catch (IOException e) {
            // Nothing in it is needed any more, and the caller has files of its own to clear away.
        }
    }

    void count(int added) {
        rows.add(added);
    }

    /** See {@link PageSink#limitRetainedBytes}. */
    void limit(long bytes) {
        maxSinkBytes = Math.min(MAX_SINK_BYTES, bytes);
    }

    long shareOfWaitingBytes() {
        return order.waitingBytes() / Math.max(1, sinks.get());
    }

    /** What one sink may hold back now. */
    long sinkBytes() {
        int sharers = Math.max(Runtime.getRuntime().availableProcessors(), ALL_SINKS.get());
        return Math.min(maxSinkBytes, SHARED_BYTES / sharers);
    }

    /**
     * Where a partition's rows wait instead of going to its file now, or null.
     *
     * @param count how many a sink has for it at the moment
     */
    @Nullable
    DeferredRows deferral(List<@Nullable Object> partition, int count) {
        if (!partitions.containsKey(partition)) {
            checkRoom(partitions.size());
        }
        return partitions.computeIfAbsent(partition, absent -> !admits(count)) ? deferred : null;
    }

    /** Whether a new partition gets its file at once. */
    private boolean admits(int count) {
        int open = undeferred.get();
        boolean admitted =
                open < FEW_PARTITIONS || (count >= MIN_BATCH_ROWS && open * layout.stored.size() < MAX_OPEN_COLUMNS);
        undeferred.addAndGet(admitted ? 1 : 0);
        return admitted;
    }
}
