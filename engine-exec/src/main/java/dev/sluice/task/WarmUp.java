package dev.sluice.task;

import static dev.sluice.spi.type.SimpleType.BIGINT;
import static java.util.Objects.requireNonNull;

import dev.sluice.driver.SplitQueue;
import dev.sluice.driver.StepSequence;
import dev.sluice.driver.TaskContext;
import dev.sluice.driver.TaskSettings;
import dev.sluice.driver.WorkSource;
import dev.sluice.function.Implementations;
import dev.sluice.function.QueryContext;
import dev.sluice.memory.MemoryBudget;
import dev.sluice.memory.SpillSpace;
import dev.sluice.plan.Aggregate;
import dev.sluice.plan.AggregateCall;
import dev.sluice.plan.PlanNode;
import dev.sluice.plan.Project;
import dev.sluice.plan.Sort;
import dev.sluice.plan.SortKey;
import dev.sluice.plan.TableHandle;
import dev.sluice.plan.TableScan;
import dev.sluice.plan.expression.Call;
import dev.sluice.plan.expression.Comparison;
import dev.sluice.plan.expression.Constant;
import dev.sluice.plan.expression.Expression;
import dev.sluice.plan.expression.Variable;
import dev.sluice.spi.column.LongColumn;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.connector.PageSink;
import dev.sluice.spi.connector.ScanRequest;
import dev.sluice.spi.connector.Split;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;

/**
 * A tiny plan with the commonest operators. Loading and linking their code takes longer than all the rest of a small query,
 * so the first engine of a JVM runs this on another core, while its caller is still parsing and planning.
 */
public final class WarmUp {
    private WarmUp() {}

    /** Runs {@code SELECT n + 1, sum(n) FROM (VALUES 2, 0, 1, 2) AS t(n) WHERE n > 0 GROUP BY 1 ORDER BY 1}. */
    public static void run(Implementations functions, PageSink output) {
        Variable number = new Variable(0, "n", BIGINT);
        Variable key = new Variable(1, "key", BIGINT);
        Expression positive = new Comparison(Comparison.Operator.GREATER, number, Constant.bigint(0));
        TableScan scan = new TableScan(0, new TableHandle("", "", ""), List.of(number), List.of(0), positive);
        PlanNode keyed = Project.adding(
                scan, List.of(key), List.of(new Call("$add", List.of(number, Constant.bigint(1)), BIGINT)));
        AggregateCall sum = AggregateCall.of(new Variable(2, "total", BIGINT), "sum", List.of(number));
        PlanNode sorted =
                new Sort(Aggregate.of(keyed, List.of(key), List.of(sum)), List.of(SortKey.ascending(key)), null);

        try (TaskContext task = new TaskContext(
                functions,
                new QueryContext(ZoneOffset.UTC, Instant.EPOCH),
                List.of(),
                new TaskSettings(1, ScanRequest.DEFAULT_PAGE_SIZE, false),
                new MemoryBudget().jobAccount(Long.MAX_VALUE),
                new SpillSpace())) {
            TaskPlan plan = LocalPlanner.plan(sorted, task, remote -> new WorkSource(List::of), () -> output, 0);
            SplitQueue splits = requireNonNull(plan.splits().get(scan.id()));
            splits.add(List.of(Split.of(List.of(new Page(4, LongColumn.of(2, 0, 1, 2))))));
            splits.noMoreSplits();
            InlinePipelineRunner runner = new InlinePipelineRunner();
            runner.start(plan);
            new StepSequence().thenRead(runner::newMember).runAll();
            // Throws the failure of a step between pipelines, which no driver has seen.
            plan.finished().getNow(null);
        }
    }
}
