package dev.sluice.plan;

import dev.sluice.plan.expression.Expression;
import dev.sluice.plan.expression.Variable;
import java.util.List;

/** The rows for which a predicate is true. */
public record Filter(PlanNode input, Expression predicate) implements PlanNode {
    @Override
    public List<Variable> outputs() {
        return input.outputs();
    }

    @Override
    public List<PlanNode> inputs() {
        return List.of(input);
    }

    @Override
    public PlanNode withInputs(List<PlanNode> inputs) {
        return new Filter(inputs.get(0), predicate);
    }

    @Override
    public <R> R accept(PlanVisitor<R> visitor) {
        return visitor.visitFilter(this);
    }
}
