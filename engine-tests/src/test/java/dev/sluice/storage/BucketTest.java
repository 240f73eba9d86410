package dev.sluice.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.base.Throwables;
import dev.sluice.Engine;
import dev.sluice.Job;
import dev.sluice.Session;
import dev.sluice.jobs.Eventually;
import dev.sluice.spi.Row;
import dev.sluice.storage.FaultyProxy.Fault;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Buckets, against SeaweedFS behind a proxy that counts, delays, throttles and cuts. */
@Tag("long")
@Timeout(240)
class BucketTest {
    private static final String WIDE =
            "SELECT i, i % 7 AS k, md5(CAST(i AS VARCHAR)) AS note FROM range(900000) AS t(i)";
    private static final String TOTALS = "SELECT count(*), sum(i), max(note) FROM ";

    @TempDir
    static Path home;

    private static SeaweedFs store;
    private static FaultyProxy proxy;

    @TempDir
    Path folder;

    private Engine engine;
    private Session session;

    @BeforeAll
    static void startStore() throws IOException {
        assumeTrue(SeaweedFs.isInstalled(), "SeaweedFS's weed is not on the path");
        store = new SeaweedFs(home);
        proxy = store.proxy();
        try (Engine engine = store.engine().start()) {
            engine.session().execute("COPY (" + WIDE + ") TO 's3://data/wide.parquet' (row_group_size 60000)");
            engine.session().execute("COPY (" + WIDE + ") TO 's3://data/wide.csv'");
        }
    }

    @AfterAll
    static void stopStore() throws IOException {
        if (store != null) {
            store.close();
        }
    }

    @BeforeEach
    void startEngine() {
        engine = store.engine().threads(2).start();
        session = engine.session();
        proxy.inject(request -> Fault.NONE);
        proxy.takeRequests();
        proxy.takeDownloaded();
    }

    @AfterEach
    void stopEngine() {
        engine.close();
    }

    @Test
    void deltaTablesAndWorkbooksAreReadFromABucket() throws IOException {
        for (String archive : List.of("spark-tables.zip", "delta-rs-tables.zip")) {
            try (ZipInputStream zip = new ZipInputStream(BucketTest.class.getResourceAsStream("/delta/" + archive))) {
                for (ZipEntry entry; (entry = zip.getNextEntry()) != null; ) {
                    if (!entry.isDirectory()) {
                        store.put("lake/" + entry.getName(), zip.readAllBytes());
                    }
                }
            }
        }
        try (InputStream workbook = BucketTest.class.getResourceAsStream("/excel/book.xlsx")) {
            store.put("lake/book.xlsx", workbook.readAllBytes());
        }
        assertThat(session.sql(
                                "SELECT (SELECT count(text) FROM 's3://data/lake/deletes'), (SELECT count(id) FROM 's3://data/lake/sales'),"
                                        + " (SELECT c FROM read_delta('s3://data/lake/by_id/')), (SELECT sum(id) FROM 's3://data/lake/book.xlsx')")
                        .first())
                .hasToString("[4165, 30, 1, 6]");
    }

    @Test
    void everyPathFormGivesTheSameRowsAsOnDisk() throws IOException {
        int row = 0;
        for (String name : List.of(
                "m/a.csv",
                "m/sub/b.csv",
                "m/sub/deep/c.csv",
                "m/_SUCCESS",
                "m/.hidden/d.csv",
                "m2/e.csv",
                "m.csv",
                "h/y=2023/z=a%20b/f.csv",
                "h/y=2024/z=München/g.csv",
                "h/y=2024/z=x+y/h [1].csv",
                "h/y=2024/z=x+y/h 1.csv",
                "spark.csv/part-1.csv",
                "odd/a b+c%41&d=é?.csv")) {
            store.put("forms/" + name, ("n\n" + ++row + "\n").getBytes(UTF_8));
            Path file = Path.of(URI.create(folder.toUri()
                    + URLEncoder.encode(name, UTF_8).replace("+", "%20").replace("%2F", "/")));
            Files.createDirectories(file.getParent());
            Files.writeString(file, "n\n" + row + "\n");
        }
        store.put("forms/m/empty/", new byte[0]);
        for (String path : List.of(
                "",
                "m",
                "m/",
                "m/*",
                "m/**",
                "m/*.csv",
                "m/**/*.csv",
                "m*",
                "m*/*.csv",
                "m.csv",
                "m/sub/b.csv",
                "m/.h*/*",
                "*/sub/*.csv",
                "h",
                "h/*/*/*.csv",
                "h/y=2024",
                "h/y=202[34]/*/{f,g}.csv",
                "h/*/z=x+y/h [1].csv",
                "h/y=2024/z=München/g.csv",
                "spark.csv",
                "odd",
                "odd/a b+c%41&d=é?.csv")) {
            String query = "SELECT * FROM '%s/" + path.replace("%", "%%") + "' ORDER BY n";
            assertThat(rows(query.formatted("s3://data/forms")))
                    .as(path)
                    .isEqualTo(rows(query.formatted(folder)))
                    .isNotEqualTo("[]");
        }
        assertThatThrownBy(() -> rows("SELECT * FROM 's3://data/forms/none.csv'"))
                .hasMessageContaining("s3://data/forms/none.csv: there is no such file");
        assertThatThrownBy(() -> rows("SELECT * FROM 's3://data/forms/*.json'"))
                .hasMessageContaining("No file matches");
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "csv"})
    void tenSmallFilesCostTwelveRequestsAtMost(String format) throws IOException {
        for (int i = 0; i < 10; i++) {
            session.sql("SELECT range + " + i + " AS n FROM range(100)").writeTo(folder.resolve(i + "." + format));
        }
        store.upload(folder, "ten-" + format);
        assertThat(rows("SELECT sum(n) FROM 's3://data/ten-" + format + "'")).isEqualTo("[[54000]]");
        assertThat(proxy.takeRequests()).hasSizeLessThanOrEqualTo(12);
    }

    @Test
    void oneDayOfAThousandCostsFiveRequestsAtMostAndLongListingsAreWhole() throws InterruptedException {
        String days =
                "COPY (SELECT i, DATE '2020-01-01' + i %% %d AS day FROM range(6000) AS t(i)) TO 's3://data/%s' (partition_by day)";
        session.execute(days.formatted(1000, "days"));
        store.put("days/_SUCCESS", new byte[0]);
        // The files of a write that began in the last two seconds are listed twice.
        Thread.sleep(2500);
        proxy.takeRequests();
        assertThat(rows("SELECT count(*), min(i) FROM 's3://data/days' WHERE day = DATE '2020-01-08'"))
                .isEqualTo("[[6, 7]]");
        assertThat(proxy.takeRequests()).hasSizeLessThanOrEqualTo(5);
        assertThat(rows("SELECT count(*), count(DISTINCT day) FROM 's3://data/days'"))
                .isEqualTo("[[6000, 1000]]");
        // One large folder among small ones makes the listing go a level at a time.
        IntStream.range(0, 1100).parallel().forEach(i -> store.put("deep/k=0/" + i + ".csv", "n\n1\n".getBytes(UTF_8)));
        store.put("deep/k=1/a.csv", "n\n1\n".getBytes(UTF_8));
        assertThat(rows("SELECT k, count(*) FROM 's3://data/deep' GROUP BY 1 ORDER BY 1"))
                .isEqualTo("[[0, 1100], [1, 1]]");
    }

    @Test
    void onlyTheNeededRangesAreFetchedAndAFooterOnce() {
        assertThat(rows("SELECT sum(k) FROM 's3://data/wide.parquet'")).isEqualTo("[[2699994]]");
        assertThat(proxy.takeDownloaded()).isLessThan(2_000_000);
        proxy.takeRequests();
        assertThat(rows("SELECT count(*) FROM 's3://data/wide.parquet'")).isEqualTo("[[900000]]");
        assertThat(proxy.takeRequests()).singleElement().asString().startsWith("HEAD");
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "csv"})
    void throttledAndCutRequestsAreTriedAgain(String format) {
        Random random = new Random(1);
        List<Fault> faults = List.of(Fault.THROTTLE, Fault.CUT, Fault.LOSE_ANSWER);
        AtomicInteger injected = new AtomicInteger();
        proxy.inject(request -> random.nextInt(6) == 0 ? faults.get(injected.getAndIncrement() % 3) : Fault.NONE);
        String path = "'s3://data/flaky." + format + "'";
        session.execute("COPY (SELECT * FROM 's3://data/wide." + format + "') TO " + path);
        assertThat(rows(TOTALS + path)).isEqualTo(rows(TOTALS + "(" + WIDE + ")"));
        assertThat(injected).hasValueGreaterThanOrEqualTo(3);
    }

    @Test
    void aWriteWhoseAnswerIsLostKnowsItsOwnObject() {
        Set<String> seen = ConcurrentHashMap.newKeySet();
        proxy.inject(
                request -> request.matches("(PUT|DELETE).*") && seen.add(request) ? Fault.LOSE_ANSWER : Fault.NONE);
        session.execute("COPY (SELECT 1 AS n) TO 's3://data/lost/one.csv'");
        session.execute("COPY (SELECT 1 AS n, 2 AS k) TO 's3://data/lost/parts' (partition_by k)");
        assertThat(store.keys("lost/")).hasSize(2);
    }

    @Test
    void aFailureNamesTheUrlAndTheCauseAndNoCredential() {
        assertFails("SELECT * FROM 's3://no-bucket/a.csv'", "s3://no-bucket/a.csv", "NoSuchBucket");
        assertFails("COPY (SELECT 1 AS n) TO 's3://data/a.csv'", "PUT", Fault.DENY, "AccessDenied");
        assertFails(TOTALS + "'s3://data/wide.parquet'", "", Fault.EXPIRE, "ExpiredToken");
        assertFails(TOTALS + "'s3://data/wide.parquet'", "GET", Fault.DENY, "AccessDenied");
        assertFails(TOTALS + "'s3://data/wide.csv'", "GET", Fault.CUT, "the request failed");
        assertFails(TOTALS + "'s3://data/wide*.csv'", "GET", Fault.THROTTLE, "SlowDown");
        proxy.inject(request -> Fault.NONE);
        try (Engine other = store.engine()
                .storageOption("s3.secret_access_key", SeaweedFs.SECRET + "-wrong")
                .start()) {
            session = other.session();
            assertFails(TOTALS + "'s3://data/wide.csv'", "s3://data/wide.csv", "SignatureDoesNotMatch");
        }
    }

    @Test
    void anObjectThatIsReplacedDuringAScanFailsIt() throws IOException {
        session.execute("COPY (SELECT * FROM 's3://data/wide.parquet') TO 's3://data/changing.parquet'");
        rows("SELECT count(*) FROM 's3://data/changing.parquet'");
        proxy.inject(request -> {
            if (request.startsWith("GET")) {
                store.put("changing.parquet", new byte[1 << 20]);
            }
            return Fault.NONE;
        });
        assertFails(TOTALS + "'s3://data/changing.parquet'", "s3://data/changing.parquet", "it changed");
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "csv"})
    void aScanThatWaitsHoldsNoDriver(String format) {
        String query = TOTALS + "'s3://data/wide." + format + "'";
        String expected = rows(query);
        try (Engine single = store.engine().threads(1).start()) {
            single.session().sql(query).schema();
            CompletableFuture<Void> release = new CompletableFuture<>();
            AtomicInteger held = new AtomicInteger();
            proxy.inject(request -> {
                if (request.startsWith("GET")) {
                    held.incrementAndGet();
                    release.join();
                }
                return Fault.NONE;
            });
            Job<Row> scan = single.session().sql(query).submit();
            if (format.equals("parquet")) {
                Eventually.until("many ranges are fetched at once", () -> held.get() >= 8);
            }
            assertThat(single.session()
                            .sql("SELECT sum(range) FROM range(1000)")
                            .collect())
                    .hasToString("[[499500]]");
            release.complete(null);
            assertThat(scan.result().join()).hasToString(expected);
        }
    }

    @Test
    void theModesWorkAsOnDiskAndAppendsAtOnceAllLand() {
        String copy = "COPY (SELECT * FROM (VALUES %s) AS t(n, day)) TO 's3://data/modes' (partition_by day%s)";
        String all = "SELECT * FROM 's3://data/modes' ORDER BY n";
        session.execute(copy.formatted("(1, 1), (2, 2)", ""));
        assertThatThrownBy(() -> session.execute(copy.formatted("(3, 3)", "")))
                .hasMessageContaining("mode => 'append'");
        IntStream.range(3, 7)
                .mapToObj(n -> engine.session()
                        .sql(copy.formatted("(" + n + ", 2)", ", mode append"))
                        .submit())
                .toList()
                .forEach(job -> job.result().join());
        assertThat(rows(all)).isEqualTo("[[1, 1], [2, 2], [3, 2], [4, 2], [5, 2], [6, 2]]");
        session.execute(copy.formatted("(7, 2), (8, 3)", ", mode overwrite_partitions"));
        assertThat(rows(all)).isEqualTo("[[1, 1], [7, 2], [8, 3]]");
        session.execute(copy.formatted("(9, 9)", ", overwrite"));
        assertThat(rows(all)).isEqualTo("[[9, 9]]");
        assertThat(store.keys("modes/")).hasSize(1);
        assertThatThrownBy(() -> session.execute("COPY (SELECT 1) TO 's3://data/wide.csv'"))
                .hasMessageContaining("exists already");
    }

    @Test
    void aFailedWriteLeavesNothingAndAReaderSeesNothingOfOneInProgress() {
        assertThatThrownBy(
                        () -> session.execute(
                                "COPY (SELECT md5(CAST(i AS VARCHAR)), 1 / (i - 1500000) FROM range(1500001) AS t(i)) TO 's3://data/failed/big.csv'"))
                .hasMessageContaining("by zero");
        Eventually.until("the upload is given up", () -> store.keys("failed/").isEmpty());
        assertThat(proxy.takeRequests()).anyMatch(request -> request.contains("partNumber"));

        String copy =
                "COPY (SELECT i, i AS k FROM range(%d) AS t(i)) TO 's3://data/failed/t' (partition_by k, mode %s)";
        session.execute(copy.formatted(2, "create"));
        List<String> before = store.keys("failed/");
        for (String mode : List.of("append", "overwrite", "overwrite_partitions")) {
            Set<String> seen = ConcurrentHashMap.newKeySet();
            proxy.inject(request -> {
                if (!request.startsWith("PUT") || !request.contains("k%3D3")) {
                    return Fault.NONE;
                }
                Eventually.until(
                        "the other files are there",
                        () -> store.keys("failed/t/k=").size() == 6);
                seen.add(rows("SELECT count(*) FROM 's3://data/failed/t'"));
                return Fault.DENY;
            });
            assertThatThrownBy(() -> session.execute(copy.formatted(5, mode))).hasMessageContaining("AccessDenied");
            assertThat(seen).containsExactly("[[2]]");
            assertThat(store.keys("failed/")).isEqualTo(before);
        }
    }

    @Test
    void workerProcessesReadAndWriteWithTheirOwnCredentials() throws IOException {
        try (FaultyProxy theirs = new FaultyProxy(URI.create(proxy.url()).getPort());
                Engine cluster = store.engine()
                        .listen("127.0.0.1", 0)
                        .secret(WorkerProcess.SECRET)
                        .start()) {
            Map<String, String> environment = new HashMap<>(store.environment());
            environment.put("AWS_ENDPOINT_URL", theirs.url());
            try (WorkerProcess first = new WorkerProcess(cluster, environment);
                    WorkerProcess second = new WorkerProcess(cluster, environment)) {
                session = cluster.session();
                Eventually.until("both have joined", () -> rows("SELECT count(*) FROM system.runtime.nodes")
                        .equals("[[3]]"));
                String expected = rows(TOTALS + "(" + WIDE + ")");
                for (String path : List.of("'s3://data/wide.parquet'", "'s3://data/wide.csv'")) {
                    assertThat(rows(TOTALS + path)).isEqualTo(expected);
                    assertThat(theirs.takeRequests()).anyMatch(request -> request.startsWith("GET"));
                    assertThat(rows("EXPLAIN " + TOTALS + path)).doesNotContain(SeaweedFs.KEY, SeaweedFs.SECRET);
                }
                session.execute("COPY (SELECT * FROM 's3://data/wide.parquet') TO 's3://data/spread' (partition_by k)");
                assertThat(theirs.takeRequests()).anyMatch(request -> request.startsWith("PUT /data/spread"));
                assertThat(rows(TOTALS + "'s3://data/spread'")).isEqualTo(expected);

                List<String> before = store.keys("spread/");
                String append =
                        "COPY (SELECT * FROM 's3://data/wide.parquet') TO 's3://data/spread' (partition_by k, mode append)";
                AtomicInteger parts = new AtomicInteger();
                theirs.inject(
                        request -> request.startsWith("PUT") && parts.incrementAndGet() == 5 ? Fault.DENY : Fault.NONE);
                assertFails(append, "s3://data/spread", "AccessDenied");
                Eventually.until(
                        "the uploads are given up", () -> store.keys("spread/").equals(before));

                theirs.inject(request -> {
                    if (request.startsWith("PUT")) {
                        first.close();
                    }
                    return Fault.NONE;
                });
                assertThat(session.execute(append)).isEqualTo(900_000);
                assertThat(rows("SELECT count(*), count(DISTINCT i) FROM 's3://data/spread'"))
                        .isEqualTo("[[1800000, 900000]]");
            }
        }
    }

    @Test
    void allowedPathsCoverKeysByPrefix() {
        try (Engine confined = store.engine().allowedPaths("s3://data/open").start()) {
            session = confined.session();
            session.execute("COPY (SELECT 1 AS n, 2 AS k) TO 's3://data/open' (partition_by k)");
            assertThat(rows("SELECT * FROM 's3://data/open'")).isEqualTo("[[1, 2]]");
            proxy.takeRequests();
            for (String path : List.of("wide.csv", "open2/a.csv", "open/../wide.csv", "*/a.csv", "open*")) {
                assertFails("SELECT * FROM 's3://data/" + path + "'", "s3://data/", "is denied");
            }
            assertThat(proxy.takeRequests()).isEmpty();
        }
    }

    private void assertFails(String sql, String method, Fault fault, String cause) {
        proxy.inject(request -> request.startsWith(method) ? fault : Fault.NONE);
        assertFails(
                sql, sql.substring(sql.indexOf("s3:"), sql.lastIndexOf('\'')).replaceFirst("wide\\*.*", ""), cause);
    }

    private void assertFails(String sql, String url, String cause) {
        assertThatThrownBy(() -> session.execute(sql))
                .as(sql)
                .hasMessageContainingAll(url, cause)
                .satisfies(failure -> assertThat(Throwables.getStackTraceAsString(failure))
                        .doesNotContain(SeaweedFs.KEY, SeaweedFs.SECRET));
    }

    private String rows(String query) {
        return session.sql(query).collect().toString();
    }
}
