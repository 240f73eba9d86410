package dev.sluice.plan.expression;

import dev.sluice.spi.type.Type;
import java.util.List;

/** A value, or NULL for the rows where computing it raises a data error. */
public record Try(Expression value) implements Expression {
    @Override
    public Type type() {
        return value.type();
    }

    @Override
    public List<Expression> children() {
        return List.of(value);
    }

    @Override
    public Expression withChildren(List<Expression> children) {
        return new Try(children.get(0));
    }

    @Override
    public <R> R accept(ExpressionVisitor<R> visitor) {
        return visitor.visitTry(this);
    }
}
