package dev.sluice.bench;

import dev.sluice.Engine;
import dev.sluice.tpc.Answers;
import dev.sluice.tpc.Contender;
import dev.sluice.tpc.DuckDb;
import dev.sluice.tpc.ParquetData;
import dev.sluice.tpc.Sluice;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Loads some tables into both engines, times queries over them and compares their answers. */
abstract class QueryBench implements Callable<Integer> {
    @Option(names = "--from", description = "Where the tables are: ${COMPLETION-CANDIDATES}.")
    private Source source = Source.MEMORY;

    @Option(names = "--workers", description = "Workers in this JVM, reached over HTTP.")
    private int workers;

    @Option(names = "--threads", description = "For each engine.")
    private int threads = Runtime.getRuntime().availableProcessors();

    @Option(names = "--duckdb-memory", description = "DuckDB's memory limit, as in 1200MB.")
    private @Nullable String duckDbMemory;

    @Option(names = "--queries", split = ",", description = "Only these, as in 1,9,14a or like,top-n.")
    private List<String> chosen = new ArrayList<>();

    @Option(names = "--passes", description = "Each query's time is its best of so many.")
    private int passes = 5;

    @Option(names = "--engines", description = "${COMPLETION-CANDIDATES}. Answers are checked only with both.")
    private Engines engines = Engines.BOTH;

    @Option(names = "--explain", description = "Print Sluice's EXPLAIN ANALYZE of each query after the passes.")
    private boolean explain;

    private enum Source {
        MEMORY,
        PARQUET,
        /** Sluice caches its views of the files, and DuckDB has tables in memory. */
        CACHED
    }

    private enum Engines {
        BOTH,
        SLUICE,
        DUCKDB
    }

    abstract ParquetData data();

    /** The texts by their names, in order. */
    abstract Map<String, String> queries();

    /** A query as DuckDB spells it. */
    abstract String forDuckDb(String query);

    @Override
    public final Integer call() {
        Map<String, String> queries = queries();
        queries.keySet()
                .removeIf(name -> !chosen.isEmpty() && !chosen.contains(name) && !chosen.contains(name.substring(1)));
        ParquetData data = data();
        Race race = new Race(queries);
        try (Sluice sluice = new Sluice(
                        Engine.builder().threads(threads).localWorkers(workers).start());
                DuckDb duckDb = new DuckDb()) {
            if (engines != Engines.DUCKDB) {
                load("Sluice", sluice, data);
                race.add("Sluice", sluice, UnaryOperator.identity());
            }
            if (engines != Engines.SLUICE) {
                configure(duckDb, threads);
                if (duckDbMemory != null) {
                    duckDb.execute("SET memory_limit = '" + duckDbMemory.replace("'", "''") + "'");
                }
                load("DuckDB", duckDb, data);
                race.add("DuckDB", duckDb, this::forDuckDb);
            }
            race.run(passes);
            if (explain && engines != Engines.DUCKDB) {
                queries.forEach((name, text) -> System.out.println(name + "\n"
                        + sluice.query("EXPLAIN ANALYZE " + text).get(0).get(0)));
            }
            race.print(System.out);
            boolean right = engines != Engines.BOTH || answersAgree(queries, sluice, duckDb);
            if (engines == Engines.BOTH && source == Source.MEMORY) {
                printMemory(sluice, duckDb, data);
            }
            return right ? 0 : 1;
        }
    }

    /** Gives DuckDB the settings under which it is timed. */
    static void configure(DuckDb duckDb, int threads) {
        duckDb.execute("SET threads = " + threads);
        duckDb.execute("SET TimeZone = 'UTC'");
    }

    private void load(String name, Contender engine, ParquetData data) {
        long start = System.nanoTime();
        boolean cached = source == Source.CACHED && engine instanceof Sluice;
        data.loadInto(engine, source != Source.PARQUET && !cached);
        if (cached) {
            data.files().keySet().forEach(table -> engine.execute("CACHE TABLE " + table));
        }
        double seconds = (System.nanoTime() - start) / 1e9;
        System.out.printf(Locale.ROOT, "%s loaded in %.1f s%n", name, seconds);
    }

    /** Sluice's figure is the heap that dropping the tables frees. It comes last, since a forced collection shrinks the heap. */
    private static void printMemory(Contender sluice, DuckDb duckDb, ParquetData data) {
        long before = usedHeap();
        data.files().keySet().forEach(table -> sluice.execute("DROP TABLE " + table));
        Number theirs = (Number) duckDb.query("SELECT sum(memory_usage_bytes) FROM duckdb_memory()")
                .get(0)
                .get(0);
        System.out.printf(
                Locale.ROOT,
                "The tables hold %d MB in Sluice, and %d MB in DuckDB.%n",
                (before - usedHeap()) / 1_000_000,
                theirs.longValue() / 1_000_000);
    }

    private static long usedHeap() {
        System.gc();
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }

    private boolean answersAgree(Map<String, String> queries, Contender sluice, DuckDb duckDb) {
        List<String> wrong = new ArrayList<>();
        queries.forEach((name, text) -> Answers.difference(text, sluice, forDuckDb(text), duckDb)
                .ifPresent(difference -> wrong.add(name + " differs: " + difference)));
        System.out.println(wrong.isEmpty() ? "All " + queries.size() + " answers agree." : String.join("\n", wrong));
        return wrong.isEmpty();
    }
}
