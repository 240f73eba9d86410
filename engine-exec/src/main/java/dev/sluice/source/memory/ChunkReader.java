package dev.sluice.source.memory;

import dev.sluice.spi.column.BytesColumn;
import dev.sluice.spi.column.Column;
import dev.sluice.spi.column.Selection;
import dev.sluice.spi.connector.LongFilter;
import dev.sluice.spi.connector.PageSource;
import dev.sluice.spi.connector.ScanRequest;
import dev.sluice.spi.connector.SourcePage;
import dev.sluice.spi.jit.OutOfLine;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a chunk a page at a time. It is its own current page. */
final class ChunkReader implements PageSource, SourcePage {
    private final Chunk chunk;
    private final List<BytesColumn> dictionaries;
    private final int pageSize;
    private final @Nullable ReadBuffers[] buffers;
    private int first;
    private int size;

    ChunkReader(Chunk chunk, List<BytesColumn> dictionaries, ScanRequest request, @Nullable PageSource closed) {
        this.chunk = chunk;
        this.dictionaries = dictionaries;
        this.pageSize = request.pageSize();
        this.buffers = closed instanceof ChunkReader other && other.dictionaries == dictionaries
                ? other.buffers
                : new ReadBuffers[dictionaries.size()];
        this.first = chunk.mayMatch(request.domains()) ? 0 : chunk.rows();
    }

    @Override
    public @Nullable SourcePage next() {
        first += size;
        size = Math.min(Math.min(pageSize, Chunk.SEGMENT_ROWS - first % Chunk.SEGMENT_ROWS), chunk.rows() - first);
        return size == 0 ? null : this;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    @OutOfLine
    public Column read(int column, Selection rows) {
        return chunk.columns().get(column).read(first, rows, buffers(column));
    }

    @Override
    @OutOfLine
    public boolean filter(int column, LongFilter filter, Selection rows) {
        return chunk.columns().get(column).filter(first, filter, rows, buffers(column));
    }

    private ReadBuffers buffers(int column) {
        ReadBuffers own = buffers[column];
        if (own == null) {
            own = new ReadBuffers(dictionaries.get(column));
            buffers[column] = own;
        }
        return own;
    }
}
