package dev.sluice.task;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import dev.sluice.driver.MappingOperator;
import dev.sluice.driver.OperatorContext;
import dev.sluice.driver.Source;
import dev.sluice.driver.StepSequence;
import dev.sluice.driver.WorkSource;
import dev.sluice.expression.Program;
import dev.sluice.function.ParameterBindings;
import dev.sluice.operator.FilterOperator;
import dev.sluice.operator.GroupIdOperator;
import dev.sluice.operator.LimitOperator;
import dev.sluice.operator.ProjectOperator;
import dev.sluice.operator.UnnestOperator;
import dev.sluice.operator.aggregation.HashAggregation;
import dev.sluice.operator.scan.DynamicFilter;
import dev.sluice.operator.scan.ScanSource;
import dev.sluice.operator.sort.ExternalSort;
import dev.sluice.operator.sort.RowOrder;
import dev.sluice.operator.sort.SortedParts;
import dev.sluice.operator.sort.TopNDynamicFilter;
import dev.sluice.plan.Aggregate;
import dev.sluice.plan.AggregateCall;
import dev.sluice.plan.Apply;
import dev.sluice.plan.Filter;
import dev.sluice.plan.GroupId;
import dev.sluice.plan.JavaStep;
import dev.sluice.plan.Join;
import dev.sluice.plan.Limit;
import dev.sluice.plan.PlanNode;
import dev.sluice.plan.PlanVisitor;
import dev.sluice.plan.Project;
import dev.sluice.plan.Recursion;
import dev.sluice.plan.RemoteSource;
import dev.sluice.plan.SetOperation;
import dev.sluice.plan.SharedScan;
import dev.sluice.plan.Sort;
import dev.sluice.plan.TableScan;
import dev.sluice.plan.Unnest;
import dev.sluice.plan.Values;
import dev.sluice.plan.Window;
import dev.sluice.plan.With;
import dev.sluice.plan.expression.Constant;
import dev.sluice.plan.expression.Expression;
import dev.sluice.plan.expression.Variable;
import dev.sluice.plan.expression.Variables;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.column.PageBuilder;
import dev.sluice.spi.type.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/** Plans one node for what its consumers ask of it. Run-time filters go as far down as they stay true. */
final class NodePlanner implements PlanVisitor<PipelineBuilder> {
    private final LocalPlanner planner;
    private final RequiredOutput demand;
    private final ParameterBindings bindings;

    NodePlanner(LocalPlanner planner, RequiredOutput demand) {
        this.planner = planner;
        this.demand = demand;
        this.bindings = planner.bindings();
    }

    @Override
    public PipelineBuilder visitTableScan(TableScan node) {
        OperatorContext context = planner.context(node, "a table scan");
        List<Variable> outputs = demand.among(node.outputs());
        List<DynamicFilter> filters = demand.filtersOn(node.outputs());
        List<CompletableFuture<?>> builds = new ArrayList<>();
        filters.forEach(filter -> builds.add(filter.keys().accept()));
        ScanSource source = new ScanSource(context, node, outputs, filters);
        planner.register(node, source.splits());
        return new PipelineBuilder(outputs).add(context, source, builds);
    }

    @Override
    public PipelineBuilder visitValues(Values node) {
        OperatorContext context = planner.context(node, "VALUES");
        List<Type> types = Variables.types(node.outputs());
        Supplier<Source.Reader> rows =
                () -> StepSequence.ranges(node.rows().size(), context.pageSize(), new AtomicLong(), (first, count) -> {
                    PageBuilder page = new PageBuilder(types, count);
                    for (List<Expression> row : node.rows().subList(first, first + count)) {
                        for (int channel = 0; channel < row.size(); channel++) {
                            page.column(channel).append(Program.valueOf(row.get(channel), bindings));
                        }
                        page.endRow();
                    }
                    return page.build();
                });
        return new PipelineBuilder(node.outputs()).add(context, new WorkSource(() -> List.of(rows)), List.of());
    }

    @Override
    public PipelineBuilder visitFilter(Filter node) {
        Expression predicate = bindings.bind(node.predicate());
        RequiredOutput read = demand.plus(predicate.variables());
        PipelineBuilder input = node.input() instanceof Window window
                ? new WindowPlanner(planner, window, read, predicate).plan()
                : planner.plan(node.input(), read);
        List<Variable> layout = input.layout();
        List<Variable> outputs = demand.among(layout);
        int[] channels = Variables.channels(layout, outputs);
        return input.through(
                planner.context(node, "a filter"),
                outputs,
                () -> new FilterOperator(new Program(List.of(predicate), layout, bindings), channels));
    }

    @Override
    public PipelineBuilder visitProject(Project node) {
        List<Variable> outputs = new ArrayList<>();
        List<Expression> expressions = new ArrayList<>();
        Set<Variable> read = new HashSet<>();
        for (int i = 0; i < node.outputs().size(); i++) {
            if (demand.columns().contains(node.outputs().get(i))) {
                outputs.add(node.outputs().get(i));
                expressions.add(bindings.bind(node.expressions().get(i)));
                node.expressions().get(i).addVariablesTo(read);
            }
        }
        PipelineBuilder input = planner.plan(
                node.input(),
                new RequiredOutput(
                        read,
                        demand.filtersThrough(node.outputs(), node.expressions()),
                        demand.rows(),
                        demand.partRows()));
        List<Variable> layout = input.layout();
        return input.through(
                planner.context(node, "a projection"),
                outputs,
                () -> new ProjectOperator(new Program(expressions, layout, bindings)));
    }

    @Override
    public PipelineBuilder visitJoin(Join node) {
        return new JoinPlanner(planner, node, demand).plan();
    }

    @Override
    public PipelineBuilder visitApply(Apply node) {
        throw new IllegalStateException("The optimizer left a subquery in the plan");
    }

    @Override
    public PipelineBuilder visitAggregate(Aggregate node) {
        OperatorContext context = planner.context(node, "an aggregation");
        List<AggregateCall> calls = new ArrayList<>();
        List<Variable> outputs = new ArrayList<>(node.keys());
        for (AggregateCall call : node.calls()) {
            if (demand.columns().contains(call.output())) {
                calls.add(call);
                outputs.add(call.output());
            }
        }
        PipelineBuilder input = planner.planExactly(
                node.input(), HashAggregation.inputLayout(node, calls), demand.filtersOnGroups(node.keys()));
        long enoughGroups = calls.isEmpty() ? demand.rows() : Long.MAX_VALUE;
        HashAggregation aggregation = new HashAggregation(context, node, calls, enoughGroups);
        if (node.keys().isEmpty() ? node.step() != Aggregate.Step.FINAL : enoughGroups < Long.MAX_VALUE) {
            input.through(context.uncounted(), input.layout(), aggregation::newGate);
        }
        if (node.step() == Aggregate.Step.PARTIAL) {
            input.through(context, outputs, aggregation::newPartial);
            CompletableFuture<Void> settled = planner.run(context, input.finished(), aggregation::finishInput);
            return input.add(context, new WorkSource(aggregation::output), List.of(settled))
                    .finallyRun(aggregation::close);
        }
        CompletableFuture<Void> settled =
                planner.run(context, planner.drain(input, context.statistics(), aggregation), aggregation::finishInput);
        return planner.output(context, outputs, settled, aggregation::output).finallyRun(aggregation::close);
    }

    @Override
    public PipelineBuilder visitGroupId(GroupId node) {
        PipelineBuilder input =
                planner.plan(node.input(), demand.plus(node.sources()).withFilters(List.of()));
        List<Variable> layout = input.layout();
        List<Variable> outputs = Variables.concat(Variables.concat(layout, node.keys()), List.of(node.setIndex()));
        return input.through(planner.context(node, "grouping sets"), outputs, () -> new GroupIdOperator(node, layout));
    }

    @Override
    public PipelineBuilder visitWindow(Window node) {
        return new WindowPlanner(planner, node, demand, Constant.TRUE).plan();
    }

    @Override
    public PipelineBuilder visitSort(Sort node) {
        OperatorContext context = planner.context(node, "a sort");
        List<Variable> keys = new ArrayList<>();
        node.keys().forEach(key -> keys.add(key.column()));
        List<Variable> layout = demand.plus(keys).among(node.outputs());
        long limit = node.limit() == null ? Long.MAX_VALUE : count(node.limit(), Long.MAX_VALUE, "LIMIT");
        TopNDynamicFilter bound =
                new TopNDynamicFilter(!keys.isEmpty() && node.keys().get(0).descending());
        List<DynamicFilter> filters = node.limit() == null
                ? demand.filters()
                : !keys.isEmpty() && TopNDynamicFilter.suits(node.keys().get(0))
                        ? List.of(new DynamicFilter(keys.get(0), bound, false))
                        : List.of();
        PipelineBuilder input = planner.planExactly(node.input(), layout, filters);
        ExternalSort sort =
                ExternalSort.first(context, Variables.types(layout), RowOrder.of(node.keys(), layout), limit, bound);
        CompletableFuture<Void> settled =
                planner.run(context, planner.drain(input, context.statistics(), sort), sort::finishInput);
        Source rows = demand.partRows() > 0 && node.limit() == null
                ? new SortedParts(sort, demand.partRows())
                : new WorkSource(sort::output);
        PipelineBuilder sorted =
                new PipelineBuilder(layout).add(context, rows, List.of(settled)).finallyRun(sort::close);
        return node.limit() == null
                ? sorted
                : sorted.through(context.uncounted(), layout, LimitOperator.factory(0, limit));
    }

    @Override
    public PipelineBuilder visitLimit(Limit node) {
        long offset = count(node.offset(), 0, "OFFSET");
        long count = count(node.count(), Long.MAX_VALUE, "LIMIT");
        PipelineBuilder input = planner.plan(
                node.input(),
                new RequiredOutput(demand.columns(), List.of(), offset + Math.min(count, Long.MAX_VALUE - offset), 0));
        return input.through(planner.context(node, "a limit"), input.layout(), LimitOperator.factory(offset, count));
    }

    @Override
    public PipelineBuilder visitSetOperation(SetOperation node) {
        checkState(node.kind() == SetOperation.Kind.UNION_ALL, "The optimizer left %s in the plan", node.kind());
        List<Variable> outputs = demand.among(node.outputs());
        int[] channels = Variables.channels(node.outputs(), outputs);
        PipelineBuilder union = new PipelineBuilder(outputs);
        for (PlanNode input : node.inputs()) {
            List<Variable> available = input.outputs();
            List<Variable> columns =
                    Arrays.stream(channels).mapToObj(available::get).toList();
            union.add(planner.planExactly(input, columns, demand.filtersThrough(node.outputs(), available)));
        }
        return union.through(planner.context(node, "a union"), outputs, () -> MappingOperator.of(page -> page));
    }

    @Override
    public PipelineBuilder visitUnnest(Unnest node) {
        OperatorContext context = planner.context(node, "UNNEST");
        PipelineBuilder input = planner.plan(node.input(), demand.plus(node.collections()));
        List<Variable> layout = input.layout();
        List<Variable> kept = demand.among(layout);
        List<Variable> outputs = Variables.concat(kept, node.elements());
        if (node.ordinality() != null) {
            outputs.add(node.ordinality());
        }
        return input.through(context, outputs, () -> new UnnestOperator(node, layout, kept, context.pageSize()));
    }

    @Override
    public PipelineBuilder visitJavaStep(JavaStep node) {
        return new JavaStepPlanner(planner, node, demand).plan();
    }

    @Override
    public PipelineBuilder visitWith(With node) {
        planner.share(node.id(), node.shared(), planner.context(node, "a shared subquery"));
        return planner.plan(node.body(), demand);
    }

    @Override
    public PipelineBuilder visitSharedScan(SharedScan node) {
        LocalPlanner.Shared shared = requireNonNull(planner.shared().get(node.id()), "no subplan for a shared scan");
        List<Variable> outputs = demand.among(node.outputs());
        int[] channels = Variables.channels(node.outputs(), outputs);
        return planner.output(planner.context(node, "a shared scan"), outputs, shared.filled(), () -> shared.spool()
                .read(channels));
    }

    @Override
    public PipelineBuilder visitRecursion(Recursion node) {
        return new RecursionPlanner(planner, node).plan();
    }

    @Override
    public PipelineBuilder visitRemoteSource(RemoteSource node) {
        return new PipelineBuilder(node.outputs())
                .add(planner.context(node, "an exchange"), planner.exchange(node), List.of());
    }

    private long count(Expression expression, long ifNull, String clause) {
        long count = Program.valueOf(expression, bindings) instanceof Long value ? value : ifNull;
        if (count < 0) {
            throw new SluiceException(ErrorCode.INVALID_ARGUMENT, clause + " cannot be negative, and is " + count);
        }
        return count;
    }
}
