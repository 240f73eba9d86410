package dev.sluice.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.Engine;
import dev.sluice.tpc.Answers;
import dev.sluice.tpc.Contender;
import dev.sluice.tpc.DuckDb;
import dev.sluice.tpc.Sluice;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Queries that would take quadratic time as they are written, and so are computed in another way, against DuckDB. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class QuadraticShapesTest {
    private final Contender sluice = new Sluice(Engine.builder().threads(3).start());
    private final DuckDb duckDb = new DuckDb();

    @BeforeAll
    void load() {
        for (String table : List.of("a", "b")) {
            String create = """
                CREATE TABLE %s AS
                SELECT i AS id, nullif(h %% 3, 2) AS k, nullif(h %% 499, 7) AS t, CAST(nullif(h %% 23, 5) AS INTEGER) AS n,
                    nullif('s' || h %% 151, 's3') AS s, CAST(nullif(h %% 1013, 9) AS DOUBLE) / 8 AS x, CAST(h %% 997 AS DECIMAL(9, 2)) AS price
                FROM (SELECT i, (i * 2654435761 + %d) %% 1000003 AS h FROM range(1500) AS r(i))""".formatted(table, table.hashCode());
            sluice.execute(create);
            duckDb.execute(create);
        }
    }

    @AfterAll
    void close() {
        sluice.close();
        duckDb.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ORDER BY id ROWS 40 PRECEDING",
                "PARTITION BY k ORDER BY t",
                "PARTITION BY n ORDER BY id ROWS BETWEEN 2 FOLLOWING AND 3 FOLLOWING",
                "ORDER BY t RANGE BETWEEN 9 PRECEDING AND 30 FOLLOWING EXCLUDE TIES",
                "PARTITION BY k ORDER BY t GROUPS BETWEEN 1 PRECEDING AND UNBOUNDED FOLLOWING EXCLUDE GROUP",
                "ORDER BY id ROWS BETWEEN id * 7 % 90 PRECEDING AND id % 5 FOLLOWING EXCLUDE CURRENT ROW"
            })
    void aFrameSlides(String window) {
        String query = """
            SELECT id, count(DISTINCT s) OVER w, count(DISTINCT x) FILTER (WHERE n > 9) OVER w, median(x) OVER w, quantile_cont(x, 0.3) OVER w,
                quantile_disc(s, 0.7) OVER w, (quantile_disc(n, [0.1, 1]) FILTER (WHERE t > 99) OVER w)[2],
                sum(DISTINCT price) OVER w, sum(DISTINCT x) FILTER (WHERE n > 9) OVER w, avg(DISTINCT n) OVER w, var_pop(DISTINCT t) OVER w,
                bit_xor(DISTINCT t) OVER w, %s
            FROM a WINDOW w AS (%s) ORDER BY id""";
        // DuckDB's own mode breaks ties by position.
        String smallestMode =
                "list_min(list_filter(map_entries(histogram(n) OVER w), lambda e: e.value = list_max(map_values(histogram(n) OVER w)))).key";
        agree(query.formatted("mode(n) OVER w", window), query.formatted(smallestMode, window));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "b.t < a.t",
                "b.t >= a.t AND b.k = a.k",
                "a.x >= b.x AND b.k IS NOT DISTINCT FROM a.k",
                "b.s > a.s"
            })
    void anInequalityIsMerged(String condition) {
        for (String shape : List.of(
                "SELECT id, (SELECT max(s) FROM b WHERE %1$s), (SELECT count(*) FROM b WHERE %1$s), (SELECT avg(n) FILTER (WHERE x > 50) FROM b WHERE %1$s) FROM a ORDER BY id",
                "SELECT id, (SELECT s FROM b WHERE %s ORDER BY n DESC NULLS FIRST, id LIMIT 1) FROM a ORDER BY id",
                "SELECT id, (SELECT t FROM b WHERE %1$s ORDER BY t DESC NULLS LAST LIMIT 1), (SELECT t FROM b WHERE %1$s ORDER BY t NULLS LAST LIMIT 1) FROM a ORDER BY id",
                "SELECT a.id, first.id FROM a, LATERAL (SELECT id FROM b WHERE %s ORDER BY price, id LIMIT 1) AS first ORDER BY 1",
                "SELECT a.n, sum(b.price), count(b.s) FROM a JOIN b ON %s GROUP BY 1 ORDER BY 1")) {
            String query = shape.formatted(condition);
            assertThat(sluice.query("EXPLAIN " + query).toString()).contains("is_right");
            agree(query, query);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT count(*), sum(a.price), avg(b.n), count(b.s), min(a.s), sum(b.x) FILTER (WHERE b.t > 99) FROM a JOIN b USING (n)",
                "SELECT a.k, b.k, count(a.t), sum(b.price), max(b.x) FROM a JOIN b ON a.n = b.n AND a.k <= b.k GROUP BY 1, 2 ORDER BY 1, 2",
                "SELECT count(*), sum(a.n), sum(b.n) FROM a JOIN b ON a.n = b.n + 100",
                "SELECT sum(a.x * b.n), count(*) FROM a JOIN b USING (n)"
            })
    void bothSidesOfAJoinAreSummedUp(String query) {
        agree(query, query);
    }

    @ParameterizedTest
    @ValueSource(strings = {"ROLLUP (k, s, i)", "CUBE (s, i, k)", "GROUPING SETS ((i, s), (k), (), (s, i), (), (s))"})
    void manyGroupsAreRolledUpLevelByLevel(String sets) {
        for (String filter : List.of("true", "n + i < 0")) {
            String query =
                    "SELECT grouping(k, s, i), k, s, i, count(*), count(t), sum(price), avg(n), min(s) FROM a, range(40) AS r(i) WHERE %s GROUP BY %s ORDER BY 1, 2, 3, 4"
                            .formatted(filter, sets);
            if (filter.equals("true")) {
                assertThat(sluice.query("EXPLAIN " + query).toString()).doesNotContain("GroupingSets");
            }
            agree(query, query);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "list_slice([k, n, t], 1, id % 4)",
                "ROW(s, [n, k]) DESC",
                "list_slice([k, k, k, k, k, k, k, k, k, k, k, k, k, k, k, n, t], 1, 15 + id % 3)"
            })
    void nestedValuesAreSortedByTheirMembers(String key) {
        String query = "SELECT id FROM a ORDER BY " + key + ", id";
        agree(query, query);
    }

    @Test
    void peersShareADistinctSumToTheLastBit() {
        assertThat(
                        sluice.query(
                                "SELECT count(DISTINCT s) FROM (SELECT sum(DISTINCT 1e0 / (i + 3)) OVER (ORDER BY i // 50) AS s FROM range(1000) AS t(i))"))
                .containsExactly(List.of(20L));
    }

    @Test
    void allRowsShareOneFirstValue() {
        assertThat(
                        sluice.query(
                                "SELECT count(*), count(DISTINCT (f, g)), bool_and(f = -g), max(r) FROM (SELECT first_value(i) OVER () AS f, first_value(-i) OVER () AS g, rank() OVER () AS r FROM range(50000) AS t(i))"))
                .containsExactly(List.of(50_000L, 1L, true, 1L));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "k = 0 OR t IN (SELECT t + 9 FROM b WHERE id < 99)",
                "k = 0 OR n NOT IN (SELECT n * 2 FROM b)",
                "t IN (SELECT t + a.n FROM b WHERE id < 99)"
            })
    void aSubqueryThatReadsTheOuterRowIsStillSearchedByHash(String test) {
        String query = "SELECT id, " + test + " FROM a ORDER BY id";
        assertThat(sluice.query("EXPLAIN " + query).toString()).doesNotContain("max(rank");
        agree(query, query);
    }

    /** Any order of the rows is right, so the shifts are checked against the window's own numbering. */
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 5, 1024, 1025})
    void shiftsFollowOneOrder(int offset) {
        for (int pageSize : List.of(3, 4096)) {
            sluice.execute("SET SESSION page_size = " + pageSize);
            sluice.execute("""
                CREATE OR REPLACE TABLE shifted AS
                SELECT id, s, row_number() OVER () AS place, lag(s, %1$d, 'none') OVER () AS back, lead(id, %1$d, -id) OVER () AS ahead, lead(s) OVER () AS next
                FROM (SELECT id, s FROM a UNION ALL SELECT id + 5000, s FROM b)""".formatted(offset));
            assertThat(sluice.query("""
                SELECT count(DISTINCT id), max(place), bool_and(same) FROM (
                    SELECT id, place, (back, ahead, next) IS NOT DISTINCT FROM (lag(s, %1$d, 'none') OVER w, lead(id, %1$d, -id) OVER w, lead(s) OVER w) AS same
                    FROM shifted WINDOW w AS (ORDER BY place))""".formatted(offset))).containsExactly(List.of(3000L, 3000L, true));
        }
    }

    @Test
    void anyValueReadsOnlyUntilEachCallHasOne() {
        assertThat(
                        sluice.query(
                                "SELECT any_value(i) IS NULL, any_value(i) FILTER (WHERE i % 100000 = 99999) % 100000 FROM range(1000000000000000) AS r(i)"))
                .containsExactly(List.of(false, 99999L));
        assertThat(sluice.query("SELECT any_value(i) IS NULL, count(*) FROM range(100000) AS r(i)"))
                .containsExactly(List.of(false, 100000L));
    }

    private void agree(String query, String respelled) {
        List<List<Object>> expected = duckDb.query(respelled);
        for (int pageSize : List.of(13, 4096)) {
            sluice.execute("SET SESSION page_size = " + pageSize);
            sluice.execute("SET SESSION force_spill = " + (pageSize == 13));
            assertThat(Answers.difference(expected, sluice.query(query)))
                    .as(query)
                    .isEmpty();
        }
    }
}
