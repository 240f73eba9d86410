package dev.sluice.plan.expression;

import static com.google.common.base.Preconditions.checkArgument;

import dev.sluice.spi.type.SimpleType;
import dev.sluice.spi.type.Type;
import java.util.ArrayList;
import java.util.List;

/** AND or OR of two or more terms. A term never raises an error for a row that the terms before it have decided. */
public record Logical(Operator operator, List<Expression> terms) implements Expression {
    public enum Operator {
        AND,
        OR
    }

    /** The conjunction of any number of terms, flat and without those that are TRUE. */
    public static Expression and(List<? extends Expression> terms) {
        return combine(Operator.AND, terms, Constant.TRUE);
    }

    /** The disjunction of any number of terms, flat and without those that are FALSE. */
    public static Expression or(List<? extends Expression> terms) {
        return combine(Operator.OR, terms, Constant.FALSE);
    }

    /** The terms that must all be true for a predicate to be. TRUE has none. */
    public static List<Expression> conjuncts(Expression predicate) {
        return flatten(Operator.AND, List.of(predicate), Constant.TRUE, new ArrayList<>());
    }

    /** The terms of which one must be true for a predicate to be. FALSE has none. */
    public static List<Expression> disjuncts(Expression predicate) {
        return flatten(Operator.OR, List.of(predicate), Constant.FALSE, new ArrayList<>());
    }

    private static Expression combine(Operator operator, List<? extends Expression> terms, Constant neutral) {
        List<Expression> flat = flatten(operator, terms, neutral, new ArrayList<>());
        return flat.isEmpty() ? neutral : flat.size() == 1 ? flat.get(0) : new Logical(operator, flat);
    }

    private static List<Expression> flatten(
            Operator operator, List<? extends Expression> terms, Constant neutral, List<Expression> flat) {
        for (Expression term : terms) {
            if (term instanceof Logical logical && logical.operator == operator) {
                flatten(operator, logical.terms, neutral, flat);
            } else if (!(term instanceof Constant && term.equals(neutral))) {
                flat.add(term);
            }
        }
        return flat;
    }

    public Logical {
        terms = List.copyOf(terms);
        checkArgument(terms.size() >= 2, "%s needs two terms", operator);
    }

    @Override
    public Type type() {
        return SimpleType.BOOLEAN;
    }

    @Override
    public List<Expression> children() {
        return terms;
    }

    @Override
    public Expression withChildren(List<Expression> children) {
        return new Logical(operator, children);
    }

    @Override
    public <R> R accept(ExpressionVisitor<R> visitor) {
        return visitor.visitLogical(this);
    }
}
