package dev.sluice.plan;

import dev.sluice.plan.expression.Variable;
import java.util.ArrayList;
import java.util.List;

/** Adds the results of window functions that share their partitions and order. */
public record Window(PlanNode input, List<Variable> partitionBy, List<SortKey> orderBy, List<WindowCall> calls)
        implements PlanNode {
    public Window {
        partitionBy = List.copyOf(partitionBy);
        orderBy = List.copyOf(orderBy);
        calls = List.copyOf(calls);
    }

    @Override
    public List<Variable> outputs() {
        List<Variable> outputs = new ArrayList<>(input.outputs());
        for (WindowCall call : calls) {
            outputs.add(call.output());
        }
        return outputs;
    }

    @Override
    public List<PlanNode> inputs() {
        return List.of(input);
    }

    @Override
    public PlanNode withInputs(List<PlanNode> inputs) {
        return new Window(inputs.get(0), partitionBy, orderBy, calls);
    }

    @Override
    public <R> R accept(PlanVisitor<R> visitor) {
        return visitor.visitWindow(this);
    }
}
