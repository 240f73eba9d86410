package dev.sluice.optimizer;

import dev.sluice.plan.Aggregate;
import dev.sluice.plan.AggregateCall;
import dev.sluice.plan.PlanNode;
import dev.sluice.plan.expression.Variable;
import dev.sluice.plan.expression.Variables;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;

/**
 * Finds the distinct arguments of an aggregate by grouping, which runs in parallel and can spill:
 *
 * <pre>
 * Aggregate count(DISTINCT x), sum(y) by k   =&gt;   Aggregate count(x), sum(s) by k
 *                                                   Aggregate s := sum(y) by k, x
 * </pre>
 *
 * <p>Where that does not fit, as with distinct values of two different columns, the accumulators keep their own sets.
 */
final class DistinctAggregates {
    private final Variables variables;

    DistinctAggregates(OptimizerContext context) {
        this.variables = context.variables();
    }

    PlanNode lower(PlanNode plan) {
        return plan.transform(node -> node instanceof Aggregate aggregate ? inTwoLevels(aggregate) : node);
    }

    private PlanNode inTwoLevels(Aggregate aggregate) {
        List<AggregateCall> distinct = new ArrayList<>();
        List<AggregateCall> plain = new ArrayList<>();
        for (AggregateCall call : aggregate.calls()) {
            if (call.distinct() && (distinct.isEmpty() || sameColumns(call, distinct.get(0)))) {
                distinct.add(new AggregateCall(
                        call.output(), call.function(), call.arguments(), false, call.filter(), call.orderBy(), null));
            } else if (SplitAggregates.isSplittable(call)) {
                plain.add(call);
            } else {
                return aggregate;
            }
        }
        if (distinct.isEmpty()) {
            return aggregate;
        }
        SplitAggregates split = new SplitAggregates(plain, variables);
        List<Variable> keys = Plans.union(aggregate.keys(), SplitAggregates.columnsOf(distinct.get(0)));
        return split.upper(Aggregate.of(aggregate.input(), keys, split.lower()), aggregate.keys(), distinct);
    }

    /** A filter among the keys does no harm: of the groups for one argument, only the one where it is true counts. */
    private static boolean sameColumns(AggregateCall first, AggregateCall second) {
        return Objects.equals(first.filter(), second.filter())
                && new HashSet<>(first.operands()).equals(new HashSet<>(second.operands()));
    }
}
