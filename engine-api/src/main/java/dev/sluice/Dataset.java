package dev.sluice;

import dev.sluice.execution.Execution;
import dev.sluice.function.value.JavaValues;
import dev.sluice.plan.expression.Constant;
import dev.sluice.spi.Row;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.type.Field;
import dev.sluice.statement.SqlStatement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a query. It is immutable and lazy: each action runs the query anew, as a job of its session.
 *
 * @param <T> the type of a row
 */
public final class Dataset<T> {
    private final Session session;
    private final String sql;
    private final List<Constant> parameters;
    private final BiFunction<List<Field>, Page, List<T>> decoder;

    private Dataset(
            Session session, String sql, List<Constant> parameters, BiFunction<List<Field>, Page, List<T>> decoder) {
        this.session = session;
        this.sql = sql;
        this.parameters = parameters;
        this.decoder = decoder;
    }

    static Dataset<Row> of(Session session, String sql, List<Constant> parameters) {
        return new Dataset<>(session, sql, parameters, Dataset::rows);
    }

    /** The columns, found without running the query. */
    public List<Field> schema() {
        return session.runner.statements().describe(SqlStatement.parse(sql), parameters, session.runner.state());
    }

    /** Runs the query and waits for all its rows. Interrupting the thread cancels the job. */
    public List<T> collect() {
        return readAll(begin().collect());
    }

    /** Runs the query only as fast as its rows are read. Closing the stream cancels the job. */
    public Stream<T> stream() {
        Execution execution = begin().stream();
        List<Field> columns = execution.columns();
        return Stream.generate(execution::nextPage)
                .takeWhile(Objects::nonNull)
                .flatMap(page -> decoder.apply(columns, page).stream())
                .onClose(execution::close);
    }

    /** Plans the query and returns while it runs. Every failure comes through the job's result. */
    public Job<T> submit() {
        Execution execution = begin().collect();
        return new Job<>(execution, () -> readAll(execution), session.background.continuations());
    }

    private Execution begin() {
        return session.runner.begin(sql, parameters);
    }

    private List<T> readAll(Execution execution) {
        List<Field> columns = execution.columns();
        List<T> rows = new ArrayList<>();
        for (Page page = execution.nextPage(); page != null; page = execution.nextPage()) {
            rows.addAll(decoder.apply(columns, page));
        }
        return rows;
    }

    private static List<Row> rows(List<Field> columns, Page page) {
        List<Row> rows = new ArrayList<>(page.size());
        for (int row = 0; row < page.size(); row++) {
            @Nullable Object[] values = new Object[columns.size()];
            for (int channel = 0; channel < values.length; channel++) {
                values[channel] = JavaValues.toJava(
                        columns.get(channel).type(), page.column(channel).get(row));
            }
            rows.add(Row.of(columns, values));
        }
        return rows;
    }
}
