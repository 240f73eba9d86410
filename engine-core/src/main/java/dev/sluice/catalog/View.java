package dev.sluice.catalog;

import dev.sluice.plan.expression.Constant;
import dev.sluice.sql.tree.Query;
import java.util.List;

/**
 * A stored query. It is analyzed again at each use, so it follows its tables.
 *
 * @param name as it was spelled
 * @param temporary whether it belongs to one session, and so can see that session's other temporary views
 * @param columns the names given to its columns; empty to keep those of the query
 * @param catalog with {@code schema}, where the short names in the query are looked up
 * @param parameters the values of the query's {@code ?}, for a view that is made from a dataset
 */
public record View(
        String name,
        boolean temporary,
        List<String> columns,
        Query query,
        String text,
        String catalog,
        String schema,
        List<Constant> parameters) {
    public View {
        columns = List.copyOf(columns);
        parameters = List.copyOf(parameters);
    }
}
