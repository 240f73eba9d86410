package dev.sluice.operator.window;

import dev.sluice.driver.OperatorContext;
import dev.sluice.driver.Sink;
import dev.sluice.driver.Source;
import dev.sluice.operator.sort.ExternalSort;
import dev.sluice.operator.sort.RowOrder;
import dev.sluice.operator.spill.SpillablePageStore.SpillablePage;
import dev.sluice.plan.SortKey;
import dev.sluice.plan.Window;
import dev.sluice.plan.expression.Variable;
import dev.sluice.plan.expression.Variables;
import dev.sluice.spi.connector.PageSink;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;

/** One window of a task. Its output has the input's columns, and then one for each call. */
public final class WindowOperator implements Sink, AutoCloseable {
    private final OperatorContext context;
    private final Window window;
    private final List<Variable> layout;
    private final RowOrder order;
    private final ExternalSort sort;

    // Guarded by this.
    private final List<WindowBucket> large = new ArrayList<>();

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

    /** See {@link ExternalSort#finishInput}. */
    public List<Supplier<Source.Reader>> finishInput() {
        return sort.finishInput();
    }

    /** The work after that: large buckets are filled beforehand, so that all threads can compute them. */
    public synchronized List<Supplier<Source.Reader>> fill() {
        List<Supplier<Source.Reader>> work = new ArrayList<>();
        for (List<SpillablePage> run : sort.takeLargeBuckets()) {
            WindowBucket bucket = newBucket();
            large.add(bucket);
            bucket.fillTogether(run).forEach(steps -> work.add(() -> steps));
        }
        return work;
    }

    /** The work after that: the functions of those buckets are prepared. */
    public synchronized List<Supplier<Source.Reader>> prepare() {
        List<Supplier<Source.Reader>> work = new ArrayList<>();
        for (WindowBucket bucket : large) {
            bucket.prepare(bucket.parallelism()).forEach(steps -> work.add(() -> steps));
        }
        return work;
    }

    /** The work that gives the rows. One thread does all for a small bucket, so those come first. */
    public synchronized List<Supplier<Source.Reader>> output() {
        List<Supplier<Source.Reader>> work = new ArrayList<>();
        for (Supplier<Source.Reader> rows : sort.output()) {
            work.add(() -> {
                WindowBucket bucket = newBucket();
                return bucket.fill(rows)
                        .thenRead(() -> bucket.prepare(1).get(0))
                        .thenRead(bucket::newReader)
                        .then(bucket::close);
            });
        }
        for (WindowBucket bucket : large) {
            work.addAll(Collections.nCopies(bucket.parallelism(), bucket::newReader));
        }
        return work;
    }

    @Override
    public synchronized void close() {
        sort.close();
        large.forEach(WindowBucket::close);
    }

    private WindowBucket newBucket() {
        return new WindowBucket(context, window, layout, order, sort.pageRows());
    }
}
