package dev.sluice.plan;

import dev.sluice.plan.expression.Expression;
import dev.sluice.plan.expression.Variable;
import java.util.List;

/**
 * Skips some rows and keeps the next. Both numbers are BIGINT expressions that read no column.
 *
 * @param count NULL for all the rest
 */
public record Limit(PlanNode input, Expression offset, Expression count) implements PlanNode {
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
        return new Limit(inputs.get(0), offset, count);
    }

    @Override
    public <R> R accept(PlanVisitor<R> visitor) {
        return visitor.visitLimit(this);
    }
}
