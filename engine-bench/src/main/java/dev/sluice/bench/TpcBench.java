package dev.sluice.bench;

import dev.sluice.Engine;
import dev.sluice.tpc.Answers;
import dev.sluice.tpc.Contender;
import dev.sluice.tpc.DuckDb;
import dev.sluice.tpc.ParquetData;
import dev.sluice.tpc.Sluice;
import dev.sluice.tpc.Suite;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.UnaryOperator;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Loads a suite into both engines, times its queries and compares their answers. */
@Command(
        description = "Times a TPC suite beside DuckDB. The data is generated once and kept (see -Dtpc.cache).",
        showDefaultValues = true)
final class TpcBench implements Callable<Integer> {
    private final Suite suite;

    @Option(names = "--scale", description = "The scale factor.")
    private double scale = 1;

    @Option(names = "--from", description = "Where the tables are: ${COMPLETION-CANDIDATES}.")
    private Source source = Source.MEMORY;

    @Option(names = "--workers", description = "Workers in this JVM, reached over HTTP.")
    private int workers;

    @Option(names = "--queries", split = ",", description = "Only these, as in 1,9,14a.")
    private List<String> chosen = new ArrayList<>();

    @Option(names = "--passes", description = "Each query's time is its best of so many.")
    private int passes = 5;

    @Option(names = "--engines", description = "${COMPLETION-CANDIDATES}. Answers are checked only with both.")
    private Engines engines = Engines.BOTH;

    @Option(names = "--explain", description = "Print Sluice's EXPLAIN ANALYZE of each query after the passes.")
    private boolean explain;

    private enum Source {
        MEMORY,
        PARQUET
    }

    private enum Engines {
        BOTH,
        SLUICE,
        DUCKDB
    }

    TpcBench(Suite suite) {
        this.suite = suite;
    }

    @Override
    public Integer call() {
        Map<String, String> queries = new LinkedHashMap<>();
        for (String name : chosen.isEmpty() ? suite.queries() : chosen) {
            String query = name.startsWith("q") ? name : "q" + name;
            queries.put(query, suite.text(query));
        }
        ParquetData data = ParquetData.of(suite, scale);
        Race race = new Race(queries);
        try (Sluice sluice = new Sluice(Engine.builder().localWorkers(workers).start());
                DuckDb duckDb = new DuckDb()) {
            if (engines != Engines.DUCKDB) {
                load("Sluice", sluice, data);
                race.add("Sluice", sluice, UnaryOperator.identity());
            }
            if (engines != Engines.SLUICE) {
                load("DuckDB", duckDb, data);
                race.add("DuckDB", duckDb, DuckDb::dialect);
            }
            race.run(passes);
            if (explain && engines != Engines.DUCKDB) {
                queries.forEach((name, text) -> System.out.println(name + "\n"
                        + sluice.query("EXPLAIN ANALYZE " + text).get(0).get(0)));
            }
            race.print(System.out);
            return engines != Engines.BOTH || answersAgree(queries, sluice, duckDb) ? 0 : 1;
        }
    }

    private void load(String name, Contender engine, ParquetData data) {
        long start = System.nanoTime();
        data.loadInto(engine, source == Source.MEMORY);
        System.out.printf(Locale.ROOT, "%s loaded in %.1f s%n", name, (System.nanoTime() - start) / 1e9);
    }

    private static boolean answersAgree(Map<String, String> queries, Contender sluice, DuckDb duckDb) {
        List<String> wrong = new ArrayList<>();
        queries.forEach((name, text) -> Answers.difference(text, sluice, duckDb)
                .ifPresent(difference -> wrong.add(name + " differs: " + difference)));
        System.out.println(wrong.isEmpty() ? "All " + queries.size() + " answers agree." : String.join("\n", wrong));
        return wrong.isEmpty();
    }
}
