package dev.sluice.jobs;

import dev.sluice.spi.column.LongColumn;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.connector.Connector;
import dev.sluice.spi.connector.PageSource;
import dev.sluice.spi.connector.ScanRequest;
import dev.sluice.spi.connector.SourcePage;
import dev.sluice.spi.connector.Split;
import dev.sluice.spi.connector.Table;
import dev.sluice.spi.type.Field;
import dev.sluice.spi.type.SimpleType;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** The catalog {@code test}, whose tables run a test's own code at the moments that matter. */
public final class ScriptedConnector implements Connector {
    private final Map<String, Supplier<Table>> tables = new ConcurrentHashMap<>();

    /** A table of one row, whose reading runs {@code onRead} on a driver thread. */
    public void addReading(String name, Runnable onRead) {
        add(name, () -> {}, () -> CompletableFuture.completedFuture(null), onRead);
    }

    /** A table of one row that arrives when the future completes. */
    public void addWaiting(String name, CompletableFuture<?> arrival) {
        add(name, () -> {}, () -> arrival, () -> {});
    }

    /** A table of one row, whose look-up runs {@code onLookUp} on the thread that plans. */
    public void addPlanning(String name, Runnable onLookUp) {
        add(name, onLookUp, () -> CompletableFuture.completedFuture(null), () -> {});
    }

    @Override
    public String name() {
        return "test";
    }

    @Override
    public List<String> schemas() {
        return List.of("scripted");
    }

    @Override
    public List<String> tables(String schema) {
        return List.copyOf(tables.keySet());
    }

    @Override
    public Optional<Table> table(String schema, String name) {
        return Optional.ofNullable(tables.get(name)).map(Supplier::get);
    }

    private void add(String name, Runnable onLookUp, Supplier<CompletableFuture<?>> ready, Runnable onRead) {
        tables.put(name, () -> {
            onLookUp.run();
            return new OneRow(ready, onRead);
        });
    }

    private record OneRow(Supplier<CompletableFuture<?>> arrival, Runnable onRead) implements Table, Split {
        @Override
        public List<Field> columns() {
            return List.of(new Field("x", SimpleType.BIGINT));
        }

        @Override
        public List<Split> splits(ScanRequest request) {
            return List.of(this);
        }

        @Override
        public long weight() {
            return 1;
        }

        @Override
        public PageSource open(ScanRequest request) {
            Iterator<Page> pages = List.of(new Page(1, LongColumn.of(42))).iterator();
            return new PageSource() {
                @Override
                public SourcePage next() {
                    if (!pages.hasNext()) {
                        return null;
                    }
                    onRead.run();
                    return SourcePage.of(pages.next(), request);
                }

                @Override
                public CompletableFuture<?> ready() {
                    return arrival.get();
                }
            };
        }
    }
}
