package dev.sluice.plan;

import static com.google.common.base.Preconditions.checkArgument;

import dev.sluice.plan.expression.Variable;
import dev.sluice.plan.expression.Variables;
import java.util.List;

/**
 * Repeats each row for each grouping set, so that one aggregation computes them all. The input columns pass through.
 *
 * @param sources the input columns that are grouped by
 * @param keys for each source, a copy that is NULL in the sets which lack it
 * @param sets the keys of each set
 * @param setIndex a BIGINT: the index of the row's set
 */
public record GroupId(
        PlanNode input, List<Variable> sources, List<Variable> keys, List<List<Variable>> sets, Variable setIndex)
        implements PlanNode {
    public GroupId {
        sources = List.copyOf(sources);
        keys = List.copyOf(keys);
        sets = List.copyOf(sets);
        checkArgument(sources.size() == keys.size(), "Each key needs a source");
    }

    @Override
    public List<Variable> outputs() {
        return Variables.concat(Variables.concat(input.outputs(), keys), List.of(setIndex));
    }

    @Override
    public List<PlanNode> inputs() {
        return List.of(input);
    }

    @Override
    public PlanNode withInputs(List<PlanNode> inputs) {
        return new GroupId(inputs.get(0), sources, keys, sets, setIndex);
    }

    @Override
    public <R> R accept(PlanVisitor<R> visitor) {
        return visitor.visitGroupId(this);
    }
}
