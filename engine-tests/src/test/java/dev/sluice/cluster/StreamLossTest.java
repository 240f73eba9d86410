package dev.sluice.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import dev.sluice.Dataset;
import dev.sluice.Engine;
import dev.sluice.SerializablePredicate;
import dev.sluice.WorkerNode;
import dev.sluice.jobs.Eventually;
import dev.sluice.spi.Row;
import dev.sluice.spi.job.JobInfo;
import dev.sluice.spi.job.StageInfo;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Streams whose workers, which are in this JVM, are closed after rows have been delivered. */
@Timeout(120)
class StreamLossTest {
    private static final String SECRET = "a secret";

    /** A stream then remembers 170,000 rows, and holds 1 MB in memory. */
    private static final long SMALL_MEMORY = 64 << 20;

    private final List<WorkerNode> workers = new ArrayList<>();
    private Engine engine;

    /** For a test that counts attempts. A worker that has no task is missed only after ten seconds. */
    private boolean awaitsLosses;

    @AfterEach
    void close() {
        engine.close();
        workers.forEach(WorkerNode::close);
    }

    @ParameterizedTest
    @ValueSource(strings = {"automatic", "streaming"})
    void equalRowsAreNeitherMissingNorRepeated(String exchange) {
        start(Engine.builder().setting("exchange", exchange));
        awaitsLosses = true;

        int[] counts =
                countWithLosses(sql("SELECT range * 7919 % 1000003 FROM range(9000027)"), 1_000_003, 10, 1_200_000);

        assertThat(IntStream.of(counts).distinct()).containsExactly(9);
        assertThat(engine.jobs().get(0).attempts()).isGreaterThan(1);
    }

    /** The first four run in batches. The others cannot, and so are held until they are whole. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT range FROM range(6000000)",
                "SELECT range, random() FROM range(6000000)",
                "SELECT a.range, random() FROM range(6000000) a LEFT JOIN range(1000) b ON a.range = b.range",
                "SELECT 2 * range + half, random() FROM range(3000000), UNNEST(ARRAY[0, 1]) AS t (half)",
                "SELECT range FROM range(3000000) UNION ALL SELECT range + 3000000 FROM range(3000000)",
                "SELECT range, random() FROM range(6000000) LIMIT 6000000"
            })
    void aStreamGoesOnThoughItsRowsAreTooManyToRememberOrComeOutOtherwise(String query) {
        start(Engine.builder().memoryLimit(SMALL_MEMORY));

        assertThat(IntStream.of(countWithLosses(sql(query), 6_000_000, 10, 1_200_000))
                        .distinct())
                .containsExactly(1);
        Eventually.idle(engine);
    }

    @Test
    void aStreamOfALambdaGoesOn() {
        start(Engine.builder());
        awaitsLosses = true;
        Dataset<Row> kept = sql("SELECT range, random() FROM range(6000000)")
                .filter((SerializablePredicate<Row>) row -> row.getLong(0) >= 0);

        assertThat(IntStream.of(countWithLosses(kept, 6_000_000, 10, 100_000)).distinct())
                .containsExactly(1);
        assertThat(Iterables.getLast(engine.jobs()).attempts()).isGreaterThan(1);
    }

    @Test
    void aJobInBatchesShowsTheWorkOfAllOfThem() {
        start(Engine.builder());

        try (Stream<Row> rows = sql("SELECT random() FROM range(3000000)").stream()) {
            assertThat(rows.mapToInt(row -> 1).sum()).isEqualTo(3_000_000);
        }

        JobInfo job = engine.jobs().get(0);
        Eventually.idle(engine);
        assertThat(job.attempts()).isEqualTo(1);
        assertThat(job.stages().stream().mapToLong(StageInfo::totalWeight).sum())
                .isEqualTo(3_000_000);
    }

    @Test
    void closingAStreamDeletesTheRowsThatItHolds() {
        start(Engine.builder().memoryLimit(SMALL_MEMORY).spillLimit(60 << 20));

        // Each time takes most of the disk, and a stream that found none could not hold its rows until its job has
        // finished.
        for (int run = 0; run < 3; run++) {
            try (Stream<Row> rows = sql("SELECT random() FROM range(5000000) LIMIT 5000000").stream()) {
                rows.iterator().next();
                Eventually.until(
                        "all rows are held", () -> engine.jobs().stream().allMatch(Eventually::hasEnded));
            }
        }

        Eventually.idle(engine);
    }

    @ParameterizedTest
    @CsvSource({"streaming, 1000000000", "automatic, 1000000"})
    void aStreamThatMayNotOrCannotHoldItsRandomRowsFailsAndSaysWhy(String exchange, long disk) {
        start(Engine.builder().setting("exchange", exchange).spillLimit(disk));
        try (Stream<Row> rows = sql("SELECT random() FROM range(100000000000) LIMIT 100000000000").stream()) {
            Iterator<Row> iterator = rows.iterator();
            iterator.next();

            workers.get(0).close();

            assertThatThrownBy(() -> iterator.forEachRemaining(row -> {}))
                    .hasMessageContainingAll("Lost worker " + workers.get(0).uri(), "rows have already been delivered");
        }
        Http.awaitIdle(workers.get(1).uri(), SECRET);
    }

    private void start(Engine.Builder builder) {
        engine = builder.listen("127.0.0.1", 0).secret(SECRET).start();
        for (int worker = 0; worker < 3; worker++) {
            workers.add(Engine.builder().threads(1).secret(SECRET).startWorker(engine.uri()));
        }
        engine.awaitWorkers(workers.size(), Duration.ofSeconds(30));
    }

    private Dataset<Row> sql(String query) {
        return engine.session().sql(query);
    }

    /** How often each value of the first column comes, when a worker is closed after each of the given rows. */
    private int[] countWithLosses(Dataset<Row> query, int values, Integer... losses) {
        int[] counts = new int[values];
        Queue<Integer> coming = new ArrayDeque<>(List.of(losses));
        try (Stream<Row> rows = query.stream()) {
            Iterator<Row> iterator = rows.iterator();
            for (int row = 0; iterator.hasNext(); row++) {
                counts[(int) iterator.next().getLong(0)]++;
                if (!coming.isEmpty() && coming.element() == row) {
                    coming.remove();
                    workers.get(coming.size()).close();
                    Eventually.until(
                            "the loss is known",
                            () -> !awaitsLosses || Http.metric(engine.uri(), SECRET, "workers") == 1 + coming.size());
                }
            }
        }
        return counts;
    }
}
