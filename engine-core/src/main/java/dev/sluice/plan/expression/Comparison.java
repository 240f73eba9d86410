package dev.sluice.plan.expression;

import static com.google.common.base.Preconditions.checkArgument;

import dev.sluice.spi.type.SimpleType;
import dev.sluice.spi.type.Type;
import java.util.List;

/** A comparison of two values of one type. */
public record Comparison(Operator operator, Expression left, Expression right) implements Expression {
    /** All but {@link #NOT_DISTINCT} give NULL if a side is NULL. */
    public enum Operator {
        EQUAL("="),
        NOT_EQUAL("<>"),
        LESS("<"),
        LESS_OR_EQUAL("<="),
        GREATER(">"),
        GREATER_OR_EQUAL(">="),
        NOT_DISTINCT("IS NOT DISTINCT FROM");

        private final String symbol;

        Operator(String symbol) {
            this.symbol = symbol;
        }

        public String symbol() {
            return symbol;
        }

        /** The operator that means the same when the sides change places. */
        public Operator flipped() {
            return switch (this) {
                case LESS -> GREATER;
                case LESS_OR_EQUAL -> GREATER_OR_EQUAL;
                case GREATER -> LESS;
                case GREATER_OR_EQUAL -> LESS_OR_EQUAL;
                case EQUAL, NOT_EQUAL, NOT_DISTINCT -> this;
            };
        }

        /** The operator that is true where this one is false. That holds for doubles too, as NaN has a place in their order. */
        public Operator negated() {
            return switch (this) {
                case EQUAL -> NOT_EQUAL;
                case NOT_EQUAL -> EQUAL;
                case LESS -> GREATER_OR_EQUAL;
                case LESS_OR_EQUAL -> GREATER;
                case GREATER -> LESS_OR_EQUAL;
                case GREATER_OR_EQUAL -> LESS;
                case NOT_DISTINCT -> throw new IllegalStateException("IS DISTINCT FROM is not an operator");
            };
        }

        /** Whether the operator holds for sides that a comparator puts in this order. */
        public boolean holds(int order) {
            return switch (this) {
                case EQUAL, NOT_DISTINCT -> order == 0;
                case NOT_EQUAL -> order != 0;
                case LESS -> order < 0;
                case LESS_OR_EQUAL -> order <= 0;
                case GREATER -> order > 0;
                case GREATER_OR_EQUAL -> order >= 0;
            };
        }
    }

    /** The same comparison with its sides exchanged. */
    public Comparison flipped() {
        return new Comparison(operator.flipped(), /* left= */ right, /* right= */ left);
    }

    public Comparison {
        checkArgument(left.type().storage() == right.type().storage(), "Cannot compare %s with %s", left, right);
    }

    @Override
    public Type type() {
        return SimpleType.BOOLEAN;
    }

    @Override
    public List<Expression> children() {
        return List.of(left, right);
    }

    @Override
    public Expression withChildren(List<Expression> children) {
        return new Comparison(operator, children.get(0), children.get(1));
    }

    @Override
    public <R> R accept(ExpressionVisitor<R> visitor) {
        return visitor.visitComparison(this);
    }
}
