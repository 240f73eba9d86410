package dev.sluice.task;

import dev.sluice.driver.OperatorContext;
import dev.sluice.driver.OperatorStatistics;
import dev.sluice.driver.Pipeline;
import dev.sluice.driver.Pipeline.Step;
import dev.sluice.driver.Sink;
import dev.sluice.driver.Source;
import dev.sluice.driver.SplitQueue;
import dev.sluice.driver.TaskContext;
import dev.sluice.driver.WorkSource;
import dev.sluice.function.ParameterBindings;
import dev.sluice.operator.Spool;
import dev.sluice.operator.scan.DynamicFilter;
import dev.sluice.plan.Filter;
import dev.sluice.plan.Join;
import dev.sluice.plan.PlanNode;
import dev.sluice.plan.Project;
import dev.sluice.plan.RemoteSource;
import dev.sluice.plan.TableScan;
import dev.sluice.plan.expression.Constant;
import dev.sluice.plan.expression.Expression;
import dev.sluice.plan.expression.In;
import dev.sluice.plan.expression.Variable;
import dev.sluice.plan.expression.Variables;
import dev.sluice.spi.connector.PageSink;
import dev.sluice.spi.connector.TableWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;

/** Plans one fragment. It holds what the planning of its nodes shares, and {@link NodePlanner} does each of those. */
public final class LocalPlanner {
    /** Pages have fewer rows in a plan so wide that a page of every column and expression would pass so many values. */
    private static final int VALUES_IN_FLIGHT = 1 << 20;

    private static final int MIN_PAGE_SIZE = 16;

    /** The output's sinks hold back one part in so many of the job's memory, and more for a moment as their buffers double. */
    private static final int OUTPUT_SHARE = 6;

    private final TaskContext task;
    private final Function<RemoteSource, Source> exchanges;
    private final int pageSize;
    private final List<Pipeline> pipelines = new ArrayList<>();
    private final Map<Integer, SplitQueue> splits = new HashMap<>();
    private final Map<PlanNode, OperatorStatistics> statistics = new IdentityHashMap<>();
    private final Map<Integer, Shared> shared = new HashMap<>();
    private int lastSharedId;

    /** A spool that {@link SharedScan}s read once it is full. */
    record Shared(Spool spool, CompletableFuture<?> filled) {}

    LocalPlanner(TaskContext task, Function<RemoteSource, Source> exchanges, int pageSize) {
        this.task = task;
        this.exchanges = exchanges;
        this.pageSize = pageSize;
    }

    /**
     * Plans a fragment. If it ends in a sort, a single driver gives the output, in order, unless that takes parts.
     *
     * @param output takes pages with the fragment's outputs
     * @param partRows see {@link TableWriter#partRows}
     */
    public static TaskPlan plan(
            PlanNode fragment, TaskContext task, Function<RemoteSource, Source> exchanges, Sink output, int partRows) {
        int pageSize =
                Math.min(task.settings().pageSize(), Math.max(MIN_PAGE_SIZE, VALUES_IN_FLIGHT / width(fragment)));
        return new LocalPlanner(task, exchanges, pageSize).planRoot(fragment, output, partRows);
    }

    TaskPlan planRoot(PlanNode root, Sink output, int partRows) {
        RequiredOutput demand = new RequiredOutput(new HashSet<>(root.outputs()), List.of(), Long.MAX_VALUE, partRows);
        OperatorContext context = context(root, "writing the result").uncounted();
        drain(plan(root, demand).select(root.outputs()), context.statistics(), () -> {
            PageSink sink = output.open();
            sink.limitRetainedBytes(task.memory().capacity() / OUTPUT_SHARE / task.threads());
            return new AccountedSink(sink, context.newReservation());
        });
        List<OperatorStatistics> byNode = new ArrayList<>();
        root.forEach(node -> byNode.add(statistics(node)));
        CompletableFuture<Void> finished =
                PipelineBuilder.allOf(pipelines.stream().map(Pipeline::finished).toList());
        for (Pipeline pipeline : pipelines) {
            pipeline.ready().exceptionally(failure -> {
                finished.completeExceptionally(failure);
                return null;
            });
        }
        return new TaskPlan(pipelines, splits, byNode, finished);
    }

    /** The rows of a node, with at least the columns that are asked for. */
    PipelineBuilder plan(PlanNode node, RequiredOutput demand) {
        return node.accept(new NodePlanner(this, demand));
    }

    /** The rows of a node, with exactly the given columns. */
    PipelineBuilder planExactly(PlanNode node, List<Variable> columns, List<DynamicFilter> filters) {
        return plan(node, RequiredOutput.of(columns).withFilters(filters)).select(columns);
    }

    PipelineBuilder planWhole(PlanNode node) {
        return planExactly(node, node.outputs(), List.of());
    }

    /** Ends a flow in a sink, and gives a future for when all its rows are there. */
    CompletableFuture<Void> drain(PipelineBuilder flow, OperatorStatistics sinkStatistics, Sink sink) {
        pipelines.addAll(flow.into(task, new Step<>(sink, sinkStatistics)));
        return flow.finished();
    }

    /** Runs work that gives no rows, after a prerequisite, and gives a future for its end. */
    CompletableFuture<Void> run(
            OperatorContext context, CompletableFuture<?> prerequisite, Supplier<List<Supplier<Source.Reader>>> work) {
        return drain(output(context, List.of(), prerequisite, work), context.statistics(), () -> page -> {});
    }

    /** The rows that some work gives, after a prerequisite. */
    PipelineBuilder output(
            OperatorContext context,
            List<Variable> layout,
            CompletableFuture<?> prerequisite,
            Supplier<List<Supplier<Source.Reader>>> work) {
        return new PipelineBuilder(layout).add(context, new WorkSource(work), List.of(prerequisite));
    }

    /** Computes a subplan once, for the scans with its id. */
    Shared share(int id, PlanNode subplan, OperatorContext context) {
        Spool spool = new Spool(context, Variables.types(subplan.outputs()));
        Shared result = new Shared(spool, drain(planWhole(subplan), context.statistics(), spool));
        shared.put(id, result);
        return result;
    }

    /** An id for a spool that the plan does not name. Those that it names are not negative. */
    int nextSharedId() {
        return --lastSharedId;
    }

    /** Lets this planner's scans read spools that another has filled. */
    void adopt(Map<Integer, Shared> spools) {
        shared.putAll(spools);
        spools.keySet().forEach(id -> lastSharedId = Math.min(lastSharedId, id));
    }

    Map<Integer, Shared> shared() {
        return shared;
    }

    OperatorContext context(PlanNode node, String name) {
        return new OperatorContext(task, name, pageSize, statistics(node));
    }

    ParameterBindings bindings() {
        return task.bindings();
    }

    Source exchange(RemoteSource node) {
        return exchanges.apply(node);
    }

    void register(TableScan scan, SplitQueue queue) {
        splits.put(scan.id(), queue);
    }

    private OperatorStatistics statistics(PlanNode node) {
        return statistics.computeIfAbsent(node, absent -> new OperatorStatistics());
    }

    /** About the most columns that one operator of a plan computes. */
    private static int width(PlanNode node) {
        int width = 1;
        if (node instanceof Project project) {
            width += size(project.expressions());
        } else if (node instanceof Filter filter) {
            width += size(List.of(filter.predicate()));
        } else if (node instanceof TableScan scan) {
            width += scan.outputs().size() + size(List.of(scan.filter()));
        } else if (node instanceof Join join) {
            width += size(List.of(join.condition()));
        }
        for (PlanNode input : node.inputs()) {
            width = Math.max(width, width(input));
        }
        return width;
    }

    private static int size(List<Expression> expressions) {
        int size = 0;
        for (Expression expression : expressions) {
            if (expression instanceof In in && in.items().stream().allMatch(Constant.class::isInstance)) {
                size += 1 + size(List.of(in.value()));
            } else if (!(expression instanceof Constant) || expression.type().isNested()) {
                // A nested constant is written out for each row that it is compared with.
                size += 1 + size(expression.children());
            }
        }
        return size;
    }
}
