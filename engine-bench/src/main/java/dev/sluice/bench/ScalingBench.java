package dev.sluice.bench;

import dev.sluice.Engine;
import dev.sluice.tpc.Sluice;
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

    @Override
    public Integer call() {
        Workload large = new Workload(name, rows);
        int threads = Runtime.getRuntime().availableProcessors();
        Race race = new Race(large.queries());
        // The small tables come last, because warming up would flatter the large ones.
        time(race, "1 thread", large, 1);
        time(race, "all rows", large, threads);
        time(race, "a tenth", new Workload(name, rows / 10), threads);
        race.print(System.out);
        return 0;
    }

    private void time(Race race, String label, Workload workload, int threads) {
        try (Sluice sluice = new Sluice(Engine.builder().threads(threads).start())) {
            workload.data().loadInto(sluice, true);
            race.runAlone(label, sluice, workload.queries(), passes);
        }
    }
}
