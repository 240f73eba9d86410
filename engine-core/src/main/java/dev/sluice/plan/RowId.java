package dev.sluice.plan;

import dev.sluice.plan.expression.Variable;
import dev.sluice.plan.expression.Variables;
import java.util.List;

/** Adds a BIGINT that no two rows share. */
public record RowId(PlanNode input, Variable id) implements PlanNode {
    @Override
    public List<Variable> outputs() {
        return Variables.concat(input.outputs(), List.of(id));
    }

    @Override
    public List<PlanNode> inputs() {
        return List.of(input);
    }

    @Override
    public PlanNode withInputs(List<PlanNode> inputs) {
        return new RowId(inputs.get(0), id);
    }

    @Override
    public <R> R accept(PlanVisitor<R> visitor) {
        return visitor.visitRowId(this);
    }
}
