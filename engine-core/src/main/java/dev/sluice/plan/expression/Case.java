package dev.sluice.plan.expression;

import static com.google.common.base.Preconditions.checkArgument;

import dev.sluice.spi.type.Type;
import java.util.ArrayList;
import java.util.List;

/** The result of the first branch whose condition is true. Nothing is computed for a row that does not reach it. */
public record Case(List<When> branches, Expression otherwise) implements Expression {
    /** One branch. */
    public record When(Expression condition, Expression result) {}

    public static Case of(Expression condition, Expression result, Expression otherwise) {
        return new Case(List.of(new When(condition, result)), otherwise);
    }

    public Case {
        branches = List.copyOf(branches);
        checkArgument(!branches.isEmpty(), "CASE needs a branch");
    }

    @Override
    public Type type() {
        return otherwise.type();
    }

    @Override
    public List<Expression> children() {
        List<Expression> children = new ArrayList<>(2 * branches.size() + 1);
        for (When branch : branches) {
            children.add(branch.condition());
            children.add(branch.result());
        }
        children.add(otherwise);
        return children;
    }

    @Override
    public Expression withChildren(List<Expression> children) {
        List<When> replaced = new ArrayList<>(branches.size());
        for (int i = 0; i < branches.size(); i++) {
            replaced.add(new When(children.get(2 * i), children.get(2 * i + 1)));
        }
        return new Case(replaced, children.get(children.size() - 1));
    }

    @Override
    public <R> R accept(ExpressionVisitor<R> visitor) {
        return visitor.visitCase(this);
    }
}
