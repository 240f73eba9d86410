package dev.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.sluice.Engine;
import dev.sluice.Job;
import dev.sluice.Session;
import dev.sluice.jobs.Eventually;
import dev.sluice.jobs.Workloads;
import dev.sluice.spi.Row;
import dev.sluice.spi.job.JobState;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The console in a real browser. It leaves the manual's screenshot in {@code target/console.png}. */
@Tag("long")
@Timeout(100)
class ConsoleTest {
    private static final String SCRIPT =
            "<script>document.title = 'ran'</script><img src=x onerror=\"document.title = 'ran'\">";
    private static final String REVENUE = """
            SELECT n_name, year(o_orderdate) AS year, sum(o_totalprice) AS revenue
            FROM tpch.sf10.orders
            JOIN tpch.sf1.customer ON o_custkey = c_custkey
            JOIN tpch.sf1.nation ON c_nationkey = n_nationkey
            GROUP BY ALL ORDER BY revenue DESC""";

    @Test
    void showsAJobAdvancingKillsItAndKeepsTextAsText(@TempDir Path profile) throws IOException {
        assumeTrue(Launch.isOnPath("chromedriver"), "chromedriver is not on the path");
        try (Engine engine = Engine.builder()
                        .listen("127.0.0.1", 0)
                        .token("a token")
                        .localWorkers(2)
                        .threads(2)
                        .start();
                Browser browser = new Browser(profile)) {
            browser.open(engine.uri().toString());
            browser.awaitText("#sign-in", "Sign in");
            browser.type("#token", "wrong");
            browser.click("#sign-in button");
            browser.awaitText("#notice", "That token is wrong.");
            browser.type("#token", "a token");
            browser.click("#sign-in button");
            browser.awaitText("#jobs", "No job has run yet.");

            Job<Row> revenue = startSomeJobs(engine);
            browser.open(engine.uri() + "/ui/#job=" + revenue.id());
            browser.awaitText("#job", "% read");
            int before = percentRead(browser);
            Eventually.until("it advances", () -> percentRead(browser) > before + 25);
            browser.screenshot(Path.of("target/console.png"));
            browser.click("#job [data-kill=job]");
            browser.awaitText("#job .error", "it was killed from the console");
            assertThat(revenue.state()).isEqualTo(JobState.CANCELLED);

            Job<Row> marked = submit(engine, SCRIPT, SCRIPT, Workloads.ENDLESS + " -- " + SCRIPT);
            browser.open(engine.uri() + "/ui/#job=" + marked.id());
            for (String place : List.of("#job h2", "#job pre", "#jobs .heading", "#jobs .description")) {
                browser.awaitText(place, SCRIPT);
            }
            assertThat(browser.title()).isEqualTo("Sluice");
            browser.click("[data-kill=group][data-id^='<script>']");
            browser.awaitText("#job .error", "its group '" + SCRIPT + "' was cancelled");
        }
    }

    private static Job<Row> startSomeJobs(Engine engine) {
        submit(engine, "dashboard", "Load the customers", "CACHE TABLE customers AS TABLE tpch.tiny.customer")
                .result()
                .join();

        submit(
                        engine,
                        "dashboard",
                        "Top customers",
                        "SELECT c_name FROM tpch.tiny.customer ORDER BY c_acctbal DESC LIMIT 10")
                .result()
                .join();
        submit(engine, "ad hoc", "Stock value", "SELECT sum(ps_availqty * ps_suplycost) FROM tpch.tiny.partsupp");
        submit(engine, "ad hoc", "Distinct parts", "SELECT count(DISTINCT l_partkey) FROM tpch.sf100.lineitem")
                .cancel();
        submit(
                engine,
                "finance",
                "Open balances",
                "SELECT c_mktsegment, sum(c_acctbal) FROM tpch.sf100.customer GROUP BY 1");
        return submit(engine, "finance", "Revenue by nation", REVENUE);
    }

    private static Job<Row> submit(Engine engine, String group, String description, String sql) {
        Session session = engine.session();
        session.setJobGroup(group, description);
        return session.sql(sql).submit();
    }

    private static int percentRead(Browser browser) {
        return Integer.parseInt(Pattern.compile("(\\d+)% read")
                .matcher(browser.text("#job"))
                .results()
                .findFirst()
                .orElseThrow()
                .group(1));
    }
}
