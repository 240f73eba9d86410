package dev.sluice.plan.expression;

import dev.sluice.spi.type.SimpleType;
import dev.sluice.spi.type.Type;
import java.util.List;

/** Whether a value is NULL. */
public record IsNull(Expression value) implements Expression {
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
        return new IsNull(children.get(0));
    }

    @Override
    public <R> R accept(ExpressionVisitor<R> visitor) {
        return visitor.visitIsNull(this);
    }
}
