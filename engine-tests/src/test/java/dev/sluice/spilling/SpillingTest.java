package dev.sluice.spilling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.Engine;
import dev.sluice.Job;
import dev.sluice.Session;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Row;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.job.StageInfo;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Queries several times the size of their memory limit. */
class SpillingTest {
    private static final long LIMIT = 8 << 20;

    /** Key {@code k} is nearly unique and sparse, {@code few} repeats, and {@code same} is one huge key. */
    private static final String ROWS = """
            CREATE VIEW t AS
            SELECT range AS id, nullif(range * 7919 % 140009, 5) * 1000003 AS k, range % 1000 AS few, range / 1000000 AS same,
                'a text of some length, number ' || CAST(range * 31 % 150001 AS VARCHAR) AS text
            FROM range(150000)""";

    private static final String BIG_SORT = "SELECT * FROM t ORDER BY text OFFSET 149999";

    @TempDir
    Path directory;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT count(*), sum(n * length(text)), max(low) FROM (SELECT text, k, count(*) AS n, min(id) AS low FROM t GROUP BY 1, 2)",
                "SELECT few % 3, count(DISTINCT text) FROM t GROUP BY 1 ORDER BY 1",
                "SELECT * FROM t ORDER BY same, text DESC, id OFFSET 149990",
                "SELECT sum(id * place), max(before) FROM (SELECT id, rank() OVER w AS place, lag(text) OVER w AS before FROM t WINDOW w AS (PARTITION BY few ORDER BY text))",
                "SELECT sum(total), max(far) FROM (SELECT sum(id) OVER w AS total, lead(text, 70000) OVER w AS far FROM t WINDOW w AS (PARTITION BY same ORDER BY text))",
                "SELECT count(*), count(b.id), sum(a.id - b.id), max(b.text) FROM t a ASOF LEFT JOIN t b ON a.few = b.few AND a.text > b.text",
                "SELECT count(*), sum(a.id * b.few), max(b.text) FROM t a ASOF JOIN t b ON a.text < b.text",
                "SELECT count(*), max(a.text || b.text) FROM t a JOIN t b ON a.k = b.k",
                "SELECT count(*), max(s) FROM t a JOIN (SELECT k, if(few < 500, rpad('a', 2000, 'a'), 'b') AS s FROM t WHERE id < 20000) b ON a.k = b.k",
                "SELECT count(*), count(b.text), max(a.text) FROM t a LEFT JOIN t b ON a.k = b.k AND a.id < b.id",
                "SELECT count(*), count(a.text), count(b.text) FROM t a FULL JOIN t b ON a.k = b.k AND a.id < b.id",
                "SELECT max(text), count(*) FROM t a WHERE EXISTS (SELECT 1 FROM t b WHERE a.k = b.k AND a.text < b.text)",
                "SELECT max(text), count(*) FROM t a WHERE NOT EXISTS (SELECT 1 FROM t b WHERE a.k = b.k AND a.text < b.text)",
                "SELECT count(hit), count_if(hit) FROM (SELECT text || '1' IN (SELECT nullif(text, 'a text of some length, number 7') FROM t) AS hit FROM t)",
                "SELECT count(*), count(a.text), count(b.text) FROM (SELECT *, if(id < 3, 0, id) AS j FROM t) a FULL JOIN t b ON a.j = b.same AND a.few = b.few - b.same * a.id",
                "SELECT count(*), count(a.text), count(b.text) FROM (SELECT *, if(id < 3, 0, id) AS j FROM t) a FULL JOIN t b ON a.j = b.same AND a.id > b.few",
            })
    void givesTheRowsThatEnoughMemoryGives(String query) {
        try (Engine roomy = Engine.start();
                Engine tight = tight().start()) {
            Job<Row> job = session(tight).sql(query).submit();

            assertThat(job.result().join()).isEqualTo(session(roomy).sql(query).collect());
            assertThat(job.info().stages().stream()
                            .map(StageInfo::usage)
                            .mapToLong(usage -> usage.spilledBytes())
                            .sum())
                    .isPositive();
        }
        assertThat(directory).isEmptyDirectory();
    }

    @Test
    void aJobSpillsAtItsOwnLimitAndExplainAnalyzeShowsIt() {
        try (Engine engine = Engine.builder().spillDirectory(directory).start()) {
            Session session = session(engine);
            assertThat(session.sql("EXPLAIN ANALYZE " + BIG_SORT)
                            .as(String.class)
                            .first())
                    .contains("memory")
                    .doesNotContain("spilled");

            session.execute("SET SESSION job_memory_limit = '8MB'");
            assertThat(session.sql("EXPLAIN ANALYZE " + BIG_SORT)
                            .as(String.class)
                            .first())
                    .contains("memory", "spilled");
        }
    }

    @Test
    void whatCannotSpillFailsAloneAndSaysWhatToRaise() {
        try (Engine engine = tight().threads(1).start()) {
            Session session = session(engine);

            assertThatThrownBy(() -> session.sql("SELECT cardinality(array_agg(text || text)) FROM t")
                            .collect())
                    .isInstanceOfSatisfying(
                            SluiceException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.OUT_OF_MEMORY))
                    .hasMessageContainingAll("an aggregation needs", "limit of 8192 kB", "memory_limit");
            assertThat(session.sql(BIG_SORT).collect()).hasSize(1);
        }
    }

    @Test
    void aFullDiskFailsThatQueryAlone() {
        try (Engine engine = tight().spillLimit(1 << 20).start()) {
            Session session = session(engine);

            assertThatThrownBy(() -> session.sql(BIG_SORT).collect())
                    .isInstanceOfSatisfying(
                            SluiceException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.SPILL_FAILED))
                    .hasMessageContaining("spill_limit");
            assertThat(session.sql("SELECT count(*) FROM t").as(Long.class).first())
                    .isEqualTo(150_000);
        }
    }

    private Engine.Builder tight() {
        return Engine.builder().threads(2).memoryLimit(LIMIT).spillDirectory(directory);
    }

    private static Session session(Engine engine) {
        Session session = engine.session();
        session.execute(ROWS);
        return session;
    }
}
