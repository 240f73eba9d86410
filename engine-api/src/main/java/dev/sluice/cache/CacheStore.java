package dev.sluice.cache;

import dev.sluice.memory.MemoryAccount;
import dev.sluice.memory.MemoryBudget;
import dev.sluice.memory.Reservation;
import dev.sluice.memory.SpillSpace;
import dev.sluice.plan.PlanNode;
import dev.sluice.source.memory.MemoryTable;
import dev.sluice.source.memory.TableAppender;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.column.Selection;
import dev.sluice.spi.connector.ColumnStatistics;
import dev.sluice.spi.connector.PageSink;
import dev.sluice.spi.connector.PageSource;
import dev.sluice.spi.connector.ScanRequest;
import dev.sluice.spi.connector.SourcePage;
import dev.sluice.spi.connector.Split;
import dev.sluice.spi.connector.TableWriter;
import dev.sluice.spi.type.Field;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The memory and the disk in which cached rows are written. */
final class CacheStore implements AutoCloseable {
    private static final int COPIED_PAGE_ROWS = 4096;

    private final MemoryAccount account;
    private final SpillSpace disk;
    private final @Nullable WorkerStore workers;

    CacheStore(MemoryBudget budget, SpillSpace disk, @Nullable WorkerStore workers) {
        this.workers = workers;
        this.account = budget.storageAccount();
        this.disk = disk;
    }

    /** See {@link WorkerStore#partition}. */
    WorkerStore.@Nullable Partitions onWorkers(PlanNode plan, List<Field> columns, PlanRequest request) {
        return workers == null ? null : workers.partition(plan, columns, request);
    }

    /** A writer whose commit hands the rows to the receiver. */
    TableWriter writer(List<Field> columns, List<Object> version, boolean onDisk, Consumer<CachedRows> receiver) {
        return onDisk
                ? diskWriter(columns, Map.of(), version, new Object(), receiver)
                : memoryWriter(columns, version, receiver);
    }

    private TableWriter memoryWriter(List<Field> columns, List<Object> version, Consumer<CachedRows> receiver) {
        MemoryTable empty = MemoryTable.empty(columns, Set.of());
        Reservation memory = account.newReservation("cached data");
        TableAppender appender = new TableAppender(empty, memory);
        return new TableWriter() {
            @Override
            public PageSink newSink() {
                return appender.newSink();
            }

            @Override
            public long commit() {
                MemoryTable table = appender.appendTo(empty);
                memory.resize(table.retainedBytes());
                receiver.accept(new CachedRows(version, new Object(), table, table.retainedBytes(), memory::close));
                return table.rows();
            }

            @Override
            public void abort() {
                appender.close();
            }
        };
    }

    private TableWriter diskWriter(
            List<Field> columns,
            Map<Integer, ColumnStatistics> statistics,
            List<Object> version,
            Object identity,
            Consumer<CachedRows> receiver) {
        DiskTable table = new DiskTable(columns, statistics, disk);
        return new TableWriter() {
            @Override
            public PageSink newSink() {
                return table.newSink();
            }

            @Override
            public long commit() {
                receiver.accept(new CachedRows(version, identity, table, table.bytes(), table::close));
                return (long) table.statistics().rows();
            }

            @Override
            public void abort() {
                table.close();
            }
        };
    }

    /** Copies rows from memory to disk. The receiver hears nothing if the disk is full. */
    void copyToDisk(CachedRows rows, Consumer<CachedRows> receiver) {
        List<Integer> all = IntStream.range(0, rows.columns().size()).boxed().toList();
        ScanRequest request = new ScanRequest(all, Map.of(), COPIED_PAGE_ROWS);
        TableWriter writer = null;
        try {
            writer = diskWriter(
                    rows.columns(), rows.statistics().columns(), rows.sourceVersion, rows.version(), receiver);
            PageSink sink = writer.newSink();
            for (Split split : rows.splits(request)) {
                try (PageSource source = split.open(request)) {
                    for (SourcePage page = source.next(); page != null; page = source.next()) {
                        sink.append(whole(page, all));
                    }
                }
            }
            sink.finish();
            writer.commit();
        } catch (SluiceException noRoom) {
            if (writer != null) {
                writer.abort();
            }
        }
    }

    private static Page whole(SourcePage page, List<Integer> columns) {
        Selection rows = Selection.all(page.size());
        return new Page(
                page.size(),
                columns.stream().map(column -> page.read(column, rows)).toList());
    }

    @Override
    public void close() {
        account.close();
    }
}
