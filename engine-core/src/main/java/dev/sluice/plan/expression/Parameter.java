package dev.sluice.plan.expression;

import dev.sluice.spi.type.Type;
import java.util.List;

/** A value that each run of the plan supplies, by its index from 0. */
public record Parameter(int index, Type type) implements Expression {
    @Override
    public List<Expression> children() {
        return List.of();
    }

    @Override
    public Expression withChildren(List<Expression> children) {
        return this;
    }

    @Override
    public <R> R accept(ExpressionVisitor<R> visitor) {
        return visitor.visitParameter(this);
    }
}
