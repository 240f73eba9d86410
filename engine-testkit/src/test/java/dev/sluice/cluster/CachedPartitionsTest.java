package dev.sluice.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.Engine;
import dev.sluice.Session;
import dev.sluice.WorkerNode;
import dev.sluice.jobs.Eventually;
import dev.sluice.spi.column.LongColumn;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.connector.Connector;
import dev.sluice.spi.connector.PageSource;
import dev.sluice.spi.connector.ScanRequest;
import dev.sluice.spi.connector.SourcePage;
import dev.sluice.spi.connector.Split;
import dev.sluice.spi.connector.Table;
import dev.sluice.spi.type.Field;
import dev.sluice.spi.type.SimpleType;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Cached rows that stay on the workers which computed them. */
@Timeout(60)
class CachedPartitionsTest {
    private static final String SECRET = "a secret";
    private static final String TOTAL = "SELECT count(*), sum(doubled) FROM cached WHERE doubled >= 0";
    private static final List<Object> RIGHT = List.of(10L, 180L);

    private final CountedSplits source = new CountedSplits();
    private final List<WorkerNode> workers = new ArrayList<>();
    private final Engine engine = Engine.builder()
            .listen("127.0.0.1", 0)
            .secret(SECRET)
            .connector(source)
            .start();
    private final Session session = engine.session();

    @AfterEach
    void close() {
        engine.close();
        workers.forEach(WorkerNode::close);
    }

    @Test
    void onlyThePartitionsOfALostWorkerAreComputedAgain() {
        cacheOn(2);
        assertThat(total()).isEqualTo(RIGHT);
        assertThat(source.opened).hasValue(CountedSplits.COUNT);
        Http.awaitIdle(engine.uri(), SECRET);
        Eventually.until("the workers have told their sizes", () -> !session.sql(
                        "SELECT 1 FROM system.runtime.caches WHERE place = 'workers' AND bytes > 0")
                .collect()
                .isEmpty());

        workers.get(0).close();

        assertThat(total()).isEqualTo(RIGHT);
        int afterLoss = source.opened.get();
        assertThat(afterLoss).isStrictlyBetween(CountedSplits.COUNT, 2 * CountedSplits.COUNT);
        assertThat(total()).isEqualTo(RIGHT);
        assertThat(source.opened).hasValue(afterLoss);

        workers.get(1).close();
        assertThat(total()).isEqualTo(RIGHT);
    }

    @Test
    void workersDropWhatIsUncached() {
        cacheOn(1);
        assertThat(Http.metric(workers.get(0).uri(), SECRET, "memory_reserved_bytes"))
                .isPositive();

        session.execute("UNCACHE TABLE cached");

        Http.awaitIdle(workers.get(0).uri(), SECRET);
    }

    @Test
    void whatDoesNotFitIsStillRead() {
        workers.add(
                Engine.builder().threads(1).memoryLimit(6 << 20).secret(SECRET).startWorker(engine.uri()));
        engine.awaitWorkers(1, Duration.ofSeconds(30));

        session.execute("CACHE TABLE wide AS SELECT range * 2654435761 * 1009 AS scattered FROM range(2000000)");

        assertThat(session.sql("SELECT count(*), max(scattered) FROM wide")
                        .first()
                        .values())
                .containsExactly(2_000_000L, 1_999_999L * 2654435761L * 1009);
    }

    private void cacheOn(int workerCount) {
        IntStream.range(0, workerCount)
                .forEach(i -> workers.add(Engine.builder()
                        .threads(1)
                        .secret(SECRET)
                        .connector(source)
                        .startWorker(engine.uri())));
        engine.awaitWorkers(workerCount, Duration.ofSeconds(30));
        session.execute("CACHE TABLE cached AS SELECT 2 * x AS doubled FROM counted.any.numbers WHERE x % 2 = 0");
    }

    private List<Object> total() {
        return session.sql(TOTAL).collect().get(0).values();
    }

    /** A table with a split for each of its numbers, which counts how often they are read. */
    private static final class CountedSplits implements Connector, Table {
        static final int COUNT = 20;

        final AtomicInteger opened = new AtomicInteger();

        @Override
        public String name() {
            return "counted";
        }

        @Override
        public List<String> schemas() {
            return List.of("any");
        }

        @Override
        public List<String> tables(String schema) {
            return List.of("numbers");
        }

        @Override
        public Optional<Table> table(String schema, String name) {
            return Optional.of(this);
        }

        @Override
        public List<Field> columns() {
            return List.of(new Field("x", SimpleType.BIGINT));
        }

        @Override
        public Object version() {
            return "fixed";
        }

        @Override
        public List<Split> splits(ScanRequest request) {
            return IntStream.range(0, COUNT)
                    .mapToObj(number -> restoreSplit(String.valueOf(number)))
                    .toList();
        }

        @Override
        public Split restoreSplit(String number) {
            return new Split() {
                @Override
                public PageSource open(ScanRequest request) {
                    opened.incrementAndGet();
                    Queue<SourcePage> pages = new ArrayDeque<>(
                            List.of(SourcePage.of(new Page(1, LongColumn.of(Long.parseLong(number))), request)));
                    return pages::poll;
                }

                @Override
                public long weight() {
                    return 1;
                }

                @Override
                public Optional<String> portableForm() {
                    return Optional.of(number);
                }
            };
        }
    }
}
