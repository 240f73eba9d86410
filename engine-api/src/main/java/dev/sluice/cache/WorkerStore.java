package dev.sluice.cache;

import static java.util.Objects.requireNonNull;

import dev.sluice.driver.TaskSettings;
import dev.sluice.plan.Aggregate;
import dev.sluice.plan.AggregateCall;
import dev.sluice.plan.Filter;
import dev.sluice.plan.PlanNode;
import dev.sluice.plan.Project;
import dev.sluice.plan.TableHandle;
import dev.sluice.plan.TableScan;
import dev.sluice.plan.Values;
import dev.sluice.plan.expression.Constant;
import dev.sluice.plan.expression.Expression;
import dev.sluice.plan.expression.Variable;
import dev.sluice.protocol.wire.Heartbeat;
import dev.sluice.scheduler.cluster.Membership;
import dev.sluice.scheduler.job.PlanRunner;
import dev.sluice.spi.connector.ColumnStatistics;
import dev.sluice.spi.connector.ScanRequest;
import dev.sluice.spi.connector.Split;
import dev.sluice.spi.connector.Table;
import dev.sluice.spi.connector.TableStatistics;
import dev.sluice.spi.type.Field;
import dev.sluice.spi.type.SimpleType;
import dev.sluice.worker.cache.PartitionCache;
import dev.sluice.worker.cache.Recipe;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Cached rows that stay on the workers. That is for plans which make each split's rows from that split alone, because a
 * lost part of any other could not be computed again by itself.
 */
public final class WorkerStore implements AutoCloseable {
    private final Membership workers;
    private final PartitionCache local;
    private final Set<String> live = ConcurrentHashMap.newKeySet();

    /** The local cache serves the scans that run in the application, as they do when every worker has gone. */
    public WorkerStore(Membership workers, PartitionCache local) {
        this.workers = workers;
        this.local = local;
    }

    /** Whether workers should go on keeping the partitions of a cache. */
    public boolean isLive(String cache) {
        return live.contains(cache);
    }

    @Override
    public void close() {
        local.close();
    }

    /** The partitions of a plan that always gives the same rows, or null if workers cannot keep them. None is computed yet. */
    @Nullable
    Partitions partition(PlanNode plan, List<Field> columns, PlanRequest request) {
        PlanNode leaf = plan;
        while (leaf instanceof Project || leaf instanceof Filter) {
            leaf = leaf.inputs().get(0);
        }
        if (!(leaf instanceof TableScan scan) || scan.table().catalog().equals(PartitionCache.CATALOG)) {
            return null;
        }
        // A query over the cache no longer names the plan's functions and connector, so every worker must have them.
        int able = workers.able(plan, Set.of(scan.table().catalog())).size();
        if (able == 0
                || able
                        < workers.able(new Values(List.of(), List.of()), Set.of())
                                .size()) {
            return null;
        }
        Table source = request.snapshot().table(scan.table());
        List<Split> sourceSplits = source.splits(scan.request(scan.filter(), TaskSettings.DEFAULT_PAGE_SIZE));
        if (sourceSplits.isEmpty()
                || sourceSplits.stream().anyMatch(split -> split.portableForm().isEmpty())) {
            return null;
        }
        String id = UUID.randomUUID().toString();
        List<Split> splits = new ArrayList<>();
        for (Split split : sourceSplits) {
            Recipe recipe = new Recipe(
                    id,
                    splits.size(),
                    plan,
                    request.query(),
                    scan.table().catalog(),
                    split.portableForm().orElseThrow());
            splits.add(local.split(recipe, split.weight()));
        }
        Map<Integer, ColumnStatistics> statistics = new HashMap<>();
        for (int i = 0; i < columns.size(); i++) {
            statistics.put(i, statisticsOf(plan.outputs().get(i), plan, source.statistics()));
        }
        live.add(id);
        return new Partitions(id, columns, splits, statistics);
    }

    /** What is known of a column that passes through unchanged. */
    private static ColumnStatistics statisticsOf(Expression column, PlanNode node, TableStatistics source) {
        int position = node.outputs().indexOf(column);
        if (position < 0) {
            return ColumnStatistics.UNKNOWN;
        }
        if (node instanceof TableScan scan) {
            return source.column(scan.columns().get(position));
        }
        return statisticsOf(
                node instanceof Project project ? project.expressions().get(position) : column,
                node.inputs().get(0),
                source);
    }

    /** One version of a cached plan's rows, as a table whose splits live on workers. */
    final class Partitions implements Table {
        private final String id;
        private final List<Field> columns;
        private final List<Split> splits;
        private volatile TableStatistics statistics;

        private Partitions(
                String id, List<Field> columns, List<Split> splits, Map<Integer, ColumnStatistics> byColumn) {
            this.id = id;
            this.columns = columns;
            this.splits = splits;
            this.statistics = new TableStatistics(Double.NaN, byColumn);
        }

        /** Has every partition computed, by counting their rows. */
        CompletableFuture<Long> fill(PlanRequest request, PlanRunner runner) {
            TableHandle handle = new TableHandle(PartitionCache.CATALOG, "partitions", id);
            request.snapshot().provide(handle, this);
            AggregateCall count = AggregateCall.of(new Variable(0, "rows", SimpleType.BIGINT), "count", List.of());
            PlanNode plan = Aggregate.of(
                    new TableScan(0, handle, List.of(), List.of(), Constant.TRUE), List.of(), List.of(count));
            return runner.collect(request.executable(plan)).thenApply(pages -> {
                long rows = (Long) requireNonNull(pages.get(0).column(0).get(0));
                statistics = new TableStatistics((double) rows, statistics.columns());
                return rows;
            });
        }

        /** As of the workers' latest heartbeats. */
        long bytes() {
            return Stream.concat(
                            Stream.of(local.bytesByCache()),
                            workers.heartbeats().stream().map(Heartbeat::caches))
                    .mapToLong(caches -> caches.getOrDefault(id, 0L))
                    .sum();
        }

        /** Workers learn of it from the answer to their next heartbeat. */
        void release() {
            live.remove(id);
            local.drop(id::equals);
        }

        @Override
        public List<Field> columns() {
            return columns;
        }

        @Override
        public TableStatistics statistics() {
            return statistics;
        }

        @Override
        public List<Split> splits(ScanRequest request) {
            return splits;
        }
    }
}
