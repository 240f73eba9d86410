package dev.sluice.plan;

import dev.sluice.plan.expression.Variable;
import java.util.List;

/**
 * The rows of an anchor, and those of a step that runs until it gives none. In the step, a {@link SharedScan} with this
 * id reads the rows of the round before. Columns match by position.
 *
 * @param distinct whether a row that has come out before is dropped
 */
public record Recursion(int id, PlanNode anchor, PlanNode step, List<Variable> outputs, boolean distinct)
        implements PlanNode {
    public Recursion {
        outputs = List.copyOf(outputs);
    }

    @Override
    public List<PlanNode> inputs() {
        return List.of(anchor, step);
    }

    @Override
    public PlanNode withInputs(List<PlanNode> inputs) {
        return new Recursion(id, inputs.get(0), inputs.get(1), outputs, distinct);
    }

    @Override
    public <R> R accept(PlanVisitor<R> visitor) {
        return visitor.visitRecursion(this);
    }
}
