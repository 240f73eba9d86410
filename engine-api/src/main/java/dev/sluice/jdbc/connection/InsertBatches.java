package dev.sluice.jdbc.connection;

import dev.sluice.sql.tree.Query;
import dev.sluice.sql.tree.QueryBody;
import dev.sluice.sql.tree.Statement;
import dev.sluice.sql.tree.Term;
import dev.sluice.statement.SqlStatement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes many runs of {@code INSERT ... VALUES (?, ?)} as one statement with many rows. */
final class InsertBatches {
    private InsertBatches() {}

    /** Null unless the statement inserts only parameters and literals, which cannot see the rows of the runs before. */
    static @Nullable SqlStatement merge(SqlStatement statement, int runs) {
        if (runs < 2
                || !(statement.syntax() instanceof Statement.Insert insert)
                || !(insert.query().body() instanceof QueryBody.Values values)
                || !insert.query().isJustBody()) {
            return null;
        }
        List<List<Term>> rows = new ArrayList<>();
        for (int run = 0; run < runs; run++) {
            for (List<Term> row : values.rows()) {
                List<Term> cells = new ArrayList<>(row.size());
                for (Term cell : row) {
                    if (!(cell instanceof Term.Parameter
                            || cell instanceof Term.Literal
                            || cell instanceof Term.TypedLiteral)) {
                        return null;
                    }
                    cells.add(
                            cell instanceof Term.Parameter parameter
                                    ? new Term.Parameter(
                                            cell.location(), run * statement.parameterCount() + parameter.index())
                                    : cell);
                }
                rows.add(cells);
            }
        }
        Statement merged = new Statement.Insert(
                insert.table(), insert.columns(), Query.of(new QueryBody.Values(values.location(), rows)));
        return new SqlStatement(
                statement.text() + "\n-- a batch of " + runs, merged, runs * statement.parameterCount(), false);
    }
}
