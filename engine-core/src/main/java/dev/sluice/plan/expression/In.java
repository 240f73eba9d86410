package dev.sluice.plan.expression;

import static com.google.common.base.Preconditions.checkArgument;

import dev.sluice.spi.type.SimpleType;
import dev.sluice.spi.type.Type;
import java.util.ArrayList;
import java.util.List;

/** Whether a value equals any of a list, or NULL if it equals none and a comparison is NULL. */
public record In(Expression value, List<Expression> items) implements Expression {
    public In {
        items = List.copyOf(items);
        checkArgument(!items.isEmpty(), "IN needs an item");
    }

    @Override
    public Type type() {
        return SimpleType.BOOLEAN;
    }

    @Override
    public List<Expression> children() {
        List<Expression> children = new ArrayList<>(items.size() + 1);
        children.add(value);
        children.addAll(items);
        return children;
    }

    @Override
    public Expression withChildren(List<Expression> children) {
        return new In(children.get(0), children.subList(1, children.size()));
    }

    @Override
    public <R> R accept(ExpressionVisitor<R> visitor) {
        return visitor.visitIn(this);
    }
}
