package dev.sluice.operator.aggregation;

import static java.util.Objects.requireNonNull;

import dev.sluice.driver.Agenda;
import dev.sluice.driver.OperatorContext;
import dev.sluice.driver.Sink;
import dev.sluice.driver.Source;
import dev.sluice.memory.Reservation;
import dev.sluice.operator.spill.PageKeeper;
import dev.sluice.operator.spill.PageKeeper.KeptPage;
import dev.sluice.operator.spill.Partitions;
import dev.sluice.plan.Aggregate;
import dev.sluice.plan.AggregateCall;
import dev.sluice.plan.expression.Variable;
import dev.sluice.plan.expression.Variables;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.column.Vectors;
import dev.sluice.spi.connector.PageSink;
import dev.sluice.spi.type.Type;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One aggregation of a task: the sink of its input, then a pipeline that {@link #settle}s the tables, and then the
 * source of its groups.
 *
 * <p>A few tables are merged where they are. When memory runs short, or there are many large ones, their states are
 * dealt into partitions instead, and each partition is merged alone.
 */
public final class HashAggregation implements Sink, AutoCloseable {
    /** Merging in place looks each group up in every other table, which beyond so many costs more than partitions. */
    private static final int MAX_TABLES_IN_PLACE = 4;

    private static final int GROUPS_PER_DRIVER = 8192;

    private final OperatorContext context;
    private final List<Type> keyTypes;
    private final int[] keyChannels;
    private final List<BoundAggregate> aggregates = new ArrayList<>();
    /** For a final aggregation, the channels that make a page of states. */
    private final int @Nullable [] stateChannels;

    private final boolean outputsStates;
    private final PageKeeper keeper;

    // Guarded by this.
    private final Deque<Share> idle = new ArrayDeque<>();
    private @Nullable Partitions partitions;

    /** Its output has the node's keys and then the given calls, which are those that anything above it reads. */
    public HashAggregation(OperatorContext context, Aggregate node, List<AggregateCall> calls, List<Variable> layout) {
        this.context = context;
        this.keyTypes = Variables.types(node.keys());
        this.keyChannels = Variables.channels(layout, node.keys());
        this.outputsStates = node.step() == Aggregate.Step.PARTIAL;
        this.keeper = new PageKeeper(context);
        List<Variable> states = new ArrayList<>(node.keys());
        for (AggregateCall call : calls) {
            aggregates.add(BoundAggregate.of(call, layout, context.task().bindings()));
            if (call.state() != null) {
                states.add(call.state());
            }
        }
        this.stateChannels = node.step() == Aggregate.Step.FINAL ? Variables.channels(layout, states) : null;
    }

    /** A driver carries on with the table of one that has finished, so there are no more tables than threads at work. */
    @Override
    public synchronized PageSink open() {
        return idle.isEmpty() ? new Share() : idle.pop();
    }

    /** The work between the last input and the first output. */
    public synchronized List<Supplier<Source.Reader>> settle() {
        if (idle.isEmpty() && keyTypes.isEmpty()) {
            idle.add(new Share());
        }
        boolean inPlace = partitions == null
                && (idle.size() <= MAX_TABLES_IN_PLACE || groupCount() <= GROUPS_PER_DRIVER || keyTypes.isEmpty());
        List<Supplier<Source.Reader>> work = new ArrayList<>();
        while (!inPlace && !idle.isEmpty()) {
            work.add(idle.pop()::evacuate);
        }
        return work;
    }

    /** The work that gives the groups. */
    public synchronized List<Supplier<Source.Reader>> output() {
        List<Supplier<Source.Reader>> work = new ArrayList<>();
        Partitions dealt = partitions;
        if (dealt != null) {
            for (int i = 0; i < Partitions.COUNT; i++) {
                int partition = i;
                work.add(() -> restore(dealt, partition));
            }
            return work;
        }
        List<GroupTable> tables = new ArrayList<>();
        idle.forEach(share -> tables.add(share.table));
        TableMerge merge = new TableMerge(tables, context.pageSize(), outputsStates);
        for (long groups = 0;
                groups < groupCount() && work.size() < context.task().threads();
                groups += GROUPS_PER_DRIVER) {
            work.add(merge::newReader);
        }
        return work;
    }

    @Override
    public synchronized void close() {
        idle.forEach(share -> share.memory.close());
        idle.clear();
        keeper.close();
    }

    private long groupCount() {
        long groups = 0;
        for (Share share : idle) {
            groups += share.table.size();
        }
        return groups;
    }

    private synchronized Partitions partitions() {
        if (partitions == null) {
            List<Type> types = new ArrayList<>(keyTypes);
            aggregates.forEach(aggregate -> types.add(aggregate.implementation().stateType()));
            partitions = new Partitions(context, keeper, types, Vectors.sequence(0, keyTypes.size()), 0);
        }
        return partitions;
    }

    /** Merges one partition, and gives its groups. If they do not fit, it is dealt out again. */
    private Source.Reader restore(Partitions dealt, int partition) {
        List<KeptPage> pages = dealt.pages(partition);
        if (pages.isEmpty()) {
            return new Agenda();
        }
        Share share = new Share();
        share.overflow = dealt.level() < Partitions.MAX_LEVEL ? dealt.nextLevel() : null;
        return new Agenda()
                .thenEach(pages, page -> {
                    share.table.addStates(page.take());
                    share.account(share.overflow != null);
                })
                .thenRead(() -> {
                    if (!share.spilled) {
                        return share.table.read(context.pageSize(), outputsStates);
                    }
                    Agenda rest = share.evacuate();
                    IntStream.range(0, Partitions.COUNT)
                            .forEach(next -> rest.thenRead(() -> restore(requireNonNull(share.overflow), next)));
                    return rest;
                })
                .then(share.memory::close);
    }

    /** The table of one driver. */
    private final class Share implements PageSink {
        private final Reservation memory = context.newReservation();
        private GroupTable table = new GroupTable(keyTypes, aggregates);
        /** Where its groups go when they do not fit, if not to the first partitions. */
        private @Nullable Partitions overflow;

        private boolean spilled;

        @Override
        public void append(Page page) {
            if (stateChannels == null) {
                table.addRows(page, keyChannels);
            } else {
                table.addStates(page.select(stateChannels));
            }
            if (context.forceSpill() && !keyTypes.isEmpty()) {
                evacuate().runAll();
            }
            account(!keyTypes.isEmpty());
        }

        @Override
        public void finish() {
            synchronized (HashAggregation.this) {
                idle.push(this);
            }
        }

        void account(boolean canSpill) {
            if (!canSpill) {
                memory.resize(table.retainedBytes());
            } else if (!memory.tryResize(table.retainedBytes())) {
                keeper.spill();
                evacuate().runAll();
            }
        }

        /** The steps that deal the groups into partitions, and leave the table empty. */
        Agenda evacuate() {
            spilled = true;
            PageSink writer = (overflow == null ? partitions() : overflow).newWriter();
            return new Agenda()
                    .thenDrain(() -> table.read(context.pageSize(), true), states -> {
                        context.task().checkCancelled();
                        writer.append(states);
                    })
                    .then(() -> {
                        writer.finish();
                        table = new GroupTable(keyTypes, aggregates);
                        memory.close();
                    });
        }
    }
}
