package dev.sluice.scheduler;

import dev.sluice.plan.Filter;
import dev.sluice.plan.JavaStep;
import dev.sluice.plan.Join;
import dev.sluice.plan.PlanNode;
import dev.sluice.plan.Project;
import dev.sluice.plan.TableScan;
import dev.sluice.plan.Unnest;
import dev.sluice.protocol.StateMachine;
import dev.sluice.spi.connector.Split;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Divides a plan by the splits of one scan, so that the results of the parts, one after another, are the plan's result. That is so
 * if each row of the scan reaches the result on its own, and meets the same rows of the other tables in each part.
 */
public final class ScanBatches {
    private final ScanSplits all;
    private final ScanSplits.Listing scan;
    private final Queue<Split> remaining;
    private final int minSplits;

    /** Each part reads the other tables again, which should at most double the work. */
    private final long minWeight;

    private long remainingWeight;
    private long lastWeight;

    private ScanBatches(ScanSplits all, ScanSplits.Listing scan, List<Split> splits, int threads) {
        this.all = all;
        this.scan = scan;
        this.remaining = new ArrayDeque<>(splits);
        this.minSplits = threads;
        this.remainingWeight = weight(splits);
        this.minWeight = all.all().stream()
                .filter(other -> other != scan)
                .mapToLong(other -> weight(other.splits))
                .sum();
    }

    /**
     * Empty for a plan that cannot be divided.
     *
     * @param threads of all workers, each of which should get a split of every part
     * @param job ends a listing that is under way
     */
    static Optional<CompletableFuture<ScanBatches>> of(
            PlanNode plan, ScanSplits all, Predicate<PlanNode> repeatable, int threads, StateMachine job) {
        TableScan driving = drivingScan(plan, repeatable);
        ScanSplits.Listing scan = driving == null ? null : all.of(driving);
        if (scan == null
                || !all.all().stream()
                        .allMatch(other -> other.isPortable() && (other == scan || other.later == null))) {
            return Optional.empty();
        }
        return Optional.of(scan.listAll(job).thenApply(splits -> new ScanBatches(all, scan, splits, threads)));
    }

    public boolean hasNext() {
        return !remaining.isEmpty();
    }

    /** The splits of the next part, with about so much weight of the divided scan's. */
    public ScanSplits next(long weight) {
        long wanted = Math.max(minWeight, weight);
        boolean last = remainingWeight <= 1.5 * wanted;
        List<Split> batch = new ArrayList<>();
        lastWeight = 0;
        while (hasNext() && (last || lastWeight < wanted || batch.size() < minSplits)) {
            lastWeight += remaining.element().weight();
            batch.add(remaining.remove());
        }
        remainingWeight -= lastWeight;
        return all.with(scan, batch);
    }

    public long lastWeight() {
        return lastWeight;
    }

    public long remainingWeight() {
        return remainingWeight;
    }

    private static @Nullable TableScan drivingScan(PlanNode node, Predicate<PlanNode> repeatable) {
        if (node instanceof TableScan scan) {
            return scan;
        }
        boolean rowByRow = node instanceof Filter
                || node instanceof Project
                || node instanceof Unnest
                || (node instanceof JavaStep step
                        && !step.kind().takesGroups()
                        && step.kind() != JavaStep.Kind.MAP_PARTITIONS)
                || (node instanceof Join join && !join.kind().tracksRight() && repeatable.test(join.right()));
        return rowByRow ? drivingScan(node.inputs().get(0), repeatable) : null;
    }

    private static long weight(List<Split> splits) {
        return splits.stream().mapToLong(Split::weight).sum();
    }
}
