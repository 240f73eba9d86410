package dev.sluice.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.Engine;
import dev.sluice.spi.Row;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Many threads write a sorted result, and one reads it back. */
class SortedWritesTest {
    private static final int ROWS = 400_009;
    private static final String SORTED =
            "SELECT -k AS n, 'row ' || k AS text FROM (SELECT -(range * 7919 %% %d) AS k FROM range(%<d)) ORDER BY k DESC"
                    .formatted(ROWS);

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "a.csv, header => true",
        "a.json, compression => 'none'",
        "a.csv.gz, header => true",
        "a.parquet, compression => 'snappy'",
        "a.parquet, row_group_size => 5000"
    })
    void aFileHasTheRowsInOrder(String name, String options) {
        write("COPY (" + SORTED + ") TO '" + folder.resolve(name) + "' (" + options + ")");

        assertInOrder(folder.resolve(name));
    }

    @Test
    void soHasAWarehouseTablesFile() throws IOException {
        write("CREATE TABLE sorted AS " + SORTED);

        try (Stream<Path> files = Files.walk(folder)) {
            assertThat(files.filter(file -> file.toString().endsWith(".parquet")))
                    .singleElement()
                    .satisfies(SortedWritesTest::assertInOrder);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " ORDER BY k"})
    void manyThreadsKeepWithinTheMemoryLimit(String order) {
        try (Engine engine = Engine.builder().threads(8).memoryLimit(64 << 20).start()) {
            String rows =
                    "SELECT k, lpad(CAST(k AS VARCHAR), 128, 'x') AS text FROM (SELECT range * 7919 % 1000003 AS k FROM range(1000000)"
                            + order + ")";

            assertThat(engine.session().execute("COPY (" + rows + ") TO '" + folder.resolve("a.parquet") + "'"))
                    .isEqualTo(1_000_000);
        }
    }

    private void write(String statement) {
        try (Engine engine = Engine.builder()
                .threads(5)
                .warehouse(folder.resolve("warehouse"))
                .start()) {
            engine.session().execute(statement);
        }
    }

    private static void assertInOrder(Path file) {
        try (Engine engine = Engine.builder().threads(1).start();
                Stream<Row> rows = engine.session().sql("SELECT n FROM '" + file + "'").stream()) {
            assertThat(rows.mapToLong(row -> row.getLong(0)).toArray())
                    .isEqualTo(LongStream.range(0, ROWS).toArray());
        }
    }
}
