package dev.sluice.operator.aggregation;

import dev.sluice.driver.MappingOperator;
import dev.sluice.driver.Operator;
import dev.sluice.driver.OperatorContext;
import dev.sluice.driver.Sink;
import dev.sluice.driver.Source;
import dev.sluice.plan.Aggregate;
import dev.sluice.plan.AggregateCall;
import dev.sluice.plan.expression.Variable;
import dev.sluice.plan.expression.Variables;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.connector.PageSink;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One aggregation of a task: the sink of its input, then a pipeline that {@link #finishInput}s the tables, and then the
 * source of its groups.
 */
public final class HashAggregation implements Sink, AutoCloseable {
    /** Merging in place looks each group up in every other table, which beyond so many costs more than partitions. */
    private static final int MAX_TABLES_IN_PLACE = 4;

    private static final int GROUPS_PER_DRIVER = 8192;
    private static final int BYTES_PER_DRIVER = 2 << 20;
    private static final int ROWS_PER_DRIVER = 1 << 20;
    private static final int MIN_GROUPS_PER_DRIVER = 256;
    private static final int PAGES_PER_DRIVER = 8;

    private final AggregationSpec spec;
    private final boolean takesStates;
    private final long enoughGroups;

    private volatile boolean settled;

    // Guarded by this.
    private final Deque<Grouper> idle = new ArrayDeque<>();
    private @Nullable PartitionedGroups partitions;

    /**
     * Its output has the node's keys and then the given calls, which are those that anything above it reads.
     *
     * @param enoughGroups after so many, further rows are of no use, as under {@code SELECT DISTINCT} with a {@code LIMIT}
     */
    public HashAggregation(OperatorContext context, Aggregate node, List<AggregateCall> calls, long enoughGroups) {
        this.enoughGroups = enoughGroups;
        List<Variable> layout = inputLayout(node, calls);
        List<BoundAggregate> aggregates = new ArrayList<>();
        calls.forEach(call ->
                aggregates.add(BoundAggregate.of(call, layout, context.task().bindings())));
        this.spec = new AggregationSpec(
                context,
                Variables.types(node.keys()),
                Variables.types(layout),
                aggregates,
                node.step() == Aggregate.Step.PARTIAL);
        this.takesStates = node.step() == Aggregate.Step.FINAL;
    }

    /** The columns that its input must have. */
    public static List<Variable> inputLayout(Aggregate node, List<AggregateCall> calls) {
        Set<Variable> operands = new LinkedHashSet<>();
        calls.forEach(call -> operands.addAll(call.inputs()));
        node.keys().forEach(operands::remove);
        return Variables.concat(node.keys(), List.copyOf(operands));
    }

    @Override
    public PageSink open() {
        return sinkTo(takeGrouper());
    }

    /**
     * An operator before the sink. It ends the input once there are enough groups, or the only group has its results, as
     * after one value for {@code any_value}.
     */
    public Operator newGate() {
        return new MappingOperator() {
            @Override
            protected Page map(Page page) {
                return page;
            }

            @Override
            public boolean isSatisfied() {
                return settled;
            }
        };
    }

    /** In place of {@link #open} for a partial aggregation, whose states may then also come out here. */
    public Operator newPartial() {
        Grouper grouper = takeGrouper();
        return new PartialAggregator(spec, grouper, sinkTo(grouper));
    }

    /** A driver carries on with the table of one that has finished, so there are no more tables than threads at work. */
    private synchronized Grouper takeGrouper() {
        Grouper grouper = idle.isEmpty() ? newGrouper() : idle.pop();
        if (spec.context().forceSpill() && !spec.keyTypes().isEmpty()) {
            grouper.overflow().runAll();
        }
        return grouper;
    }

    private PageSink sinkTo(Grouper grouper) {
        return new PageSink() {
            @Override
            public void append(Page page) {
                grouper.add(page);
                if (spec.keyTypes().isEmpty()
                        ? grouper.table().isSettled()
                        : !grouper.hasOverflowed() && grouper.table().size() >= enoughGroups) {
                    settled = true;
                }
            }

            @Override
            public void finish() {
                grouper.flush();
                synchronized (HashAggregation.this) {
                    idle.push(grouper);
                }
            }
        };
    }

    /** The work between the last input and the first output: moving all tables to partitions, if any has to go there. */
    public synchronized List<Supplier<Source.Reader>> finishInput() {
        if (idle.isEmpty()) {
            idle.add(newGrouper());
        }
        boolean partitioning = partitions != null
                || !areCodedAlike()
                || (tablesWithGroups().size() > MAX_TABLES_IN_PLACE && groupCount() > GROUPS_PER_DRIVER);
        List<Supplier<Source.Reader>> work = new ArrayList<>();
        while (partitioning && !idle.isEmpty()) {
            work.add(idle.pop()::overflow);
        }
        return work;
    }

    /** The work that gives the groups. */
    public synchronized List<Supplier<Source.Reader>> output() {
        if (partitions != null) {
            return partitions.output();
        }
        List<GroupTable> tables = tablesWithGroups();
        long groups = groupCount();
        long drivers = Math.min(Math.min(spec.context().task().threads(), groups), worthwhileDrivers(groups));
        long pageSize = drivers <= 1 ? groups : 1 + groups / (PAGES_PER_DRIVER * drivers);
        TableMerge merge =
                new TableMerge(tables, (int) Math.min(spec.context().pageSize(), pageSize), spec.outputsStates());
        return Collections.nCopies((int) drivers, merge::newReader);
    }

    @Override
    public synchronized void close() {
        idle.forEach(Grouper::release);
        idle.clear();
        if (partitions != null) {
            partitions.close();
        }
    }

    /**
     * A few groups are much work too if their states are large, as those of a median are. And after many rows another driver
     * costs nothing in comparison, while a join or an UNNEST may turn each group into many rows again.
     */
    private long worthwhileDrivers(long groups) {
        long bytes = 0;
        long rows = 0;
        for (Grouper grouper : idle) {
            bytes += grouper.table().retainedBytes();
            rows += grouper.rows();
        }
        long afterManyRows = Math.min(rows / ROWS_PER_DRIVER, groups / MIN_GROUPS_PER_DRIVER);
        return 1 + Math.max(afterManyRows, Math.max(groups / GROUPS_PER_DRIVER, bytes / BYTES_PER_DRIVER));
    }

    private Grouper newGrouper() {
        return new Grouper(spec, spec.newTable(), takesStates, spec.keyTypes().isEmpty() ? null : this::partitions);
    }

    private List<GroupTable> tablesWithGroups() {
        List<GroupTable> tables = new ArrayList<>();
        for (Grouper grouper : idle) {
            if (grouper.table().size() > 0) {
                tables.add(grouper.table());
            }
        }
        return tables;
    }

    private boolean areCodedAlike() {
        List<GroupTable> tables = tablesWithGroups();
        for (GroupTable table : tables) {
            if (!table.isCodedLike(tables.get(0))) {
                return false;
            }
        }
        return true;
    }

    private long groupCount() {
        long groups = 0;
        for (Grouper grouper : idle) {
            groups += grouper.table().size();
        }
        return groups;
    }

    private synchronized PartitionedGroups partitions() {
        if (partitions == null) {
            partitions = new PartitionedGroups(spec, 0);
        }
        return partitions;
    }
}
