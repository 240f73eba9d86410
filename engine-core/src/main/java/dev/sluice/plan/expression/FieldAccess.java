package dev.sluice.plan.expression;

import dev.sluice.spi.type.RowType;
import dev.sluice.spi.type.Type;
import java.util.List;

/** A field of a row, by its index from 0. */
public record FieldAccess(Expression row, int index) implements Expression {
    @Override
    public Type type() {
        return ((RowType) row.type()).fields().get(index).type();
    }

    @Override
    public List<Expression> children() {
        return List.of(row);
    }

    @Override
    public Expression withChildren(List<Expression> children) {
        return new FieldAccess(children.get(0), index);
    }

    @Override
    public <R> R accept(ExpressionVisitor<R> visitor) {
        return visitor.visitFieldAccess(this);
    }
}
