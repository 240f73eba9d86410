package dev.sluice.plan;

import dev.sluice.plan.expression.Expression;
import dev.sluice.plan.expression.Variable;
import java.util.List;

/** Rows of expressions that read no column. */
public record Values(List<Variable> outputs, List<List<Expression>> rows) implements PlanNode {
    public Values {
        outputs = List.copyOf(outputs);
        rows = List.copyOf(rows);
    }

    /** One row without columns: the input of a SELECT without FROM. */
    public static Values unit() {
        return new Values(List.of(), List.of(List.of()));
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
