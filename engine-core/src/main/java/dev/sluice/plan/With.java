package dev.sluice.plan;

import dev.sluice.plan.expression.Variable;
import java.util.List;

/** Computes a subplan once, for every {@link SharedScan} with this id in the body. */
public record With(int id, PlanNode shared, PlanNode body) implements PlanNode {
    @Override
    public List<Variable> outputs() {
        return body.outputs();
    }

    @Override
    public List<PlanNode> inputs() {
        return List.of(shared, body);
    }

    @Override
    public PlanNode withInputs(List<PlanNode> inputs) {
        return new With(id, inputs.get(0), inputs.get(1));
    }

    @Override
    public <R> R accept(PlanVisitor<R> visitor) {
        return visitor.visitWith(this);
    }
}
