package dev.sluice.task;

import dev.sluice.driver.OperatorContext;
import dev.sluice.driver.WorkSource;
import dev.sluice.operator.join.HashJoin;
import dev.sluice.operator.join.InequalityFilter;
import dev.sluice.operator.join.JoinSpec;
import dev.sluice.operator.scan.DynamicFilter;
import dev.sluice.operator.scan.KeyFilter;
import dev.sluice.plan.Join;
import dev.sluice.plan.expression.Expression;
import dev.sluice.plan.expression.Variable;
import dev.sluice.plan.expression.Variables;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Plans a join, and offers the keys of its build side to the scans below its probe side. */
final class JoinPlanner {
    private final LocalPlanner planner;
    private final Join node;
    private final RequiredOutput demand;
    private final boolean[] wantedFilters;
    /** Completes once the table can be probed. */
    private final CompletableFuture<HashJoin> built = new CompletableFuture<>();

    JoinPlanner(LocalPlanner planner, Join node, RequiredOutput demand) {
        this.planner = planner;
        this.node = node;
        this.demand = demand;
        this.wantedFilters = new boolean[node.keys().size()];
    }

    PipelineBuilder plan() {
        OperatorContext context = planner.context(node, "a join");
        List<Variable> leftColumns = node.left().outputs();
        List<Variable> rightColumns = node.right().outputs();
        List<Variable> leftKeys = new ArrayList<>();
        List<Variable> rightKeys = new ArrayList<>();
        for (Join.Key key : node.keys()) {
            leftKeys.add(key.left());
            rightKeys.add(key.right());
        }
        Expression condition = planner.bindings().bind(node.condition());
        RequiredOutput output = RequiredOutput.of(demand.among(node.outputs()));
        RequiredOutput read = output.plus(condition.variables()).plus(leftKeys).plus(rightKeys);

        List<Variable> buildLayout = read.among(rightColumns);
        PipelineBuilder build = planner.planExactly(
                node.right(), buildLayout, filtersFor(rightColumns, !keepsUnmatchedLeft(), leftKeys, rightKeys));
        List<DynamicFilter> probeFilters = filtersFor(leftColumns, !keepsUnmatchedRight(), rightKeys, leftKeys);
        probeFilters.addAll(ownFilters());
        List<InequalityFilter> bounds = keepsUnmatchedLeft()
                ? List.of()
                : InequalityFilter.of(condition, leftColumns, buildLayout, planner.bindings(), built);
        bounds.forEach(bound -> probeFilters.add(bound.offer()));
        PipelineBuilder probe = planner.plan(
                node.left(), RequiredOutput.of(read.among(leftColumns)).withFilters(probeFilters));

        for (InequalityFilter bound : bounds) {
            if (bound.isWanted()) {
                build.through(
                        context.uncounted(), buildLayout, () -> bound.newObserver(buildLayout, planner.bindings()));
            }
        }

        JoinSpec spec = new JoinSpec(
                node.kind(),
                node.keys(),
                condition,
                probe.layout(),
                buildLayout,
                output.among(leftColumns),
                output.among(rightColumns));
        HashJoin join = new HashJoin(context, spec, wantedFilters);
        CompletableFuture<Void> phase =
                planner.run(context, planner.drain(build, context.statistics(), join), join::build);
        for (int i = 1; i < join.phases(); i++) {
            phase = planner.run(context, phase, join::continueBuild);
        }
        phase.thenRun(join::built).whenComplete((done, failure) -> {
            if (failure == null) {
                built.complete(join);
            } else {
                built.completeExceptionally(failure);
            }
        });

        List<Variable> outputs = Variables.concat(spec.probeOutputs(), spec.buildOutputs());
        if (node.mark() != null) {
            outputs.add(node.mark());
        }
        probe.waitFor(built);
        probe.through(context, outputs, join::newProbe);
        return probe.add(context, new WorkSource(join::rest), List.of(probe.finished(), built))
                .finallyRun(join::close);
    }

    /**
     * The filters from above that hold for one side: those on its own columns, and in a join that gives only matches,
     * those on the other side's keys. None does if dropping a row of this side could make the other side's come out.
     */
    private List<DynamicFilter> filtersFor(
            List<Variable> columns, boolean mayDropRows, List<Variable> otherKeys, List<Variable> ownKeys) {
        List<DynamicFilter> filters = new ArrayList<>();
        if (mayDropRows) {
            filters.addAll(demand.filtersOn(columns));
        }
        if (!keepsUnmatchedLeft() && !keepsUnmatchedRight()) {
            filters.addAll(demand.filtersThrough(otherKeys, ownKeys));
        }
        return filters;
    }

    private List<DynamicFilter> ownFilters() {
        List<DynamicFilter> filters = new ArrayList<>();
        for (int i = 0; i < node.keys().size() && !keepsUnmatchedLeft(); i++) {
            if (HashJoin.canFilter(node.keys().get(i))) {
                filters.add(new DynamicFilter(node.keys().get(i).left(), new KeyOffer(i), false));
            }
        }
        return filters;
    }

    private boolean keepsUnmatchedLeft() {
        return !node.kind().dropsUnmatchedLeft();
    }

    private boolean keepsUnmatchedRight() {
        return node.kind().tracksRight() && node.kind() != Join.Kind.RIGHT_SEMI;
    }

    private final class KeyOffer implements DynamicFilter.Offer {
        private final int key;

        KeyOffer(int key) {
            this.key = key;
        }

        @Override
        public CompletableFuture<?> accept() {
            wantedFilters[key] = true;
            return built;
        }

        @Override
        public @Nullable KeyFilter filter() {
            return built.join().filter(key);
        }
    }
}
