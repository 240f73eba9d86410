package dev.sluice.spilling;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.MoreFiles;
import dev.sluice.Engine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.ToLongFunction;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Random statements over wide values, huge groups and many partitions, on 1 to 64 threads and a small heap. Each gives an
 * answer that follows from its sizes, or the budget's refusal.
 */
class RandomHeavyStatementsTest {
    private static final int HEAP_MEGABYTES = 128;

    /** @param rows of {@code id}, {@code k} with so many groups, and a distinct {@code text} of that width */
    private record Data(long rows, long groups, long width) {
        static Data random(Random random) {
            long width = Math.round(8 * Math.pow(30_000, random.nextDouble()));
            long rows = (30_000_000L + random.nextInt(170_000_000)) / (width + 100);
            return new Data(rows, random.nextBoolean() ? 1 + random.nextInt(3) : 1 + random.nextLong(rows), width);
        }

        String sql() {
            return "(SELECT range AS id, range %% %d AS k, rpad(CAST(range AS VARCHAR), %d, 'x') AS text FROM range(%d))"
                    .formatted(groups, width, rows);
        }
    }

    /** A statement over {@code $t}, which may write to {@code $path}. */
    private record Shape(String sql, ToLongFunction<Data> answer) {}

    private static final List<Shape> SHAPES = List.of(
            bytes("SELECT sum(length(text)) FROM (SELECT * FROM $t ORDER BY text DESC OFFSET 0)"),
            bytes("SELECT sum(length(text)) FROM (SELECT * FROM $t ORDER BY k, id LIMIT 100000000)"),
            bytes("SELECT sum(length(text)) FROM (SELECT DISTINCT text FROM $t)"),
            bytes("SELECT sum(length(b.text)) FROM $t a JOIN $t b USING (id)"),
            bytes("SELECT sum(length(a.text)) FROM $t a JOIN $t b USING (text)"),
            bytes("SELECT sum(length(b.text || '')) FROM $t a JOIN (SELECT * FROM $t WHERE id = k) b USING (k)"),
            bytes(
                    "SELECT sum(length(previous)) FROM (SELECT lag(text, 1, text) OVER (PARTITION BY k ORDER BY id) AS previous FROM $t)"),
            bytes(
                    "SELECT sum(length(least)) FROM (SELECT min(text) OVER (PARTITION BY k ORDER BY id) AS least FROM $t)"),
            bytes("SELECT sum(length(joined)) FROM (SELECT listagg(text) AS joined FROM $t GROUP BY k)"),
            bytes(
                    "SELECT sum(length(one)) FROM (SELECT array_agg(text ORDER BY id) AS texts FROM $t GROUP BY k), UNNEST(texts) u (one)"),
            bytes(
                    "SELECT sum(length(text)) FROM (WITH w AS (SELECT *, random() AS r FROM $t) SELECT * FROM w WHERE r <= (SELECT max(r) FROM w))"),
            rows("SELECT sum(cardinality(texts)) FROM (SELECT map_agg(id, text) AS texts FROM $t GROUP BY k)"),
            rows("SELECT sum(cardinality(counts)) FROM (SELECT histogram(text) AS counts FROM $t GROUP BY k)"),
            rows("SELECT sum(n) FROM (SELECT count(DISTINCT text) AS n FROM $t GROUP BY k)"),
            rows("CREATE TABLE made AS SELECT * FROM $t"),
            rows("COPY (SELECT * FROM $t) TO '$path.parquet'"),
            rows("COPY (SELECT id % 300 AS part, text FROM $t) TO '$path' (format => 'csv', partition_by => 'part')"),
            new Shape(
                    "SELECT sum(length(largest)) FROM (SELECT max(text) AS largest FROM $t GROUP BY k)",
                    data -> data.groups * data.width));

    private record Case(int threads, Data data, Shape shape) {
        /** @param hugeGroups whether a few groups keep all their values, at sizes around the most that the heap takes */
        static Case of(int seed, boolean hugeGroups) {
            Random random = new Random(seed * 0x9E3779B97F4A7C15L);
            int threads = 1 << random.nextInt(7);
            Data data = Data.random(random);
            List<Shape> shapes = SHAPES.stream()
                    .filter(shape -> !hugeGroups || shape.sql.matches(".*(listagg|_agg|histogram)\\(.*"))
                    .toList();
            return new Case(
                    threads,
                    hugeGroups
                            ? new Data(data.rows / (2 + random.nextInt(9)), 1 + random.nextInt(3), data.width)
                            : data,
                    shapes.get(seed % shapes.size()));
        }
    }

    /** Takes a folder, the first seed, their number, and whether the groups are huge. */
    public static void main(String[] arguments) throws IOException {
        int first = Integer.parseInt(arguments[1]);
        for (int seed = first; seed < first + Integer.parseInt(arguments[2]); seed++) {
            Case drawn = Case.of(seed, Boolean.parseBoolean(arguments[3]));
            Path folder = Files.createTempDirectory(Path.of(arguments[0]), "seed");
            String sql = drawn.shape
                    .sql
                    .replace("$t", drawn.data.sql())
                    .replace("$path", folder.resolve("rows").toString());
            System.out.printf("seed %d, %d threads, %s, %s: ", seed, drawn.threads, drawn.data, drawn.shape.sql);
            try (Engine engine = Engine.builder().threads(drawn.threads).start()) {
                String outcome = HeapSafetyTest.outcome(() -> HeapSafetyTest.answer(engine.session(), sql));
                System.out.println(outcome.equals("" + drawn.shape.answer.applyAsLong(drawn.data)) ? "right" : outcome);
            }
            MoreFiles.deleteRecursively(folder);
        }
    }

    @Test
    void aFew(@TempDir Path folder) throws IOException, InterruptedException {
        check(folder, 0, 4, false);
    }

    @Tag("long")
    @Test
    void many(@TempDir Path folder) throws IOException, InterruptedException {
        check(folder, Integer.getInteger("seed", 0), 6 * SHAPES.size(), false);
    }

    /** Their arrays are large enough to find no gap among the heap's other large objects. */
    @Tag("long")
    @Test
    void hugeGroups(@TempDir Path folder) throws IOException, InterruptedException {
        check(folder, Integer.getInteger("seed", 0), 200, true);
    }

    private void check(Path folder, int firstSeed, int count, boolean hugeGroups)
            throws IOException, InterruptedException {
        List<String> outcomes = SmallJvm.run(
                getClass(), HEAP_MEGABYTES, folder.toString(), "" + firstSeed, "" + count, "" + hugeGroups);
        assertThat(outcomes).hasSize(count).allMatch(line -> line.endsWith(": right") || line.endsWith(": refused"));
        assertThat(outcomes)
                .filteredOn(line -> line.endsWith(": right"))
                .hasSizeGreaterThan(count / (hugeGroups ? 4 : 2));
    }

    private static Shape bytes(String sql) {
        return new Shape(sql, data -> data.rows * data.width);
    }

    private static Shape rows(String sql) {
        return new Shape(sql, Data::rows);
    }
}
