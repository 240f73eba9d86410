package dev.sluice.source.copy;

import dev.sluice.io.Signal;
import dev.sluice.source.file.FileEncoder;
import dev.sluice.spi.type.Slice;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongConsumer;

/**
 * Writes the parts of a sorted result in their order, while several threads encode them. The batches of a part wait in memory until
 * the parts before it have ended. Rows without an order are all part 0, and so never wait.
 */
final class PartOrder {
    private final Signal advanced = new Signal();

    // Guarded by this.
    private final Map<Integer, List<Waiting>> waiting = new HashMap<>();
    private final BitSet ended = new BitSet();

    // Changed under this, and read without waiting for a write.
    private volatile int current;
    private volatile long waitingBytes;

    private record Waiting(FileEncoder.Appender file, Slice bytes, LongConsumer placed) {}

    /** The end of a file, as the batches of one part see it. */
    FileEncoder.Appender appender(int part, FileEncoder.Appender file) {
        return (bytes, placed) -> {
            if (part == current || !hold(part, new Waiting(file, bytes.copy(), placed))) {
                file.append(bytes, placed);
            }
        };
    }

    /** Writes whatever has waited only for this part. */
    void end(int part) throws IOException {
        synchronized (this) {
            ended.set(part);
            while (ended.get(current)) {
                int next = current + 1;
                for (Waiting batch : waiting.getOrDefault(next, List.of())) {
                    batch.file.append(batch.bytes, batch.placed);
                    count(-batch.bytes.length());
                }
                waiting.remove(next);
                current = next;
            }
        }
        advanced.fire();
    }

    long waitingBytes() {
        return waitingBytes;
    }

    /** Holds a later part up while more than so many bytes wait. */
    CompletableFuture<?> room(int part, long maxBytes) {
        if (part != current && waitingBytes > maxBytes) {
            CompletableFuture<Void> next = advanced.next();
            if (part != current && waitingBytes > maxBytes) {
                return next;
            }
        }
        return CompletableFuture.completedFuture(null);
    }

    /** False if the part's turn has come meanwhile. */
    private synchronized boolean hold(int part, Waiting batch) {
        if (part == current) {
            return false;
        }
        waiting.computeIfAbsent(part, absent -> new ArrayList<>()).add(batch);
        count(batch.bytes.length());
        return true;
    }

    private synchronized void count(long bytes) {
        long total = waitingBytes + bytes;
        waitingBytes = total;
    }
}
