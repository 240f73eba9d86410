package dev.sluice.task;

import dev.sluice.driver.OperatorContext;
import dev.sluice.driver.OperatorStatistics;
import dev.sluice.driver.Sink;
import dev.sluice.driver.TaskContext;
import dev.sluice.memory.Reservation;
import dev.sluice.operator.Spool;
import dev.sluice.operator.key.KeyTable;
import dev.sluice.plan.PlanNode;
import dev.sluice.plan.Recursion;
import dev.sluice.plan.SharedScan;
import dev.sluice.plan.Values;
import dev.sluice.plan.With;
import dev.sluice.plan.expression.Variables;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.column.Vectors;
import dev.sluice.spi.connector.PageSink;
import dev.sluice.spi.type.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Plans a recursive query. The parts of its step that do not read the round before are computed once, by
 * ordinary pipelines. The rest is planned again for each of the {@link RecursiveCteSource}.
 */
final class RecursionPlanner {
    private final LocalPlanner planner;
    private final Recursion node;
    private final OperatorContext context;
    private final List<Type> types;
    private final Map<Integer, LocalPlanner.Shared> invariants = new HashMap<>();
    /** Without UNION ALL, the rows that have come out. */
    private final @Nullable KeyTable seen;

    private final Reservation memory;

    RecursionPlanner(LocalPlanner planner, Recursion node) {
        this.planner = planner;
        this.node = node;
        this.context = planner.context(node, "a recursive query");
        this.types = Variables.types(node.outputs());
        this.seen = node.distinct() ? new KeyTable(types) : null;
        this.memory = context.newReservation();
    }

    PipelineBuilder plan() {
        Spool anchor = new Spool(context, types);
        List<CompletableFuture<?>> prerequisites = new ArrayList<>();
        prerequisites.add(planner.drain(planner.planWhole(node.anchor()), context.statistics(), onlyNew(anchor)));
        PlanNode step = hoistInvariants(node.step());
        invariants.values().forEach(invariant -> prerequisites.add(invariant.filled()));
        RecursiveCteSource rounds = new RecursiveCteSource(
                context,
                types.size(),
                new RecursiveCteSource.Round(null, anchor, anchor::close),
                round -> roundAfter(round, step));
        return new PipelineBuilder(node.outputs())
                .add(context, rounds, prerequisites)
                .finallyRun(memory::close);
    }

    private PlanNode hoistInvariants(PlanNode subplan) {
        if (subplan instanceof Values) {
            return subplan;
        }
        if (!readsOnly(subplan, planner.shared().keySet())) {
            return subplan.mapInputs(this::hoistInvariants);
        }
        int id = planner.nextSharedId();
        invariants.put(id, planner.share(id, subplan, context));
        return new SharedScan(id, subplan.outputs());
    }

    /** Whether all shared rows that a subplan reads are among the given ones, or are its own. */
    private static boolean readsOnly(PlanNode subplan, Set<Integer> available) {
        Set<Integer> missing = new HashSet<>();
        Set<Integer> own = new HashSet<>();
        subplan.forEach(part -> {
            if (part instanceof With with) {
                own.add(with.id());
            } else if (part instanceof Recursion recursion) {
                own.add(recursion.id());
            } else if (part instanceof SharedScan scan && !own.contains(scan.id()) && !available.contains(scan.id())) {
                missing.add(scan.id());
            }
        });
        return missing.isEmpty();
    }

    private RecursiveCteSource.Round roundAfter(RecursiveCteSource.Round previous, PlanNode step) {
        TaskContext task = context.task().newChild();
        Spool rows = new Spool(
                new OperatorContext(task, context.name(), context.pageSize(), new OperatorStatistics()), types);
        LocalPlanner inner = new LocalPlanner(task, planner::exchange, context.pageSize());
        inner.adopt(invariants);
        inner.adopt(
                Map.of(node.id(), new LocalPlanner.Shared(previous.rows(), CompletableFuture.completedFuture(null))));
        return new RecursiveCteSource.Round(inner.planRoot(step, onlyNew(rows), 0), rows, task::close);
    }

    private Sink onlyNew(Spool rows) {
        if (seen == null) {
            return rows;
        }
        return () -> new PageSink() {
            private final PageSink target = rows.open();

            @Override
            public void append(Page page) {
                target.append(newRows(seen, page));
            }

            @Override
            public void finish() {
                target.finish();
            }
        };
    }

    private synchronized Page newRows(KeyTable table, Page page) {
        int known = table.size();
        table.add(page);
        memory.resize(table.retainedBytes());
        return table.keys(Vectors.sequence(known, table.size() - known), table.size() - known);
    }
}
