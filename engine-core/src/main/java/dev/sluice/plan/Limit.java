package dev.sluice.plan;

import dev.sluice.plan.expression.Call;
import dev.sluice.plan.expression.Constant;
import dev.sluice.plan.expression.Expression;
import dev.sluice.plan.expression.Try;
import dev.sluice.plan.expression.Variable;
import dev.sluice.spi.type.SimpleType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Skips some rows and keeps the next. Both numbers are BIGINT expressions that read no column.
 *
 * @param offset never NULL
 * @param count NULL for all the rest
 */
public record Limit(PlanNode input, Expression offset, Expression count) implements PlanNode {
    /** How many rows of the input are skipped or kept, or null if it is plain that all are. A NULL also means all. */
    public @Nullable Expression rowsRead() {
        if (count.equals(Constant.nullOf(SimpleType.BIGINT))) {
            return null;
        }
        if (offset.equals(Constant.bigint(0))) {
            return count;
        }
        if (offset instanceof Constant first
                && first.value() instanceof Long skipped
                && count instanceof Constant second
                && second.value() instanceof Long kept) {
            return skipped + kept < 0 ? null : Constant.bigint(skipped + kept);
        }
        // A sum past the largest BIGINT is NULL.
        return new Try(new Call("$add", List.of(offset, count), SimpleType.BIGINT));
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
        return new Limit(inputs.get(0), offset, count);
    }

    @Override
    public <R> R accept(PlanVisitor<R> visitor) {
        return visitor.visitLimit(this);
    }
}
