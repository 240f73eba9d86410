package dev.sluice.scheduler;

import static java.util.Objects.requireNonNull;

import dev.sluice.function.ParameterBindings;
import dev.sluice.plan.TableScan;
import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.StateMachine;
import dev.sluice.spi.connector.AsyncTable;
import dev.sluice.spi.connector.ScanRequest;
import dev.sluice.spi.connector.Split;
import dev.sluice.spi.connector.Table;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The splits of every scan of a plan. Those of most tables are listed once, before the plan is cut into stages. Those of an
 * {@link AsyncTable} are listed by each attempt while it runs; the table is one version, so a retry reads the same data.
 */
public final class ScanSplits {
    private final Map<Integer, Listing> listings = new LinkedHashMap<>();

    /** What is known of one scan's splits before it starts. */
    static final class Listing {
        final TableScan scan;
        final ScanRequest request;
        /** The connector that restores the splits on workers. */
        final String catalog;

        final List<Split> splits;
        /** Null if the splits are all known. */
        final @Nullable AsyncTable later;

        private @Nullable Boolean portable;

        Listing(TableScan scan, Table table, ScanRequest request) {
            this.scan = scan;
            this.request = request;
            this.catalog = table.splitCatalog().orElse(scan.table().catalog());
            this.later = table instanceof AsyncTable async ? async : null;
            this.splits = later == null ? table.splits(request) : List.of();
        }

        private Listing(Listing whole, List<Split> splits) {
            this.scan = whole.scan;
            this.request = whole.request;
            this.catalog = whole.catalog;
            this.later = null;
            this.splits = splits;
        }

        /** All the splits, or some if the state ends first. */
        CompletableFuture<List<Split>> listAll(StateMachine state) {
            if (later == null) {
                return CompletableFuture.completedFuture(splits);
            }
            List<Split> listed = new ArrayList<>();
            return SplitFeed.drain(later.splitSource(request), state, batch -> listed.addAll(batch.splits()))
                    .thenApply(done -> listed);
        }

        /** Whether there is something to read, and another process could read all of it. */
        boolean isPortable() {
            if (portable == null) {
                portable = later != null
                        ? later.hasPortableSplits()
                        : !splits.isEmpty()
                                && splits.stream()
                                        .allMatch(split -> split.portableForm().isPresent());
            }
            return portable;
        }
    }

    ScanSplits(Executable executable, ParameterBindings bindings, int pageSize, Runnable checkCancelled) {
        executable.plan().forEach(node -> {
            if (node instanceof TableScan scan) {
                checkCancelled.run();
                ScanRequest request = scan.request(bindings.bind(scan.filter()), pageSize);
                listings.put(scan.id(), new Listing(scan, executable.snapshot().table(scan.table()), request));
            }
        });
    }

    private ScanSplits(Map<Integer, Listing> listings) {
        this.listings.putAll(listings);
    }

    /** The same, with only these splits for one scan. */
    ScanSplits with(Listing scan, List<Split> splits) {
        ScanSplits part = new ScanSplits(listings);
        part.listings.put(scan.scan.id(), new Listing(scan, splits));
        return part;
    }

    Collection<Listing> all() {
        return listings.values();
    }

    Listing of(TableScan scan) {
        return requireNonNull(listings.get(scan.id()));
    }

    List<Listing> in(Fragment fragment) {
        List<Listing> found = new ArrayList<>();
        fragment.root().forEach(node -> {
            if (node instanceof TableScan scan) {
                found.add(of(scan));
            }
        });
        return found;
    }

    Set<String> portableCatalogs() {
        return all().stream()
                .filter(Listing::isPortable)
                .map(listing -> listing.catalog)
                .collect(Collectors.toSet());
    }
}
