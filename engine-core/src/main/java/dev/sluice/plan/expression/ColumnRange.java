package dev.sluice.plan.expression;

import dev.sluice.spi.connector.Domain;
import dev.sluice.spi.type.SimpleType;
import dev.sluice.spi.type.StoredValues;
import dev.sluice.spi.type.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a predicate says about the range of one column.
 *
 * @param exact whether the predicate is true for all values of the domain, and not just for none outside it
 */
public record ColumnRange(Variable column, Domain domain, boolean exact) {
    /** The range that a comparison or IN of a column with constants implies, or null for any other predicate. */
    public static @Nullable ColumnRange of(Expression predicate) {
        if (predicate instanceof Comparison comparison) {
            return of(comparison.left() instanceof Constant ? comparison.flipped() : comparison);
        }
        if (predicate instanceof In in) {
            return of(in);
        }
        if (predicate instanceof Not not && not.value() instanceof IsNull test) {
            Variable column = columnOf(test.value());
            return column == null ? null : new ColumnRange(column, new Domain(column.type(), null, null, false), true);
        }
        return null;
    }

    /** The column of a scalar type that an expression reads as it is stored, or null if it does anything else. */
    public static @Nullable Variable columnOf(Expression expression) {
        if (expression instanceof Cast cast && isWidening(cast.value().type(), cast.type())) {
            return columnOf(cast.value());
        }

        return expression instanceof Variable column && !column.type().isNested() ? column : null;
    }

    private static boolean isWidening(Type from, Type to) {
        return SimpleType.isInteger(from)
                && SimpleType.isInteger(to)
                && ((SimpleType) from).compareTo((SimpleType) to) <= 0;
    }

    private static @Nullable ColumnRange of(Comparison comparison) {
        Variable column = columnOf(comparison.left());
        Object value = comparison.right() instanceof Constant constant ? constant.value() : null;
        if (column == null || value == null) {
            return null;
        }
        return switch (comparison.operator()) {
            case EQUAL, NOT_DISTINCT -> between(column, value, value, true);
            case LESS_OR_EQUAL -> between(column, null, value, true);
            case GREATER_OR_EQUAL -> between(column, value, null, true);
            case LESS ->
                value instanceof Long bound && bound > Long.MIN_VALUE
                        ? between(column, null, bound - 1, true)
                        : between(column, null, value, false);
            case GREATER ->
                value instanceof Long bound && bound < Long.MAX_VALUE
                        ? between(column, bound + 1, null, true)
                        : between(column, value, null, false);
            case NOT_EQUAL -> null;
        };
    }

    private static @Nullable ColumnRange of(In in) {
        Variable column = columnOf(in.value());
        List<Object> values = new ArrayList<>();
        for (Expression item : in.items()) {
            if (column == null || !(item instanceof Constant constant)) {
                return null;
            }
            if (constant.value() != null) {
                values.add(constant.value());
            }
        }
        if (column == null || values.isEmpty()) {
            return null;
        }
        Comparator<Object> order = (left, right) -> StoredValues.compare(column.type(), left, right);
        return between(column, Collections.min(values, order), Collections.max(values, order), false);
    }

    private static ColumnRange between(Variable column, @Nullable Object low, @Nullable Object high, boolean exact) {
        return new ColumnRange(column, new Domain(column.type(), low, high, false), exact);
    }
}
