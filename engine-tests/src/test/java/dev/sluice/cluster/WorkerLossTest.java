package dev.sluice.cluster;

import static dev.sluice.jobs.Workloads.HELD;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import dev.sluice.Engine;
import dev.sluice.Job;
import dev.sluice.Session;
import dev.sluice.WorkerNode;
import dev.sluice.jobs.Eventually;
import dev.sluice.jobs.ScriptedConnector;
import dev.sluice.spi.Row;
import dev.sluice.spi.function.ScalarFunction;
import dev.sluice.spi.job.TaskInfo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Workers that come and go. They are in this JVM, and closing one is to its peers as if it had been killed. */
@Timeout(60)
class WorkerLossTest {
    private static final String SECRET = "a secret";

    private final CompletableFuture<Void> release = new CompletableFuture<>();
    private final List<WorkerNode> workers = new ArrayList<>();
    private final Engine engine = startCoordinator();

    @AfterEach
    void close() {
        engine.close();
        workers.forEach(WorkerNode::close);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void aQueryRunsAgainOnWhatIsLeft(int lost) {
        addWorkers(3);
        Job<Row> job = submitAndHold(HELD);

        workers.subList(0, lost).forEach(WorkerNode::close);
        release.complete(null);

        assertThat(job.result().join()).hasSize(10_000).doesNotHaveDuplicates();
        assertThat(job.info().attempts()).isGreaterThan(1);
        Eventually.idle(engine);
    }

    @Test
    void aWriteCommitsOnce() {
        addWorkers(2);
        Session session = engine.session();
        session.execute("CREATE TABLE copied (x BIGINT)");
        Job<Row> job = submitAndHold("INSERT INTO copied SELECT * FROM range(500000) UNION ALL " + HELD);
        Eventually.until(
                "rows have been written",
                () -> Iterables.getLast(job.info().stages()).usage().outputRows() > 0);

        workers.get(0).close();
        release.complete(null);
        job.result().join();

        assertThat(job.info().attempts()).isEqualTo(2);
        assertThat(session.sql("SELECT count(*) FROM copied").collect().get(0).getLong(0))
                .isEqualTo(510_000);
    }

    @Test
    void aUserErrorIsNeitherRetriedNorBlamedOnAWorker() {
        addWorkers(2);

        assertThatThrownBy(engine.session().sql("SELECT max(1 / (range - 777777)) FROM range(1000000)")::collect)
                .hasMessage("Division by zero");

        assertThat(engine.jobs().get(0).attempts()).isEqualTo(1);
        assertThat(Http.metric(engine.uri(), SECRET, "workers")).isEqualTo(2);
    }

    @Test
    void aDrainingWorkerFinishesItsQueriesAndTakesNoOthers() {
        addWorkers(2);
        WorkerNode leaving = workers.get(0);
        Job<Row> job = submitAndHold(HELD);

        leaving.drain();
        Eventually.until("it is known to drain", () -> !engine.session()
                .sql("SELECT 1 FROM system.runtime.nodes WHERE state = 'draining'")
                .collect()
                .isEmpty());

        assertThat(Http.send("GET", leaving.uri() + "/v1/health", "").statusCode())
                .isEqualTo(503);
        assertThat(workersOf("SELECT count(*) FROM range(1000000)"))
                .containsExactly(workers.get(1).uri().toString());
        assertThat(leaving.stopped()).isNotDone();
        release.complete(null);
        assertThat(job.result().join()).hasSize(10_000);
        assertThat(job.info().attempts()).isEqualTo(1);
        leaving.stopped().join();
        Eventually.until("it has left", () -> Http.metric(engine.uri(), SECRET, "workers") == 1);
    }

    @Test
    void workThatNeedsWhatAWorkerLacksStaysInTheApplication() {
        addWorkers(1);
        String worker = workers.get(0).uri().toString();

        assertThat(workersOf("SELECT sum(abs(range)) FROM range(1000000)")).containsExactly(worker);
        assertThat(workersOf("SELECT sum(twice(range)) FROM range(1000000)")).isEmpty();

        workers.add(Engine.builder().secret(SECRET).function(Functions.class).startWorker(engine.uri()));
        engine.awaitWorkers(2, Duration.ofSeconds(30));
        assertThat(workersOf("SELECT sum(twice(range)) FROM range(1000000)"))
                .containsExactly(workers.get(1).uri().toString());
    }

    @Test
    void aFileThatAWorkerSeesAtAnotherSizeOrNotAtAllFailsTheQuery(@TempDir Path folder) throws IOException {
        addWorkers(1);
        Path grown = Files.writeString(folder.resolve("grown.csv"), "n\n42\n");
        Path removed = Files.writeString(folder.resolve("removed.csv"), "n\n42\n");
        List<Job<Row>> jobs = Stream.of(grown, removed)
                .map(file -> submitAndHold(
                        "SELECT n FROM '" + file + "' WHERE n % 100 = (SELECT x FROM test.scripted.held)"))
                .toList();

        Files.writeString(grown, "n\n42\n142\n");
        Files.delete(removed);
        release.complete(null);

        assertThatThrownBy(jobs.get(0).result()::join).hasMessageContainingAll("grown.csv", "on worker");
        assertThatThrownBy(jobs.get(1).result()::join).hasMessageContainingAll("removed.csv", "on worker");
    }

    @Test
    void awaitingWorkersThatDoNotComeSaysHowManyDid() {
        addWorkers(1);

        assertThatThrownBy(() -> engine.awaitWorkers(2, Duration.ofMillis(1)))
                .hasMessageStartingWith("Only 1 of 2 workers joined");
    }

    public static final class Functions {
        private Functions() {}

        @ScalarFunction
        public static long twice(long value) {
            return 2 * value;
        }
    }

    private Engine startCoordinator() {
        ScriptedConnector connector = new ScriptedConnector();
        connector.addWaiting("held", release);
        return Engine.builder()
                .listen("127.0.0.1", 0)
                .secret(SECRET)
                .connector(connector)
                .function(Functions.class)
                .start();
    }

    private void addWorkers(int count) {
        IntStream.range(0, count)
                .forEach(i ->
                        workers.add(Engine.builder().threads(1).secret(SECRET).startWorker(engine.uri())));
        engine.awaitWorkers(count, Duration.ofSeconds(30));
    }

    private Job<Row> submitAndHold(String sql) {
        Job<Row> job = engine.session().sql(sql).submit();
        workers.forEach(
                worker -> Eventually.until("it has a task", () -> Http.metric(worker.uri(), SECRET, "tasks") > 0));
        return job;
    }

    private List<String> workersOf(String sql) {
        Job<Row> job = engine.session().sql(sql).submit();
        job.result().join();
        return job.info().stages().stream()
                .flatMap(stage -> stage.tasks().stream())
                .map(TaskInfo::worker)
                .filter(worker -> !worker.equals("application"))
                .distinct()
                .toList();
    }
}
