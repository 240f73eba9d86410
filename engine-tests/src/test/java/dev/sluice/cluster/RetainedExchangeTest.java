package dev.sluice.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.common.collect.Lists;
import dev.sluice.Engine;
import dev.sluice.Job;
import dev.sluice.Session;
import dev.sluice.WorkerNode;
import dev.sluice.jobs.Eventually;
import dev.sluice.jobs.ScriptedConnector;
import dev.sluice.spi.Row;
import dev.sluice.spi.job.JobState;
import dev.sluice.spi.job.StageInfo;
import dev.sluice.spi.job.TaskInfo;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real workers, in this JVM, that are lost while their stages' output is retained. */
@Timeout(60)
class RetainedExchangeTest {
    private static final String SECRET = "a secret";

    /** Stands for 0. The stages that read it start once it is released, and all others run before. */
    private static final String HELD = "(SELECT min(x) * 0 FROM test.scripted.held)";

    private static final int ROWS = 600_000;
    private static final String DISTINCT =
            "SELECT count(*), sum(k) FROM (SELECT DISTINCT range % 50000 AS k FROM range(" + ROWS
                    + ")) WHERE k + random() >= " + HELD;

    private final CompletableFuture<Void> release = new CompletableFuture<>();
    private final List<WorkerNode> workers = new ArrayList<>();
    private final SinkConnector sink = new SinkConnector(release);
    private Engine engine;
    private Session session;

    @AfterEach
    void close() {
        engine.close();
        workers.forEach(WorkerNode::close);
    }

    /** The second gives other partial states in each run. In the third, another row may tell IN that its subquery has some. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT range % 50000 AS k, count(DISTINCT range) AS n FROM range(600000) GROUP BY k",
                "SELECT k % 50000 AS k, sum(n) AS n FROM (SELECT range AS k, CAST(sum(nearly_one(range)) AS BIGINT) AS n"
                        + " FROM range(600000) GROUP BY k) GROUP BY 1",
                "SELECT range % 50000 AS k, count_if(range IN (SELECT range * 1 FROM range(2400000))) AS n"
                        + " FROM range(600000) GROUP BY k"
            })
    void onlyTheLostWorkersTasksRunAgain(String groups) {
        start(3, UnaryOperator.identity());
        session.execute("SET SESSION join_distribution = 'partitioned'");
        Job<Row> job = submitAndHold("SELECT count(*), sum(n) FROM (" + groups + ") WHERE n + k >= " + HELD);
        List<TaskInfo> before = workerTasks(job);
        String lost = before.get(0).worker();
        close(lost);
        release.complete(null);

        Row row = job.result().join().get(0);
        assertThat(List.of(row.getLong(0), row.getLong(1))).containsExactly(50_000L, (long) ROWS);
        assertThat(job.info().attempts()).isEqualTo(1);
        assertThat(workerTasks(job)).extracting(TaskInfo::worker).doesNotContain(lost);
        assertThat(workerTasks(job))
                .extracting(TaskInfo::id)
                .containsAll(before.stream()
                        .filter(task -> !task.worker().equals(lost))
                        .map(TaskInfo::id)
                        .toList());
        workers.forEach(worker -> Http.awaitIdle(worker.uri(), SECRET));
        Eventually.idle(engine);
    }

    @Test
    void aDrainingWorkerHandsItsOutputOverAndLeaves() {
        start(2, UnaryOperator.identity());
        Job<Row> job = submitAndHold(DISTINCT);
        List<String> before = workerTaskIds(job);
        workers.get(0).drain();
        workers.get(0).stopped().join();
        release.complete(null);

        assertThat(job.result().join().get(0).values()).map(String::valueOf).containsExactly("50000", "1249975000");
        assertThat(workerTaskIds(job)).containsAll(before);
    }

    @Test
    void afterTwoLossesEachOutputIsKeptTwice() {
        start(5, UnaryOperator.identity());
        Job<Row> job = submitAndHold(DISTINCT);
        List<TaskInfo> first = workerTasks(job);
        close(first.get(0).worker());
        close(first.get(1).worker());
        Eventually.until(
                "each output is on two workers",
                () -> workers.stream()
                                .mapToLong(worker -> Http.metric(worker.uri(), SECRET, "tasks"))
                                .sum()
                        == 2L * first.size());
        close(first.get(2).worker());
        release.complete(null);

        assertThat(job.result().join().get(0).values()).map(String::valueOf).containsExactly("50000", "1249975000");
        assertThat(job.info().attempts()).isEqualTo(1);
        workers.forEach(worker -> Http.awaitIdle(worker.uri(), SECRET));
    }

    /** One reader of the shared rows has finished when they are lost. The other must not see other random numbers than it did. */
    @Test
    void randomRowsThatAreComputedAgainAreNotMixedWithTheOldOnes() {
        start(3, UnaryOperator.identity());
        Job<Row> job = submitAndHold(
                "WITH drawn AS MATERIALIZED (SELECT CAST(random() * 1e9 AS BIGINT) AS r FROM range(" + ROWS + "))"
                        + " SELECT (SELECT sum(r) FROM drawn), (SELECT sum(r) FROM drawn WHERE r >= " + HELD + ")");
        close(workerTasks(job).get(0).worker());
        release.complete(null);

        Row row = job.result().join().get(0);
        assertThat(row.getLong(0)).isEqualTo(row.getLong(1));
        assertThat(job.info().attempts()).isEqualTo(1);
    }

    @Test
    void aJoinKeyWithMostOfTheRowsIsDividedAmongTasks() {
        start(2, UnaryOperator.identity());
        session.execute("SET SESSION join_distribution = 'partitioned'");
        Job<Row> job = session.sql(
                        "SELECT count(b.range), sum(greatest(a.range * 7919, coalesce(b.range, 0))) FROM range(2400000) a"
                                + " LEFT JOIN range(100) b ON CASE WHEN a.range < 200 THEN a.range ELSE 7 END = b.range")
                .submit();

        Row row = job.result().join().get(0);
        assertThat(row.getLong(0)).isEqualTo(2_400_000 - 100);
        assertThat(row.get(1)).hasToString(String.valueOf(7919L * 2_400_000 * 2_399_999 / 2));
        assertThat(job.info().stages())
                .as("four partitions, and more shares")
                .anyMatch(stage -> stage.tasks().size() > 4);
    }

    /** The estimate cannot know that the filter leaves so few rows. */
    @Test
    void aBuildSideThatTurnsOutSmallIsBroadcast() {
        start(2, UnaryOperator.identity());
        Job<Row> job = session.sql(
                        "SELECT count(*), count(b.range), sum(b.range) FROM range(900000) a LEFT JOIN (SELECT * FROM range(900000) WHERE range * 7 % 1000 < 1) b ON a.range = b.range")
                .submit();

        assertThat(job.result().join().get(0).values())
                .map(String::valueOf)
                .containsExactly("900000", "900", "404550000");
        assertThat(job.info().stages())
                .extracting(stage -> stage.id().substring(stage.id().indexOf('.')))
                .as("stage 2 would have partitioned the probe side")
                .containsExactly(".1", ".3", ".4", ".0");
    }

    /** Two workers are lost: one whose share has been reported, and one that finishes its share too late. */
    @Test
    void aWriteOnWorkersCommitsEachRowOnce() {
        start(3, UnaryOperator.identity());
        Job<Row> job = session.sql("INSERT INTO sink.public.numbers SELECT range FROM range(" + ROWS + ")")
                .submit();
        Eventually.until("all shares but one are written", () -> job.info().stages().stream()
                .anyMatch(stage -> stage.state() == JobState.RUNNING
                        && stage.tasks().stream()
                                        .filter(task -> task.state() == JobState.FINISHED)
                                        .count()
                                == 2));
        Eventually.until("the last share is held", sink.held::isDone);
        List<TaskInfo> shares = workerTasks(job);
        close(shares.get(1).worker());
        close(shares.get(0).worker());
        job.result().join();
        release.complete(null);
        Eventually.until("the late share is written", () -> sink.files.containsKey(0));

        assertThat(job.info().attempts()).isEqualTo(1);
        assertThat(sink.files.keySet())
                .as("three shares, and one again under another name")
                .hasSize(4);
        assertThat(sink.committed.stream()
                        .flatMap(part -> sink.files.get(part).stream())
                        .mapToLong(number -> number)
                        .sorted()
                        .toArray())
                .isEqualTo(LongStream.range(0, ROWS).toArray());
    }

    @Test
    void aSortedStreamGoesOnAfterEveryWorkerIsLost() {
        start(2, UnaryOperator.identity());
        try (Stream<Row> rows = session.sql("SELECT range FROM range(" + ROWS + ") ORDER BY -range").stream()) {
            Iterator<Row> iterator = rows.iterator();
            long expected = ROWS - 1;
            assertThat(iterator.next().getLong(0)).isEqualTo(expected);
            workers.forEach(WorkerNode::close);

            while (iterator.hasNext()) {
                assertEquals(--expected, iterator.next().getLong(0));
            }
            assertThat(expected).isZero();
        }
    }

    /** Each stage's output would fit in memory, but not all of them. */
    @Test
    void theOutputsOfManyTasksLeaveMemoryForLaterStages() {
        start(1, worker -> worker.memoryLimit(16 << 20));
        session.execute("SET SESSION join_distribution = 'partitioned'");
        String branches = IntStream.range(0, 48)
                .mapToObj(branch -> "SELECT count(DISTINCT range * 7919 * 7919 + " + branch + ") AS n FROM range("
                        + (70_000 + branch) + ")")
                .collect(Collectors.joining(" UNION ALL "));

        assertThat(session.sql("SELECT sum(n) FROM (" + branches + ")")
                        .collect()
                        .get(0)
                        .get(0))
                .hasToString(String.valueOf(48 * 70_000 + 47 * 24));
    }

    @Test
    void aQueryStreamsIfTheEngineChoseToRetainAndTheDisksHaveNoRoom() {
        start(2, worker -> worker.memoryLimit(64 << 20).spillLimit(1));
        session.execute("RESET SESSION exchange");
        session.execute("SET SESSION join_distribution = 'partitioned'");
        Job<Row> job = session.sql("SELECT count(k) FROM range(3000000) a FULL JOIN (SELECT range + " + HELD
                        + " AS k FROM range(6)) ON a.range * 7919 % 1000000007 = k")
                .submit();
        workers.forEach(
                worker -> Eventually.until("it has a task", () -> Http.metric(worker.uri(), SECRET, "tasks") > 0));
        workers.get(0).close();
        release.complete(null);

        assertThat(job.result().join().get(0).getLong(0)).isEqualTo(6);
        assertThat(job.info().attempts())
                .as("streaming, retained after the loss, and streaming")
                .isEqualTo(3);
    }

    private void start(int count, UnaryOperator<Engine.Builder> options) {
        ScriptedConnector connector = new ScriptedConnector();
        connector.addWaiting("held", release);
        engine = node().listen("127.0.0.1", 0).connector(connector).start();
        for (int i = 0; i < count; i++) {
            workers.add(options.apply(node().threads(2)).startWorker(engine.uri()));
        }
        engine.awaitWorkers(count, Duration.ofSeconds(30));
        session = engine.session();
        session.execute("SET SESSION exchange = 'retained'");
    }

    /** The function stands for the rounding of a sum whose terms come in another order. */
    private Engine.Builder node() {
        return Engine.builder()
                .secret(SECRET)
                .connector(sink)
                .function("nearly_one", long.class, double.class, n -> 1 + Math.random() * 1e-12);
    }

    private Job<Row> submitAndHold(String sql) {
        Job<Row> job = session.sql(sql).submit();
        Eventually.until("only the held stage runs", () -> isHeld(job.info().stages()));
        return job;
    }

    /** A stage whose inputs have finished is about to start, and a loss would stop its tasks on every worker. */
    private static boolean isHeld(List<StageInfo> stages) {
        Map<JobState, List<StageInfo>> byState = stages.stream().collect(Collectors.groupingBy(StageInfo::state));
        List<String> finished = Lists.transform(byState.getOrDefault(JobState.FINISHED, List.of()), StageInfo::id);
        return !finished.isEmpty()
                && byState.getOrDefault(JobState.RUNNING, List.of()).size() == 1
                && byState.getOrDefault(JobState.QUEUED, List.of()).stream()
                        .noneMatch(stage -> finished.containsAll(stage.inputs()));
    }

    private void close(String uri) {
        WorkerNode worker = workers.stream()
                .filter(each -> each.uri().toString().equals(uri))
                .findFirst()
                .orElseThrow();
        workers.remove(worker);
        worker.close();
    }

    private static List<TaskInfo> workerTasks(Job<Row> job) {
        return job.info().stages().stream()
                .flatMap(stage -> stage.tasks().stream())
                .filter(task -> !task.worker().equals("application"))
                .toList();
    }

    private static List<String> workerTaskIds(Job<Row> job) {
        return workerTasks(job).stream().map(TaskInfo::id).toList();
    }
}
