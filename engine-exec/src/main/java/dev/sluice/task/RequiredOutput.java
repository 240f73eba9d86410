package dev.sluice.task;

import dev.sluice.operator.scan.DynamicFilter;
import dev.sluice.plan.expression.ColumnRange;
import dev.sluice.plan.expression.Expression;
import dev.sluice.plan.expression.Variable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * What a plan node's consumers ask of it.
 *
 * @param columns those of its outputs that they read. It may name others too
 * @param filters rows that fail these are of no use to them
 * @param rows so many are enough for them, whichever those are
 * @param partRows unless 0, only projections lie between the node and a writer that takes sorted rows in parts of this size
 */
record RequiredOutput(Set<Variable> columns, List<DynamicFilter> filters, long rows, int partRows) {
    RequiredOutput(Set<Variable> columns, List<DynamicFilter> filters) {
        this(columns, filters, Long.MAX_VALUE, 0);
    }

    static RequiredOutput of(Collection<Variable> columns) {
        return new RequiredOutput(new HashSet<>(columns), List.of());
    }

    /** Those of some columns that are asked for, in their order. */
    List<Variable> among(List<Variable> available) {
        List<Variable> asked = new ArrayList<>();
        for (Variable column : available) {
            if (columns.contains(column)) {
                asked.add(column);
            }
        }
        return asked;
    }

    RequiredOutput plus(Collection<Variable> more) {
        Set<Variable> all = new HashSet<>(columns);
        all.addAll(more);
        return new RequiredOutput(all, filters);
    }

    RequiredOutput withFilters(List<DynamicFilter> others) {
        return new RequiredOutput(columns, others);
    }

    /** The filters on any of some columns. */
    List<DynamicFilter> filtersOn(List<Variable> available) {
        List<DynamicFilter> found = new ArrayList<>();
        for (DynamicFilter filter : filters) {
            if (available.contains(filter.column())) {
                found.add(filter);
            }
        }
        return found;
    }

    /** The filters that may go below a node which works on whole groups with these keys. */
    List<DynamicFilter> filtersOnGroups(List<Variable> keys) {
        List<DynamicFilter> found = filtersOn(keys);
        found.replaceAll(DynamicFilter::steadied);
        return found;
    }

    /** The filters on some outputs, moved to the input columns whose values those are. */
    List<DynamicFilter> filtersThrough(List<Variable> outputs, List<? extends Expression> sources) {
        List<DynamicFilter> moved = new ArrayList<>();
        for (DynamicFilter filter : filtersOn(outputs)) {
            Variable source = ColumnRange.columnOf(sources.get(outputs.indexOf(filter.column())));
            if (source != null) {
                moved.add(filter.on(source));
            }
        }
        return moved;
    }
}
