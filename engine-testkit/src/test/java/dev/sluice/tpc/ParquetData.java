package dev.sluice.tpc;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.LinkedHashMap;
import java.util.Map;

/** A suite's tables as Snappy Parquet written by DuckDB. Each is generated once, and found in the cache after that. */
public record ParquetData(Map<String, Path> files) {
    /** The folder that the system property {@code tpc.cache} names, or else one among the temporary files. */
    private static final Path CACHE = Path.of(System.getProperty(
            "tpc.cache",
            Path.of(System.getProperty("java.io.tmpdir"), "sluice-tpc-" + System.getProperty("user.name"))
                    .toString()));

    public static ParquetData of(Suite suite, double scale) {
        Map<String, Path> files = new LinkedHashMap<>();
        try {
            Path folder = Files.createDirectories(CACHE.resolve(suite + "-" + scale));
            for (GeneratedTable table : suite.tables(scale)) {
                Path file = folder.resolve(table.name() + ".parquet").toAbsolutePath();
                if (!Files.exists(file)) {
                    write(table, file);
                }
                files.put(table.name(), file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new ParquetData(files);
    }

    /** Defines every table in an engine: as a copy in memory, or as a view that reads the file on every query. */
    public void loadInto(Contender engine, boolean inMemory) {
        files.forEach((table, file) -> engine.execute("CREATE " + (inMemory ? "TABLE " : "VIEW ") + table
                + " AS SELECT * FROM read_parquet(" + literal(file) + ")"));
    }

    private static void write(GeneratedTable table, Path file) throws IOException {
        Path text = Files.createTempFile(file.getParent(), table.name(), ".text");
        Path unfinished = Path.of(text + ".unfinished");
        try (DuckDb duckDb = new DuckDb()) {
            Files.write(text, table.lines());
            duckDb.execute("CREATE TABLE lines (" + String.join(", ", table.columns()) + ", after_last_bar VARCHAR)");
            duckDb.execute("COPY lines FROM " + literal(text) + " (DELIMITER '|', QUOTE '', AUTO_DETECT false)");
            duckDb.execute("COPY (SELECT * EXCLUDE (after_last_bar) FROM lines) TO " + literal(unfinished)
                    + " (FORMAT parquet, COMPRESSION snappy)");
            Files.move(unfinished, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.delete(text);
        }
    }

    private static String literal(Path path) {
        return "'" + path.toString().replace("'", "''") + "'";
    }
}
