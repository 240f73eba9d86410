package dev.sluice.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multisets;
import dev.sluice.testkit.SqlSetup;
import dev.sluice.tpc.DuckDb;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Date;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Compares the answers to random queries with DuckDB's, and with our own under another setup or from Parquet files. {@code -Dseed} and {@code
 * -Dqueries} choose the range of the long run.
 */
class RandomQueryTest {
    private static final int QUERIES_PER_SEED = 100;

    private final List<String> failures = new ArrayList<>();

    @TempDir
    Path folder;

    private int compared;
    private int unanswered;
    private int overruled;

    @Test
    void aFewHundredAgree() throws SQLException {
        compare(0, 300);
    }

    @Tag("long")
    @Test
    void manyAgree() throws SQLException {
        compare(Integer.getInteger("seed", 1_000), Integer.getInteger("queries", 100_000));
    }

    private void compare(int firstSeed, int count) throws SQLException {
        List<Database> databases = new ArrayList<>();
        try {
            for (SqlSetup setup : SqlSetup.values()) {
                databases.add(new Database(setup));
            }
            databases.add(new Database(SqlSetup.EMBEDDED));
            for (int seed = firstSeed; seed < firstSeed + count / QUERIES_PER_SEED; seed++) {
                compare(seed, databases);
            }
        } finally {
            for (Database database : databases) {
                database.close();
            }
        }
        System.out.printf(
                "%d queries: %d failed; DuckDB gave no answer to %d, and ours only when asked again to %d%n",
                compared, failures.size(), unanswered, overruled);
        assertThat(String.join("\n\n", SqlLogicTest.shortest(failures, 8))).isEmpty();
        assertThat(compared).isGreaterThan(count * 9 / 10);
        assertThat(unanswered).isLessThan(compared / 20);
        assertThat(overruled)
                .as("answers that DuckDB changed when it was asked again")
                .isLessThanOrEqualTo(compared / 100);
    }

    private void compare(int seed, List<Database> databases) throws SQLException {
        RandomQueries queries = new RandomQueries(seed, false);
        RandomQueries spelledOut = new RandomQueries(seed, true);
        spelledOut.createTables();
        try (DuckDb duckDb = new DuckDb()) {
            duckDb.execute("SET threads = 1");
            databases.get(databases.size() - 1).run("USE default");
            for (String statement : queries.createTables()) {
                duckDb.execute(statement);
                for (Database database : databases) {
                    database.run(statement);
                }
            }
            Database overFiles = databases.get(databases.size() - 1);
            readFromFiles(overFiles, queries.tableNames(), seed);
            List<Database> others = databases.stream()
                    .skip(1)
                    .filter(database -> database.setup != SqlSetup.THREE_WORKERS)
                    .toList();
            for (int i = 0; i < QUERIES_PER_SEED && isAlive(duckDb); i++) {
                String query = queries.next();
                String plainer = spelledOut.next();
                // A query costs ten times as much on workers, so they get fewer.
                Database other = i % 25 == 0
                        ? databases.get(SqlSetup.THREE_WORKERS.ordinal())
                        : others.get(compared % others.size());
                compared++;
                try {
                    List<String> ours = answer(databases.get(0), query);
                    check(query, seed, ours, other == overFiles ? "Parquet" : other.setup, answer(other, query));
                    check(query, seed, ours, "DuckDB", oracle(duckDb, query, plainer, ours));
                } catch (SQLException e) {
                    failures.add("seed " + seed + ": " + query + "\n" + e.getMessage());
                }
            }
        }
    }

    /** Moves the session to a schema of views over Parquet copies of the tables. For every other seed they are cached. */
    private void readFromFiles(Database database, Set<String> tables, int seed) throws SQLException {
        database.run("CLEAR CACHE");
        database.run("CREATE SCHEMA IF NOT EXISTS files");
        database.run("USE files");
        for (String table : tables) {
            String path = "'" + folder.resolve(seed + table + ".parquet") + "'";
            database.run("COPY default." + table + " TO " + path);
            database.run("CREATE OR REPLACE VIEW " + table + " AS FROM " + path);
            if (seed % 2 == 1) {
                database.run("CACHE LAZY TABLE " + table);
            }
        }
    }

    private void check(String query, int seed, List<String> ours, Object other, List<String> theirs) {
        if (!ours.equals(theirs)) {
            failures.add("seed " + seed + ": " + query + "\nonly embedded: " + surplus(ours, theirs) + "\nonly " + other
                    + ": " + surplus(theirs, ours));
        }
    }

    /**
     * DuckDB's answer. It has faults of its own, so where it differs from ours it is asked again in the plainest way:
     * without its optimizer, and with quantified comparisons and the syntax that it lacks written out. If it then contradicts itself, that counts.
     */
    private List<String> oracle(DuckDb duckDb, String query, String plainer, List<String> ours) {
        List<String> first = ask(duckDb, query);
        if (ours.equals(first)) {
            return first;
        }
        setOptimizer(duckDb, "disable");
        List<String> second = ask(duckDb, plainer);
        setOptimizer(duckDb, "enable");
        overruled += first != null && ours.equals(second) ? 1 : 0;
        unanswered += first == null && second == null ? 1 : 0;
        return second != null ? second : first != null ? first : ours;
    }

    private static void setOptimizer(DuckDb duckDb, String state) {
        if (isAlive(duckDb)) {
            duckDb.execute("PRAGMA " + state + "_optimizer");
        }
    }

    /** After some faults of its own, DuckDB answers nothing more. */
    private static boolean isAlive(DuckDb duckDb) {
        return ask(duckDb, "SELECT 1") != null;
    }

    /** Null if DuckDB fails. */
    private static List<String> ask(DuckDb duckDb, String query) {
        try {
            return canonical(query, duckDb.query(query));
        } catch (IllegalStateException failed) {
            return null;
        }
    }

    private static List<String> answer(Database database, String query) throws SQLException {
        List<List<Object>> rows = new ArrayList<>();
        try (Statement statement = database.connection.createStatement();
                ResultSet result = statement.executeQuery(query)) {
            while (result.next()) {
                List<Object> row = new ArrayList<>();
                for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                    row.add(
                            result.getObject(column) instanceof Date
                                    ? result.getString(column)
                                    : result.getObject(column));
                }
                rows.add(row);
            }
        } catch (SQLException e) {
            throw new SQLException(database.setup + " failed: " + e.getMessage(), e);
        }
        return canonical(query, rows);
    }

    /** The rows with equal numbers written alike whatever their types, and sorted unless the query orders them. */
    static List<String> canonical(String query, List<List<Object>> rows) {
        Stream<String> lines = rows.stream().map(row -> row.stream()
                .map(value -> value instanceof Number number && Double.isFinite(number.doubleValue())
                        ? new BigDecimal(number.toString()).stripTrailingZeros().toString()
                        : String.valueOf(value))
                .collect(Collectors.joining("|")));
        return (query.endsWith(RandomQueries.ORDERED) ? lines : lines.sorted()).toList();
    }

    static List<String> surplus(List<String> rows, List<String> others) {
        return Multisets.difference(HashMultiset.create(rows), HashMultiset.create(others)).stream()
                .limit(6)
                .toList();
    }
}
