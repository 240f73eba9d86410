package dev.sluice.task;

import dev.sluice.operator.scan.RuntimeFilter;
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
 */
record Demand(Set<Variable> columns, List<RuntimeFilter> filters) {
    static Demand of(Collection<Variable> columns) {
        return new Demand(new HashSet<>(columns), List.of());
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

    Demand plus(Collection<Variable> more) {
        Set<Variable> all = new HashSet<>(columns);
        all.addAll(more);
        return new Demand(all, filters);
    }

    Demand withFilters(List<RuntimeFilter> others) {
        return new Demand(columns, others);
    }

    /** The filters on any of some columns. */
    List<RuntimeFilter> filtersOn(List<Variable> available) {
        List<RuntimeFilter> found = new ArrayList<>();
        for (RuntimeFilter filter : filters) {
            if (available.contains(filter.column())) {
                found.add(filter);
            }
        }
        return found;
    }

    /** The filters that may go below a node which works on whole groups with these keys. */
    List<RuntimeFilter> filtersOnGroups(List<Variable> keys) {
        List<RuntimeFilter> found = filtersOn(keys);
        found.replaceAll(RuntimeFilter::steadied);
        return found;
    }

    /** The filters on some outputs, moved to the input columns whose values those are. */
    List<RuntimeFilter> filtersThrough(List<Variable> outputs, List<? extends Expression> sources) {
        List<RuntimeFilter> moved = new ArrayList<>();
        for (RuntimeFilter filter : filtersOn(outputs)) {
            Variable source = ColumnRange.columnOf(sources.get(outputs.indexOf(filter.column())));
            if (source != null) {
                moved.add(filter.on(source));
            }
        }
        return moved;
    }
}
