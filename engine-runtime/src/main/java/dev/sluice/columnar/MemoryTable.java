package dev.sluice.columnar;

import dev.sluice.spi.column.BytesColumn;
import dev.sluice.spi.column.Column;
import dev.sluice.spi.column.ConstantColumn;
import dev.sluice.spi.column.FlatColumn;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.column.Selection;
import dev.sluice.spi.connector.PageSink;
import dev.sluice.spi.connector.PageSource;
import dev.sluice.spi.connector.ScanRequest;
import dev.sluice.spi.connector.Split;
import dev.sluice.spi.connector.Table;
import dev.sluice.spi.connector.TableStatistics;
import dev.sluice.spi.type.Field;
import dev.sluice.spi.type.SimpleType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** One version of a table in the heap. */
public final class MemoryTable implements Table {
    private static final int MAX_CHUNKS_PER_SPLIT = 4;

    /** With fewer, each chunk is a split, so that threads share the work evenly. */
    private static final int FEW_SPLITS = 32;

    private final List<Field> columns;
    private final List<Chunk> chunks;
    private final List<TableDictionary> dictionaries;
    private final List<BytesColumn> strings = new ArrayList<>();
    private final List<ColumnSummary> summaries;
    private final Garbage garbage;
    private final long rows;
    private final long retainedBytes;

    /** Not the table itself, whose rows a cache that remembers the version would keep alive. */
    private final Object version = new Object();

    private volatile @Nullable TableStatistics statistics;

    /**
     * What removed rows have left behind.
     *
     * @param bytes of chunks that are gone, but whose slabs other chunks keep alive
     * @param rows those removed since the dictionaries were new, whose strings may still be in them
     * @param lineage the same for versions that share their chunks
     */
    record Garbage(long bytes, long rows, Object lineage) {
        static Garbage none() {
            return new Garbage(0, 0, new Object());
        }
    }

    MemoryTable(
            List<Field> columns,
            List<Chunk> chunks,
            List<TableDictionary> dictionaries,
            List<ColumnSummary> summaries,
            Garbage garbage) {
        this.columns = List.copyOf(columns);
        this.chunks = chunks;
        this.dictionaries = dictionaries;
        this.summaries = summaries;
        this.garbage = garbage;
        long rowCount = 0;
        long bytes = garbage.bytes;
        for (Chunk chunk : chunks) {
            rowCount += chunk.liveRows();
            bytes += chunk.retainedBytes();
        }
        for (TableDictionary dictionary : dictionaries) {
            strings.add(dictionary.strings());
            bytes += dictionary.retainedBytes();
        }
        this.rows = rowCount;
        this.retainedBytes = bytes;
    }

    /** A table without rows. */
    public static MemoryTable empty(List<Field> columns) {
        List<TableDictionary> dictionaries = new ArrayList<>();
        List<ColumnSummary> summaries = new ArrayList<>();
        for (Field column : columns) {
            dictionaries.add(new TableDictionary());
            summaries.add(new ColumnSummary(column.type()));
        }
        return new MemoryTable(columns, List.of(), dictionaries, summaries, Garbage.none());
    }

    @Override
    public List<Field> columns() {
        return columns;
    }

    public long rows() {
        return rows;
    }

    public long retainedBytes() {
        return retainedBytes;
    }

    @Override
    public TableStatistics statistics() {
        TableStatistics known = statistics;
        if (known == null) {
            known = summary().statistics();
            statistics = known;
        }
        return known;
    }

    /** For reading only. */
    public TableSummary summary() {
        return new TableSummary(summaries, rows);
    }

    public int chunkCount() {
        return chunks.size();
    }

    /** The rows of some chunks, with the dictionaries and the column summaries of the whole. */
    public MemoryTable slice(int firstChunk, int endChunk) {
        return new MemoryTable(
                columns, List.copyOf(chunks.subList(firstChunk, endChunk)), dictionaries, summaries, garbage);
    }

    @Override
    public Object version() {
        return version;
    }

    @Override
    public List<Split> splits(ScanRequest request) {
        List<Chunk> matching = new ArrayList<>(chunks.size());
        for (Chunk chunk : chunks) {
            if (chunk.mayMatch(request.domains())) {
                matching.add(chunk);
            }
        }
        int perSplit = Math.min(MAX_CHUNKS_PER_SPLIT, 1 + matching.size() / FEW_SPLITS);
        List<Split> splits = new ArrayList<>();
        for (int first = 0; first < matching.size(); first += perSplit) {
            splits.add(new ChunkSplit(matching.subList(first, Math.min(matching.size(), first + perSplit)), strings));
        }
        return splits;
    }

    /** About the heap that this version holds and an earlier one does not. */
    public long bytesBeyond(MemoryTable earlier) {
        return garbage.lineage == earlier.garbage.lineage
                ? Math.max(0, retainedBytes - earlier.retainedBytes)
                : retainedBytes;
    }

    /** The same rows with a last column that has one stored value in all of them. */
    public MemoryTable withColumn(Field column, @Nullable Object value) {
        FlatColumn one = ConstantColumn.of(column.type(), value, 1).value();
        StoredColumn repeated = new RepeatedValueColumn(one);
        return withColumn(column, chunk -> repeated, ColumnSummary.repeating(column.type(), one, rows));
    }

    /** The same rows with their ids, as {@link TableAppender#finish(RowIds)} understands them, in a last column. */
    public MemoryTable withRowIds() {
        return withColumn(
                new Field("$row_id", SimpleType.BIGINT),
                chunk -> new RowIdColumn(RowIdColumn.firstIdOf(chunk)),
                new ColumnSummary(SimpleType.BIGINT));
    }

    public MemoryTable withoutColumn(int index) {
        List<Chunk> narrower = new ArrayList<>(chunks.size());
        long dropped = 0;
        for (Chunk chunk : chunks) {
            narrower.add(chunk.withColumns(without(chunk.columns(), index)));
            dropped += chunk.columns().get(index).retainedBytes();
        }
        return new MemoryTable(
                without(columns, index),
                narrower,
                without(dictionaries, index),
                without(summaries, index),
                new Garbage(garbage.bytes + dropped, garbage.rows, garbage.lineage));
    }

    /** The same rows under other names of the same types. */
    public MemoryTable withNames(List<Field> renamed) {
        return new MemoryTable(renamed, chunks, dictionaries, summaries, garbage);
    }

    private MemoryTable withColumn(Field column, IntFunction<StoredColumn> values, ColumnSummary summary) {
        List<Chunk> wider = new ArrayList<>(chunks.size());
        for (Chunk chunk : chunks) {
            wider.add(chunk.withColumns(plus(chunk.columns(), values.apply(wider.size()))));
        }
        return new MemoryTable(
                plus(columns, column),
                wider,
                plus(dictionaries, new TableDictionary()),
                plus(summaries, summary),
                garbage);
    }

    private static <T> List<T> plus(List<T> items, T last) {
        List<T> all = new ArrayList<>(items);
        all.add(last);
        return all;
    }

    private static <T> List<T> without(List<T> items, int index) {
        List<T> rest = new ArrayList<>(items);
        rest.remove(index);
        return rest;
    }

    Garbage garbage() {
        return garbage;
    }

    public List<Chunk> chunks() {
        return chunks;
    }

    List<TableDictionary> dictionaries() {
        return dictionaries;
    }

    List<ColumnSummary> summaries() {
        return summaries;
    }

    /** The rows of one of this table's chunks. */
    Page decode(Chunk chunk) {
        ChunkReader reader =
                new ChunkReader(List.of(chunk), strings, new ScanRequest(List.of(), Map.of(), Chunk.MAX_ROWS), null);
        reader.next();
        Selection live = new Selection();
        reader.select(live);
        Column[] decoded = new Column[columns.size()];
        Arrays.setAll(decoded, column -> reader.read(column, live));
        return new Page(live.count(), decoded);
    }

    /** Gives a sink the rows from a position on, and finishes it. */
    public void copyTo(PageSink sink, long firstRow) {
        long skipped = firstRow;
        for (Chunk chunk : chunks) {
            int live = chunk.liveRows();
            if (skipped < live) {
                sink.append(decode(chunk).region((int) skipped, live - (int) skipped));
            }
            skipped = Math.max(0, skipped - live);
        }
        sink.finish();
    }

    private record ChunkSplit(List<Chunk> chunks, List<BytesColumn> dictionaries) implements Split {
        @Override
        public PageSource open(ScanRequest request) {
            return new ChunkReader(chunks, dictionaries, request, null);
        }

        @Override
        public PageSource openAfter(PageSource closed, ScanRequest request) {
            return new ChunkReader(chunks, dictionaries, request, closed);
        }

        @Override
        public boolean blocks() {
            return false;
        }

        @Override
        public long weight() {
            long rows = 0;
            for (Chunk chunk : chunks) {
                rows += chunk.rows();
            }
            return rows;
        }
    }
}
