package dev.sluice.scheduler.job;

import dev.sluice.codec.PageCodec;
import dev.sluice.memory.SpillFile;
import dev.sluice.protocol.EmbeddedHost;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.column.Page;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Writes the pages that a stream holds back to a series of spill files, each of which is deleted when its last page has gone. */
final class ResultSpill {
    private static final long FILE_BYTES = 64 << 20;

    private final EmbeddedHost.ResultMemory memory;

    // Guarded by this, as are the fields of each segment. Pages are written and read outside it.
    private @Nullable Segment current;

    ResultSpill(EmbeddedHost.ResultMemory memory) {
        this.memory = memory;
    }

    /** Null if the disk has no room. */
    @Nullable
    PendingPage tryWrite(Page page) {
        Segment segment = null;
        try {
            byte[] encoded = PageCodec.encode(page);
            segment = acquire(encoded.length);
            return write(segment, encoded, page.size());
        } catch (SluiceException refused) {
            if (segment != null) {
                release(segment);
            }
            return null;
        }
    }

    private PendingPage write(Segment segment, byte[] encoded, int rows) {
        SpillFile.Block block = segment.file.append(ByteBuffer.wrap(encoded));
        return new PendingPage(
                new Volume(rows, encoded.length),
                () -> PageCodec.decode(segment.file.read(block)),
                () -> release(segment));
    }

    private synchronized Segment acquire(int bytes) {
        if (current == null || current.pages == 0 || current.bytes >= FILE_BYTES) {
            current = new Segment(memory.newSpillFile());
        }
        current.pages++;
        current.bytes += bytes;
        return current;
    }

    private void release(Segment segment) {
        synchronized (this) {
            if (--segment.pages > 0) {
                return;
            }
        }
        segment.file.close();
    }

    private static final class Segment {
        final SpillFile file;
        int pages;
        long bytes;

        Segment(SpillFile file) {
            this.file = file;
        }
    }
}
