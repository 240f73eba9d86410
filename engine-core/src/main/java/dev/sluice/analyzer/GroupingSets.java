package dev.sluice.analyzer;

import dev.sluice.plan.Aggregate;
import dev.sluice.plan.AggregateCall;
import dev.sluice.plan.GroupId;
import dev.sluice.plan.Join;
import dev.sluice.plan.PlanNode;
import dev.sluice.plan.Project;
import dev.sluice.plan.Values;
import dev.sluice.plan.expression.Case;
import dev.sluice.plan.expression.Coalesce;
import dev.sluice.plan.expression.Comparison;
import dev.sluice.plan.expression.Constant;
import dev.sluice.plan.expression.Expression;
import dev.sluice.plan.expression.IsNull;
import dev.sluice.plan.expression.Variable;
import dev.sluice.plan.expression.Variables;
import java.util.ArrayList;
import java.util.List;

/**
 * Aggregates by several grouping sets. An empty set yields its row even when no row goes in, as an aggregation without
 * keys does; those rows are joined in afterwards, at a cost that depends on the result and not on the input.
 */
record GroupingSets(Context context) {
    PlanNode plan(GroupId groups, List<AggregateCall> calls) {
        List<List<Expression>> emptySets = new ArrayList<>();
        for (int i = 0; i < groups.sets().size(); i++) {
            if (groups.sets().get(i).isEmpty()) {
                emptySets.add(List.of(Constant.bigint(i)));
            }
        }
        if (emptySets.isEmpty()) {
            return aggregate(groups, calls);
        }

        Variable foundSet = context.variables.copyOf(groups.setIndex());
        Variable emptySet = context.variables.copyOf(groups.setIndex());
        List<Variable> outputs = Variables.concat(groups.keys(), List.of(groups.setIndex()));
        List<Expression> values = new ArrayList<>(groups.keys());
        values.add(new Coalesce(List.of(foundSet, emptySet)));
        List<AggregateCall> found = new ArrayList<>();
        List<AggregateCall> ofNothing = new ArrayList<>();
        List<Variable> noColumns = new ArrayList<>();
        for (AggregateCall call : calls) {
            AggregateCall real = call.withOutput(context.variables.copyOf(call.output()));
            AggregateCall empty = AggregateCall.of(
                    context.variables.copyOf(call.output()),
                    call.function(),
                    context.variables.copiesOf(call.arguments()));
            found.add(real);
            ofNothing.add(empty);
            noColumns.addAll(empty.arguments());
            outputs.add(call.output());
            values.add(Case.of(new IsNull(foundSet), empty.output(), real.output()));
        }
        PlanNode rows =
                aggregate(new GroupId(groups.input(), groups.sources(), groups.keys(), groups.sets(), foundSet), found);
        PlanNode defaults = Join.on(
                Join.Kind.INNER,
                new Values(List.of(emptySet), emptySets),
                Aggregate.of(new Values(noColumns, List.of()), List.of(), ofNothing),
                Constant.TRUE);
        return new Project(
                Join.on(Join.Kind.FULL, rows, defaults, new Comparison(Comparison.Operator.EQUAL, foundSet, emptySet)),
                outputs,
                values);
    }

    private static PlanNode aggregate(GroupId groups, List<AggregateCall> calls) {
        return Aggregate.of(groups, Variables.concat(groups.keys(), List.of(groups.setIndex())), calls);
    }
}
