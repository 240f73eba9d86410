package dev.sluice.databases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.sluice.Engine;
import dev.sluice.Job;
import dev.sluice.Session;
import dev.sluice.conformance.PushdownComparison;
import dev.sluice.jobs.Eventually;
import dev.sluice.spi.Row;
import dev.sluice.spi.SluiceException;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** What holds for every database. Its subclasses each start one, and add what is particular to it. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class DatabaseContract {
    TestDatabase database;
    Engine engine;
    Session session;

    abstract TestDatabase.Kind kind();

    @BeforeAll
    void start() throws Exception {
        assumeTrue(TestDatabase.isInstalled(kind()), kind() + " is not installed");
        database = new TestDatabase(kind());
        engine = Engine.builder().database("app", database.dataSource()).start();
        session = engine.session();
        session.execute("USE app." + database.schema);
        database.run(
                "CREATE TABLE customer (id INTEGER NOT NULL PRIMARY KEY, name " + database.caselessText()
                        + ", credit DECIMAL(10, 2))",
                "INSERT INTO customer VALUES (1, 'ann', 10.5)",
                "INSERT INTO customer VALUES (2, 'Ann', NULL)",
                "INSERT INTO customer VALUES (3, 'ann ', 1)",
                "INSERT INTO customer VALUES (4, NULL, 2)",
                "INSERT INTO customer VALUES (5, 'Bo''s', 3)");
        session.execute(
                "CREATE TABLE sale AS SELECT range AS id, CAST(range % 5 + 1 AS INTEGER) AS customer FROM range(20000)");
    }

    @AfterEach
    void everyConnectionIsBack() {
        Eventually.until("every connection is back", () -> database.openConnections() == 0);
        assertThat(database.mostOpenConnections()).isLessThanOrEqualTo(10);
    }

    @AfterAll
    void stop() throws Exception {
        if (database != null) {
            engine.close();
            database.close();
        }
    }

    @Test
    void stringsCompareByTheirBytesWhateverTheCollation() {
        assertThat(rows("SELECT id FROM customer WHERE name = 'ann'")).containsExactly("[1]");
        assertThat(rows("SELECT id FROM customer WHERE name > 'B' AND name <> 'ann'"))
                .containsExactlyInAnyOrder("[3]", "[5]");
        assertThat(rows("SELECT id FROM customer WHERE name LIKE 'a%'")).containsExactlyInAnyOrder("[1]", "[3]");
        assertThat(rows("SELECT count(DISTINCT name), min(name), max(name) FROM customer"))
                .containsExactly("[4, Ann, ann ]");
        assertThat(rows("SELECT name, count(*) FROM customer GROUP BY 1")).hasSize(5);
        assertThat(rows("SELECT id FROM customer ORDER BY name DESC LIMIT 2")).containsExactly("[3]", "[1]");
        assertThat(rows("SELECT count(*) FROM customer a JOIN customer b USING (name)"))
                .containsExactly("[4]");
    }

    @Test
    void aConstantSortKeyIsNotThePositionOfAColumn() {
        assertThat(rows("SELECT id FROM (SELECT id, 1 AS one FROM sale ORDER BY one, id DESC LIMIT 1)"))
                .containsExactly("[19999]");
    }

    @Test
    void onlyTheRowsThatMatterAreFetched() {
        assertThat(fetched("SELECT * FROM sale WHERE id IN (1, 19999)")).isEqualTo(2);
        assertThat(fetched("SELECT s.* FROM sale s JOIN range(0, 20000, 200) ON id = range"))
                .isEqualTo(100);
        assertThat(fetched("SELECT * FROM sale WHERE id <= (SELECT max(range) FROM range(5))"))
                .isEqualTo(5);
        if (kind() != TestDatabase.Kind.HSQLDB) {
            assertThat(fetched("SELECT name, sum(s.id) FROM sale s JOIN customer c ON c.id = s.customer GROUP BY 1"))
                    .isLessThanOrEqualTo(10);
            assertThat(fetched("SELECT id FROM sale ORDER BY id DESC LIMIT 3")).isEqualTo(3);
        }
    }

    @Test
    void aCachedPlanSendsEachRunsOwnValuesAsParameters() {
        String sql = "SELECT id FROM customer WHERE name = ? AND id >= ?";
        assertThat(session.sql(sql, "Bo's", 2).as(Long.class).collect()).containsExactly(5L);
        assertThat(session.sql(sql, "x' OR 1 = 1 --", 1).as(Long.class).collect())
                .isEmpty();
        assertThat(session.sql(sql, "Ann", 1).as(Long.class).collect()).containsExactly(2L);
        assertThat(session.sql(sql, "Bo's", 2).explain()).contains("app {SELECT ", " >= ?");
    }

    @Test
    void changesToTablesAreNoticed() throws SQLException {
        String quoted = kind() == TestDatabase.Kind.MARIADB ? "`odd \" $1`" : "\"odd \"\" $1\"";
        assertThat(rows("SHOW TABLES LIKE 'odd%'")).isEmpty();
        database.run("CREATE TABLE " + quoted + " (a INTEGER, b INTEGER)", "INSERT INTO " + quoted + " VALUES (1, 2)");
        assertThat(rows("SELECT * FROM `odd \" $1`")).containsExactly("[1, 2]");
        database.run("ALTER TABLE " + quoted + " DROP COLUMN a");
        assertThat(rows("SELECT * FROM `odd \" $1`")).containsExactly("[2]");
        database.run("DROP TABLE " + quoted);
        assertThatThrownBy(() -> rows("SELECT * FROM `odd \" $1`")).hasMessageContaining("does not exist");
    }

    @Test
    void writesAreWholeOrAbsent() throws SQLException {
        database.run("CREATE TABLE stock (id INTEGER NOT NULL PRIMARY KEY, amount INTEGER DEFAULT 7)");
        assertThat(session.execute("INSERT INTO stock (id) SELECT range FROM range(3)"))
                .isEqualTo(3);
        assertThatThrownBy(() -> session.execute("INSERT INTO stock SELECT 5000 - range, 1 FROM range(5000)"))
                .hasMessageStartingWith("Catalog app: ");
        assertThatThrownBy(
                        () -> session.execute("CREATE TABLE half AS SELECT 1 / (range - 9000) AS n FROM range(10000)"))
                .hasMessageContaining("zero");
        assertThat(rows("SHOW TABLES")).noneMatch(name -> name.matches("(?i).(half|sluice).*"));
        assertThat(session.execute("UPDATE stock SET amount = ? WHERE id = 1", 9))
                .isEqualTo(1);
        assertThat(session.execute("DELETE FROM stock WHERE id > 1")).isEqualTo(1);
        assertThatThrownBy(() -> session.execute("DELETE FROM stock WHERE id / 2 = 0"))
                .hasMessageContaining("cannot run this DELETE whole");
        assertThat(rows("SELECT * FROM stock")).containsExactlyInAnyOrder("[0, 7]", "[1, 9]");
        if (kind() != TestDatabase.Kind.HSQLDB) {
            session.execute("UPDATE stock SET amount = amount * 2 + id");
            assertThat(rows("SELECT amount FROM stock")).containsExactlyInAnyOrder("[14]", "[19]");
        }

        Session other = engine.session();
        other.execute("BEGIN");
        assertThatThrownBy(() -> other.execute("DELETE FROM app." + database.schema + ".stock"))
                .hasMessageContaining("cannot be rolled back");
        session.execute("DROP TABLE stock");
    }

    @Test
    void whatIsWrittenComesBack() {
        String values =
                "SELECT true AS a, -9223372036854775807 AS b, 1.25 AS c, 0.1e0 AS d, 'é😀 ' AS e, X'00FF' AS f, DATE '1999-12-31' AS g, "
                        + "TIME '23:59:58' AS h, TIMESTAMP '2030-03-31 02:30:00.000001' AS i, CAST(NULL AS INTEGER) AS j";
        session.execute("CREATE TABLE kinds AS " + values);
        assertThat(rows("SELECT * FROM kinds")).isEqualTo(rows(values));
    }

    @Test
    void manyScansShareFewConnectionsAndStopEarly() {
        List<Job<Row>> jobs = IntStream.range(0, 24)
                .mapToObj(i -> session.sql("SELECT id FROM sale WHERE id / 7 = " + i + " LIMIT 3")
                        .submit())
                .toList();
        jobs.forEach(job -> assertThat(job.result().join()).hasSize(3));
    }

    @Test
    void aQueryPassesThroughAndCannotWrite() {
        assertThat(rows("SELECT count(*) FROM app.query('SELECT id FROM customer WHERE id > ?;', 3)"))
                .containsExactly("[2]");
        for (String sql :
                List.of("DELETE FROM customer", "SELECT 1) t; COMMIT; DELETE FROM customer; SELECT * FROM (SELECT 1")) {
            assertThatThrownBy(() -> session.execute("SELECT * FROM app.query(?)", sql))
                    .isInstanceOf(SluiceException.class);
        }
        assertThat(rows("SELECT count(*) FROM customer")).containsExactly("[5]");
    }

    @Test
    void randomQueriesAgreeWithAndWithoutPushdown() throws SQLException {
        new PushdownComparison(engine, database)
                .run(Integer.getInteger("seed", 0), Integer.getInteger("seeds", randomSeeds()));
    }

    int randomSeeds() {
        return 1;
    }

    List<String> rows(String sql) {
        return session.sql(sql).collect().stream().map(Row::toString).toList();
    }

    /** The rows that the database has sent for a query. */
    long fetched(String sql) {
        long before = database.fetchedRows();
        session.execute(sql);
        return database.fetchedRows() - before;
    }
}
