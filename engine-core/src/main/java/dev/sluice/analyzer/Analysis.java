package dev.sluice.analyzer;

import dev.sluice.plan.PlanNode;
import dev.sluice.plan.expression.Variables;
import dev.sluice.spi.type.Field;
import java.util.List;

/**
 * A statement's plan before it is optimized.
 *
 * @param columns the names and types of the plan's outputs
 * @param variables where later passes get new variables
 * @param usesParameterValues whether the plan holds only for the present values of the parameters, and not for all
 *     values of their types
 */
public record Analysis(PlanNode plan, List<Field> columns, Variables variables, boolean usesParameterValues) {}
