package dev.sluice.optimizer.rule;

import dev.sluice.optimizer.stats.Estimate;
import dev.sluice.optimizer.stats.Estimator;
import dev.sluice.optimizer.support.Expressions;
import dev.sluice.plan.Aggregate;
import dev.sluice.plan.Join;
import dev.sluice.plan.PlanNode;
import dev.sluice.plan.Project;
import dev.sluice.plan.expression.Expression;
import dev.sluice.plan.expression.Logical;
import dev.sluice.plan.expression.Variable;
import java.util.List;

/**
 * Spares an INTERSECT or EXCEPT of nearly unique values most of its hashing. A semi or anti join does not mind repeats on its
 * right, and those on its left can as well be removed from the fewer rows that it leaves.
 */
public final class DistinctSemiJoins {
    private static final double MIN_DISTINCT_SHARE = 0.5;

    private final Estimator estimator;

    public DistinctSemiJoins(Estimator estimator) {
        this.estimator = estimator;
    }

    public PlanNode rewrite(PlanNode plan) {
        estimator.estimate(plan);
        return plan.transform(
                node -> node instanceof Join join && (join.kind() == Join.Kind.SEMI || join.kind() == Join.Kind.ANTI)
                        ? rewrite(join)
                        : node);
    }

    private PlanNode rewrite(Join join) {
        // Another condition would be tested on each repeat, and might not give the same answer for all.
        if (!Logical.conjuncts(join.condition()).stream().allMatch(DistinctSemiJoins::equatesColumns)) {
            return join;
        }
        PlanNode left = withRepeats(join.left());
        PlanNode right = withRepeats(join.right());
        if (left != join.left()) {
            return Aggregate.of(join.withInputs(List.of(left, right)), left.outputs(), List.of());
        }
        return right == join.right() ? join : join.withInputs(List.of(left, right));
    }

    private static boolean equatesColumns(Expression term) {
        return Expressions.asEquality(term) != null && term.children().stream().allMatch(Variable.class::isInstance);
    }

    /** A node's rows before DISTINCT, if that removes few of them. */
    private PlanNode withRepeats(PlanNode node) {
        PlanNode below = node instanceof Project project && project.outputs().equals(project.expressions())
                ? project.input()
                : node;
        if (below instanceof Aggregate distinct
                && distinct.calls().isEmpty()
                && distinct.keys().equals(node.outputs())
                && hasNearlyUniqueKey(distinct)) {
            return Project.keeping(distinct.input(), distinct.keys());
        }
        return node;
    }

    /** The estimate for several columns together is too rough to tell. */
    private boolean hasNearlyUniqueKey(Aggregate distinct) {
        Estimate input = estimator.estimate(distinct.input());
        return distinct.keys().stream()
                .anyMatch(key -> input.column(key).distinct() > MIN_DISTINCT_SHARE * input.rows());
    }
}
