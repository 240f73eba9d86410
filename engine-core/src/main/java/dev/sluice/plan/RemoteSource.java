package dev.sluice.plan;

import dev.sluice.plan.expression.Variable;
import java.util.List;

/** The rows that the tasks of another fragment send to this one. Columns match by position. */
public record RemoteSource(int exchange, List<Variable> outputs) implements PlanNode {
    public RemoteSource {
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
        return visitor.visitRemoteSource(this);
    }
}
