package dev.sluice.bench;

import dev.sluice.tpc.ParquetData;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Times a generated workload beside DuckDB.", showDefaultValues = true)
final class WorkloadBench extends QueryBench {
    private final String name;

    @Option(names = "--rows", description = "The size of the large tables.")
    private long rows = 10_000_000;

    WorkloadBench(String name) {
        this.name = name;
    }

    @Override
    ParquetData data() {
        return new Workload(name, rows).data();
    }

    @Override
    Map<String, String> queries() {
        return new Workload(name, rows).queries();
    }

    @Override
    String forDuckDb(String query) {
        return new Workload(name, rows).forDuckDb(query);
    }
}
