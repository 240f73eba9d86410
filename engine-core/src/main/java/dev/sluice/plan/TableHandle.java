package dev.sluice.plan;

import dev.sluice.plan.expression.Constant;
import java.util.Map;

/**
 * Names a table, so that each run of a plan finds the version of its own time.
 *
 * @param name the table's, or that of a table function
 * @param arguments of a table function, by name; none for a table
 */
public record TableHandle(String catalog, String schema, String name, Map<String, Constant> arguments) {
    public TableHandle {
        arguments = Map.copyOf(arguments);
    }

    public TableHandle(String catalog, String schema, String name) {
        this(catalog, schema, name, Map.of());
    }
}
