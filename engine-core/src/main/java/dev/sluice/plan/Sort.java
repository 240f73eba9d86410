package dev.sluice.plan;

import dev.sluice.plan.expression.Expression;
import dev.sluice.plan.expression.Variable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Orders rows. Filters, projections and limits above it keep that order; other nodes need not.
 *
 * @param limit a BIGINT that reads no column: only so many first rows are needed. Null if all are
 */
public record Sort(
        PlanNode input, List<SortKey> keys, @Nullable Expression limit) implements PlanNode {
    public Sort {
        keys = List.copyOf(keys);
    }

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
        return new Sort(inputs.get(0), keys, limit);
    }

    @Override
    public <R> R accept(PlanVisitor<R> visitor) {
        return visitor.visitSort(this);
    }
}
