package dev.sluice.plan;

import dev.sluice.plan.expression.Variable;
import java.util.List;

/**
 * Combines inputs whose columns match the outputs by position and type. UNION without ALL is an aggregation over this
 * node, and the optimizer turns the other kinds into UNION_ALL too.
 */
public record SetOperation(Kind kind, List<PlanNode> inputs, List<Variable> outputs) implements PlanNode {
    public SetOperation {
        inputs = List.copyOf(inputs);
        outputs = List.copyOf(outputs);
    }

    /** With more than two inputs, each kind associates to the left. */
    public enum Kind {
        UNION_ALL,
        INTERSECT,
        INTERSECT_ALL,
        EXCEPT,
        EXCEPT_ALL
    }

    @Override
    public PlanNode withInputs(List<PlanNode> inputs) {
        return new SetOperation(kind, inputs, outputs);
    }

    @Override
    public <R> R accept(PlanVisitor<R> visitor) {
        return visitor.visitSetOperation(this);
    }
}
