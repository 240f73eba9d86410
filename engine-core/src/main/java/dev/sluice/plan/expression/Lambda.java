package dev.sluice.plan.expression;

import dev.sluice.spi.type.FunctionType;
import dev.sluice.spi.type.Type;
import java.util.List;
import java.util.Set;

/** A function that is an argument of a call. Its body may also read the columns around it. */
public record Lambda(List<Variable> parameters, Expression body) implements Expression {
    public Lambda {
        parameters = List.copyOf(parameters);
    }

    @Override
    public void addVariablesTo(Set<Variable> variables) {
        body.addVariablesTo(variables);
        parameters.forEach(variables::remove);
    }

    @Override
    public Type type() {
        return new FunctionType(Variables.types(parameters), body.type());
    }

    @Override
    public List<Expression> children() {
        return List.of(body);
    }

    @Override
    public Expression withChildren(List<Expression> children) {
        return new Lambda(parameters, children.get(0));
    }

    @Override
    public <R> R accept(ExpressionVisitor<R> visitor) {
        return visitor.visitLambda(this);
    }
}
