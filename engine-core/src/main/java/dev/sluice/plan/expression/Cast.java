package dev.sluice.plan.expression;

import dev.sluice.spi.type.Type;
import java.util.List;

/** A conversion that fails for a value which the target type cannot hold. */
public record Cast(Expression value, Type type) implements Expression {
    @Override
    public List<Expression> children() {
        return List.of(value);
    }

    @Override
    public Expression withChildren(List<Expression> children) {
        return new Cast(children.get(0), type);
    }

    @Override
    public <R> R accept(ExpressionVisitor<R> visitor) {
        return visitor.visitCast(this);
    }
}
