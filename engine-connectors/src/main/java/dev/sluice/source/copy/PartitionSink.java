package dev.sluice.source.copy;

import com.google.common.primitives.Ints;
import dev.sluice.source.file.FileEncoder;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.column.PageBuilder;
import dev.sluice.spi.connector.PageSink;
import dev.sluice.spi.type.Slice;
import dev.sluice.spi.type.Slices;
import dev.sluice.value.Cancellation;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One thread's rows for many partitions. They wait in one buffer, and are then encoded a partition at a time, so that the
 * memory does not grow with the number of partitions.
 */
final class PartitionSink implements PageSink {
    private static final int ROWS_PER_GATHER = 4096;

    private static final int BYTES_PER_KEY = 160;

    /** Roughly what stays in the heap until the commit, in Parquet, for each column of a row group. */
    private static final int BYTES_PER_CHUNK = 600;

    private final FileSinks sinks;
    private final int[] keys;
    private final int[] stored;
    private final long bytesPerBatch;
    private final Map<List<@Nullable Object>, Integer> ids = new HashMap<>();
    private final List<List<@Nullable Object>> keysById = new ArrayList<>();

    /** The key of the row at hand, and a view of it to look it up by. */
    private final @Nullable Object[] key;

    private final List<@Nullable Object> keyView;

    private PageBuilder rows;

    /** For each row that waits, the id of its partition. */
    private int[] partitions = new int[0];

    private long waitingBytes;
    private long lastingBytes;

    PartitionSink(FileSinks sinks) {
        this.sinks = sinks;
        keys = Ints.toArray(sinks.layout.keys());
        stored = Ints.toArray(sinks.layout.stored());
        bytesPerBatch = sinks.layout.text() ? 0 : (long) BYTES_PER_CHUNK * stored.length;
        key = new Object[keys.length];
        keyView = Arrays.asList(key);
        rows = newBuffer();
    }

    @Override
    public void append(Page page) {
        int first = rows.size();
        if (partitions.length < first + page.size()) {
            partitions = Arrays.copyOf(partitions, Math.max(first + page.size(), 2 * partitions.length));
        }
        for (int row = 0; row < page.size(); row++) {
            for (int i = 0; i < keys.length; i++) {
                key[i] = page.column(keys[i]).get(row);
            }
            Integer id = ids.get(keyView);
            partitions[first + row] = id != null ? id : addPartition();
        }
        rows.appendAll(page.select(stored));
        sinks.count(page.size());
        waitingBytes = rows.build().retainedBytes()
                + 2L * Integer.BYTES * partitions.length
                + (long) BYTES_PER_KEY * keysById.size();
        if (waitingBytes > sinks.sinkBytes()) {
            finish();
        }
    }

    @Override
    public void limitRetainedBytes(long bytes) {
        sinks.limit(bytes);
    }

    @Override
    public long retainedBytes() {
        return waitingBytes + lastingBytes;
    }

    @Override
    public void finish() {
        Page waiting = rows.build();
        // A counting sort, which keeps the order of each partition's rows.
        int[] ends = new int[keysById.size() + 1];
        for (int row = 0; row < waiting.size(); row++) {
            ends[partitions[row] + 1]++;
        }
        for (int id = 1; id < ends.length; id++) {
            ends[id] += ends[id - 1];
        }
        int[] order = new int[waiting.size()];
        for (int row = 0; row < waiting.size(); row++) {
            order[ends[partitions[row]]++] = row;
        }
        try {
            for (int id = 0; id < keysById.size(); id++) {
                write(keysById.get(id), waiting, order, id == 0 ? 0 : ends[id - 1], ends[id]);
            }
        } catch (IOException e) {
            throw sinks.destination.failure(e);
        }
        rows = newBuffer();
        partitions = new int[0];
        ids.clear();
        keysById.clear();
        waitingBytes = 0;
    }

    private void write(List<@Nullable Object> partition, Page waiting, int[] order, int from, int to)
            throws IOException {
        if (from == to) {
            return;
        }
        Cancellation.check();
        DeferredRows deferred = sinks.deferral(partition, to - from);
        if (deferred != null) {
            for (int start = from; start < to; start += ROWS_PER_GATHER) {
                deferred.add(partition, gather(waiting, order, start, to));
            }
            return;
        }
        EncodedFile file = sinks.destination.file(partition);
        FileEncoder.Batch batch = file.newBatch();
        for (int start = from; start < to; start += ROWS_PER_GATHER) {
            batch.add(gather(waiting, order, start, to));
            if (start + ROWS_PER_GATHER >= to || batch.isFull()) {
                batch.writeTo(file);
                lastingBytes += bytesPerBatch;
            }
        }
    }

    private static Page gather(Page waiting, int[] order, int start, int limit) {
        int end = Math.min(limit, start + ROWS_PER_GATHER);
        return waiting.gather(Arrays.copyOfRange(order, start, end), end - start);
    }

    private int addPartition() {
        List<@Nullable Object> values = new ArrayList<>();
        for (Object value : key) {
            // The page is borrowed, and its strings with it.
            values.add(value instanceof Slice text ? Slices.wrappedBuffer(text.getBytes()) : value);
        }
        FileSinks.checkRoom(keysById.size());
        keysById.add(values);
        ids.put(values, keysById.size() - 1);
        return keysById.size() - 1;
    }

    private PageBuilder newBuffer() {
        return new PageBuilder(sinks.layout.storedTypes(), 0);
    }
}
