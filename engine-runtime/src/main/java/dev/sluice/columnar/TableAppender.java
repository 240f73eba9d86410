package dev.sluice.columnar;

import dev.sluice.build.OutOfLine;
import dev.sluice.memory.Reservation;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.connector.PageSink;
import dev.sluice.spi.connector.RowIds;
import dev.sluice.spi.type.Field;
import dev.sluice.spi.type.Type;
import dev.sluice.vector.PageCollector;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.ObjIntConsumer;

/** Encodes rows from many threads into chunks, and then makes the version of a table that has them at its end. */
public final class TableAppender implements AutoCloseable {
    /** The parts of sorted rows make whole chunks. */
    public static final int PART_ROWS = 2 * Chunk.MAX_ROWS;

    /** A chunk is encoded again once more than one of so many of its rows is deleted. */
    private static final int ROWS_PER_DELETED = 4;

    private final MemoryTable base;
    private final List<Type> types;
    private final Reservation memory;
    private final List<TableDictionary.Writer> dictionaries = new ArrayList<>();

    // Guarded by this.
    private final SortedMap<Integer, List<Chunk>> addedByPart = new TreeMap<>();
    private final List<ChunkSink> sinks = new ArrayList<>();
    private long rows;

    /** The reservation holds the new chunks until this appender is closed. */
    public TableAppender(MemoryTable base, Reservation memory) {
        this.base = base;
        this.types = Field.types(base.columns());
        this.memory = memory;
        for (TableDictionary dictionary : base.dictionaries()) {
            dictionaries.add(dictionary.new Writer(memory));
        }
    }

    public synchronized PageSink newSink() {
        ChunkSink sink = new ChunkSink(this::add);
        sinks.add(sink);
        return sink;
    }

    /** The rows that finished sinks have taken. */
    public synchronized long rows() {
        return rows;
    }

    /** The table that this appender started with, with the new rows after its own. */
    public synchronized MemoryTable finish() {
        return version(base.chunks(), 1, base.garbage());
    }

    /**
     * As {@link #finish()}, without some of the table's rows. A chunk marks a few as deleted, and is encoded again when
     * they are many. All chunks are, once the garbage outweighs what is left.
     */
    public synchronized MemoryTable finish(RowIds removed) {
        List<Chunk> old = new ArrayList<>();
        long garbageBytes = base.garbage().bytes();
        long untouchedBytes = 0;
        for (Chunk before : base.chunks()) {
            Chunk chunk = before.without(removed.window(RowIdColumn.firstIdOf(old.size()), Chunk.MAX_ROWS));
            old.add(chunk);
            garbageBytes += isSparse(chunk) ? before.retainedBytes() : 0;
            untouchedBytes += isSparse(chunk) ? 0 : before.retainedBytes();
            memory.add(chunk.retainedBytes() - before.retainedBytes());
        }
        boolean compacts = garbageBytes >= untouchedBytes;
        List<Chunk> kept = new ArrayList<>();
        ChunkSink rewriter = new ChunkSink((chunk, part) -> kept.add(chunk));
        for (Chunk chunk : old) {
            if (!compacts && !isSparse(chunk)) {
                rewriter.flush();
                kept.add(chunk);
            } else if (chunk.liveRows() > 0) {
                rewriter.append(base.decode(chunk));
            }
        }
        rewriter.finish();
        long removedRows = base.garbage().rows() + removed.count();
        if (compacts) {
            sinks.add(rewriter);
            return withFreshDictionaries(version(kept, 0, new MemoryTable.Garbage(0, removedRows, new Object())));
        }
        return version(
                kept,
                1 - (double) removed.count() / base.rows(),
                new MemoryTable.Garbage(
                        garbageBytes, removedRows, base.garbage().lineage()));
    }

    /** Releases the reservation. Unless the appender has finished, nothing of its rows stays, not even in a dictionary. */
    @Override
    public void close() {
        dictionaries.forEach(TableDictionary.Writer::finish);
        memory.close();
    }

    private static boolean isSparse(Chunk chunk) {
        return chunk.rows() - chunk.liveRows() > chunk.rows() / ROWS_PER_DELETED;
    }

    /** Encodes a table anew if its dictionaries are most of it, and may be mostly the strings of rows that are gone. */
    private MemoryTable withFreshDictionaries(MemoryTable table) {
        long dictionaryBytes = table.dictionaries().stream()
                .mapToLong(TableDictionary::retainedBytes)
                .sum();
        if (table.garbage().rows() <= table.rows() || dictionaryBytes * 2 < table.retainedBytes()) {
            return table;
        }
        TableAppender fresh = new TableAppender(MemoryTable.empty(table.columns()), memory);
        table.copyTo(fresh.newSink(), 0);
        return fresh.finish();
    }

    /** @param share of the base's rows that the kept chunks hold, and that no sink has summarized again */
    private MemoryTable version(List<Chunk> kept, double share, MemoryTable.Garbage garbage) {
        List<Chunk> all = new ArrayList<>(kept);
        addedByPart.values().forEach(all::addAll);
        List<ColumnSummary> summaries = new ArrayList<>();
        for (int i = 0; i < types.size(); i++) {
            ColumnSummary summary = share == 0
                    ? new ColumnSummary(types.get(i))
                    : base.summaries().get(i).scaled(share);
            for (ChunkSink sink : sinks) {
                summary.merge(sink.encoders.get(i).summary());
            }
            summaries.add(summary);
        }
        MemoryTable table = new MemoryTable(base.columns(), all, finishDictionaries(), summaries, garbage);
        int first = firstToMerge(all);
        if (first >= all.size() - 1) {
            return table;
        }
        List<Chunk> merged = new ArrayList<>(all.subList(0, first));
        TableAppender tail = new TableAppender(table, memory);
        ChunkSink merger = tail.new ChunkSink((chunk, part) -> merged.add(chunk));
        all.subList(first, all.size()).forEach(chunk -> merger.append(table.decode(chunk)));
        merger.finish();
        return new MemoryTable(base.columns(), merged, tail.finishDictionaries(), summaries, garbage);
    }

    private List<TableDictionary> finishDictionaries() {
        List<TableDictionary> finished = new ArrayList<>(dictionaries.size());
        for (TableDictionary.Writer dictionary : dictionaries) {
            finished.add(dictionary.finish());
        }
        return finished;
    }

    /**
     * The last chunks are merged while each is no larger than all after it. Row-by-row inserts then leave a few chunks, and
     * copy each row only a few times.
     */
    private static int firstToMerge(List<Chunk> all) {
        int first = all.size() - 1;
        long tailRows = first < 0 ? 0 : all.get(first).rows();
        long tailBytes = first < 0 ? 0 : all.get(first).decodedBytes();
        while (first > 0 && all.get(first - 1).rows() <= tailRows) {
            tailRows += all.get(first - 1).rows();
            tailBytes += all.get(first - 1).decodedBytes();
            if (tailRows > Chunk.MAX_ROWS || tailBytes > Chunk.MAX_BYTES) {
                break;
            }
            first--;
        }
        return first;
    }

    private synchronized void add(Chunk chunk, int part) {
        addedByPart.computeIfAbsent(part, absent -> new ArrayList<>()).add(chunk);
        rows += chunk.rows();
    }

    private final class ChunkSink implements PageSink {
        private final ObjIntConsumer<Chunk> target;
        private final List<ColumnEncoder> encoders = new ArrayList<>();
        private final PageCollector pending = new PageCollector(types);
        private final Slabs room = new Slabs();
        private final ColumnEncoder.Scratch scratch = new ColumnEncoder.Scratch();
        private long pendingBytes;
        private int part;

        ChunkSink(ObjIntConsumer<Chunk> target) {
            this.target = target;
            for (int i = 0; i < types.size(); i++) {
                encoders.add(new ColumnEncoder(types.get(i), dictionaries.get(i), room, scratch));
            }
        }

        @Override
        @OutOfLine
        public void append(Page page) {
            for (int start = 0; start < page.size(); ) {
                int count = Math.min(page.size() - start, Chunk.MAX_ROWS - pending.size());
                Page region = page.region(start, count);
                pending.add(region);
                pendingBytes += region.logicalBytes();
                start += count;
                if (pending.size() == Chunk.MAX_ROWS || pendingBytes >= Chunk.MAX_BYTES) {
                    flush();
                }
            }
        }

        @Override
        public void startPart(int number) {
            flush();
            part = number;
        }

        @Override
        public long retainedBytes() {
            return pending.retainedBytes() + room.spareBytes();
        }

        @Override
        public void finish() {
            flush();
            room.trim();
        }

        void flush() {
            if (pending.size() == 0) {
                return;
            }
            Page page = pending.build();
            List<StoredColumn> columns = new ArrayList<>(types.size());
            for (int i = 0; i < types.size(); i++) {
                columns.add(encoders.get(i).encode(page.column(i)));
            }
            Chunk chunk = Chunk.of(page.size(), pendingBytes, columns, null);
            pending.reset();
            pendingBytes = 0;
            memory.add(chunk.retainedBytes());
            target.accept(chunk, part);
        }
    }
}
