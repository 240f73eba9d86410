package dev.sluice.analyzer;

import dev.sluice.optimizer.support.Uniqueness;
import dev.sluice.plan.Aggregate;
import dev.sluice.plan.AggregateCall;
import dev.sluice.plan.Apply;
import dev.sluice.plan.Filter;
import dev.sluice.plan.Join;
import dev.sluice.plan.PlanNode;
import dev.sluice.plan.Project;
import dev.sluice.plan.Recursion;
import dev.sluice.plan.SetOperation;
import dev.sluice.plan.Values;
import dev.sluice.plan.Window;
import dev.sluice.plan.WindowCall;
import dev.sluice.plan.expression.Call;
import dev.sluice.plan.expression.Case;
import dev.sluice.plan.expression.Cast;
import dev.sluice.plan.expression.Constant;
import dev.sluice.plan.expression.Expression;
import dev.sluice.plan.expression.Logical;
import dev.sluice.plan.expression.Variable;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.type.SimpleType;
import java.util.ArrayList;
import java.util.List;

/**
 * Keeps a subquery from raising errors for the rows that never reach it. The optimizer computes a subquery for all rows
 * at once, so each part of it that can fail is put under the condition on which it is reached:
 *
 * <pre>
 * CASE WHEN x &lt;&gt; 0 THEN (SELECT sum(y) / x FROM t) END
 * CASE WHEN x &lt;&gt; 0 THEN (SELECT CASE WHEN reached THEN sum(y) / x END FROM t) END
 * </pre>
 *
 * <p>An aggregate or window function that can fail gets no rows instead, and a recursion no second round.
 */
record Guards(Context context, Variable reached) {
    static boolean canFail(Context context, Expression expression) {
        return expression.anyMatch(node -> failsItself(context, node));
    }

    /** The subquery, run only where a condition over its input is true. That becomes the input's last column. */
    static Apply apply(Context context, Apply apply, Expression condition) {
        Guards guards = new Guards(context, context.variables.create("reached", SimpleType.BOOLEAN));
        PlanNode subquery = guards.protect(apply.subquery());
        Apply guarded = guards.withProtectedCondition(apply);
        if (subquery == apply.subquery() && guarded == apply) {
            return apply;
        }
        PlanNode input = Project.adding(apply.input(), List.of(guards.reached), List.of(condition));
        context.guardedSubqueries.add(subquery);
        return new Apply(apply.kind(), input, subquery, guarded.condition(), apply.mark(), guards.reached);
    }

    /** The very plan, if nothing in it can fail. */
    private PlanNode protect(PlanNode plan) {
        if (plan instanceof Values values
                && values.rows().stream().flatMap(List::stream).anyMatch(cell -> canFail(context, cell))) {
            List<PlanNode> rows = values.rows().stream()
                    .map(row -> protect(new Project(Values.unit(), context.variables.copiesOf(values.outputs()), row)))
                    .toList();
            return new SetOperation(SetOperation.Kind.UNION_ALL, rows, values.outputs());
        }
        if (plan instanceof Apply apply && context.guardedSubqueries.contains(apply.subquery())) {
            return apply.withInputs(List.of(withNarrowerGuard((Project) protect(apply.input())), apply.subquery()));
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
        if (node instanceof Recursion recursion) {
            return recursion.withInputs(List.of(recursion.anchor(), gated(recursion.step())));
        }
        if ((node instanceof Aggregate aggregate && !aggregate.calls().stream().allMatch(AggregateCall::neverFails))
                || (node instanceof Window window && !window.calls().stream().allMatch(WindowCall::neverFails))) {
            return node.mapInputs(this::gated);
        }
        return node instanceof Apply apply ? withProtectedCondition(apply) : node;
    }

    /**
     * No rows unless the subquery is reached. The filter reads a copy of the condition, since unnesting would lift one on
     * the outer column itself out of the subquery.
     */
    private PlanNode gated(PlanNode rows) {
        Variable copy = context.variables.copyOf(reached);
        return Project.keeping(new Filter(Project.adding(rows, List.of(copy), List.of(reached)), copy), rows.outputs());
    }

    /** A subquery with a guard of its own needs no second one, which would make deep nesting quadratic. */
    private PlanNode withNarrowerGuard(Project input) {
        List<Expression> values = new ArrayList<>(input.expressions());
        values.add(Logical.and(List.of(reached, values.remove(values.size() - 1))));
        return new Project(input.input(), input.outputs(), values);
    }

    /** A scalar subquery also fails by having a second row. */
    private Apply withProtectedCondition(Apply apply) {
        Expression condition = protect(apply.condition());
        if (apply.kind() == Apply.Kind.SCALAR && !Uniqueness.hasOneRowAtMost(apply.subquery())) {
            condition = Logical.and(List.of(reached, condition));
        }
        return condition == apply.condition()
                ? apply
                : new Apply(apply.kind(), apply.input(), apply.subquery(), condition, apply.mark(), apply.guard());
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
