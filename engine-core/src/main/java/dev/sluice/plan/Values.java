package dev.sluice.plan;

import dev.sluice.plan.expression.Expression;
import dev.sluice.plan.expression.Variable;
import java.util.List;

/** Rows of expressions that read no column. One row without columns is the input of a SELECT without FROM. */
public record Values(List<Variable> outputs, List<List<Expression>> rows) implements PlanNode {
    public Values {
        outputs = List.copyOf(outputs);
        rows = List.copyOf(rows);
    }

    @Override
    public List<PlanNode> inputs() {
        return List.of();
    }

    @Override
    public PlanNode withInputs(List<PlanNode> inputs) {
        return this;
    }

    @Override
    public <R> R accept(PlanVisitor<R> visitor) {
        return visitor.visitValues(this);
    }
}
