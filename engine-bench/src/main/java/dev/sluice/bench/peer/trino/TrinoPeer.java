package dev.sluice.bench.peer.trino;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.sluice.tpc.DuckDb;
import dev.sluice.tpc.ParquetData;
import io.airlift.log.Level;
import io.airlift.log.Logging;
import io.trino.plugin.hive.HivePlugin;
import io.trino.testing.MaterializedRow;
import io.trino.testing.StandaloneQueryRunner;
import io.trino.testing.TestingSession;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A Trino server in this JVM, on loopback, that reads the files through its Hive connector. */
public final class TrinoPeer implements dev.sluice.bench.Peer {
    private final Path folder;
    private final StandaloneQueryRunner trino;

    public TrinoPeer(int threads) throws IOException {
        // Trino's logging takes over the standard streams.
        PrintStream out = System.out;
        PrintStream err = System.err;
        Logging.initialize().setLevel("", Level.ERROR);
        System.setOut(out);
        System.setErr(err);
        folder = Files.createTempDirectory("sluice-bench-trino");
        io.trino.Session session = TestingSession.testSessionBuilder()
                .setCatalog("hive")
                .setSchema("bench")
                .setSystemProperty("task_concurrency", Integer.toString(Integer.highestOneBit(threads)))
                .build();
        trino = new StandaloneQueryRunner(session);
        trino.installPlugin(new HivePlugin());
        trino.createCatalog(
                "hive",
                "hive",
                Map.of(
                        "hive.metastore", "file",
                        "hive.metastore.catalog.dir", "local:///metastore",
                        "fs.local.enabled", "true",
                        "local.location", folder.toString()));
        execute("CREATE SCHEMA hive.bench");
    }

    /** A table there is a folder with declared columns. Its statistics are gathered, since its planner relies on them. */
    @Override
    public void define(ParquetData data) {
        try (DuckDb duckDb = new DuckDb()) {
            for (Map.Entry<String, Path> table : data.files().entrySet()) {
                String name = table.getKey();
                Files.copy(
                        table.getValue(),
                        Files.createDirectory(folder.resolve(name)).resolve("data.parquet"));
                String columns =
                        duckDb.query("DESCRIBE SELECT * FROM " + ParquetData.literal(table.getValue())).stream()
                                .map(column -> column.get(0) + " " + column.get(1))
                                .collect(Collectors.joining(", "));
                execute("CREATE TABLE " + name + " (" + columns
                        + ") WITH (format = 'PARQUET', external_location = 'local:///" + name + "')");
                execute("ANALYZE " + name);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void execute(String statement) {
        trino.execute(statement);
    }

    @Override
    public List<List<Object>> query(String query) {
        return trino.execute(query).getMaterializedRows().stream()
                .map(MaterializedRow::getFields)
                .toList();
    }

    @Override
    public void close() {
        trino.close();
        try {
            MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
