package dev.sluice.exec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.Engine;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Many threads divide the work on a join table, a hot key or a large window partition. One thread does it the plain way. */
class ManyThreadsTest {
    private static final Engine ONE = Engine.builder().threads(1).start();
    private static final Engine MANY = Engine.builder().threads(8).start();

    @AfterAll
    static void stop() {
        ONE.close();
        MANY.close();
    }

    /** The sizes lie on both sides of where threads begin to share the work. */
    static Stream<Arguments> joins() {
        List<String> keys = List.of(
                "range",
                "range * 7919 % 100003",
                "nullif(range * 31 % 40009, 5)",
                "range / 3",
                "range % 1000 + range / 2000 * 1000",
                "range * 1000003 % 70001 * 4000000007",
                "'k' || range",
                "nullif('a long key ' || range * 31 % 40009, 'a long key 5')");
        return keys.stream().flatMap(key -> Stream.of(32_767, 90_000).map(rows -> Arguments.of(key, rows)));
    }

    @ParameterizedTest
    @MethodSource("joins")
    void aJoinGivesTheSameRows(String key, int rows) {
        String sides =
                "WITH b AS (SELECT %s AS k, range %% 3 AS j, nullif(range, 77) AS n, range / 4e0 AS d, nullif('s' || range, 's9') AS s FROM range(%d)),"
                                .formatted(key, rows)
                        + " p AS (SELECT %s AS k, range %% 2 AS j FROM range(20000, 300000)) ".formatted(key);
        for (String query : List.of(
                "SELECT count(*), sum(n), sum(d), sum(length(s)), max(s) FROM p JOIN b USING (k)",
                "SELECT count(*), count(p.j), count(n), sum(n * p.j), count(s), min(s) FROM p FULL JOIN b ON p.k = b.k",
                "SELECT count(*), count(d), sum(n) FROM p LEFT JOIN b ON p.k = b.k AND p.j = b.j",
                "SELECT count(*), count(nullif(k IN (SELECT k FROM b), false)) FROM p",
                "SELECT count(*), count(k) FROM (SELECT nullif(k, (SELECT max(k) FROM p)) AS k, j FROM p EXCEPT SELECT k, j FROM b)")) {
            assertThat(MANY.session().sql(sides + query).collect())
                    .as(query)
                    .isEqualTo(ONE.session().sql(sides + query).collect());
        }
    }

    /** The table codes its strings, in a dictionary on either side of the size up to which a join keeps the codes. */
    @ParameterizedTest
    @ValueSource(ints = {16_000, 40_000})
    void aJoinOnCodedStringsMatchesEachPair(int strings) {
        MANY.session()
                .execute("CREATE OR REPLACE TABLE coded AS SELECT nullif('k' || range / 2, 'k7') AS k FROM range("
                        + 2 * strings + ")");

        assertThat(MANY.session()
                        .sql("SELECT count(*) FROM coded a JOIN coded b USING (k)")
                        .collect()
                        .get(0)
                        .getLong(0))
                .isEqualTo(4L * (strings - 1));
    }

    /** On a machine with several cores, the larger file's one row group is read in parts. */
    @ParameterizedTest
    @ValueSource(ints = {262_143, 600_001})
    void aFileOfOneRowGroupGivesEachRowOnce(int rows, @TempDir Path folder) {
        String file = "'" + folder.resolve("one.parquet") + "'";
        ONE.session()
                .execute(
                        "COPY (SELECT range AS n, nullif('s' || range % 7, 's3') AS s, sequence(range, range + range % 3) AS list FROM range("
                                + rows + ")) TO " + file + " (row_group_size 1000000)");
        String totals = "SELECT count(*), sum(n), count(s), sum(n * cardinality(list) + list[1]) FROM ";

        assertThat(MANY.session()
                        .sql(totals + "read_parquet(" + file
                                + ", file_row_number = true) WHERE n = file_row_number AND n > 5")
                        .collect())
                .isEqualTo(ONE.session()
                        .sql(totals
                                + "(SELECT range AS n, nullif(range % 7, 3) AS s, sequence(range, range + range % 3) AS list FROM range(6, "
                                + rows + "))")
                        .collect());
    }

    /** One key has half the rows, too few to combine them, or all rows of some stretches. */
    @ParameterizedTest
    @ValueSource(strings = {"range % 2", "sign(range % 5)", "range / 700000 % 2"})
    void anAggregationInSharedPartitionsGivesTheSameGroups(String spread) {
        String query = "SELECT count(*), sum(n * (k % 1000)), max(n), sum(m) FROM (SELECT " + spread
                + " * (range * 1000003 % 700001 * 4000000007) AS k, count(*) AS n, max(range) AS m FROM range(3000000) GROUP BY 1)";

        assertThat(MANY.session().sql(query).collect())
                .isEqualTo(ONE.session().sql(query).collect());
    }

    @Test
    void combiningAHotKeyKeepsTheOrderOfItsRows() {
        String query =
                "SELECT count(*) FROM (SELECT array_agg(range) AS l FROM range(2500000) GROUP BY sign(range / 700000 % 2 * (range % 2) + range % 50 * (1 - range / 700000 % 2)) * range * 4000000007) WHERE l <> array_sort(l)";

        assertThat(ONE.session().sql(query).collect().get(0).getLong(0)).isZero();
    }

    /** Every partition is large, one among many is, or none is. */
    @ParameterizedTest
    @ValueSource(strings = {"0", "range % 3", "range % 2 * range", "range % 1000"})
    void aWindowGivesTheSameRows(String partition) {
        String query =
                "SELECT count(*), sum(r * (n % 7)), sum(s % 1009), sum(l * (n % 5)) FROM (SELECT n, rank() OVER w AS r, sum(n) OVER (w ROWS 20 PRECEDING) AS s, lag(n) OVER w AS l FROM (SELECT range * 7919 % 600011 AS n, "
                        + partition + " AS p FROM range(600000)) WINDOW w AS (PARTITION BY p ORDER BY n))";

        assertThat(MANY.session().sql(query).collect())
                .isEqualTo(ONE.session().sql(query).collect());
    }
}
