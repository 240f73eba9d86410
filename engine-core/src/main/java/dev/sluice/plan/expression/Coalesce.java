package dev.sluice.plan.expression;

import static com.google.common.base.Preconditions.checkArgument;

import dev.sluice.spi.type.Type;
import java.util.List;

/** The first value that is not NULL. Those after it are not computed. */
public record Coalesce(List<Expression> values) implements Expression {
    public Coalesce {
        values = List.copyOf(values);
        checkArgument(!values.isEmpty(), "COALESCE needs a value");
    }

    @Override
    public Type type() {
        return values.get(0).type();
    }

    @Override
    public List<Expression> children() {
        return values;
    }

    @Override
    public Expression withChildren(List<Expression> children) {
        return new Coalesce(children);
    }

    @Override
    public <R> R accept(ExpressionVisitor<R> visitor) {
        return visitor.visitCoalesce(this);
    }
}
