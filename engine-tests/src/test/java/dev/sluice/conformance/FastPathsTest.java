package dev.sluice.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.Engine;
import dev.sluice.Session;
import dev.sluice.tpc.Answers;
import dev.sluice.tpc.Contender;
import dev.sluice.tpc.DuckDb;
import dev.sluice.tpc.Sluice;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The paths that operators take only for many rows, on both sides of where they hand over, against DuckDB. */
class FastPathsTest {
    private static final String TABLE = """
            CREATE TABLE t AS
            SELECT range AS id, range * 7919 % 300007 * 1000000007 AS sparse, nullif(range * 31 % 1009, 5) AS n, range % 7 AS few,
                CAST(nullif(range * 613 % 100003, 77) AS DOUBLE) - 50000 AS x, 'w' || CAST(range * 17 % 250007 AS VARCHAR) || 'ab' AS word,
                CAST(range % 90 AS DECIMAL(18, 0)) * 100000000000000 AS large, 'l' || CAST(nullif(range % 50, 3) AS VARCHAR) AS label,
                'c' || CAST(range % 3000 AS VARCHAR) AS code
            FROM range(300000)""";

    private static Contender sluice;
    private static DuckDb duckDb;

    @BeforeAll
    static void load() {
        sluice = new Sluice(Engine.builder().threads(3).start());
        duckDb = new DuckDb();
        sluice.execute(TABLE);
        duckDb.execute(TABLE);
    }

    @AfterAll
    static void close() {
        sluice.close();
        duckDb.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                // A join's index: a bitmap up to its widest, a table of one thread, and one that threads share.
                "SELECT count(*), sum(a.n) FROM t a JOIN (VALUES 0, 524287) b(k) ON a.id * 524287 = b.k",
                "SELECT count(*), sum(a.n) FROM t a JOIN (VALUES 0, 524288) b(k) ON a.id * 524288 = b.k",
                "SELECT count(*), sum(b.n) FROM t a JOIN t b ON a.sparse = b.sparse WHERE b.id < 32767",
                "SELECT count(*), sum(b.n) FROM t a JOIN t b ON a.sparse = b.sparse WHERE b.id < 32768",
                "SELECT count(*), count(a.id), sum(b.id) FROM t a FULL JOIN t b ON a.n * 1000000007 = b.n * 1000000007 AND a.id / 2000 = b.id / 2000",
                "SELECT count(*), count(a.id), sum(b.id) FROM t a FULL JOIN t b ON nullif(a.sparse, 0) = nullif(b.sparse, 0) AND a.few < 3",
                // Keys that ascend within each page: throughout, in pages that overlap, and with a repeat between two
                // pages.
                "SELECT count(*), sum(a.id * (b.id % 11)) FROM t a JOIN t b ON a.id * 2 = b.id * 3 WHERE b.few < 3",
                "SELECT count(*), sum(a.id * b.few) FROM t a LEFT JOIN (SELECT id * 2 AS k, few FROM t UNION ALL SELECT id * 2 + 1, n FROM t WHERE id < 9) b ON a.id = b.k",
                "SELECT count(*), sum(a.id * b.few) FROM t a LEFT JOIN (SELECT id AS k, few FROM t WHERE id <= 5000 UNION ALL SELECT id, n FROM t WHERE id >= 5000) b ON a.id = b.k",
                // Keys whose NULLs match, where the build side has none and where it has one.
                "SELECT count(*), count(b.id), sum(b.few) FROM t a LEFT JOIN t b ON nullif(a.sparse, 0) IS NOT DISTINCT FROM b.sparse",
                "SELECT count(*), count(b.id), sum(b.few) FROM t a LEFT JOIN t b ON nullif(a.id, 0) IS NOT DISTINCT FROM b.id",
                "SELECT count(*), count(b.id), sum(b.few) FROM t a LEFT JOIN t b ON nullif(a.id, 0) IS NOT DISTINCT FROM nullif(b.id, 299999)",
                "SELECT count(*), count(k) FROM (SELECT nullif(sparse, 0) AS k FROM t EXCEPT SELECT sparse FROM t WHERE few > 0)",
                // Filters on masks, and on positions once too few rows are left.
                "SELECT count(*), sum(id) FROM t WHERE few < 5 AND n BETWEEN 100 AND 900 AND id % 9 > 0 AND id IN (SELECT id * 3 FROM t WHERE few = 1)",
                "SELECT count(*), sum(id) FROM t WHERE n < 126 AND few < 6 AND large > 0 AND id IN (SELECT id FROM t WHERE few <> 1)",

                // Filters on a dictionary's codes: one, several, all but one, NULL, none, and one that could fail for
                // other entries.
                "SELECT count(*), sum(id) FROM t WHERE label = 'l7' AND code LIKE 'c1%7'",
                "SELECT count(*), sum(id) FROM t WHERE code <> 'c2999' AND (label IS NULL OR label IN ('l0', 'l49'))",
                "SELECT count(*), sum(id) FROM t WHERE label <> 'l0' AND n = 17 AND code >= 'c3'",
                "SELECT count(*), sum(id) FROM t WHERE code <> 'c1' AND code <> 'c22' AND code <> 'c333' AND code NOT LIKE '%44' AND code <> 'c555' AND code < 'c9'",
                "SELECT count(*), sum(id) FROM t WHERE label = 'none'",
                "SELECT count(*), sum(id) FROM t WHERE id % 50 > 0 AND 100 % CAST(substring(label, 2) AS INTEGER) = 0",
                // An inequality as a scan's filter: against one row, many, NULL, none, and under an aggregate.
                "SELECT count(*), sum(id) FROM t WHERE id >= (SELECT max(id) FROM t) - 5 AND x < (SELECT max(x) FROM t)",
                "SELECT count(*), sum(id) FROM t, (SELECT -0e0 AS low, 0e0 AS high FROM t LIMIT 1) WHERE x BETWEEN high AND low",
                "SELECT count(*), sum(a.id) FROM t a JOIN t b ON a.few = b.few AND a.id < b.n WHERE b.id < 50",
                "SELECT count(*), count(a.id) FROM t a RIGHT JOIN (SELECT n FROM t WHERE id < 999) b ON a.id > b.n + 299000",
                "SELECT count(*), count(b.n) FROM t a LEFT JOIN (SELECT max(n) AS n FROM t) b ON a.id < b.n",
                "SELECT count(*) FROM t WHERE n > (SELECT max(n) FROM t WHERE id + n < 0)",
                "SELECT count(*), sum(c) FROM (SELECT n, count(*) AS c FROM t GROUP BY n) WHERE n > (SELECT max(few) FROM t)",
                // Set operations on whole rows that are nearly unique, with repeats on both sides.
                "SELECT count(*), count(x), sum(id) FROM (SELECT id // 3 * 2 + id % 3 // 2 AS id, x FROM t EXCEPT SELECT id, x FROM t WHERE few > 0)",
                "SELECT count(*), count(n) FROM (SELECT * FROM (SELECT id, n FROM t UNION ALL SELECT id, n FROM t WHERE id < 999) INTERSECT SELECT id, n FROM t WHERE few > 0)",
                // Patterns that come with the rows: a few, more than are kept, and with escapes.
                "SELECT count(*), sum(id) FROM t WHERE word LIKE ['w%', '%1%2%b', '', '%', '%%3_b', 'w1_%_%', '%ab%', 'w17ab', '%1%2%3%4%5%'][id % 9 + 1]",
                "SELECT count(*), sum(id) FROM t WHERE word LIKE '%' || n || '%' OR word LIKE 'w' || few || '_%' || few || 'a_'",
                "SELECT count(*), sum(id) FROM t WHERE replace(word, '1', '%') LIKE ['%!%%', 'w!%_!%%', '%!!%', '%'][id % 4 + 1] ESCAPE '!'",
                "SELECT count(*), sum(length(regexp_replace(word, '^w' || few || '+', ''))) FROM t",
                "SELECT sum(length(regexp_replace(word, '^w' || id % 2500 || '.', ''))) FROM t WHERE id < 9000",
                "SELECT count(json_extract('{\"k3\": [1, 2], \"k2999\": [3]}', '$.k' || id % 3000 || '[' || few || ']')) FROM t",
                // Quantiles of what has to be compared: with a sampled pivot, without, and with many ties.
                "SELECT quantile_disc(word, 0.5), quantile_disc(word, 0), quantile_disc(label, 0.3), CAST(quantile_disc(code, [0.99, 0.01, 1, 0.5]) AS VARCHAR) FROM t",
                "SELECT n, quantile_disc(word, 0.25), quantile_disc(label, 0.75), quantile_disc([few, id], 0.5)[2] FROM t GROUP BY n ORDER BY n",
                // The best few numbers: at random, ascending, with ties, and fewer than are asked for. Strings are
                // collected.
                "SELECT CAST(max(sparse, 9) AS VARCHAR), CAST(min(x, 4) AS VARCHAR), CAST(max(few, 3) AS VARCHAR), CAST(max(word, 2) AS VARCHAR) FROM t",
                "SELECT n, CAST(max(id, 5) AS VARCHAR), CAST(min(x, 1) AS VARCHAR), list_sum(min(id, 1000)) FROM t GROUP BY n ORDER BY n",
                // Collected numbers, with NULLs among them, in one group and in many.
                "SELECT list_sum(array_agg(n)), list_sum(array_agg(x)), len(array_agg(x)), list_max(array_agg(label)), list_count(array_agg(label)) FROM t",
                "SELECT few, list_sum(array_agg(n)), list_count(array_agg(x)), len(array_agg(x)) FROM t GROUP BY few ORDER BY few",
                // The first and last numbers of groups that start late, and that end in NULL.
                "SELECT count(f), count(l), sum(f), sum(l) FROM (SELECT first(nullif(id // 999 % 4, 0)) AS f, last(nullif(id // 999 % 3, 0) * 1e0) AS l FROM t GROUP BY id // 999)",
                // Subqueries that can fail: reached by some rows, by none, and only for the keys that are safe.
                "SELECT count(*), sum(id) FROM t WHERE few = 3 OR n IN (SELECT n * 2 FROM t WHERE few = 1)",
                "SELECT count(*), count(CASE WHEN few > 2 THEN id NOT IN (SELECT n + 1 FROM t) END), sum(CASE WHEN few < 2 THEN (SELECT sum(id + 1) FROM t) END) FROM t",
                // Inequalities alone.
                "SELECT count(*), sum(b.id) FROM t a JOIN t b ON a.x BETWEEN b.x AND b.x + b.few WHERE b.id < 300 AND a.few = 0",
                "SELECT count(*), count(b.id) FROM (SELECT * FROM t WHERE id < 2000) a LEFT JOIN (SELECT * FROM t WHERE id < 999) b ON a.n < b.n - 900 AND a.x >= b.x",
                // Grouping: a tally, one that overflows, an array that grows, and partitions.
                "SELECT few, count(*), count(n), sum(id), sum(n) FROM t GROUP BY few ORDER BY few",
                "SELECT few, count(*), CAST(sum(large * 100) AS VARCHAR) FROM t GROUP BY few ORDER BY few",
                "SELECT count(*), sum(total * k) FROM (SELECT id / 3 * 4 - 1000 AS k, sum(few) AS total FROM t GROUP BY 1)",
                "SELECT count(*), sum(total * length(word)), max(n) FROM (SELECT word, sum(id) AS total, count(*) AS n FROM t GROUP BY word, sparse % 2)",
                // Groups under a limit: enough at once, enough only at the end, too few, and ones that need all their
                // rows.
                "SELECT count(*), count(DISTINCT n) FROM (SELECT DISTINCT n FROM t WHERE n > 0 LIMIT 10 OFFSET 5)",
                "SELECT count(*), sum(k) FROM (SELECT DISTINCT id // 299999 AS k FROM t LIMIT 2)",
                "SELECT count(*), count(label) FROM (SELECT DISTINCT label FROM t LIMIT 1000)",
                "SELECT min(n), count(*) FROM (SELECT count(*) AS n FROM t GROUP BY id % 5 LIMIT 2)",
                "SELECT count(*) FROM (SELECT * FROM (SELECT DISTINCT id // 1000 AS k FROM t) WHERE k + random() > 290 LIMIT 3)",
                // Keys that ascend, until they start over.
                "SELECT count(*), sum(k * total) FROM (SELECT id / 3 AS k, sum(few) AS total FROM (SELECT * FROM t UNION ALL SELECT * FROM t WHERE id > 299000) GROUP BY 1)",
                // Strings that other keys determine: always, in all but one late row, and only within each thread's
                // rows.
                "SELECT count(*), sum(k * n), max(s) FROM (SELECT id / 3 AS k, nullif(CAST(id / 3 AS VARCHAR), '7') AS s, count(*) AS n FROM t GROUP BY 1, 2)",
                "SELECT count(*), sum(k * n), min(s) FROM (SELECT id / 3 AS k, CAST(nullif(id, 299998) / 3 AS VARCHAR) AS s, count(*) AS n FROM t GROUP BY 1, 2)",
                "SELECT few, CAST(id / 16384 AS VARCHAR), count(*) FROM t GROUP BY 1, 2 ORDER BY 1, 2",
                // Codes of a table's dictionary, alone and then beside other strings.
                "SELECT label, count(*), sum(id) FROM t GROUP BY 1 ORDER BY 1",
                "SELECT label, count(*) FROM (SELECT label FROM t UNION ALL SELECT 'l' || CAST(n AS VARCHAR) FROM t) GROUP BY 1 ORDER BY 1",
                "SELECT count(*), sum(n * length(code)) FROM (SELECT code, count(*) AS n FROM (SELECT code FROM t UNION ALL SELECT label FROM t) GROUP BY 1)",
                "SELECT b.label, count(*) FROM t a LEFT JOIN t b ON a.id = b.id + 9 GROUP BY 1 ORDER BY 1",
                // Sorting: a top-N's bound, the largest top-N, and runs that several threads merge.
                "SELECT id, x FROM t ORDER BY x DESC NULLS LAST, id LIMIT 7",
                "SELECT id, x FROM t ORDER BY x NULLS LAST, id LIMIT 7",
                "SELECT id FROM t ORDER BY few DESC, label DESC NULLS FIRST, word LIMIT 7",
                "SELECT id, n FROM t ORDER BY n NULLS FIRST, id DESC LIMIT 7",
                "SELECT id FROM t ORDER BY few, word, id LIMIT 2 OFFSET 65533",
                "SELECT id FROM t ORDER BY few, word, id LIMIT 2 OFFSET 65534",
                "SELECT k FROM range(1200000) AS r(k) ORDER BY k LIMIT 2 OFFSET 131071",
                "SELECT k FROM range(1200000) AS r(k) ORDER BY nullif(k * 7919 % 1009, 5) DESC NULLS FIRST, k LIMIT 2 OFFSET 140000",
                "SELECT sum(v) FROM (SELECT k * 7919 % 13 AS v FROM range(1200000) AS r(k) ORDER BY v LIMIT 100000)",
                "SELECT sum(id * place) FROM (SELECT id, row_number() OVER (ORDER BY n DESC NULLS LAST, word, id) AS place FROM t)",
                // Windows: ranks pruned up to their limit, and frames across pages.
                "SELECT count(*), sum(id) FROM (SELECT id, rank() OVER (PARTITION BY few ORDER BY n DESC NULLS FIRST) AS place FROM t) WHERE place <= 128",
                "SELECT count(*), sum(id) FROM (SELECT id, row_number() OVER (PARTITION BY n ORDER BY x NULLS LAST, id) AS place FROM t) WHERE place < 130",
                "SELECT count(*), sum(id) FROM (SELECT id, rank() OVER (PARTITION BY few ORDER BY id DESC) AS place FROM t) WHERE place <= 3",
                "SELECT count(*), sum(k) FROM (SELECT k, rank() OVER (PARTITION BY k % 5 ORDER BY k / 10 DESC) AS place FROM range(4000000) AS r(k)) WHERE place <= 3",
                "SELECT sum(total), sum(high) FROM (SELECT sum(n) OVER w AS total, max(id) OVER w AS high FROM t WINDOW w AS (PARTITION BY few ORDER BY x NULLS LAST))",
                "SELECT sum(total) FROM (SELECT sum(n) OVER (ORDER BY id ROWS BETWEEN 5000 PRECEDING AND 3 FOLLOWING) AS total FROM t)",
                // Runs that follow one another, that are nearly all ties, and that are cut short by wide rows.
                "SELECT sum(id * place) FROM (SELECT id, row_number() OVER (ORDER BY id DESC) AS place FROM t)",
                "SELECT sum(id * place) FROM (SELECT id, rank() OVER (ORDER BY id / 299990) AS place FROM t)",
                "SELECT sum(id * place) FROM (SELECT id, row_number() OVER (ORDER BY rpad(word, 120, 'x'), id) AS place FROM t)",
                "SELECT sum(id * place) FROM (SELECT id, rank() OVER (ORDER BY CASE WHEN few > 1 THEN id END NULLS LAST) AS place FROM t)",

                // One bucket, which all threads compute.
                "SELECT sum(a * id), sum(b), sum(c), sum(d) FROM (SELECT id, dense_rank() OVER w AS a, rank() OVER w AS b, sum(few) OVER w AS c, ntile(1) OVER w AS d FROM t WINDOW w AS (ORDER BY x NULLS LAST))",
                "SELECT sum(a * id) FROM (SELECT id, count(*) OVER (ORDER BY x NULLS LAST GROUPS 2 PRECEDING) AS a FROM t)",
                "SELECT sum(a * id) FROM (SELECT id, lag(n, 5000) OVER (ORDER BY sparse, id) AS a FROM t)",

                // Rounds of a recursion that all threads compute, also within one another and under a limit.
                "WITH RECURSIVE r(v) AS (SELECT id FROM t UNION ALL SELECT v / 9 FROM r WHERE v > 0) SELECT count(*), sum(v) FROM r",
                "WITH RECURSIVE r(v) AS (SELECT id * 7 FROM t UNION SELECT t.n + v / 3 FROM r JOIN t ON id = v / 7) SELECT count(*), sum(v) FROM r",
                "WITH RECURSIVE r(v) AS (SELECT id FROM t UNION ALL (WITH RECURSIVE s(w) AS (SELECT v / 900 FROM r WHERE v > 0 UNION ALL SELECT w / 50 FROM s WHERE w > 0) SELECT w FROM s)) SELECT count(*), sum(v) FROM r",
                "WITH RECURSIVE r(v) AS (SELECT id FROM t UNION ALL SELECT v + 1 FROM r WHERE v < 300010) SELECT count(*) FROM (SELECT v FROM r LIMIT 700000)",

                // LIKE over a whole page must not match across two strings.
                "SELECT count(*), count(*) FILTER (WHERE word LIKE '%abw%'), count(*) FILTER (WHERE word LIKE '%77_a%') FROM t",
            })
    void agreesWithDuckDb(String query) {
        assertThat(Answers.difference(
                        query, sluice, query.replaceAll("VALUES (\\d+), (\\d+)", "VALUES ($1), ($2)"), duckDb))
                .isEmpty();
    }

    @Test
    void aBoundThatFailsForAnUnreachedRowFiltersNothing() {
        String query = "SELECT count(*) FROM t a JOIN t b ON b.few > a.id %% 2 AND a.id < 100 // %s WHERE b.id < 9";
        assertThat(Answers.difference(query.formatted("b.few"), sluice, query.formatted("nullif(b.few, 0)"), duckDb))
                .isEmpty();
    }

    /** Each kind of index, with keys that are unique or repeat, in order or not, and with or without NULLs. */
    static Stream<String> joinKeys() {
        return Stream.of("%s", "%s * 1000000007", "CAST(%s AS VARCHAR)").flatMap(form -> Stream.of(
                        "id", "(id * 7919 % 40009)", "(id / 3)", "nullif(id, 9)", "nullif(id / 3, 9)")
                .map(form::formatted));
    }

    @ParameterizedTest
    @MethodSource("joinKeys")
    void aJoinFindsEveryMatch(String key) {
        String side = "(SELECT id, " + key + " AS k FROM t WHERE id < 40000)";
        agreesWithDuckDb(
                "SELECT count(*), sum(a.id * (b.id % 11)) FROM " + side + " a LEFT JOIN " + side + " b ON a.k = b.k");
    }

    /** Each form in which a large hashed table keeps a column, and more columns than fit beside its keys. */
    @ParameterizedTest
    @ValueSource(strings = {"JOIN", "LEFT JOIN", "FULL JOIN"})
    void aHashedJoinKeepsEveryKindOfColumn(String join) {
        List<String> values = new ArrayList<>(List.of(
                "sparse",
                "n",
                "x",
                "word",
                "label",
                "CAST(large AS DECIMAL(38, 0))",
                "CAST(large AS DECIMAL(30, 0)) * (id / 5000) * 1000",
                "CASE WHEN id < 20000 THEN label ELSE nullif(word, 'w17ab') END",
                "ARRAY[word, label]"));
        IntStream.range(0, 9).forEach(i -> values.add("nullif(few, " + i + ")"));
        String columns = IntStream.range(0, values.size())
                .mapToObj(i -> values.get(i) + " AS c" + i)
                .collect(Collectors.joining(", "));

        String outputs = IntStream.range(0, values.size())
                .mapToObj(i -> "b.c" + i + (values.get(i).startsWith("ARRAY") ? "[2]" : ""))
                .collect(Collectors.joining(", "));

        agreesWithDuckDb(
                "SELECT a.id, " + outputs + " FROM (SELECT id, sparse FROM t WHERE id BETWEEN 1 AND 90000) a " + join
                        + " (SELECT "
                        + columns
                        + " FROM t WHERE id < 40000) b ON a.sparse = b.c0 AND (a.id + b.c9) % 5 > 0 WHERE coalesce(a.id, b.c0) % 97 < 2 ORDER BY 1, 2");
    }

    /** A tree of exactly one subtree, of one row more, and of several levels above those.  */
    @ParameterizedTest
    @ValueSource(ints = {4096, 4097, 16383, 16384, 300000})
    void aFrameIsPutTogetherFromSubtrees(int rows) {
        agreesWithDuckDb(
                "SELECT sum(total * few), sum(low * few) FROM (SELECT few, sum(n) OVER w AS total, min_by(id, id) OVER w AS low FROM t WHERE id < "
                        + rows + " WINDOW w AS (ORDER BY sparse ROWS BETWEEN 70000 PRECEDING AND 5000 FOLLOWING))");
    }

    /** One thread at a time may read a window's rows from disk. */
    @Test
    void severalFunctionsOfOneWindowReadItsSpilledRows() {
        String query =
                "SELECT sum(a), sum(b), sum(c) FROM (SELECT sum(n) OVER w AS a, max(few) OVER w AS b, count(x) OVER w AS c FROM t WINDOW w AS (ORDER BY id ROWS 9 PRECEDING))";
        sluice.execute("SET SESSION force_spill = true");
        try {
            agreesWithDuckDb(query);
        } finally {
            sluice.execute("SET SESSION force_spill = false");
        }
    }

    @Test
    void aFailureInALargeRoundOfARecursionIsReported() {
        assertThatThrownBy(
                        () -> sluice.query(
                                "WITH RECURSIVE r(v) AS (SELECT id FROM t UNION ALL SELECT v + 1 + 0 / (v - 300003) FROM r) SELECT count(*) FROM r"))
                .hasMessageContaining("by zero");
    }

    @Test
    void longArraysAreComputedInPartsOfAPage() {
        String query = "SELECT count(*), sum(v * id) FROM t, UNNEST(%s(0, id %% 900)) AS u(v) WHERE id < 5000";

        assertThat(Answers.difference(query.formatted("sequence"), sluice, query.formatted("generate_series"), duckDb))
                .isEmpty();
    }

    @Test
    void theLatestRowsOfAnAscendingTableAreFoundAtItsEnd() {
        try (Engine alone = Engine.builder().threads(1).start()) {
            Session own = alone.session();
            own.execute("CREATE TABLE events AS SELECT range AS id FROM range(1000000)");
            String query = "SELECT id FROM events ORDER BY id DESC LIMIT 2";
            assertThat(own.sql(query).as(Long.class).collect()).containsExactly(999_999L, 999_998L);
            assertThat(own.sql("EXPLAIN ANALYZE " + query).collect().toString())
                    .containsPattern("Scan \\S+ \\S+ +\\[\\d\\d?,\\d{3} rows");
        }
    }
}
