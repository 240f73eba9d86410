package dev.sluice.bench;

import dev.sluice.Engine;
import dev.sluice.tpc.Answers;
import dev.sluice.tpc.DuckDb;
import dev.sluice.tpc.ParquetData;
import dev.sluice.tpc.Sluice;
import dev.sluice.tpc.Suite;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Queries whose state is the whole of a large table, to be run in a heap that is far too small for it. */
@Command(
        description = "Sorts, joins and groups all of lineitem, one at a time and many at once. Run it with -Xmx256m.",
        showDefaultValues = true)
final class LargeStateBench implements Callable<Integer> {
    private static final Map<String, String> QUERIES = new TreeMap<>(
            Map.of(
                    "sort",
                    "SELECT * FROM lineitem ORDER BY l_comment, l_orderkey, l_linenumber OFFSET 6001200",
                    "join",
                    "SELECT count(*), max(a.l_comment || b.l_comment) FROM lineitem a JOIN lineitem b"
                            + " ON a.l_orderkey = b.l_orderkey AND a.l_linenumber = b.l_linenumber",
                    "group",
                    "SELECT count(*), max(n), sum(quantity) FROM (SELECT count(*) AS n, sum(l_quantity) AS quantity FROM lineitem GROUP BY l_comment, l_partkey)",
                    "window",
                    "SELECT max(earlier), sum(place) FROM (SELECT lag(l_comment) OVER w AS earlier, rank() OVER w AS place FROM lineitem WINDOW w AS (ORDER BY l_comment))"));

    @Option(names = "--at-once", description = "The queries that run together in the last round.")
    private int atOnce = 8;

    @Override
    public Integer call() throws InterruptedException, ExecutionException {
        ParquetData data = ParquetData.of(Suite.TPCH, 1);
        ExecutorService clients = Executors.newCachedThreadPool();
        try (Sluice sluice = new Sluice(Engine.start());
                DuckDb duckDb = new DuckDb()) {
            data.loadInto(sluice, false);
            data.loadInto(duckDb, false);
            Map<String, List<List<Object>>> expected = new HashMap<>();
            QUERIES.forEach((name, text) -> expected.put(name, duckDb.query(text)));
            List<Callable<Boolean>> runs = new ArrayList<>();
            QUERIES.forEach((name, text) -> runs.add(() -> {
                long start = System.nanoTime();
                Optional<String> difference = Answers.difference(expected.get(name), sluice.query(text));
                System.out.printf(
                        Locale.ROOT,
                        "%-8s %6.1f s  %s%n",
                        name,
                        (System.nanoTime() - start) / 1e9,
                        difference.orElse("agrees with DuckDB"));
                return difference.isEmpty();
            }));
            boolean right = true;
            for (Callable<Boolean> run : runs) {
                right &= clients.submit(run).get();
            }
            System.out.println(atOnce + " at once:");
            for (Future<Boolean> run : clients.invokeAll(IntStream.range(0, atOnce)
                    .mapToObj(i -> runs.get(i % runs.size()))
                    .toList())) {
                right &= run.get();
            }
            return right ? 0 : 1;
        } finally {
            clients.shutdown();
        }
    }
}
