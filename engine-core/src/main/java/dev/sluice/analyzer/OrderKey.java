package dev.sluice.analyzer;

import dev.sluice.plan.SortKey;
import dev.sluice.plan.expression.Expression;
import dev.sluice.plan.expression.Variable;
import dev.sluice.sql.tree.SortItem;

/** An expression to order by. */
record OrderKey(Expression value, boolean descending, boolean nullsFirst) {
    static OrderKey of(Expression value, SortItem item) {
        return new OrderKey(value, item.descending(), item.nullsFirst());
    }

    SortKey over(Variable column) {
        return new SortKey(column, descending, nullsFirst);
    }
}
