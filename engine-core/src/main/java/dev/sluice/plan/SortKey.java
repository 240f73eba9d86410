package dev.sluice.plan;

import dev.sluice.plan.expression.Variable;

/** A column to order by. */
public record SortKey(Variable column, boolean descending, boolean nullsFirst) {
    public static SortKey ascending(Variable column) {
        return new SortKey(column, false, false);
    }
}
