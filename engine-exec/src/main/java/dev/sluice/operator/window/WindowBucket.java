package dev.sluice.operator.window;

import dev.sluice.driver.OperatorContext;
import dev.sluice.driver.Source;
import dev.sluice.driver.StepSequence;
import dev.sluice.function.Holistic;
import dev.sluice.memory.Reservation;
import dev.sluice.operator.aggregation.BoundAggregate;
import dev.sluice.operator.sort.RowOrder;
import dev.sluice.operator.spill.SpillablePageStore;
import dev.sluice.operator.spill.SpillablePageStore.SpillablePage;
import dev.sluice.plan.AggregateCall;
import dev.sluice.plan.Frame;
import dev.sluice.plan.Window;
import dev.sluice.plan.WindowCall;
import dev.sluice.plan.expression.Variable;
import dev.sluice.plan.expression.Variables;
import dev.sluice.spi.column.Column;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Whole partitions of a window: their rows in order, and the functions over them. */
final class WindowBucket {
    private static final int MIN_PAGES_PER_THREAD = 16;

    private final OperatorContext context;
    private final Window window;
    private final List<Variable> layout;
    private final SpillablePageStore store;
    private final Reservation memory;
    private final SortedRows rows;
    private final List<WindowFunction> functions = new ArrayList<>();
    private final AtomicLong nextRow = new AtomicLong();

    WindowBucket(OperatorContext context, Window window, List<Variable> layout, RowOrder order, int pageRows) {
        this.context = context;
        this.window = window;
        this.layout = layout;
        this.store = new SpillablePageStore(context);
        this.memory = context.newReservation();
        this.rows = new SortedRows(
                Variables.types(layout), order, window.partitionBy().size(), pageRows, store);
    }

    /** The steps that take in the sorted rows. */
    StepSequence fill(Supplier<Source.Reader> sorted) {
        return new StepSequence().thenDrain(sorted, rows::add).thenRead(this::finishRows);
    }

    /** The same as work for several threads. */
    List<StepSequence> fillTogether(List<SpillablePage> run) {
        return new SharedFill(run, rows).work(context.task().threads(), this::finishRows);
    }

    /** The work that prepares the functions once the rows are in. It is one piece for each thread, so no more read the rows. */
    List<StepSequence> prepare(int threads) {
        List<StepSequence> work =
                Stream.generate(StepSequence::new).limit(threads).toList();
        for (WindowFunction function : functions) {
            Supplier<Source.Reader> rest = () ->
                    new StepSequence().thenRead(function::prepare).then(() -> memory.add(function.retainedBytes()));
            Iterator<StepSequence> pieces = work.iterator();
            for (StepSequence share : StepSequence.together(threads, function::prepareTogether, rest)) {
                pieces.next().thenRead(() -> share);
            }
        }
        return work;
    }

    /** How many threads should share the results. Rows on disk are read by one. */
    int parallelism() {
        int wanted = rows.size() / rows.pageSize() / MIN_PAGES_PER_THREAD;
        return store.isSpilling() ? 1 : Math.max(1, Math.min(context.task().threads(), wanted));
    }

    /** A reader for one thread. Together, the readers give each row once. */
    Source.Reader newReader() {
        List<WindowFunction.Computer> computers =
                functions.stream().map(WindowFunction::newComputer).toList();
        return Position.reader(rows, nextRow, position -> {
            Column[] columns = new Column[computers.size()];
            Arrays.setAll(columns, i -> computers.get(i).compute(position));
            return position.page().with(columns);
        });
    }

    void close() {
        store.close();
        memory.close();
        functions.clear();
    }

    private StepSequence finishRows() {
        return new StepSequence()
                .then(rows::finish)
                .then(() -> memory.add(countsGroups() ? rows.listGroups() : 0))
                .thenEach(window.calls(), call -> functions.add(function(call)));
    }

    private boolean countsGroups() {
        return window.calls().stream().anyMatch(call -> call.frame().unit() == Frame.Unit.GROUPS);
    }

    private WindowFunction function(WindowCall call) {
        String name = call.call().function();
        int[] arguments = Variables.channels(layout, call.call().arguments());
        Supplier<Frames> frames = () -> new Frames(call.frame(), window, layout, rows);
        return switch (name) {
            case "row_number" -> Ranking::rowNumber;
            case "rank" -> Ranking::rank;
            case "dense_rank" -> Ranking::denseRank;
            case "percent_rank" -> Ranking::percentRank;
            case "cume_dist" -> Ranking::cumulativeDistribution;
            case "ntile" -> () -> Ranking.ntile(arguments[0]);
            case "lag", "lead", "first_value", "last_value", "nth_value" ->
                new ValueFunction(
                        ValueFunction.Kind.valueOf(name.toUpperCase(Locale.ROOT)),
                        arguments,
                        call.ignoreNulls(),
                        rows,
                        frames);
            case "$last_marked" -> new ValueFunction(ValueFunction.Kind.LAST_MARKED, arguments, true, rows, frames);
            default -> aggregate(call.call(), frames);
        };
    }

    private WindowFunction aggregate(AggregateCall call, Supplier<Frames> frames) {
        BoundAggregate bound = BoundAggregate.of(call, layout, context.task().bindings());
        Holistic holistic = bound.implementation().holistic();
        if (holistic instanceof Holistic.OfDistinct distinct) {
            return new DistinctAggregate(bound, distinct.plain(), rows, frames, memory);
        }
        return holistic == null
                ? new FramedAggregate(call, layout, context.task().bindings(), rows, frames)
                : new SlidingAggregate(holistic, bound, call.output().type(), rows, frames, memory);
    }
}
