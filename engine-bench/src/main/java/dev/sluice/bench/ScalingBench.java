package dev.sluice.bench;

import dev.sluice.Engine;
import dev.sluice.tpc.Contender;
import dev.sluice.tpc.DuckDb;
import dev.sluice.tpc.Sluice;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The first ratio is what ten times the rows cost, and the second what all threads gain over one. */
@Command(
        description = "Times a generated workload on a tenth of the rows, on all, and on one thread.",
        showDefaultValues = true)
final class ScalingBench implements Callable<Integer> {
    @Parameters(description = "analytics or features.")
    private String name = "";

    @Option(names = "--rows", description = "The size of the large tables.")
    private long rows = 10_000_000;

    @Option(names = "--passes", description = "Each query's time is its best of so many.")
    private int passes = 3;

    @Option(names = "--queries", split = ",", description = "Only these, as in like,top-n.")
    private List<String> chosen = new ArrayList<>();

    @Option(names = "--duckdb", description = "Time DuckDB instead, which shows what the machine allows.")
    private boolean duckDb;

    @Override
    public Integer call() {
        Workload large = new Workload(name, rows);
        int threads = Runtime.getRuntime().availableProcessors();
        Race race = new Race(queries(large));
        // The small tables come last, because warming up would flatter the large ones.
        time(race, "1 thread", large, 1);
        time(race, "all rows", large, threads);
        time(race, "a tenth", new Workload(name, rows / 10), threads);
        race.print(System.out);
        return 0;
    }

    private void time(Race race, String label, Workload workload, int threads) {
        try (Contender engine = start(threads)) {
            workload.data().loadInto(engine, true);
            race.runAlone(label, engine, queries(workload), passes);
        }
    }

    private Contender start(int threads) {
        if (!duckDb) {
            return new Sluice(Engine.builder().threads(threads).start());
        }
        DuckDb peer = new DuckDb();
        QueryBench.configure(peer, threads);
        return peer;
    }

    private Map<String, String> queries(Workload workload) {
        Map<String, String> queries = workload.queries();
        queries.keySet().removeIf(query -> !chosen.isEmpty() && !chosen.contains(query));
        if (duckDb) {
            queries.replaceAll((query, text) -> workload.forDuckDb(text));
        }
        return queries;
    }
}
