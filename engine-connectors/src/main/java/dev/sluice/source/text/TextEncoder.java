package dev.sluice.source.text;

import dev.sluice.source.file.FileEncoder;
import dev.sluice.source.file.FileOptions;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.type.Slice;
import dev.sluice.spi.type.Slices;
import dev.sluice.value.ByteOutput;
import java.io.IOException;
import java.util.Locale;

/** Writes a text file in blocks of whole rows. Each block is compressed by itself, so that threads do that in parallel. */
public abstract class TextEncoder implements FileEncoder {
    private static final int BLOCK_BYTES = 1 << 20;
    private static final int PART_ROWS = 1 << 14;

    private final TextCompression compression;

    protected TextEncoder(FileOptions options) {
        compression = TextCompression.valueOf(
                options.choice("compression", "none", "none", "gzip", "zstd").toUpperCase(Locale.ROOT));
    }

    protected void appendHeader(ByteOutput out) {}

    /** Many threads call this at once. */
    protected abstract void appendRows(ByteOutput out, Page page);

    @Override
    public final Slice header() throws IOException {
        ByteOutput out = new ByteOutput();
        appendHeader(out);
        return compressed(out);
    }

    @Override
    public final Batch newBatch() {
        ByteOutput out = new ByteOutput();
        return new Batch() {
            @Override
            public void add(Page page) {
                appendRows(out, page);
            }

            @Override
            public boolean isFull() {
                return out.size() >= BLOCK_BYTES;
            }

            @Override
            public long retainedBytes() {
                return out.retainedBytes();
            }

            @Override
            public void writeTo(Appender file) throws IOException {
                file.append(compressed(out), position -> {});
                out.reset();
            }
        };
    }

    @Override
    public final int partRows() {
        return PART_ROWS;
    }

    @Override
    public final Slice footer() {
        return Slices.EMPTY_SLICE;
    }

    private Slice compressed(ByteOutput text) throws IOException {
        return compression.compress(text.toSlice());
    }
}
