package dev.sluice.plan;

import static com.google.common.base.Preconditions.checkArgument;

import dev.sluice.plan.expression.Expression;
import dev.sluice.plan.expression.Variable;
import dev.sluice.plan.expression.Variables;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs a subquery for each input row, whose columns it may read. The optimizer turns it into joins.
 *
 * @param condition over the columns of both sides
 * @param mark the column that EXISTS and ANY add
 * @param guard a column of the input. Where it is not true, nothing reads what the subquery gives
 */
public record Apply(
        Kind kind,
        PlanNode input,
        PlanNode subquery,
        Expression condition,
        @Nullable Variable mark,
        @Nullable Variable guard)
        implements PlanNode {
    public Apply {
        checkArgument((mark != null) == (kind == Kind.EXISTS || kind == Kind.ANY), "Just EXISTS and ANY have a mark");
    }

    public Apply(Kind kind, PlanNode input, PlanNode subquery, Expression condition, @Nullable Variable mark) {
        this(kind, input, subquery, condition, mark, null);
    }

    /** What becomes of the subquery's rows. */
    public enum Kind {
        /** Those for which the condition is true are joined to the input row. */
        INNER,
        /** As INNER, with NULLs where there are none. */
        LEFT,
        /** As LEFT, but a second row is an error. */
        SCALAR,
        /** The mark says whether the condition is true for any. */
        EXISTS,
        /** The mark is the OR of the condition over all of them, and so may be NULL. */
        ANY
    }

    @Override
    public List<Variable> outputs() {
        return Variables.concat(input.outputs(), mark == null ? subquery.outputs() : List.of(mark));
    }

    @Override
    public List<PlanNode> inputs() {
        return List.of(input, subquery);
    }

    @Override
    public PlanNode withInputs(List<PlanNode> inputs) {
        return new Apply(kind, inputs.get(0), inputs.get(1), condition, mark, guard);
    }

    @Override
    public <R> R accept(PlanVisitor<R> visitor) {
        return visitor.visitApply(this);
    }
}
