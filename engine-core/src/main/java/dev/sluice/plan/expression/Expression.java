package dev.sluice.plan.expression;

import dev.sluice.spi.type.Type;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** A scalar expression. Equal trees mean the same, unless they call a function that is not deterministic. */
public sealed interface Expression
        permits Constant,
                Variable,
                Parameter,
                Call,
                Cast,
                Comparison,
                Logical,
                Not,
                IsNull,
                In,
                Case,
                Coalesce,
                Try,
                FieldAccess,
                Lambda {
    Type type();

    /** The direct subexpressions. */
    List<Expression> children();

    /** This node over other children, given in the order of {@link #children}. */
    Expression withChildren(List<Expression> children);

    <R> R accept(ExpressionVisitor<R> visitor);

    /** This node with each child mapped, or this very node if none changes. */
    default Expression mapChildren(UnaryOperator<Expression> mapper) {
        List<Expression> children = children();
        List<Expression> mapped = null;
        for (int i = 0; i < children.size(); i++) {
            Expression child = mapper.apply(children.get(i));
            if (child != children.get(i)) {
                mapped = mapped == null ? new ArrayList<>(children) : mapped;
                mapped.set(i, child);
            }
        }
        return mapped == null ? this : withChildren(mapped);
    }

    /** Applies a rule to every node, children first. */
    default Expression transform(UnaryOperator<Expression> rule) {
        return rule.apply(mapChildren(child -> child.transform(rule)));
    }

    /** Whether this node or any below it passes a test. */
    default boolean anyMatch(Predicate<Expression> test) {
        if (test.test(this)) {
            return true;
        }
        for (Expression child : children()) {
            if (child.anyMatch(test)) {
                return true;
            }
        }
        return false;
    }

    /** The columns that this expression reads, in the order of their first use. */
    default Set<Variable> variables() {
        Set<Variable> variables = new LinkedHashSet<>();
        addVariablesTo(variables);
        return variables;
    }

    default void addVariablesTo(Set<Variable> variables) {
        for (Expression child : children()) {
            child.addVariablesTo(variables);
        }
    }
}
