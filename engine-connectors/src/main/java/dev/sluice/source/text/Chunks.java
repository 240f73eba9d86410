package dev.sluice.source.text;

import com.google.common.io.ByteStreams;
import dev.sluice.source.file.Helpers;
import dev.sluice.spi.type.Slice;
import dev.sluice.spi.type.Slices;
import dev.sluice.value.Bytes;
import dev.sluice.value.Cancellation;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Inspects the whole lines of a text in chunks, a few ahead of where its reader is, on other threads.
 *
 * <p>That is a guess, since a line may start inside a row. So the reader gets a finding only for a chunk that starts
 * exactly where its last row ended, and deals with all else itself, errors included.
 *
 * @param <T> what is found in a chunk
 */
public final class Chunks<T> implements AutoCloseable {
    /** A few milliseconds of work, on bytes that stay in the processor's cache. Each thread holds one outside the budget. */
    private static final int MAX_CHUNK_BYTES =
            (int) Math.min(1_000_000, Runtime.getRuntime().maxMemory() / 1024);

    /** An inspector may change its bytes, and use so many more after them. */
    private static final int SLACK = 128;

    private static final int MIN_CHUNK_BYTES = 1 << 10;
    private static final int MAX_OVERHANG_BYTES = 1 << 20;
    private static final int AHEAD_PER_THREAD = 4;

    private final TextInput text;
    private final long first;
    private final Helpers helpers;
    private final Inspector<T> inspector;
    private final int chunkBytes;
    private final long count;
    private final Deque<Task> ahead = new ArrayDeque<>();
    /** Those of them that no thread has taken. */
    private final Queue<Task> open = new ConcurrentLinkedQueue<>();

    /** The buffers that no thread is using. Fresh memory costs more than reading into it does. */
    private final Queue<byte[]> buffers = new ConcurrentLinkedQueue<>();

    private final AtomicInteger helping = new AtomicInteger();
    private long scheduled;
    /** Where the chunks that have not been asked for begin. */
    private long unasked;

    /** Many threads call it at once. */
    @FunctionalInterface
    public interface Inspector<T> {
        /** Null, or an exception, if the bytes are not just whole and good rows. They are borrowed, and the offset is theirs in the text. */
        @Nullable
        T inspect(Slice lines, long offset) throws IOException;
    }

    /** @param first the start of the first row */
    public Chunks(TextInput text, long first, Helpers helpers, Inspector<T> inspector) {
        this.text = text;
        this.first = first;
        this.helpers = helpers;
        this.inspector = inspector;
        chunkBytes = (int) Math.min(text.pieceBytes(), MAX_CHUNK_BYTES);
        count = text.isSeekable() && chunkBytes >= MIN_CHUNK_BYTES
                ? (text.length() - first + chunkBytes - 1) / chunkBytes
                : 0;
        unasked = count == 0 ? Long.MAX_VALUE : first;
    }

    /** What was found from the start of a row on, if anything was. The offsets of calls never descend. */
    public @Nullable T at(long offset) {
        if (offset < unasked || offset >= text.length()) {
            return null;
        }
        Cancellation.checkPlanning();
        long index = (offset - first) / chunkBytes;
        unasked = first + (index + 1) * chunkBytes;
        dropBefore(index);
        scheduled = Math.max(scheduled, index);
        for (; scheduled < Math.min(count, index + AHEAD_PER_THREAD * (helpers.threads() + 1L)); scheduled++) {
            ahead.add(new Task(scheduled));
            open.add(ahead.getLast());
        }
        for (int more = Math.min(helpers.threads(), ahead.size() - 1) - helping.get(); more > 0; more--) {
            helping.incrementAndGet();
            helpers.executor().execute(this::help);
        }
        Task wanted = ahead.removeFirst();
        for (Task task; !wanted.finding.isDone() && (task = open.poll()) != null; ) {
            task.run();
        }
        T finding = wanted.finding.join();
        return wanted.start == offset ? finding : null;
    }

    /** Waits for the chunks that are being read, so that the file is closed. */
    @Override
    public void close() {
        dropBefore(count);
    }

    /** One chunk at a time, so that the thread is soon free for other work. */
    private void help() {
        Task task = open.poll();
        if (task == null) {
            helping.decrementAndGet();
            return;
        }
        task.run();
        helpers.executor().execute(this::help);
    }

    private void dropBefore(long index) {
        while (!ahead.isEmpty() && ahead.getFirst().index < index) {
            Task task = ahead.removeFirst();
            if (!open.remove(task)) {
                task.finding.join();
            }
        }
    }

    /** The lines that start within one chunk. */
    private final class Task {
        final long index;

        final CompletableFuture<@Nullable T> finding = new CompletableFuture<>();
        /** Written before the finding is. */
        long start;

        Task(long index) {
            this.index = index;
        }

        void run() {
            try {
                byte[] spare = buffers.poll();
                byte[] buffer = spare != null
                        ? spare
                        : new byte[(int) Math.min(chunkBytes + 1L + MIN_CHUNK_BYTES, text.length()) + SLACK];
                T found = inspect(buffer);
                buffers.add(buffer);
                finding.complete(found);
            } catch (IOException | RuntimeException e) {
                // If something is really wrong here, the reader will find it too, and knows the line.
            } finally {
                finding.complete(null);
            }
        }

        private @Nullable T inspect(byte[] buffer) throws IOException {
            // The byte before the chunk tells whether a line starts with it.
            int before = index == 0 ? 0 : 1;
            long from = first + index * chunkBytes - before;
            long rest = text.length() - from;
            int own = (int) Math.min((long) before + chunkBytes, rest);
            try (InputStream input = text.open(from)) {
                int filled = (int) Math.min((long) own + MIN_CHUNK_BYTES, rest);
                byte[] data = buffer;
                ByteStreams.readFully(input, data, 0, filled);
                int begin = index == 0 ? 0 : Bytes.find(data, 0, own, '\n') + 1;
                if (begin >= own) {
                    return null;
                }
                int lineFeed = Bytes.find(data, own - 1, filled, '\n');
                while (lineFeed == filled && filled < rest) {
                    if (lineFeed - own > MAX_OVERHANG_BYTES) {
                        return null;
                    }
                    filled = (int) Math.min(own + 4L * (lineFeed - own), rest);
                    data = Arrays.copyOf(data, filled + SLACK);
                    ByteStreams.readFully(input, data, lineFeed, filled - lineFeed);
                    lineFeed = Bytes.find(data, lineFeed, filled, '\n');
                }
                start = from + begin;
                return inspector.inspect(
                        Slices.wrappedBuffer(data, begin, Math.min(lineFeed + 1, filled) - begin), start);
            }
        }
    }
}
