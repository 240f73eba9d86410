package dev.sluice.source.copy;

import static java.util.Objects.requireNonNull;

import dev.sluice.source.file.FileEncoder;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.connector.PageSink;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One thread's rows, without partitions. */
final class FileSink implements PageSink {
    private final FileSinks sinks;
    private @Nullable EncodedFile file;

    /** For that file. */
    private FileEncoder.@Nullable Batch batch;

    private int part;
    private boolean inParts;

    /** A part stays in the file in which it began, so that the keys of two files do not overlap. */
    private boolean midPart;

    FileSink(FileSinks sinks) {
        this.sinks = sinks;
    }

    @Override
    public void append(Page page) {
        if (page.size() == 0) {
            return;
        }
        try {
            EncodedFile target = midPart ? requireNonNull(file) : sinks.destination.file(List.of());
            midPart = inParts;
            if (target != file) {
                writeBatch();
                batch = null;
                file = target;
            }
            FileEncoder.Batch open = batch != null ? batch : target.newBatch();
            open.add(page);
            sinks.count(page.size());
            boolean large = open.retainedBytes() > sinks.sinkBytes();
            if (large || open.isFull()) {
                open.writeTo(sinks.order.appender(part, target));
            }
            // A batch keeps its buffers for the next rows, unless they are more than this sink's share.
            batch = large ? null : open;
        } catch (IOException e) {
            throw sinks.destination.failure(e);
        }
    }

    @Override
    public void startPart(int number) {
        endPart();
        part = number;
        inParts = true;
        midPart = false;
    }

    @Override
    public CompletableFuture<?> ready() {
        return inParts ? sinks.order.room(part, sinks.sinkBytes()) : PageSink.super.ready();
    }

    @Override
    public void limitRetainedBytes(long bytes) {
        sinks.limit(bytes);
    }

    @Override
    public long retainedBytes() {
        return (batch == null ? 0 : batch.retainedBytes()) + sinks.shareOfWaitingBytes();
    }

    @Override
    public void finish() {
        endPart();
        batch = null;
    }

    private void endPart() {
        try {
            writeBatch();
            if (inParts) {
                sinks.order.end(part);
            }
        } catch (IOException e) {
            throw sinks.destination.failure(e);
        }
    }

    private void writeBatch() throws IOException {
        if (batch != null) {
            batch.writeTo(sinks.order.appender(part, requireNonNull(file)));
        }
    }
}
