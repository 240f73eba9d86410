package dev.sluice.plan.expression;

import dev.sluice.spi.type.SimpleType;
import dev.sluice.spi.type.Type;
import java.util.List;

/** The negation of a boolean. */
public record Not(Expression value) implements Expression {
    @Override
    public Type type() {
        return SimpleType.BOOLEAN;
    }

    @Override
    public List<Expression> children() {
        return List.of(value);
    }

    @Override
    public Expression withChildren(List<Expression> children) {
        return new Not(children.get(0));
    }

    @Override
    public <R> R accept(ExpressionVisitor<R> visitor) {
        return visitor.visitNot(this);
    }
}
