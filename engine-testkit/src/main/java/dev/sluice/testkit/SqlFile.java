package dev.sluice.testkit;

import dev.sluice.spi.SluiceException;
import dev.sluice.sql.Parser;
import dev.sluice.sql.Script;
import dev.sluice.sql.tree.Statement;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A SQL script whose comments say what each statement must give.
 *
 * <pre>
 * INSERT INTO t VALUES (1, 'a'), (2, NULL);
 * --&gt; 2
 * SELECT * FROM t;
 * --&gt; 1 | a
 * --&gt; 2 | NULL
 * SELECT 1 / 0;
 * --! DIVISION_BY_ZERO by zero
 * </pre>
 *
 * A query must give exactly the rows after it: in that order if it ends with {@code ORDER BY}, and else in any. Values
 * look as they do when cast to {@code VARCHAR}, except that the empty string is {@code ''} and a line break is {@code \n}.
 * Another statement may be followed by its count of rows. {@code --!} gives an error's code and a part of its message.
 */
public final class SqlFile {
    private static final String ROW = "-->";
    private static final String ERROR = "--!";

    private final String name;
    private final List<Step> steps = new ArrayList<>();

    private record Step(
            int line,
            String sql,
            List<String> rows,
            @Nullable String error) {}

    /** @param name for the messages of failures */
    public SqlFile(String name, String text) {
        this.name = name;
        List<Script.Piece> pieces = Script.split(text).all();
        int line = 1;
        int counted = 0;
        for (int i = 0; i < pieces.size(); i++) {
            Script.Piece piece = pieces.get(i);
            line += (int) text.substring(counted, piece.offset())
                    .chars()
                    .filter(character -> character == '\n')
                    .count();
            counted = piece.offset();
            String comments = text.substring(
                    counted + piece.text().length(),
                    i + 1 < pieces.size() ? pieces.get(i + 1).offset() : text.length());
            steps.add(new Step(
                    line,
                    piece.text(),
                    marked(comments, ROW),
                    marked(comments, ERROR).stream().findFirst().orElse(null)));
        }
    }

    /** Reads a UTF-8 file. */
    public static SqlFile read(Path file) throws IOException {
        return new SqlFile(file.toString(), Files.readString(file));
    }

    /**
     * Runs every statement.
     *
     * @throws AssertionError that lists each statement whose result is not the one written
     */
    public void run(Connection connection) {
        List<String> failures = new ArrayList<>();
        for (Step step : steps) {
            String difference = check(step, connection);
            if (difference != null) {
                failures.add(name + ":" + step.line() + "\n" + step.sql() + "\n" + difference);
            }
        }
        if (!failures.isEmpty()) {
            throw new AssertionError(String.join("\n\n", failures));
        }
    }

    /** The rows of a result, each as it would be written in a file. */
    public static List<String> rows(ResultSet result) throws SQLException {
        List<String> rows = new ArrayList<>();
        int width = result.getMetaData().getColumnCount();
        while (result.next()) {
            StringJoiner row = new StringJoiner(" | ");
            for (int column = 1; column <= width; column++) {
                String value = result.getString(column);
                row.add(value == null ? "NULL" : value.isEmpty() ? "''" : value.replace("\n", "\\n"));
            }
            rows.add(row.toString().strip());
        }
        return rows;
    }

    private static @Nullable String check(Step step, Connection connection) {
        List<String> actual;
        try (java.sql.Statement statement = connection.createStatement()) {
            if (statement.execute(step.sql())) {
                actual = rows(statement.getResultSet());
            } else {
                actual = step.rows().isEmpty() ? List.of() : List.of(String.valueOf(statement.getLargeUpdateCount()));
            }
        } catch (SQLException e) {
            String code =
                    e.getCause() instanceof SluiceException cause ? cause.code().name() : e.getSQLState();
            String[] wanted = step.error() == null ? null : (step.error() + " ").split(" ", 2);
            boolean matches = wanted != null
                    && wanted[0].equals(code)
                    && String.valueOf(e.getMessage()).contains(wanted[1].strip());
            return matches ? null : expected(step) + "but got\n" + ERROR + " " + code + " " + e.getMessage();
        }
        boolean same = isOrdered(step.sql())
                ? actual.equals(step.rows())
                : actual.stream()
                        .sorted()
                        .toList()
                        .equals(step.rows().stream().sorted().toList());
        return same && step.error() == null ? null : expected(step) + "but got\n" + written(actual);
    }

    private static boolean isOrdered(String sql) {
        return Parser.parseStatement(sql).statement() instanceof Statement.Read read
                && !read.query().orderBy().isEmpty();
    }

    private static String expected(Step step) {
        return "should give\n" + (step.error() == null ? written(step.rows()) : ERROR + " " + step.error()) + "\n";
    }

    private static String written(List<String> rows) {
        return rows.isEmpty()
                ? "no rows"
                : rows.stream().map(row -> ROW + " " + row).collect(Collectors.joining("\n"));
    }

    private static List<String> marked(String comments, String marker) {
        return comments.lines()
                .filter(line -> line.contains(marker))
                .map(line ->
                        line.substring(line.indexOf(marker) + marker.length()).strip())
                .toList();
    }
}
