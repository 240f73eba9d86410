package dev.sluice.scheduler;

import static java.util.Objects.requireNonNull;

import dev.sluice.plan.TableScan;
import dev.sluice.spi.connector.ScanRequest;
import dev.sluice.spi.connector.Split;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The splits of every scan of a plan. They are listed once, so that a retry reads the same data. */
public final class ScanSplits {
    private final Map<Integer, List<Split>> byScan = new HashMap<>();
    private final List<TableScan> scans = new ArrayList<>();

    /** Asks the connectors, which may read files' footers, so this is for the thread that plans. */
    public ScanSplits(Executable executable, int pageSize, Runnable checkCancelled) {
        executable.plan().forEach(node -> {
            if (node instanceof TableScan scan) {
                checkCancelled.run();
                ScanRequest request = new ScanRequest(scan.columns(), Map.of(), pageSize);
                byScan.put(scan.id(), executable.snapshot().table(scan.table()).splits(request));
                scans.add(scan);
            }
        });
    }

    List<TableScan> scans() {
        return scans;
    }

    List<Split> of(TableScan scan) {
        return requireNonNull(byScan.get(scan.id()));
    }

    /** Whether there is something to read, and another process could read all of it. */
    boolean isPortable(TableScan scan) {
        List<Split> splits = of(scan);
        return !splits.isEmpty()
                && splits.stream().allMatch(split -> split.portableForm().isPresent());
    }
}
