package dev.sluice.cache;

import dev.sluice.source.memory.MemoryTable;
import dev.sluice.spi.connector.ScanRequest;
import dev.sluice.spi.connector.Split;
import dev.sluice.spi.connector.Table;
import dev.sluice.spi.connector.TableStatistics;
import dev.sluice.spi.type.Field;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * One result of a cached plan, in memory or on disk. Its entry and each job that reads it hold a share, and the space is
 * given back with the last of them.
 */
final class CachedRows implements Table {
    /** Of the tables that it was computed from. */
    final List<Object> sourceVersion;

    final long bytes;
    private final Object identity;
    private final Table table;
    private final Runnable release;
    private final AtomicInteger shares = new AtomicInteger(1);

    /** @param identity the same for the same rows in another place */
    CachedRows(List<Object> sourceVersion, Object identity, Table table, long bytes, Runnable release) {
        this.sourceVersion = sourceVersion;
        this.identity = identity;
        this.table = table;
        this.bytes = bytes;
        this.release = release;
    }

    /** Only for one who holds a share, or the lock of an entry that does. */
    void addShare() {
        shares.incrementAndGet();
    }

    void dropShare() {
        if (shares.decrementAndGet() == 0) {
            release.run();
        }
    }

    boolean isBeingRead() {
        return shares.get() > 1;
    }

    boolean isInMemory() {
        return table instanceof MemoryTable;
    }

    String place() {
        return table instanceof WorkerStore.Partitions ? "workers" : isInMemory() ? "memory" : "disk";
    }

    /** Wherever they are. */
    long storedBytes() {
        return table instanceof WorkerStore.Partitions partitions ? partitions.bytes() : bytes;
    }

    boolean isDamaged() {
        return table instanceof DiskTable disk && disk.isDamaged();
    }

    @Override
    public List<Field> columns() {
        return table.columns();
    }

    @Override
    public TableStatistics statistics() {
        return table.statistics();
    }

    @Override
    public Object version() {
        return identity;
    }

    @Override
    public List<Split> splits(ScanRequest request) {
        return table.splits(request);
    }
}
