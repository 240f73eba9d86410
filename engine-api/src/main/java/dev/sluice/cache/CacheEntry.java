package dev.sluice.cache;

import dev.sluice.scheduler.job.PlanRunner;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.ErrorKind;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.StorageLevel;
import java.time.ZoneId;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A name that has been cached: its present definition, its rows if it has any, and the job that is computing them. */
final class CacheEntry {
    final CacheName name;
    final StorageLevel level;

    /** In which the text of its views is read. */
    final ZoneId zone;

    /** Null while the name cannot be analyzed, as when a table behind it has been dropped. */
    volatile @Nullable Definition definition;

    /** By {@link System#nanoTime}. */
    volatile long lastUsed = System.nanoTime();

    // Guarded by this, under which no memory is reserved and no other lock is taken.
    private @Nullable CachedRows rows;
    private @Nullable Fill fill;
    private @Nullable Failure failure;
    private long hits;
    private long fills;

    /** Why the rows of one version could not be kept. They are not tried again until the tables change. */
    private record Failure(List<Object> version, SluiceException cause) {}

    CacheEntry(CacheName name, StorageLevel level, ZoneId zone) {
        this.name = name;
        this.level = level;
        this.zone = zone;
    }

    /**
     * Gives a share in the rows of a version, which are computed first if need be.
     *
     * @param waiter the job that needs them
     * @param filler makes a fill that has not started
     */
    CompletableFuture<CachedRows> share(List<Object> version, PlanRunner waiter, Supplier<Fill> filler) {
        lastUsed = System.nanoTime();
        CachedRows stale = null;
        Fill joined;
        CompletableFuture<CachedRows> share = new CompletableFuture<>();
        synchronized (this) {
            if (rows != null && rows.sourceVersion.equals(version) && !rows.isDamaged()) {
                hits++;
                rows.addShare();
                return CompletableFuture.completedFuture(rows);
            }
            if (failure != null && failure.version.equals(version)) {
                return CompletableFuture.failedFuture(failure.cause);
            }
            if (fill == null || !fill.version.equals(version) || !fill.join(share)) {
                stale = rows;
                rows = null;
                fills++;
                fill = filler.get();
                fill.join(share);
            }
            joined = fill;
        }
        release(stale);
        joined.runFor(waiter, share);
        return share;
    }

    /** The rows for a plan that is only explained, and so needs no share. */
    synchronized @Nullable CachedRows peek() {
        return rows;
    }

    /** Takes over the fill's share of its rows, unless a later fill or a drop has come since. */
    void filled(Fill ended, CachedRows result) {
        synchronized (this) {
            if (fill == ended) {
                fill = null;
                rows = result;
                return;
            }
        }
        result.dropShare();
    }

    synchronized void failed(Fill ended, SluiceException cause) {
        if (fill == ended) {
            fill = null;
            boolean lasting = cause.code() != ErrorCode.CANCELLED && cause.kind() != ErrorKind.EXTERNAL;
            failure = lasting ? new Failure(ended.version, cause) : null;
        }
    }

    /** Forgets the rows, and whatever a running fill will give. Jobs that have a share keep it. */
    void drop() {
        CachedRows dropped;
        synchronized (this) {
            dropped = rows;
            rows = null;
            fill = null;
            failure = null;
        }
        release(dropped);
    }

    /** Moves the rows out of memory unless a job is reading them, and gives the bytes that this frees. */
    long evict(CacheStore store) {
        CachedRows evicted;
        synchronized (this) {
            evicted = rows;
            if (evicted == null || !evicted.isInMemory() || evicted.isBeingRead()) {
                return 0;
            }
            evicted.addShare();
        }
        if (level == StorageLevel.MEMORY_AND_DISK) {
            store.copyToDisk(evicted, onDisk -> replace(evicted, onDisk));
        }
        replace(evicted, null);
        evicted.dropShare();
        return evicted.bytes;
    }

    private void replace(CachedRows old, @Nullable CachedRows replacement) {
        boolean replaced;
        synchronized (this) {
            replaced = rows == old;
            rows = replaced ? replacement : rows;
        }
        release(replaced ? old : replacement);
    }

    private static void release(@Nullable CachedRows rows) {
        if (rows != null) {
            rows.dropShare();
        }
    }

    synchronized CacheInfo describe() {
        return rows == null
                ? new CacheInfo("data", name.sql(), level, null, 0, 0L, hits, fills)
                : new CacheInfo(
                        "data",
                        name.sql(),
                        level,
                        rows.place(),
                        (long) rows.statistics().rows(),
                        rows.storedBytes(),
                        hits,
                        fills);
    }
}
