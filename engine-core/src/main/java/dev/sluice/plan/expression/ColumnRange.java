package dev.sluice.plan.expression;

import dev.sluice.spi.connector.Domain;
import dev.sluice.spi.connector.ValueRange;
import dev.sluice.spi.type.SimpleType;
import dev.sluice.spi.type.Slice;
import dev.sluice.spi.type.Slices;
import dev.sluice.spi.type.Storage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a predicate says about the values of one column.
 *
 * @param path the indexes of the fields that lead from a {@code ROW} column to the value; empty for the column itself
 * @param exact whether the predicate is true for all values of the domain, and not just for none outside it
 */
public record ColumnRange(Variable column, List<Integer> path, Domain domain, boolean exact) {
    /** The values that comparisons of one whole column with constants allow, or null for any other predicate. */
    public static @Nullable ColumnRange of(Expression predicate) {
        ColumnRange range = ofColumnOrField(predicate);
        return range != null && range.path.isEmpty() ? range : null;
    }

    /** As {@link #of}, also for a field of a column. */
    public static @Nullable ColumnRange ofColumnOrField(Expression predicate) {
        if (predicate instanceof Comparison comparison) {
            return compared(comparison.left() instanceof Constant ? comparison.flipped() : comparison);
        }
        if (predicate instanceof In in) {
            return listed(in, false);
        }
        if (predicate instanceof IsNull test) {
            return about(test.value(), List.of(), true, true);
        }
        if (predicate instanceof Not not) {
            return not.value() instanceof IsNull test
                    ? about(test.value(), List.of(new ValueRange(null, true, null, true)), false, true)
                    : not.value() instanceof In in ? listed(in, true) : null;
        }
        if (predicate instanceof Logical logical) {
            return combined(logical);
        }
        return predicate instanceof Call call && call.arguments().size() == 2 ? prefixed(call) : null;
    }

    /** The column of a scalar type that an expression reads as it is stored, or null if it does anything else. */
    public static @Nullable Variable columnOf(Expression expression) {
        return withoutWidening(expression) instanceof Variable column
                        && !column.type().isNested()
                ? column
                : null;
    }

    /** Whether the predicate is true for just the longs from the domain's {@code low} to its {@code high}. */
    public boolean isOneRangeOfLongs() {
        return exact
                && domain.type().storage() == Storage.LONG
                && !domain.nullAllowed()
                && domain.ranges().size() == 1
                && domain.ranges().get(0).lowIncluded()
                && domain.ranges().get(0).highIncluded();
    }

    private static Expression withoutWidening(Expression expression) {
        return expression instanceof Cast cast
                        && SimpleType.isInteger(cast.value().type())
                        && SimpleType.isInteger(cast.type())
                        && ((SimpleType) cast.value().type()).compareTo((SimpleType) cast.type()) <= 0
                ? withoutWidening(cast.value())
                : expression;
    }

    private static @Nullable ColumnRange compared(Comparison comparison) {
        Object value = comparison.right() instanceof Constant constant ? constant.value() : null;
        if (value == null) {
            return null;
        }
        List<ValueRange> ranges =
                switch (comparison.operator()) {
                    case EQUAL, NOT_DISTINCT -> List.of(new ValueRange(value, true, value, true));
                    case LESS_OR_EQUAL -> List.of(new ValueRange(null, true, value, true));
                    case GREATER_OR_EQUAL -> List.of(new ValueRange(value, true, null, true));
                    case LESS -> List.of(below(value));
                    case GREATER -> List.of(above(value));
                    case NOT_EQUAL ->
                        List.of(new ValueRange(null, true, value, false), new ValueRange(value, false, null, true));
                };
        return about(comparison.left(), ranges, false, true);
    }

    private static ValueRange below(Object value) {
        return value instanceof Long bound && bound > Long.MIN_VALUE
                ? new ValueRange(null, true, bound - 1, true)
                : new ValueRange(null, true, value, false);
    }

    private static ValueRange above(Object value) {
        return value instanceof Long bound && bound < Long.MAX_VALUE
                ? new ValueRange(bound + 1, true, null, true)
                : new ValueRange(value, false, null, true);
    }

    private static @Nullable ColumnRange listed(In in, boolean negated) {
        List<ValueRange> values = new ArrayList<>(in.items().size());
        for (Expression item : in.items()) {
            if (!(item instanceof Constant constant) || (negated && constant.value() == null)) {
                return null;
            }
            if (constant.value() != null) {
                values.add(new ValueRange(constant.value(), true, constant.value(), true));
            }
        }
        ColumnRange range = about(in.value(), values, false, true);
        return range == null || !negated ? range : range.with(range.domain.complement(), true);
    }

    private static @Nullable ColumnRange combined(Logical logical) {
        ColumnRange first = null;
        List<Domain> domains = new ArrayList<>();
        boolean exact = true;
        for (Expression term : logical.terms()) {
            ColumnRange range = ofColumnOrField(term);
            first = first == null ? range : first;
            if (range == null
                    || first == null
                    || !range.column.equals(first.column)
                    || !range.path.equals(first.path)) {
                return null;
            }
            domains.add(range.domain);
            exact &= range.exact;
        }
        return first == null
                ? null
                : first.with(
                        logical.operator() == Logical.Operator.OR
                                ? Domain.union(domains)
                                : Domain.intersection(domains),
                        exact);
    }

    /** A pattern of {@code LIKE} that starts with plain characters allows only the strings that start so. */
    private static @Nullable ColumnRange prefixed(Call call) {
        if (!call.name().equals("$like")
                || !(call.arguments().get(1) instanceof Constant constant
                        && constant.value() instanceof Slice pattern)) {
            return null;
        }
        int length = 0;
        while (length < pattern.length() && pattern.getByte(length) != '%' && pattern.getByte(length) != '_') {
            length++;
        }
        if (length == 0) {
            return null;
        }
        byte[] prefix = Arrays.copyOf(pattern.getBytes(), length);
        // No byte of UTF-8 is 0xFF, so the last one has a successor.
        byte[] next = prefix.clone();
        next[length - 1]++;
        // The upper end need not be text, so whoever tests rows is given the pattern.
        return about(
                call.arguments().get(0),
                List.of(new ValueRange(Slices.wrappedBuffer(prefix), true, Slices.wrappedBuffer(next), false)),
                false,
                false);
    }

    private static @Nullable ColumnRange about(
            Expression value, List<ValueRange> ranges, boolean nullAllowed, boolean exact) {
        Expression stored = withoutWidening(value);
        List<Integer> path = new ArrayList<>(0);
        Expression whole = stored;
        while (whole instanceof FieldAccess field) {
            path.add(0, field.index());
            whole = field.row();
        }
        return whole instanceof Variable column && !stored.type().isNested()
                ? new ColumnRange(column, path, new Domain(stored.type(), ranges, nullAllowed), exact)
                : null;
    }

    private ColumnRange with(Domain other, boolean isExact) {
        return new ColumnRange(column, path, other, isExact);
    }

    /** The largest value of a BIGINT column that a predicate keeps. */
    public static long ceiling(Expression predicate, Variable column) {
        long ceiling = Long.MAX_VALUE;
        for (Expression conjunct : Logical.conjuncts(predicate)) {
            ColumnRange range = of(conjunct);
            if (range != null && range.column().equals(column) && range.domain().high() instanceof Long high) {
                ceiling = Math.min(ceiling, high);
            }
        }
        return ceiling;
    }
}
