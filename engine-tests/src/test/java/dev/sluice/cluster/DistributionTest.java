package dev.sluice.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import dev.sluice.Engine;
import dev.sluice.Job;
import dev.sluice.Session;
import dev.sluice.jobs.Eventually;
import dev.sluice.spi.Row;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Where plans are cut, and that what is cut gives what the embedded engine gives. */
@Timeout(60)
class DistributionTest {
    private static final String ORDERS = "tpch.tiny.orders";
    private static final String LINES = "tpch.tiny.lineitem";
    private static final String JOINED = " FROM " + LINES + " JOIN " + ORDERS + " ON l_orderkey = o_orderkey";

    private static Engine cluster;
    private static Engine embedded;

    @BeforeAll
    static void start() {
        cluster = Engine.builder().localWorkers(3).start();
        embedded = Engine.start();
    }

    @AfterAll
    static void stop() {
        cluster.close();
        embedded.close();
    }

    @Test
    void withoutWorkersThereIsOneFragment() {
        Job<Row> job = embedded.session()
                .sql("SELECT o_custkey, count(*)" + JOINED + " GROUP BY 1 ORDER BY 2")
                .submit();
        job.result().join();

        assertThat(job.info().stages()).hasSize(1);
    }

    /** The keys repeat only after so many rows: from just below to well above what makes a task stop grouping. */
    @ParameterizedTest
    @ValueSource(ints = {60_000, 700_000})
    void aPartialAggregationIsRightWhetherOrNotItGroups(int keys) {
        String query = "SELECT count(*), sum(n), sum(k % 7 * total), sum(mean), max(word) FROM (SELECT range * 7919 % "
                + keys + " AS k, count(*) FILTER (WHERE range % 3 > 0) AS n,"
                + " sum(nullif(range % 5, 0)) AS total, avg(CAST(range % 9 AS DECIMAL(3, 1))) AS mean, min(CAST(range AS VARCHAR)) AS word FROM range(900000) GROUP BY 1)";

        assertThat(cluster.session().sql(query).collect())
                .isEqualTo(embedded.session().sql(query).collect());
    }

    @Test
    void aPlanOfTooManyStagesRunsInTheApplication() {
        String branches = IntStream.range(0, 210)
                .mapToObj(branch -> "SELECT max(range) m FROM range(" + branch + ")")
                .collect(Collectors.joining(" UNION ALL "));

        assertThat(outputs("automatic", "SELECT sum(m) FROM (" + branches + ")"))
                .isEmpty();
    }

    @Test
    void aSmallSideIsBroadcastAndLargeSidesArePartitioned() {
        assertThat(outputs(
                        "automatic",
                        "SELECT count(*) FROM " + LINES
                                + " JOIN tpch.tiny.supplier ON l_suppkey = s_suppkey AND s_acctbal < l_extendedprice"))
                .containsExactly("GATHER", "BROADCAST");
        assertThat(outputs(
                        "automatic", "SELECT count(*) FROM range(100000) a JOIN range(100000) b ON a.range = b.range"))
                .containsExactly("GATHER", "HASH", "HASH");
    }

    @Test
    void aSideWhoseOwnRowsComeOutIsNeverBroadcast() {
        assertThat(outputs(
                        "broadcast",
                        "SELECT count(*) FROM range(1000) a FULL JOIN range(995, 1005) b ON a.range = b.range"))
                .containsExactly("GATHER", "HASH", "HASH");
    }

    @Test
    void anAsofJoinIsSpreadByItsEqualities() {
        String sql =
                "SELECT count(*), sum(a.range - b.range) FROM range(90000) a ASOF JOIN range(0, 90000, 13) b ON a.range % 10 = b.range % 10 AND a.range >= b.range";
        assertThat(outputs("automatic", sql)).containsExactly("GATHER", "HASH");
    }

    @Test
    void rowsThatAlreadyLieByAKeyAreNotMovedAgain() {
        String sql =
                "SELECT max(n) FROM (SELECT a.range, count(*) n FROM range(9000) a JOIN range(9000) b ON a.range = b.range GROUP BY a.range)";

        assertThat(outputs("partitioned", sql)).containsExactly("GATHER", "HASH", "HASH");
    }

    @Test
    void aSelectiveBuildSideFiltersTheProbeSideBeforeItIsSent() {
        String sql = "SELECT sum(l_quantity * o_totalprice)" + JOINED + " WHERE o_orderdate < DATE '1992-02-01'";

        assertThat(outputs("partitioned", sql)).contains("SPOOL", "BROADCAST");
        assertThat(Iterables.getLast(cluster.jobs()).stages())
                .allMatch(stage -> stage.usage().outputRows() < 2000);
    }

    @Test
    void theFilterReachesThroughAnAggregation() {
        String sql = "SELECT sum(n * o_totalprice) FROM (SELECT l_orderkey, count(*) n FROM " + LINES
                + " GROUP BY 1) JOIN " + ORDERS + " ON l_orderkey = o_orderkey WHERE o_orderdate < DATE '1992-02-01'";

        assertThat(outputs("automatic", sql)).contains("SPOOL");
        assertThat(Iterables.getLast(cluster.jobs()).stages())
                .allMatch(stage -> stage.usage().outputRows() < 2000);
    }

    @Test
    void notInSeesANullAndANonEmptySetOnEveryWorker() {
        String probe =
                "SELECT count(*) FILTER (WHERE found), count(*) FILTER (WHERE found IS NULL) FROM (SELECT nullif(range, 5) IN ";

        assertThat(outputs("partitioned", probe + "(SELECT nullif(range, 7) FROM range(10)) found FROM range(100))"))
                .contains("HASH_FOR_IN");
        assertThat(outputs("partitioned", probe + "(SELECT range FROM range(1, 3)) found FROM range(100))"))
                .contains("HASH_FOR_IN");
    }

    @Test
    void sortedStreamsAreMergedRatherThanSortedAgain() {
        outputs(
                "automatic",
                "SELECT range, nullif(range % 5, 0) k FROM range(300000) ORDER BY k DESC NULLS FIRST, CAST(range AS VARCHAR)");

        assertThat(Iterables.getLast(Iterables.getLast(cluster.jobs()).stages())
                        .usage()
                        .operators())
                .noneMatch(operator -> operator.name().equals("Sort"));
    }

    @Test
    void aSharedSubplanLargerThanMemoryIsSpooledToDisk() {
        try (Engine small = Engine.builder()
                .localWorkers(1)
                .threads(1)
                .memoryLimit(16 << 20)
                .start()) {
            String sql =
                    "WITH t AS (SELECT random() r FROM range(4000000)) SELECT count(*) FROM t WHERE r <= (SELECT max(r) FROM t)";

            assertThat(small.session().sql(sql).collect().get(0).getLong(0)).isEqualTo(4_000_000);
            Eventually.idle(small);
        }
    }

    /** Checks the rows of a query, and gives the kinds of output of its fragments from the top down. */
    private static List<String> outputs(String joins, String sql) {
        Session session = cluster.session();
        session.execute("SET SESSION join_distribution = '" + joins + "'");
        String plan = session.sql("EXPLAIN " + sql).collect().get(0).getString(0);
        assertThat(session.sql(sql).collect())
                .isEqualTo(embedded.session().sql(sql).collect());
        return Pattern.compile("(?m)^Stage \\d+ \\(([a-z ]+)")
                .matcher(plan)
                .results()
                .map(match -> match.group(1).toUpperCase(Locale.ROOT).replace(' ', '_'))
                .toList();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT count(*), count(a.range), count(b.range), sum(a.range * 3 + b.range) FROM range(300000) a FULL JOIN range(-20, 30) b ON a.range * 7 % 299993 BETWEEN b.range * 9000 AND b.range * 9000 + 2",
                "SELECT b.range, count(a.range) FROM range(300000) a RIGHT JOIN range(-5, 5) b ON a.range < b.range * 70000 GROUP BY 1 ORDER BY 1",
                "SELECT range FROM range(40) b WHERE EXISTS (SELECT 1 FROM range(300000) a WHERE a.range > b.range * 10000) ORDER BY 1",
                "SELECT range FROM range(40) b WHERE NOT EXISTS (SELECT 1 FROM range(300000) a WHERE a.range > b.range * 10000) ORDER BY 1"
            })
    void aJoinWithoutAnEqualityRunsOnTheWorkers(String query) {
        for (String form : List.of("streaming", "retained")) {
            Session session = cluster.session();
            session.execute("SET SESSION exchange = '" + form + "'");
            assertThat(session.sql(query).collect())
                    .isEqualTo(embedded.session().sql(query).collect());
        }
        assertThat(outputs("automatic", query)).contains("BROADCAST");
    }
}
