package dev.sluice.worker.cache;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Suppliers;
import dev.sluice.catalog.Catalog;
import dev.sluice.function.Implementations;
import dev.sluice.memory.MemoryAccount;
import dev.sluice.memory.MemoryBudget;
import dev.sluice.memory.Reservation;
import dev.sluice.memory.SpillSpace;
import dev.sluice.protocol.HomedSplit;
import dev.sluice.protocol.wire.Json;
import dev.sluice.source.memory.MemoryTable;
import dev.sluice.spi.connector.Connector;
import dev.sluice.spi.connector.PageSource;
import dev.sluice.spi.connector.ScanRequest;
import dev.sluice.spi.connector.Split;
import dev.sluice.spi.connector.Table;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The partitions that one process keeps, in the form of memory tables. They give way to queries, the least recently read first. */
public final class PartitionCache implements Connector, AutoCloseable {
    /** The catalog under which plans scan cached rows. */
    public static final String CATALOG = "$cache";

    final Implementations functions;
    final MemoryBudget budget;
    final SpillSpace spillSpace;
    final MemoryAccount storage;
    private final Catalog sources;

    // Guarded by this, under which no memory is reserved. In the order of their last use.
    private final Map<Key, Kept> partitions = new LinkedHashMap<>(16, 0.75f, true);

    private record Key(String cache, int partition) {}

    private record Kept(MemoryTable rows, Reservation memory) {}

    public PartitionCache(Catalog sources, Implementations functions, MemoryBudget budget, SpillSpace spillSpace) {
        this.sources = sources;
        this.functions = functions;
        this.budget = budget;
        this.spillSpace = spillSpace;
        this.storage = budget.storageAccount();
        budget.addEvictor(this::evict);
    }

    /** A split that any worker can read, and this process too. */
    public Split split(Recipe recipe, long weight) {
        return new Partition(recipe, weight);
    }

    @Override
    public Split restoreSplit(String portableForm) {
        return split(Json.read(portableForm.getBytes(UTF_8), Recipe.class), 0);
    }

    /** The bytes that are kept of each cache. */
    public synchronized Map<String, Long> bytesByCache() {
        Map<String, Long> bytes = new HashMap<>();
        partitions.forEach((key, kept) -> bytes.merge(key.cache(), kept.memory().bytes(), Long::sum));
        return bytes;
    }

    /** Drops the partitions of the caches that pass a test. */
    public void drop(Predicate<String> unwanted) {
        remove(unwanted, Long.MAX_VALUE);
    }

    @Override
    public String name() {
        return CATALOG;
    }

    @Override
    public List<String> schemas() {
        return List.of();
    }

    @Override
    public List<String> tables(String schema) {
        return List.of();
    }

    @Override
    public Optional<Table> table(String schema, String name) {
        return Optional.empty();
    }

    @Override
    public void close() {
        drop(cache -> true);
        storage.close();
    }

    /** Takes over the reservation. Of two queries that computed a partition at the same time, the later one's stays. */
    void keep(Recipe recipe, MemoryTable rows, Reservation memory) {
        Kept replaced;
        synchronized (this) {
            replaced = partitions.put(new Key(recipe.cache(), recipe.partition()), new Kept(rows, memory));
        }
        if (replaced != null) {
            replaced.memory().close();
        }
    }

    private synchronized @Nullable Kept find(Recipe recipe) {
        return partitions.get(new Key(recipe.cache(), recipe.partition()));
    }

    private boolean evict(long bytes) {
        return remove(cache -> true, bytes);
    }

    private boolean remove(Predicate<String> caches, long bytes) {
        List<Reservation> freed = new ArrayList<>();
        synchronized (this) {
            long left = bytes;
            for (var oldestFirst = partitions.entrySet().iterator(); left > 0 && oldestFirst.hasNext(); ) {
                Map.Entry<Key, Kept> entry = oldestFirst.next();
                if (caches.test(entry.getKey().cache())) {
                    freed.add(entry.getValue().memory());
                    left -= entry.getValue().memory().bytes();
                    oldestFirst.remove();
                }
            }
        }
        freed.forEach(Reservation::close);
        return !freed.isEmpty();
    }

    private final class Partition implements HomedSplit {
        private final Recipe recipe;
        private final long weight;
        private final Supplier<String> text;
        private volatile @Nullable URI home;

        Partition(Recipe recipe, long weight) {
            this.recipe = recipe;
            this.weight = weight;
            this.text = Suppliers.memoize(() -> new String(Json.write(recipe), UTF_8));
        }

        @Override
        public PageSource open(ScanRequest request) {
            return open(null, request);
        }

        @Override
        public PageSource openAfter(PageSource closed, ScanRequest request) {
            return open(closed instanceof KeptSource earlier ? earlier.current() : null, request);
        }

        private PageSource open(@Nullable PageSource closed, ScanRequest request) {
            Kept kept = find(recipe);
            if (kept != null) {
                return new KeptSource(kept.rows().splits(request).iterator(), closed, request);
            }
            Split source = sources.connector(recipe.catalog()).restoreSplit(recipe.split());
            return new ComputedSource(PartitionCache.this, recipe, source, request);
        }

        @Override
        public long weight() {
            return weight;
        }

        @Override
        public Optional<String> portableForm() {
            return Optional.of(text.get());
        }

        @Override
        public @Nullable URI home() {
            return home;
        }

        @Override
        public void setHome(URI worker) {
            home = worker;
        }
    }
}
