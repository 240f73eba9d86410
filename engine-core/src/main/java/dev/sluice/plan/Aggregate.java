package dev.sluice.plan;

import dev.sluice.plan.expression.Variable;
import java.util.ArrayList;
import java.util.List;

/**
 * One row for each distinct key; without keys, always exactly one row.
 *
 * @param step whether rows or states go in, and whether results or states come out
 */
public record Aggregate(PlanNode input, List<Variable> keys, List<AggregateCall> calls, Step step) implements PlanNode {
    public Aggregate {
        keys = List.copyOf(keys);
        calls = List.copyOf(calls);
    }

    /** An aggregation across workers is cut in two, and its calls are the same in both halves. */
    public enum Step {
        /** Rows in, results out. */
        SINGLE,
        /** Rows in, states out, where a key may come out more than once. Each call's output has the type of its state. */
        PARTIAL,
        /** States in, results out. A call reads the state that {@link AggregateCall#state} names. */
        FINAL
    }

    public static Aggregate of(PlanNode input, List<Variable> keys, List<AggregateCall> calls) {
        return new Aggregate(input, keys, calls, Step.SINGLE);
    }

    @Override
    public List<Variable> outputs() {
        List<Variable> outputs = new ArrayList<>(keys);
        for (AggregateCall call : calls) {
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
        return new Aggregate(inputs.get(0), keys, calls, step);
    }

    @Override
    public <R> R accept(PlanVisitor<R> visitor) {
        return visitor.visitAggregate(this);
    }
}
