package dev.sluice.analyzer;

import dev.sluice.plan.Aggregate;
import dev.sluice.plan.Apply;
import dev.sluice.plan.Filter;
import dev.sluice.plan.Join;
import dev.sluice.plan.PlanNode;
import dev.sluice.plan.Project;
import dev.sluice.plan.Recursion;
import dev.sluice.plan.SetOperation;
import dev.sluice.plan.Values;
import dev.sluice.plan.expression.Call;
import dev.sluice.plan.expression.Case;
import dev.sluice.plan.expression.Cast;
import dev.sluice.plan.expression.Constant;
import dev.sluice.plan.expression.Expression;
import dev.sluice.plan.expression.Logical;
import dev.sluice.plan.expression.Variable;
import dev.sluice.spi.SluiceException;
import java.util.List;

/**
 * Keeps a subquery from raising errors for the rows that never reach it. The optimizer computes a subquery for all rows
 * at once, so each part of it that can fail is put under the condition on which it is reached:
 *
 * <pre>
 * CASE WHEN x &lt;&gt; 0 THEN (SELECT sum(y) / x FROM t) END
 * CASE WHEN x &lt;&gt; 0 THEN (SELECT CASE WHEN reached THEN sum(y) / x END FROM t) END
 * </pre>
 */
record Guards(Context context, Variable reached) {
    static boolean canFail(Context context, Expression expression) {
        return expression.anyMatch(node -> failsItself(context, node));
    }

    static boolean hasOneRowAtMost(PlanNode node) {
        if (node instanceof Project || node instanceof Filter) {
            return hasOneRowAtMost(node.inputs().get(0));
        }
        return (node instanceof Aggregate aggregate && aggregate.keys().isEmpty())
                || (node instanceof Values values && values.rows().size() <= 1);
    }

    /** The very plan, if nothing in it can fail. A recursion is left alone, as the guard could keep it from ending. */
    PlanNode protect(PlanNode plan) {
        if (plan instanceof Recursion) {
            return plan;
        }
        if (plan instanceof Values values
                && values.rows().stream().flatMap(List::stream).anyMatch(cell -> canFail(context, cell))) {
            List<PlanNode> rows = values.rows().stream()
                    .map(row -> protect(new Project(QueryPlan.ONE_ROW, context.copies(values.outputs()), row)))
                    .toList();
            return new SetOperation(SetOperation.Kind.UNION_ALL, rows, values.outputs());
        }
        PlanNode node = plan.mapInputs(this::protect);
        if (node instanceof Project project
                && project.expressions().stream().anyMatch(expression -> canFail(context, expression))) {
            return new Project(
                    project.input(),
                    project.outputs(),
                    project.expressions().stream().map(this::protect).toList());
        }
        if (node instanceof Filter filter && canFail(context, filter.predicate())) {
            return new Filter(filter.input(), protect(filter.predicate()));
        }
        if (node instanceof Join join && canFail(context, join.condition())) {
            return new Join(
                    join.kind(),
                    join.left(),
                    join.right(),
                    join.keys(),
                    protect(join.condition()),
                    join.mark(),
                    join.broadcastHint());
        }
        return node instanceof Apply apply ? withProtectedCondition(apply) : node;
    }

    /** A scalar subquery also fails by having a second row. */
    Apply withProtectedCondition(Apply apply) {
        Expression condition = protect(apply.condition());
        if (apply.kind() == Apply.Kind.SCALAR && !hasOneRowAtMost(apply.subquery())) {
            condition = Logical.and(List.of(reached, condition));
        }
        return condition == apply.condition()
                ? apply
                : new Apply(apply.kind(), apply.input(), apply.subquery(), condition, apply.mark());
    }

    private Expression protect(Expression expression) {
        return failsItself(context, expression)
                ? Case.of(reached, expression, Constant.nullOf(expression.type()))
                : expression.mapChildren(this::protect);
    }

    private static boolean failsItself(Context context, Expression expression) {
        if (!(expression instanceof Call || expression instanceof Cast) || !context.functions.canFail(expression)) {
            return false;
        }
        try {
            return !(context.fold(expression) instanceof Constant);
        } catch (SluiceException e) {
            return true;
        }
    }
}
