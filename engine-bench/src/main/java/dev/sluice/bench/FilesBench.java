package dev.sluice.bench;

import static java.util.Objects.requireNonNull;

import dev.sluice.Engine;
import dev.sluice.tpc.Answers;
import dev.sluice.tpc.Contender;
import dev.sluice.tpc.DuckDb;
import dev.sluice.tpc.ParquetData;
import dev.sluice.tpc.Sluice;
import dev.sluice.tpc.Suite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Reading and writing TPC-H's {@code lineitem} in each format, and reading folders of small files. */
@Command(description = "Times reading and writing files beside DuckDB.", showDefaultValues = true)
final class FilesBench implements Callable<Integer> {
    private static final String AGGREGATE =
            "SELECT l_returnflag, count(*), sum(l_quantity), sum(l_extendedprice * (1 - l_discount)), max(l_shipdate), max(length(l_comment)) FROM '%s' GROUP BY 1 ORDER BY 1";

    @Option(names = "--scale", description = "The scale factor of lineitem.")
    private double scale = 1;

    @Option(names = "--passes")
    private int passes = 3;

    @Option(names = "--queries", split = ",", description = "Some of the names below.")
    private List<String> names = List.of(
            "read-parquet", "read-csv", "read-json", "write-parquet", "write-csv", "folder-1000", "folder-10000");

    @Override
    public Integer call() throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory("sluice-files");
        try (DuckDb duckDb = new DuckDb();
                Sluice sluice = new Sluice(Engine.start())) {
            String source = ParquetData.literal(
                    requireNonNull(ParquetData.of(Suite.TPCH, scale).files().get("lineitem")));
            Map<String, String> queries = new LinkedHashMap<>();
            for (String name : names) {
                queries.put(name, prepare(name, folder.resolve(name), source, duckDb));
            }
            // What is learned of a file is kept only once the file is two seconds old.
            Thread.sleep(2000);
            Race race = new Race(queries);
            race.add("Sluice", sluice, query -> query);
            race.add("DuckDB", duckDb, query -> query.replace("(overwrite true)", "(return_files)"));
            race.run(passes);
            race.print(System.out);
            race.printFirstPass(System.out);
            return agree(queries, sluice, duckDb) ? 0 : 1;
        } finally {
            com.google.common.io.MoreFiles.deleteRecursively(
                    folder, com.google.common.io.RecursiveDeleteOption.ALLOW_INSECURE);
        }
    }

    /** Makes the input of a query, and gives the query. */
    private static String prepare(String name, Path path, String source, DuckDb duckDb) throws IOException {
        String kind = name.substring(name.indexOf('-') + 1);
        String file = path + "." + kind;
        if (name.startsWith("write")) {
            return "COPY (SELECT * FROM " + source + ") TO '" + file + "' (overwrite true)";
        }
        if (name.startsWith("read")) {
            duckDb.execute("COPY (FROM " + source + ") TO '" + file + "'");
            return AGGREGATE.formatted(file);
        }
        Path first = Files.createDirectory(path).resolve("0.parquet");
        duckDb.execute("COPY (FROM " + source + " LIMIT 100) TO " + ParquetData.literal(first));
        for (int i = 1; i < Integer.parseInt(kind); i++) {
            Files.copy(first, path.resolve(i + ".parquet"));
        }
        return AGGREGATE.formatted(path.resolve("*.parquet"));
    }

    private static boolean agree(Map<String, String> queries, Contender sluice, DuckDb duckDb) {
        boolean agree = true;
        for (Map.Entry<String, String> query : queries.entrySet()) {
            Optional<String> difference = query.getKey().startsWith("write")
                    ? Optional.empty()
                    : Answers.difference(query.getValue(), sluice, duckDb);
            difference.ifPresent(text -> System.out.println(query.getKey() + " differs: " + text));
            agree &= difference.isEmpty();
        }
        return agree;
    }
}
