package dev.sluice.analyzer;

import static java.util.Objects.requireNonNull;

import dev.sluice.plan.PlanNode;
import dev.sluice.plan.Project;
import dev.sluice.plan.expression.Case;
import dev.sluice.plan.expression.Constant;
import dev.sluice.plan.expression.Expression;
import dev.sluice.plan.expression.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Turns expressions into columns, for the plan nodes that take only columns. Equal ones share a column. */
final class Projection {
    private final Context context;
    private final PlanNode input;
    private final UnaryOperator<Expression> rewrite;
    private final Map<Expression, Variable> columns = new HashMap<>();
    private final List<Variable> added = new ArrayList<>();
    private final List<Expression> expressions = new ArrayList<>();

    Projection(Context context, PlanNode input) {
        this(context, input, UnaryOperator.identity());
    }

    /** @param rewrite is applied to each expression first */
    Projection(Context context, PlanNode input, UnaryOperator<Expression> rewrite) {
        this.context = context;
        this.input = input;
        this.rewrite = rewrite;
        for (Variable column : input.outputs()) {
            columns.put(column, column);
        }
    }

    Variable column(Expression value) {
        Expression expression = rewrite.apply(value);
        Variable column = columns.get(expression);
        if (column == null) {
            column = context.variables.create(
                    expression instanceof Variable outer ? outer.name() : "expr", expression.type());
            add(column, expression);
            if (context.isDeterministic(expression)) {
                columns.put(expression, column);
            }
        }
        return column;
    }

    /** A column that matters only where a condition holds, and raises no error elsewhere. */
    Variable columnWhere(@Nullable Expression condition, Expression value) {
        boolean guarded = condition != null && Guards.canFail(context, value) && context.isDeterministic(condition);
        return column(guarded ? Case.of(requireNonNull(condition), value, Constant.nullOf(value.type())) : value);
    }

    /** Defines a column that was made earlier. */
    void add(Variable column, Expression expression) {
        added.add(column);
        expressions.add(expression);
    }

    PlanNode plan() {
        return added.isEmpty() ? input : Project.adding(input, added, expressions);
    }
}
