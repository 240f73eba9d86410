package dev.sluice.scheduler.fragment;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import dev.sluice.plan.Aggregate;
import dev.sluice.plan.Apply;
import dev.sluice.plan.Filter;
import dev.sluice.plan.GroupId;
import dev.sluice.plan.Join;
import dev.sluice.plan.Limit;
import dev.sluice.plan.PlanNode;
import dev.sluice.plan.PlanVisitor;
import dev.sluice.plan.Project;
import dev.sluice.plan.Recursion;
import dev.sluice.plan.RemoteSource;
import dev.sluice.plan.SetOperation;
import dev.sluice.plan.SharedScan;
import dev.sluice.plan.Sort;
import dev.sluice.plan.TableScan;
import dev.sluice.plan.Unnest;
import dev.sluice.plan.Values;
import dev.sluice.plan.Window;
import dev.sluice.plan.With;
import dev.sluice.plan.expression.Constant;
import dev.sluice.plan.expression.Expression;
import dev.sluice.protocol.Fragment.Kind;
import dev.sluice.protocol.Fragment.Output;
import dev.sluice.protocol.Keeping;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Decides where each node of a plan runs. */
public final class Fragmenter implements PlanVisitor<Placed> {
    private final Strategy strategy;
    private final Exchanges exchanges;
    private final AggregatePlacement aggregates;
    private final JoinPlacement joins;
    private final Map<Integer, Exchanges.Spool> spools = new HashMap<>();

    private Fragmenter(Strategy strategy) {
        this.strategy = strategy;
        exchanges = new Exchanges(strategy.workers());
        KeyFilters filters = new KeyFilters(strategy, exchanges);
        aggregates = new AggregatePlacement(strategy, exchanges, filters);
        joins = new JoinPlacement(strategy, exchanges, filters, node -> node.accept(this));
    }

    /** The stages of a plan in the order in which they should start, which ends with the one that gives the result. */
    public static List<PlannedStage> cut(PlanNode plan, Strategy strategy, @Nullable Keeping keeping) {
        Fragmenter fragmenter = new Fragmenter(strategy);
        Placed top = plan.accept(fragmenter);
        return fragmenter.exchanges.finish(
                keeping != null && top.onWorkers() ? fragmenter.exchanges.keep(top, keeping) : top);
    }

    @Override
    public Placed visitTableScan(TableScan node) {
        if (strategy.portable().test(node)) {
            return Placed.onWorkers(node);
        }
        return strategy.spread() ? spread(node) : Placed.inApplication(node);
    }

    @Override
    public Placed visitValues(Values node) {
        return Placed.inApplication(node);
    }

    @Override
    public Placed visitFilter(Filter node) {
        return node.input().accept(this).under(node);
    }

    @Override
    public Placed visitProject(Project node) {
        Placed placed = node.input().accept(this).under(node);
        return placed.renamed(placed.node(), node.expressions());
    }

    @Override
    public Placed visitJoin(Join node) {
        return joins.place(node);
    }

    @Override
    public Placed visitAggregate(Aggregate node) {
        return aggregates.place(node, node.input().accept(this));
    }

    @Override
    public Placed visitGroupId(GroupId node) {
        return node.input().accept(this).under(node);
    }

    @Override
    public Placed visitWindow(Window node) {
        return exchanges.group(node.input().accept(this), node.partitionBy()).under(node);
    }

    @Override
    public Placed visitSort(Sort node) {
        Placed sorted = node.input().accept(this).under(node);
        if (sorted.onWorkers() && node.limit() != null) {
            return exchanges.gather(sorted).under(node);
        }
        return exchanges.merge(sorted, node.keys());
    }

    @Override
    public Placed visitLimit(Limit node) {
        Placed input = node.input().accept(this);
        Expression needed = node.rowsRead();
        if (input.onWorkers() && needed != null) {
            input = input.under(new Limit(input.node(), Constant.bigint(0), needed));
        }
        return exchanges.gather(input).under(node);
    }

    @Override
    public Placed visitSetOperation(SetOperation node) {
        checkArgument(node.kind() == SetOperation.Kind.UNION_ALL, "The optimizer leaves only UNION ALL");
        List<PlanNode> onWorkers = new ArrayList<>();
        List<PlanNode> inApplication = new ArrayList<>();
        for (PlanNode input : node.inputs()) {
            Placed placed = input.accept(this);
            (placed.onWorkers() ? onWorkers : inApplication).add(placed.node());
        }
        if (onWorkers.isEmpty()) {
            return Placed.inApplication(node.withInputs(inApplication));
        }
        if (!inApplication.isEmpty()) {
            onWorkers.add(spread(node.withInputs(inApplication)).node());
        }
        return Placed.onWorkers(node.withInputs(onWorkers));
    }

    @Override
    public Placed visitUnnest(Unnest node) {
        return node.input().accept(this).under(node);
    }

    @Override
    public Placed visitWith(With node) {
        if (node.body().anyMatch(Recursion.class::isInstance)) {
            // The recursion may read the shared rows in every round, and a spool is read once.
            return Placed.inApplication(node);
        }
        spools.put(node.id(), exchanges.spool(node.shared().accept(this)));
        return node.body().accept(this);
    }

    @Override
    public Placed visitSharedScan(SharedScan node) {
        return requireNonNull(spools.get(node.id())).read(node.outputs());
    }

    /** Each round runs the step anew, which only one task can do. The application can read every split. */
    @Override
    public Placed visitRecursion(Recursion node) {
        return Placed.inApplication(node);
    }

    @Override
    public Placed visitApply(Apply node) {
        throw new IllegalArgumentException("The optimizer leaves no subquery");
    }

    @Override
    public Placed visitRemoteSource(RemoteSource node) {
        throw new IllegalArgumentException("The plan has been cut already");
    }

    private Placed spread(PlanNode node) {
        return Placed.onWorkers(exchanges.send(Placed.inApplication(node), Output.of(Kind.ROUND_ROBIN)));
    }
}
