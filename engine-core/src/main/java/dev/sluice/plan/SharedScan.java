package dev.sluice.plan;

import dev.sluice.plan.expression.Variable;
import java.util.List;

/** Reads the rows of the {@link With} or {@link Recursion} above it that has this id. Columns match by position. */
public record SharedScan(int id, List<Variable> outputs) implements PlanNode {
    public SharedScan {
        outputs = List.copyOf(outputs);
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
        return visitor.visitSharedScan(this);
    }
}
