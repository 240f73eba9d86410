package dev.sluice.caching;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.Engine;
import dev.sluice.Job;
import dev.sluice.Session;
import dev.sluice.jobs.Eventually;
import dev.sluice.spi.column.LongColumn;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.connector.Connector;
import dev.sluice.spi.connector.PageSource;
import dev.sluice.spi.connector.ScanRequest;
import dev.sluice.spi.connector.SourcePage;
import dev.sluice.spi.connector.Split;
import dev.sluice.spi.connector.Table;
import dev.sluice.spi.job.JobInfo;
import dev.sluice.spi.job.JobState;
import dev.sluice.spi.type.Field;
import dev.sluice.spi.type.SimpleType;
import dev.sluice.testkit.Leaks;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Jobs that need the same entry while it is being filled. The table behind it holds back its row until it is let go. */
@org.junit.jupiter.api.Timeout(30)
class SharedFillTest {
    private final CompletableFuture<Void> gate = new CompletableFuture<>();
    private final AtomicInteger scans = new AtomicInteger();
    private final Engine engine = Engine.builder().connector(new Gated()).start();
    private final Session session = engine.session();
    private Job<Long> first;
    private Job<Long> second;

    @BeforeEach
    void startTwoJobs() {
        session.cacheTable("gated.main.slow");
        first = session.sql("SELECT x FROM gated.main.slow").as(Long.class).submit();
        second = session.sql("SELECT x + 1 FROM gated.main.slow").as(Long.class).submit();
        Eventually.until(
                "the fill has opened the table",
                () -> scans.get() > 0 && !fill().stages().isEmpty());
    }

    @AfterEach
    void close() {
        Leaks.closeAndCheck(engine);
    }

    @Test
    void shareOneFill() {
        gate.complete(null);

        assertThat(first.result().join()).containsExactly(7L);
        assertThat(second.result().join()).containsExactly(8L);
        assertThat(scans).hasValue(1);
    }

    @Test
    void keepTheFillWhileOneStillNeedsIt() {
        first.cancel();
        assertThat(fill().state().isDone()).isFalse();
        gate.complete(null);

        assertThat(second.result().join()).containsExactly(8L);
        assertThat(scans).hasValue(1);
    }

    @Test
    void stopTheFillWithTheLastOfThem() {
        first.cancel();
        second.cancel();
        assertThat(fill().state()).isEqualTo(JobState.CANCELLED);

        gate.complete(null);
        assertThat(session.table("gated.main.slow").as(Long.class).collect()).containsExactly(7L);
    }

    @Test
    void areAllCancelledWithTheFillsStage() {
        assertThat(engine.cancelStage(fill().stages().get(0).id())).isTrue();

        for (Job<Long> job : List.of(first, second)) {
            assertThatThrownBy(job.result()::join).hasMessageContaining("was cancelled");
            assertThat(job.state()).isEqualTo(JobState.CANCELLED);
        }
    }

    private JobInfo fill() {
        return engine.jobs().stream()
                .filter(job -> "Filling the cache".equals(job.description()))
                .findFirst()
                .orElseThrow();
    }

    private final class Gated implements Connector, Table, Split {
        @Override
        public String name() {
            return "gated";
        }

        @Override
        public List<String> schemas() {
            return List.of("main");
        }

        @Override
        public List<String> tables(String schema) {
            return List.of("slow");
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
            return 1;
        }

        @Override
        public List<Split> splits(ScanRequest request) {
            return List.of(this);
        }

        @Override
        public long weight() {
            return 1;
        }

        @Override
        public PageSource open(ScanRequest request) {
            scans.incrementAndGet();
            PageSource row = Split.of(List.of(new Page(1, LongColumn.of(7)))).open(request);
            return new PageSource() {
                @Override
                public SourcePage next() {
                    return row.next();
                }

                @Override
                public CompletableFuture<?> ready() {
                    return gate;
                }
            };
        }
    }
}
