package dev.sluice.columnar;

import dev.sluice.build.OutOfLine;
import dev.sluice.spi.column.BytesColumn;
import dev.sluice.spi.column.Column;
import dev.sluice.spi.column.Selection;
import dev.sluice.spi.connector.LongFilter;
import dev.sluice.spi.connector.PageSource;
import dev.sluice.spi.connector.ScanRequest;
import dev.sluice.spi.connector.SourcePage;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads some chunks a page at a time. It is its own current page. */
final class ChunkReader implements PageSource, SourcePage {
    private final Iterator<Chunk> chunks;
    private final List<BytesColumn> dictionaries;
    private final ScanRequest request;
    private final @Nullable ReadBuffers[] buffers;
    private Chunk chunk = Chunk.of(0, 0, List.of(), null);
    private int chunkRows;
    private int first;
    private int size;

    ChunkReader(List<Chunk> chunks, List<BytesColumn> dictionaries, ScanRequest request, @Nullable PageSource closed) {
        this.chunks = chunks.iterator();
        this.dictionaries = dictionaries;
        this.request = request;
        this.buffers = closed instanceof ChunkReader other && other.dictionaries == dictionaries
                ? other.buffers
                : new ReadBuffers[dictionaries.size()];
    }

    @Override
    @OutOfLine
    public @Nullable SourcePage next() {
        first += size;
        while (first == chunkRows && chunks.hasNext()) {
            chunk = chunks.next();
            chunkRows = chunk.mayMatch(request.domains()) ? chunk.rows() : 0;
            first = 0;
        }
        size = Math.min(request.pageSize(), chunkRows - first);
        return size == 0 ? null : this;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public void select(Selection rows) {
        chunk.select(first, size, rows);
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

    @Override
    public @Nullable BytesColumn dictionary(int column) {
        return chunk.columns().get(column) instanceof DictionaryEncodedStrings ? dictionaries.get(column) : null;
    }

    private ReadBuffers buffers(int column) {
        ReadBuffers own = buffers[column];
        return own == null ? newBuffers(column) : own;
    }

    @OutOfLine
    private ReadBuffers newBuffers(int column) {
        ReadBuffers own = new ReadBuffers(dictionaries.get(column));
        buffers[column] = own;
        return own;
    }
}
