package dev.sluice.plan;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import dev.sluice.plan.expression.Constant;
import dev.sluice.plan.expression.Expression;
import dev.sluice.plan.expression.Variable;
import dev.sluice.plan.expression.Variables;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Pairs the rows whose keys are equal and for which a condition is true. The right side is built into a table, and the
 * left side probes it. Without keys, every pair is tested.
 *
 * @param mark the column that the two marking kinds add
 * @param broadcastHint whether the query asked for the right side to go whole to every worker
 */
public record Join(
        Kind kind,
        PlanNode left,
        PlanNode right,
        List<Key> keys,
        Expression condition,
        @Nullable Variable mark,
        boolean broadcastHint)
        implements PlanNode {
    public Join {
        keys = List.copyOf(keys);
        checkArgument(
                (mark != null) == (kind == Kind.MARK || kind == Kind.MARK_IN), "Just the marking joins have a mark");
        checkArgument(
                kind != Kind.MARK_IN || (keys.size() == 1 && condition.equals(Constant.TRUE)),
                "MARK_IN has one key and no condition");
    }

    /** Which rows a join gives. */
    public enum Kind {
        INNER,
        LEFT,
        RIGHT,
        FULL,
        /** As LEFT, but a second match is an error: a scalar subquery. */
        SINGLE,
        /** The left rows that have a match. */
        SEMI,
        /** The left rows that have none. */
        ANTI,
        /** The right rows that have a match. */
        RIGHT_SEMI,
        /** The right rows that have none. */
        RIGHT_ANTI,
        /** Every left row, marked with whether it has a match: EXISTS. */
        MARK,
        /** As MARK, but without a match the mark is NULL if a comparison with some right row is: IN. */
        MARK_IN;

        /** Whether each right row comes out on its own account, so that all left rows must meet it in one place. */
        public boolean tracksRight() {
            return this == RIGHT || this == FULL || this == RIGHT_SEMI || this == RIGHT_ANTI;
        }

        /** Whether a left row without a match leaves no trace. */
        public boolean dropsUnmatchedLeft() {
            return this == INNER || this == RIGHT || this == SEMI || this == RIGHT_SEMI || this == RIGHT_ANTI;
        }
    }

    /** Two columns of one type that must be equal. With {@code nullsEqual}, NULL matches NULL, also inside nested values. */
    public record Key(Variable left, Variable right, boolean nullsEqual) {}

    /** A join whose keys, if it has any, are still part of its condition. */
    public static Join on(Kind kind, PlanNode left, PlanNode right, Expression condition) {
        return new Join(kind, left, right, List.of(), condition, null, false);
    }

    @Override
    public List<Variable> outputs() {
        return switch (kind) {
            case INNER, LEFT, RIGHT, FULL, SINGLE -> Variables.concat(left.outputs(), right.outputs());
            case SEMI, ANTI -> left.outputs();
            case RIGHT_SEMI, RIGHT_ANTI -> right.outputs();
            case MARK, MARK_IN -> Variables.concat(left.outputs(), List.of(requireNonNull(mark)));
        };
    }

    @Override
    public List<PlanNode> inputs() {
        return List.of(left, right);
    }

    @Override
    public PlanNode withInputs(List<PlanNode> inputs) {
        return new Join(kind, inputs.get(0), inputs.get(1), keys, condition, mark, broadcastHint);
    }

    @Override
    public <R> R accept(PlanVisitor<R> visitor) {
        return visitor.visitJoin(this);
    }
}
