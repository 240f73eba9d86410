package dev.sluice.bench;

import dev.sluice.Engine;
import dev.sluice.tpc.ParquetData;
import dev.sluice.tpc.Sluice;
import dev.sluice.tpc.Suite;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Keeps one engine busy with queries that it has never seen, and watches whether anything grows or slows. */
@Command(
        description = "Runs varied queries for a long time, and reports TPC-H's speed and the JVM's memory as it goes.",
        showDefaultValues = true)
final class SoakBench implements Callable<Integer> {
    private static final int REPORTS = 10;
    private static final int PROBE_PASSES = 5;
    private static final int WARMING_PASSES = 20;
    private static final List<String> NUMBERS =
            List.of("l_quantity", "l_extendedprice", "l_discount", "l_tax", "l_linenumber", "o_totalprice");
    private static final List<String> KEYS = List.of(
            "l_returnflag",
            "l_shipmode",
            "o_orderpriority",
            "l_suppkey",
            "o_custkey",
            "year(o_orderdate)",
            "substring(o_clerk, 13)");

    private final Random random = new Random(1);

    @Option(names = "--minutes", description = "How long to run.")
    private double minutes = 60;

    @Option(names = "--scale", description = "The scale factor of the tables.")
    private double scale = 0.1;

    @Override
    public Integer call() {
        try (Sluice sluice = new Sluice(Engine.start())) {
            ParquetData.of(Suite.TPCH, scale).loadInto(sluice, true);
            probe(sluice, WARMING_PASSES);
            System.out.println("minute   queries  TPC-H ms   heap MB  metaspace MB  code cache MB");
            long start = System.nanoTime();
            long queries = 0;
            for (int report = 0; report <= REPORTS; report++) {
                for (; System.nanoTime() - start < minutes * 60e9 * report / REPORTS; queries++) {
                    varied(sluice);
                }
                double millis = probe(sluice, PROBE_PASSES);
                System.gc();
                System.out.printf(
                        Locale.ROOT,
                        "%6.1f%10d%10.1f%10.1f%14.1f%15.1f%n",
                        (System.nanoTime() - start) / 60e9,
                        queries,
                        millis,
                        ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() / 1e6,
                        usedMegabytes("Metaspace"),
                        usedMegabytes("Code"));
            }
        }
        return 0;
    }

    /** The sum of the queries' best times. */
    private static double probe(Sluice sluice, int passes) {
        double total = 0;
        for (String name : Suite.TPCH.queries()) {
            String query = Suite.TPCH.text(name);
            Samples samples = new Samples();
            for (int pass = 0; pass < passes; pass++) {
                samples.time(() -> sluice.query(query));
            }
            total += samples.quantile(0);
        }
        return total;
    }

    /** Random expressions give new plans and new generated classes. A few of the results pass through tables and caches. */
    private void varied(Sluice sluice) {
        String query = "SELECT " + pick(KEYS) + " AS k, " + pick(List.of("sum", "max", "avg", "count")) + "("
                + number(3) + ") AS v"
                + " FROM lineitem " + pick(List.of("JOIN", "LEFT JOIN")) + " orders ON l_orderkey = o_orderkey"
                + " WHERE l_orderkey < " + random.nextInt(50_000) + " AND " + number(2) + " > " + random.nextInt(100)
                + " GROUP BY 1";
        switch (random.nextInt(20)) {
            case 0 -> sluice.execute("CREATE OR REPLACE TABLE scratch AS " + query);
            case 1 -> {
                sluice.execute("CACHE TABLE kept AS " + query);
                sluice.query(query);
                sluice.execute("DROP VIEW kept");
            }
            case 2, 3 -> sluice.query("SELECT k, rank() OVER (ORDER BY v) FROM (" + query + ")");
            default -> sluice.query(query + " ORDER BY v DESC LIMIT " + random.nextInt(100));
        }
    }

    private String number(int depth) {
        if (depth == 0) {
            return random.nextBoolean() ? pick(NUMBERS) : Integer.toString(random.nextInt(100));
        }
        String left = number(depth - 1);
        String right = number(random.nextInt(depth));
        return switch (random.nextInt(6)) {
            case 0 -> "(" + left + " + " + right + ")";
            case 1 -> "(" + left + " - " + right + ")";
            case 2 -> "(CAST(" + left + " AS DOUBLE) * " + right + ")";
            case 3 -> "abs(" + left + ")";
            case 4 -> "greatest(" + left + ", " + right + ")";
            default -> "CASE WHEN " + left + " < " + right + " THEN " + left + " ELSE 1 END";
        };
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static double usedMegabytes(String poolPrefix) {
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getName().startsWith(poolPrefix))
                .mapToDouble(pool -> pool.getUsage().getUsed() / 1e6)
                .sum();
    }
}
