package dev.sluice.plan.expression;

import dev.sluice.spi.type.Type;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A column of a plan, or a parameter of a lambda. Its id alone identifies it within a statement.
 *
 * @param name for people who read the plan
 */
public record Variable(int id, String name, Type type) implements Expression {
    @Override
    public void addVariablesTo(Set<Variable> variables) {
        variables.add(this);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Variable variable && variable.id == id;
    }

    @Override
    public int hashCode() {
        return id;
    }

    @Override
    public String toString() {
        return name + "#" + id;
    }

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
        return visitor.visitVariable(this);
    }
}
