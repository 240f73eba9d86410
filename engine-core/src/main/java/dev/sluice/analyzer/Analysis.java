package dev.sluice.analyzer;

import dev.sluice.catalog.View;
import dev.sluice.plan.PlanNode;
import dev.sluice.plan.TableHandle;
import dev.sluice.plan.expression.Variables;
import dev.sluice.spi.type.Field;
import java.util.List;
import java.util.Map;

/**
 * A statement's plan before it is optimized.
 *
 * @param columns the names and types of the plan's outputs
 * @param variables where later passes get new variables
 * @param holdsOnce whether the plan holds only for this run: it rests on the values of parameters, or on the clock
 * @param tables those that the statement names, each with the columns that it had
 * @param views each use of a view
 */
public record Analysis(
        PlanNode plan,
        List<Field> columns,
        Variables variables,
        boolean holdsOnce,
        Map<TableHandle, List<Field>> tables,
        List<ViewUse> views) {
    /** A view under its full name, and the node of the plan that gives its rows. */
    public record ViewUse(TableHandle name, View view, PlanNode node) {}
}
