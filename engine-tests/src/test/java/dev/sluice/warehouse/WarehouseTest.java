package dev.sluice.warehouse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.Engine;
import dev.sluice.Session;
import dev.sluice.spi.ErrorCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tables, views and schemas that last. */
class WarehouseTest extends WarehouseFixture {
    static final String EVERY_TYPE = """
            SELECT * FROM (VALUES
              (1, true, TINYINT '-128', SMALLINT '32767', 9007199254740993, REAL '1.5', nan(), 12.34, DECIMAL '-1234567890123456789012.345',
               'é😀', X'00FF', UUID 'f79c3e09-677c-4bbd-a479-3f349cb785e7', DATE '1500-02-28', TIME '23:59:59.999999',
               CAST('1969-12-31 23:59:59.999' AS TIMESTAMP(3)), TIMESTAMP '2024-03-01 01:02:03.456789 UTC',
               ARRAY[SMALLINT '1', NULL], MAP(ARRAY['a'], ARRAY[1.5e0]), CAST(ROW(1, ARRAY['x']) AS ROW("the id" INTEGER, tags ARRAY(VARCHAR))),
               JSON '{"a":[1,"x"]}'),
              (2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL))
            AS t(id, flag, tiny, small, big, "real", "double", price, wide, "Text", bytes, uuid, day, clock, local, instant, list, pairs, "a.b", document)""";

    @Test
    void tablesViewsAndSchemasOutliveTheEngine() {
        run(
                "CREATE SCHEMA \"Sales / 2024\"",
                "CREATE TABLE \"Sales / 2024\".\"../Orders\" (id BIGINT NOT NULL COMMENT 'key', n SMALLINT DEFAULT 7) COMMENT 'all of them' WITH (partitioning = ARRAY['bucket(id, 4)'], compression = 'gzip')",
                "INSERT INTO \"sales / 2024\".\"../orders\" (id) VALUES (1), (2)",
                "CREATE VIEW total (n) AS SELECT sum(n) FROM \"Sales / 2024\".\"../Orders\"",
                "CREATE TEMPORARY TABLE scratch AS SELECT 1 AS n");
        String definition = rows("SHOW CREATE TABLE \"Sales / 2024\".\"../Orders\"");
        engine.close();

        session = other();
        assertThat(rows("SELECT * FROM total")).isEqualTo("[[14]]");
        assertThat(rows("SHOW TABLES")).isEqualTo("[[total]]");
        assertThat(rows("SHOW CREATE TABLE \"Sales / 2024\".\"../Orders\""))
                .isEqualTo(definition)
                .contains(
                        "NOT NULL COMMENT 'key'",
                        "smallint DEFAULT 7",
                        "COMMENT 'all of them'",
                        "'bucket(id, 4)'",
                        "'gzip'");
        assertThat(folder.resolve("sales_2024/orders/metadata/v2.metadata.json"))
                .exists();
    }

    @Test
    void everyTypeComesBackAsItWasDeclared() {
        run(
                "CREATE TABLE t AS " + EVERY_TYPE,
                "CREATE VIEW v AS SELECT *, NULL AS nothing, INTERVAL '1' DAY AS span, (1, 2) AS pair FROM t");
        Session later = other();
        assertThat(later.sql("SELECT * FROM t").schema())
                .isEqualTo(session.sql(EVERY_TYPE).schema());
        assertThat(rows(later, "SELECT count(*) FROM (SELECT * FROM t INTERSECT " + EVERY_TYPE + ")"))
                .isEqualTo("[[2]]");
        assertThat(rows(later, "SELECT id, nothing, pair FROM v ORDER BY 1"))
                .isEqualTo("[[1, null, [1, 2]], [2, null, [1, 2]]]");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "CREATE TABLE t (c TIMESTAMP(9)) | NOT_SUPPORTED | Column c has the type TIMESTAMP(9)",
                "CREATE TABLE t (c ARRAY(INTERVAL DAY TO SECOND)) | NOT_SUPPORTED | INTERVAL DAY TO SECOND, which an Iceberg table cannot hold",
                "CREATE TABLE t AS SELECT (1, 2) AS c | NOT_SUPPORTED | Give each field a name",
                "CREATE TABLE t AS SELECT TIME '01:02:03.123456789' AS c | INVALID_ARGUMENT | has a time with nanoseconds",
                "CREATE TABLE t (c INT) WITH (partitioning = ARRAY['day(c)']) | INVALID_ARGUMENT | Cannot partition by 'day(c)'",
                "CREATE TABLE t (sold DATE) WITH (partitioning = ARRAY['week(sold)']) | INVALID_ARGUMENT | bucket(c, count)",
                "CREATE TABLE t (sold DATE) WITH (partitioning = ARRAY['sol']) | INVALID_ARGUMENT | Did you mean sold?",
                "CREATE TABLE t (c INT) WITH (partitoning = ARRAY['c']) | INVALID_ARGUMENT | partitioning",
                "CREATE TABLE t (c INT) WITH (format = 'ORC') | INVALID_ARGUMENT | format",
                "CREATE TABLE \"t$snapshots\" (c INT) | NOT_SUPPORTED | describes another table",
                "CREATE TABLE t AS SELECT 1 / (300000 - range) AS c FROM range(400000) | DIVISION_BY_ZERO | zero"
            })
    void aTableThatIsRefusedLeavesNothing(String statement, ErrorCode code, String message) throws IOException {
        assertFails(statement, code, message);
        assertThat(rows("SHOW TABLES")).isEqualTo("[]");
        assertThat(files("")).isEmpty();
    }

    @Test
    void columnsAreFollowedByIdThroughEveryAlteration() {
        run(
                "CREATE TABLE t (id INT, a VARCHAR, b VARCHAR) WITH (partitioning = ARRAY['id'])",
                "INSERT INTO t VALUES (1, 'a1', 'b1'), (1, 'gone', 'gone')",
                "DELETE FROM t WHERE a = 'gone'",
                "ALTER TABLE t RENAME COLUMN a TO c",
                "ALTER TABLE t DROP COLUMN b",
                "ALTER TABLE t ADD COLUMN a VARCHAR",
                "ALTER TABLE t ADD COLUMN b TINYINT NOT NULL DEFAULT 5",
                "ALTER TABLE t ALTER COLUMN b SET DEFAULT 6",
                "ALTER TABLE t RENAME COLUMN id TO k",
                "COMMENT ON COLUMN t.c IS 'was a'",
                "INSERT INTO t (k, a) VALUES (2, 'a2')",
                "ALTER TABLE t RENAME TO u");
        assertThat(rows(other(), "SELECT k, c, a, b, typeof(b) FROM u WHERE k > 0 ORDER BY k"))
                .isEqualToIgnoringCase("[[1, a1, null, 5, tinyint], [2, null, a2, 6, tinyint]]");
        assertThat(rows("SELECT id, a, b FROM u FOR VERSION AS OF 3 WHERE id = 1"))
                .isEqualTo("[[1, a1, b1]]");
        assertFails("ALTER TABLE u DROP COLUMN k", ErrorCode.INVALID_QUERY, "it is partitioned by k");
        assertFails("ALTER TABLE u ADD COLUMN id INT", ErrorCode.INVALID_QUERY, "partition");
        assertFails("INSERT INTO u (b) VALUES (NULL)", ErrorCode.NULL_NOT_ALLOWED, "Column b");
    }

    @Test
    void aNameThatIsUsedAgainGetsAFolderOfItsOwn() throws IOException {
        Session second = other();
        run("CREATE TABLE t AS SELECT 1 AS n");
        assertThat(rows(second, "SELECT * FROM t")).isEqualTo("[[1]]");
        run("ALTER TABLE t RENAME TO old", "CREATE TABLE t AS SELECT 2 AS n");
        assertThat(rows(second, "SELECT * FROM t, old")).isEqualTo("[[2, 1]]");
        run("DROP TABLE old", "DROP TABLE t");
        assertThat(folder.resolve("default")).isEmptyDirectory();
        assertFails(second, "SELECT * FROM t", ErrorCode.TABLE_NOT_FOUND, "does not exist");

        Path own = Files.writeString(
                Files.createDirectories(folder.resolve("default/notes/data")).resolve("mine.txt"), "keep");
        run("CREATE TABLE notes AS SELECT 1 AS n", "DROP TABLE notes");
        assertThat(files("default")).containsExactly(own);
    }

    @Test
    void whatACrashHasLeftOfADroppedTableGoesWithALaterDrop() throws IOException {
        run("CREATE TABLE t (n INT)", "CREATE TABLE u (n INT)", "DROP TABLE t");
        Path data = Files.createDirectories(folder.resolve("default/t/data"));
        Files.setLastModifiedTime(Files.writeString(data.resolve("left.parquet"), ""), FileTime.fromMillis(0));
        Path recent = Files.writeString(data.resolve("of-a-new-table.parquet"), "");
        String catalog = Files.readString(folder.resolve("_catalog/v3.json"));
        Files.writeString(folder.resolve("_catalog/v4.json"), catalog.replaceAll("(\"default/t\" : )\\d+", "$11"));
        run("DROP TABLE u");
        assertThat(files("default")).containsExactly(recent);
    }

    @Test
    void replacingATableKeepsItsEarlierVersions() {
        run(
                "CREATE TABLE t WITH (partitioning = ARRAY['day(d)', 'n']) AS SELECT 100000 AS n, DATE '2024-01-01' AS d",
                "CREATE OR REPLACE TABLE t WITH (partitioning = ARRAY['d']) AS SELECT SMALLINT '1' AS n, 'text' AS d FROM t",
                "CREATE OR REPLACE TABLE t AS SELECT 'only' AS word",
                "INSERT OVERWRITE t SELECT word || '!' FROM t");
        Session later = other();
        assertThat(rows(later, "SELECT * FROM t FOR VERSION AS OF 1 WHERE d = DATE '2024-01-01' AND n > 5"))
                .isEqualTo("[[100000, 2024-01-01]]");
        assertThat(rows(later, "SELECT * FROM t FOR VERSION AS OF 2 WHERE d = 'text'"))
                .isEqualTo("[[1, text]]");
        assertThat(rows(later, "SELECT * FROM t")).isEqualTo("[[only!]]");
        run("TRUNCATE TABLE t", "ALTER TABLE t EXECUTE remove_orphan_files");
        assertThat(rows(later, "SELECT * FROM t")).isEqualTo("[]");
    }

    @Test
    void aMergeWritesOnlyToThePartitionThatItChanges() throws IOException {
        run(
                "CREATE TABLE t WITH (partitioning = ARRAY['part']) AS SELECT range AS id, range % 100 AS part, 0 AS n FROM range(10000)");
        List<Path> before = files("default/t/data");
        String merge =
                "MERGE INTO t USING (SELECT 7 AS id UNION ALL SELECT 10007) s ON t.id = s.id WHEN MATCHED THEN UPDATE SET n = n + 1 WHEN NOT MATCHED THEN INSERT VALUES (s.id, 7, 1)";
        run(merge, "UPDATE t SET n = 5 WHERE id < 0");
        assertThat(files("default/t/data")).containsAll(before).hasSize(102);
        run(merge);
        assertThat(rows("SELECT content, record_count FROM \"t$files\" WHERE partition = 'part=7' ORDER BY 1, 2"))
                .isEqualTo("[[0, 2], [0, 100], [1, 1]]");
        assertThat(rows("SELECT count(*), sum(n) FROM t")).isEqualTo("[[10001, 4]]");
        assertThat(rows("SELECT snapshot_id, operation FROM \"t$snapshots\""))
                .isEqualTo("[[1, append], [2, overwrite], [3, overwrite]]");
    }

    @Test
    void cachedDataFollowsWhatAnotherProcessCommits() {
        run("CREATE TABLE t AS SELECT 1 AS n", "CREATE VIEW v AS SELECT sum(n) AS n FROM t", "CACHE TABLE t");
        assertThat(rows("SELECT * FROM v")).isEqualTo("[[1]]");
        Session second = other();
        second.execute("INSERT INTO t VALUES (2)");
        assertThat(rows("SELECT * FROM v")).isEqualTo("[[3]]");
        second.execute("CREATE OR REPLACE VIEW v AS SELECT max(n) AS n FROM t");
        assertThat(rows("SELECT * FROM v")).isEqualTo("[[2]]");
        second.execute("DROP TABLE t");
        second.execute("CREATE TABLE t AS SELECT 8 AS n");
        second.execute("INSERT INTO t VALUES (9)");
        assertThat(rows("SELECT * FROM v")).isEqualTo("[[9]]");
    }

    @Test
    void aCopyOfAWarehouseLeavesTheOriginalAlone() throws IOException {
        run("CREATE TABLE t AS SELECT range AS n FROM range(4)", "DELETE FROM t WHERE n = 0");
        List<Path> original = files("");
        Path first = folder;
        folder = temporary.resolve("copy");
        for (Path file : original) {
            Path target = folder.resolve(first.relativize(file));
            Files.createDirectories(target.getParent());
            Files.copy(file, target);
        }
        Session copy = other();
        copy.execute("UPDATE t SET n = 10 WHERE n = 1");
        copy.execute("ALTER TABLE t EXECUTE optimize");
        copy.execute("ALTER TABLE t EXECUTE expire_snapshots(retention_threshold => '0s', force => true)");
        assertThat(rows(copy, "SELECT * FROM t ORDER BY n")).isEqualTo("[[2], [3], [10]]");
        assertThat(files(first)).isEqualTo(original);
        assertThat(rows("SELECT * FROM t ORDER BY n")).isEqualTo("[[1], [2], [3]]");
    }

    @Test
    void aConfinedEngineAndItsWorkersReachTheTablesButNotTheirFiles() {
        session = start(Engine.builder().allowedPaths().localWorkers(2)).session();
        run(
                "CREATE TABLE t WITH (partitioning = ARRAY['bucket(n, 3)']) AS SELECT range AS n FROM range(1000)",
                "UPDATE t SET n = 0 WHERE n % 2 = 1");
        assertThat(rows("SELECT count(*), sum(n) FROM t")).isEqualTo("[[1000, 249500]]");
        assertFails(
                "SELECT * FROM read_iceberg('" + folder + "/default/t')",
                ErrorCode.ACCESS_DENIED,
                "outside the allowed paths");
        assertFails(
                "COPY t TO '" + folder + "/_catalog/v2.json'", ErrorCode.ACCESS_DENIED, "outside the allowed paths");
    }

    @Test
    void theViewsOfAFurtherWarehouseReadItsOwnTables() {
        run("CREATE TABLE t AS SELECT 'first' AS word", "CREATE VIEW v AS SELECT * FROM t");
        Path first = folder;
        folder = temporary.resolve("second");
        session = other();
        run(
                "CREATE TABLE t AS SELECT 'second' AS word",
                "CREATE CATALOG earlier USING iceberg WITH (warehouse = '" + first + "')");
        assertThat(rows("SELECT * FROM earlier.default.v")).isEqualTo("[[first]]");
    }

    @Test
    void aJdbcUrlNamesTheWarehouse() throws SQLException {
        run("CREATE TABLE t AS SELECT 42 AS n");
        try (Connection connection = DriverManager.getConnection(
                        "jdbc:sluice:?warehouse=" + folder.toString().replace("%", "%25"));
                ResultSet rows = connection.createStatement().executeQuery("SELECT n FROM t")) {
            assertThat(connection.getCatalog()).isEqualTo("warehouse");
            assertThat(rows.next()).isTrue();
            assertThat(rows.getInt(1)).isEqualTo(42);
        }
    }

    @Test
    void damageIsNamed() throws IOException {
        run("CREATE TABLE t AS SELECT 1 AS n");
        Files.delete(files("default/t/data").get(0));
        assertFails(
                other(),
                "SELECT * FROM t",
                ErrorCode.FILE_ERROR,
                ".parquet: the table lists this file, but it is gone");
        Files.writeString(folder.resolve("default/t/metadata/v2.metadata.json"), "{\"format-version\": ");
        assertFails("SELECT * FROM t", ErrorCode.FILE_ERROR, "v2.metadata.json: its JSON is damaged");
        assertThat(rows("SELECT count(*) FROM information_schema.columns WHERE table_name = 't'"))
                .isEqualTo("[[0]]");
        run("DROP TABLE t");
        assertThat(files("default")).isEmpty();
        Path newer = Files.writeString(folder.resolve("_catalog/v3.json"), "{\"format-version\": 2}");
        assertFails("SHOW TABLES", ErrorCode.FILE_ERROR, "needs a later release");
        assertThatThrownBy(() -> Engine.builder().warehouse(newer).start())
                .hasMessageContaining("it is a file, not a folder");
    }
}
