package dev.sluice.task;

import dev.sluice.driver.OperatorStatistics;
import dev.sluice.driver.Pipeline;
import dev.sluice.driver.SplitQueue;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/**
 * The pipelines of a task.
 *
 * @param splits by the id of each table scan, the queue that its splits go to
 * @param statistics for each node of the fragment, in the order of {@link PlanNode#forEach}
 * @param finished completes when every pipeline has, or with the failure of a step between them
 */
public record TaskPlan(
        List<Pipeline> pipelines,
        Map<Integer, SplitQueue> splits,
        List<OperatorStatistics> statistics,
        CompletableFuture<Void> finished) {}
