package dev.sluice.operator.window;

import dev.sluice.driver.Agenda;
import dev.sluice.driver.OperatorContext;
import dev.sluice.driver.Sink;
import dev.sluice.driver.Source;
import dev.sluice.memory.Reservation;
import dev.sluice.operator.sort.ExternalSort;
import dev.sluice.operator.sort.RowOrder;
import dev.sluice.operator.spill.PageKeeper;
import dev.sluice.plan.SortKey;
import dev.sluice.plan.Window;
import dev.sluice.plan.WindowCall;
import dev.sluice.plan.expression.Variable;
import dev.sluice.plan.expression.Variables;
import dev.sluice.spi.column.Column;
import dev.sluice.spi.connector.PageSink;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/** One window of a task. Its output has the input's columns, and then one for each call. */
public final class WindowOperator implements Sink, AutoCloseable {
    private final OperatorContext context;
    private final Window window;
    private final List<Variable> layout;
    private final RowOrder order;
    private final ExternalSort sort;

    public WindowOperator(OperatorContext context, Window window, List<Variable> layout) {
        List<SortKey> keys = new ArrayList<>();
        window.partitionBy().forEach(column -> keys.add(SortKey.ascending(column)));
        keys.addAll(window.orderBy());
        this.context = context;
        this.window = window;
        this.layout = layout;
        this.order = RowOrder.of(keys, layout);
        this.sort = ExternalSort.inBuckets(
                context, Variables.types(layout), order, Variables.channels(layout, window.partitionBy()));
    }

    @Override
    public PageSink open() {
        return sort.open();
    }

    /** See {@link ExternalSort#settle}. */
    public List<Supplier<Source.Reader>> settle() {
        return sort.settle();
    }

    /** The work that gives the rows, once all are in. */
    public List<Supplier<Source.Reader>> output() {
        List<Supplier<Source.Reader>> work = new ArrayList<>();
        sort.output().forEach(bucket -> work.add(() -> compute(bucket)));
        return work;
    }

    @Override
    public void close() {
        sort.close();
    }

    private Source.Reader compute(Supplier<Source.Reader> bucket) {
        PageKeeper keeper = new PageKeeper(context);
        Reservation memory = context.newReservation();
        SortedRows rows = new SortedRows(
                Variables.types(layout), order, window.partitionBy().size(), context.pageSize(), keeper);
        List<WindowFunction> functions = new ArrayList<>();
        return new Agenda()
                .thenDrain(bucket, rows::add)
                .then(rows::finish)
                .thenReadEach(new ArrayDeque<>(window.calls()), call -> {
                    WindowFunction function = function(call, rows);
                    functions.add(function);
                    return new Agenda().thenRead(function::prepare).then(() -> memory.add(function.retainedBytes()));
                })
                .thenRead(() -> results(rows, functions))
                .then(keeper::close)
                .then(memory::close);
    }

    private Source.Reader results(SortedRows rows, List<WindowFunction> functions) {
        Spans partitions = new Spans(rows.partitionStarts(), Math.min(rows.size(), rows.pageSize()));
        Spans peers = new Spans(rows.peerStarts(), Math.min(rows.size(), rows.pageSize()));
        return Agenda.ranges(rows.size(), rows.pageSize(), new AtomicLong(), (firstRow, count) -> {
            partitions.moveTo(firstRow, count);
            peers.moveTo(firstRow, count);
            Position position = new Position(rows.pageOf(firstRow), firstRow, partitions, peers);
            Column[] columns = new Column[functions.size()];
            Arrays.setAll(columns, i -> functions.get(i).compute(position));
            return position.page().with(columns);
        });
    }

    private WindowFunction function(WindowCall call, SortedRows rows) {
        String name = call.call().function();
        int[] arguments = Variables.channels(layout, call.call().arguments());
        Frames frames = new Frames(call.frame(), window, layout, rows);
        return switch (name) {
            case "row_number" -> Ranking.rowNumber();
            case "rank" -> Ranking.rank();
            case "dense_rank" -> Ranking.denseRank();
            case "percent_rank" -> Ranking.percentRank();
            case "cume_dist" -> Ranking.cumulativeDistribution();
            case "ntile" -> Ranking.ntile(arguments[0]);
            case "lag", "lead", "first_value", "last_value", "nth_value" ->
                new ValueFunction(
                        ValueFunction.Kind.valueOf(name.toUpperCase(Locale.ROOT)),
                        arguments,
                        call.ignoreNulls(),
                        rows,
                        frames);
            default -> new FramedAggregate(call.call(), layout, context.task().bindings(), rows, frames);
        };
    }
}
