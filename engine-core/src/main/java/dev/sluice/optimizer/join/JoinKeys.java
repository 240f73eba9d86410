package dev.sluice.optimizer.join;

import dev.sluice.optimizer.support.Effects;
import dev.sluice.optimizer.support.Expressions;
import dev.sluice.optimizer.support.Plans;
import dev.sluice.plan.Join;
import dev.sluice.plan.PlanNode;
import dev.sluice.plan.Project;
import dev.sluice.plan.expression.Call;
import dev.sluice.plan.expression.Comparison;
import dev.sluice.plan.expression.Expression;
import dev.sluice.plan.expression.Lambda;
import dev.sluice.plan.expression.Logical;
import dev.sluice.plan.expression.Variable;
import dev.sluice.plan.expression.Variables;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Takes the equalities between the two sides out of each join's condition, as the keys of its hash table. */
public final class JoinKeys {
    private final Variables variables;
    private final Effects effects;

    public JoinKeys(Variables variables, Effects effects) {
        this.variables = variables;
        this.effects = effects;
    }

    /** An input of a join, which computes the keys that are not plain columns. */
    public static final class Side {
        private final PlanNode input;
        private final Variables variables;
        private final List<Variable> added = new ArrayList<>();
        private final List<Expression> expressions = new ArrayList<>();

        public Side(PlanNode input, Variables variables) {
            this.input = input;
            this.variables = variables;
        }

        public Variable column(Expression key) {
            if (key instanceof Variable column && input.outputs().contains(column)) {
                return column;
            }
            Variable column = variables.create("key", key.type());
            added.add(column);
            expressions.add(key);
            return column;
        }

        public PlanNode plan() {
            return added.isEmpty() ? input : Project.adding(input, added, expressions);
        }
    }

    public PlanNode extract(PlanNode plan) {
        return plan.transform(node -> node instanceof Join join && join.keys().isEmpty() ? withKeys(join) : node);
    }

    private PlanNode withKeys(Join join) {
        Set<Variable> rightColumns = Plans.columns(join.right());
        Side left = new Side(join.left(), variables);
        Side right = new Side(join.right(), variables);
        List<Join.Key> keys = new ArrayList<>();
        List<Expression> residual = new ArrayList<>();
        for (Expression term : Logical.conjuncts(join.condition())) {
            // A key is computed for every row, so one that can fail must have no term before it that may guard it.
            boolean first = keys.isEmpty() && residual.isEmpty();
            Comparison equality =
                    Expressions.asEqualityWith(first ? term : effects.withoutOverflow(term), rightColumns);
            if (equality != null && (first ? effects.isDeterministic(equality) : effects.isHarmless(equality))) {
                keys.add(new Join.Key(
                        left.column(equality.left()),
                        right.column(equality.right()),
                        equality.operator() == Comparison.Operator.NOT_DISTINCT));
            } else {
                residual.add(term);
            }
        }
        if (keys.isEmpty()) {
            residual.replaceAll(term -> term.mapChildren(operand -> oncePerRow(operand, left, right)));
        }
        return new Join(
                join.kind(), left.plan(), right.plan(), keys, Logical.and(residual), join.mark(), join.broadcastHint());
    }

    /** Without keys a row is in many pairs, so its input computes the calls that read nothing else. */
    private Expression oncePerRow(Expression part, Side left, Side right) {
        if (part instanceof Lambda) {
            return part;
        }
        if (part instanceof Call && !part.variables().isEmpty() && effects.isHarmless(part)) {
            for (Side side : List.of(left, right)) {
                if (Expressions.readsOnly(part, Plans.columns(side.input))) {
                    return side.column(part);
                }
            }
        }
        return part.mapChildren(operand -> oncePerRow(operand, left, right));
    }
}
