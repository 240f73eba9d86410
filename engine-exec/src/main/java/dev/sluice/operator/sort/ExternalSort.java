package dev.sluice.operator.sort;

import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import com.google.common.math.LongMath;
import dev.sluice.driver.OperatorContext;
import dev.sluice.driver.ProcessorCaches;
import dev.sluice.driver.Sink;
import dev.sluice.driver.Source;
import dev.sluice.driver.StepSequence;
import dev.sluice.hash.Hashing;
import dev.sluice.memory.Reservation;
import dev.sluice.operator.key.Buckets;
import dev.sluice.operator.spill.SpillablePageStore;
import dev.sluice.operator.spill.SpillablePageStore.SpillablePage;
import dev.sluice.spi.column.FlatColumn;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.column.Vectors;
import dev.sluice.spi.connector.PageSink;
import dev.sluice.spi.type.Type;
import dev.sluice.value.Sizes;
import dev.sluice.vector.IntBuffer;
import dev.sluice.vector.PageCollector;
import dev.sluice.vector.PageGatherer;
import java.math.RoundingMode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/**
 * One sort of a task: the sink of its input, and then the source of its rows in order.
 *
 * <p>For a window, the rows are first hashed into buckets by their partition. Each bucket is sorted on its own, so
 * several drivers can read them.
 */
public final class ExternalSort implements Sink, AutoCloseable {
    /** A run of this size is sorted within the processor's cache, and within about one slice of time. */
    private static final int RUN_ROWS = 1 << 17;

    /** Wide rows make a run at so many times a core's cache. On disk, having few runs matters more. */
    private static final int CACHES_PER_RUN = 3;

    /** A run grows by doubling, and its pages are then a second copy of it. */
    private static final long RUN_BYTES =
            Math.min(128 << 20, Runtime.getRuntime().maxMemory() / 32);

    /** A top-N's bound holds one row of each page, outside its reservation. */
    private static final int MAX_BOUNDED_ROWS = 1 << 22;

    private static final int MIN_MERGED_RUNS = 4;
    private static final int PAGES_PER_THREAD = 8;
    /** The smallest merge holds three pages of each run, and should take a quarter of its thread's memory at most. */
    private static final int PAGES_PER_LIMIT = 4 * 3 * MIN_MERGED_RUNS;

    private final OperatorContext context;
    private final List<Type> types;
    private final RowOrder order;
    private final int[] bucketChannels;
    private final long limit;
    private final TopNDynamicFilter bound;
    private final SpillablePageStore store;
    private final AtomicInteger pageRows;
    /** Guarded by this. By bucket, its sorted runs. */
    private final List<Deque<List<SpillablePage>>> runs = new ArrayList<>();
    /** Guarded by this. For each large bucket, what {@link #finishInput} has merged, in order. */
    private final List<List<List<SpillablePage>>> mergedRanges = new ArrayList<>();

    private ExternalSort(
            OperatorContext context,
            List<Type> types,
            RowOrder order,
            int[] bucketChannels,
            long limit,
            TopNDynamicFilter bound) {
        this.bound = bound;
        this.context = context;
        this.types = types;
        this.order = order;
        this.bucketChannels = bucketChannels;
        this.limit = limit;
        this.store = new SpillablePageStore(context);
        this.pageRows = new AtomicInteger(context.pageSize());
        int threads = context.task().threads();
        for (int i = 0; i < (bucketChannels.length == 0 || threads == 1 ? 1 : 2 * threads); i++) {
            runs.add(new ArrayDeque<>());
        }
    }

    /** A sort of which only the first {@code limit} rows are needed, though more may come out. */
    public static ExternalSort first(
            OperatorContext context, List<Type> types, RowOrder order, long limit, TopNDynamicFilter bound) {
        return new ExternalSort(context, types, order, new int[0], limit, bound);
    }

    /** A sort in buckets, where rows that are equal in some channels share one. */
    public static ExternalSort inBuckets(
            OperatorContext context, List<Type> types, RowOrder order, int[] bucketChannels) {
        return new ExternalSort(context, types, order, bucketChannels, Long.MAX_VALUE, new TopNDynamicFilter(false));
    }

    @Override
    public PageSink open() {
        return new RunWriter();
    }

    /**
     * The work between the last input and the first output. A single driver reads a bucket, so if one in memory has more than a
     * thread's share of the rows, several threads merge it into one run beforehand.
     */
    public synchronized List<Supplier<Source.Reader>> finishInput() {
        List<Supplier<Source.Reader>> work = new ArrayList<>();
        long all = 0;
        for (Deque<List<SpillablePage>> bucket : runs) {
            all += rows(bucket);
        }
        for (Deque<List<SpillablePage>> bucket : runs) {
            if (bucket.size() < 2 || store.isSpilling()) {
                continue;
            }
            long rows = rows(bucket);
            long share = LongMath.divide(rows * context.task().threads(), all, RoundingMode.CEILING);
            int threads = (int) Math.min(share, rows / pageRows() / PAGES_PER_THREAD);
            if (threads >= 2) {
                mergeInRanges(new RunSplitter(order, store, bucket, threads), work);
                bucket.clear();
            }
        }
        return work;
    }

    /** For each bucket that has any, its rows in order. */
    public synchronized List<Supplier<Source.Reader>> output() {
        for (List<SpillablePage> run : takeLargeBuckets()) {
            runs.add(0, new ArrayDeque<>(List.of(run)));
        }
        List<Supplier<Source.Reader>> buckets = new ArrayList<>();
        for (Deque<List<SpillablePage>> bucket : runs) {
            if (!bucket.isEmpty()) {
                buckets.add(() -> merge(new StepSequence(), bucket));
            }
        }
        return buckets;
    }

    /** The pages of each bucket that several threads have merged. The {@link #output} is then without them. */
    public synchronized List<List<SpillablePage>> takeLargeBuckets() {
        List<List<SpillablePage>> buckets = new ArrayList<>();
        for (List<List<SpillablePage>> ranges : mergedRanges) {
            buckets.add(ranges.stream().flatMap(List::stream).toList());
        }
        mergedRanges.clear();
        return buckets;
    }

    /** The rows of its pages, which are fewer than usual once a run has had wide values. */
    public int pageRows() {
        return pageRows.get();
    }

    @Override
    public void close() {
        store.close();
    }

    private static long rows(Deque<List<SpillablePage>> bucket) {
        long rows = 0;
        for (List<SpillablePage> run : bucket) {
            for (SpillablePage page : run) {
                rows += page.rows();
            }
        }
        return rows;
    }

    private void mergeInRanges(RunSplitter splitter, List<Supplier<Source.Reader>> work) {
        List<List<SpillablePage>> ranges = new ArrayList<>();
        mergedRanges.add(ranges);
        for (int i = 0; i < splitter.ranges(); i++) {
            int range = i;
            List<SpillablePage> merged = new ArrayList<>();
            ranges.add(merged);
            work.add(() -> splitter.helpToCut()
                    .thenDrain(
                            () -> merge(new StepSequence(), splitter.range(range)),
                            page -> merged.add(store.keep(page))));
        }
    }

    /** Adds the steps that merge runs. If a page of each does not fit in memory, some first become one longer run. */
    private StepSequence merge(StepSequence steps, Deque<List<SpillablePage>> waiting) {

        List<List<SpillablePage>> merged = new ArrayList<>();
        Reservation memory = context.newReservation();
        while (!waiting.isEmpty()) {
            // A merge looks into the next page too, and its batch holds some rows a second time.
            long bytes = store.isSpilling() ? 3 * waiting.getFirst().get(0).bytes() : 0;
            if (merged.size() < MIN_MERGED_RUNS) {
                memory.add(bytes);
            } else if (!memory.tryAdd(bytes)) {
                break;
            }
            merged.add(waiting.pop());
        }
        Supplier<Source.Reader> merger = () -> new RunMerger(
                Lists.transform(merged, run -> Iterators.transform(run.iterator(), SpillablePage::take)),
                types,
                order,
                pageRows());
        if (waiting.isEmpty()) {
            return steps.thenRead(merger).then(memory::close);
        }
        List<SpillablePage> longer = new ArrayList<>();
        return steps.thenDrain(merger, page -> longer.add(store.keep(page))).then(() -> {
            memory.close();
            waiting.add(longer);
            merge(steps, waiting);
        });
    }

    private synchronized void addRun(int bucket, List<SpillablePage> run) {
        runs.get(bucket).add(run);
    }

    /** Collects one driver's rows, and sorts them whenever they make a run. */
    private final class RunWriter implements PageSink {
        private final Reservation memory = context.newReservation();
        private final RowSorter sorter = new RowSorter(order);
        private final IntBuffer rowBuffer = new IntBuffer();
        private final TopNThreshold cutoff = new TopNThreshold(order, types.size(), bound);
        private PageCollector collector = new PageCollector(types);
        private long collectedBytes;

        @Override
        public void append(Page page) {
            Page rows = cutoff.filter(page);
            if (rows.size() == 0) {
                return;
            }
            collector.add(rows);
            collectedBytes += rows.logicalBytes();
            if (isTopN() && collector.size() >= 2 * limit + context.pageSize() / 2) {
                keepBest();
            }
            // Sorting takes a word and a number for each row, twice over.
            if (!memory.tryResize(collector.retainedBytes() + 24L * collector.size()) || context.forceSpill()) {
                store.spill();
                writeRun();
                collector = new PageCollector(types);
                memory.close();
            } else if (hasRun()) {
                writeRun();
            }
        }

        @Override
        public void finish() {
            writeRun();
            memory.close();
        }

        private boolean isTopN() {
            return limit < RUN_ROWS / 2;
        }

        private boolean hasRun() {
            boolean fillsCache = collector.size() >= RUN_ROWS / 4
                    && collectedBytes >= CACHES_PER_RUN * ProcessorCaches.CORE_BYTES * runs.size();
            return collector.size() >= RUN_ROWS
                    || collectedBytes >= RUN_BYTES
                    || (fillsCache && !isTopN() && !store.isSpilling());
        }

        private void keepBest() {
            Page all = collector.build();
            int[] rows = Vectors.sequence(0, all.size(), rowBuffer.take(all.size()));
            sorter.sort(order.columns(all), rows, 0, all.size());
            Page best = all.gather(rows, (int) limit).copy();
            collector.reset();
            collector.add(best);
            collectedBytes = best.logicalBytes();
            cutoff.lowerTo(best);
        }

        private void writeRun() {
            if (collector.size() == 0) {
                return;
            }
            Page all = collector.build();
            long fitting = Sizes.PAGE_BYTES
                    * all.size()
                    / Math.max(1, collectedBytes - (long) Long.BYTES * all.width() * all.size());
            long mergeable = context.task().memory().capacity() / context.task().threads() / PAGES_PER_LIMIT;
            fitting = Math.min(fitting, mergeable / Math.max(1, collectedBytes / all.size()));
            pageRows.accumulateAndGet((int) Math.max(1, Math.min(context.pageSize(), fitting)), Math::min);
            FlatColumn[] keys = order.columns(all);
            if (runs.size() == 1) {
                writeRun(0, all, keys, Vectors.sequence(0, all.size(), rowBuffer.take(all.size())), 0, all.size());
            } else {
                Buckets buckets = new Buckets(runs.size());
                List<Type> bucketTypes =
                        Arrays.stream(bucketChannels).mapToObj(types::get).toList();
                int[] rows = buckets.partition(Hashing.hashRows(all.select(bucketChannels), bucketTypes, -1));
                for (int bucket = 0; bucket < runs.size(); bucket++) {
                    writeRun(bucket, all, keys, rows, buckets.start(bucket), buckets.size(bucket));
                }
            }
            collector.reset();
            collectedBytes = 0;
        }

        private void writeRun(int bucket, Page all, FlatColumn[] keys, int[] rows, int from, int count) {
            sorter.sort(keys, rows, from, from + count);
            int end = from + (int) Math.min(count, limit);
            List<SpillablePage> run = new ArrayList<>();
            PageGatherer gatherer = PageGatherer.ofWidth(types.size());
            int step = pageRows();
            for (int start = from; start < end; start += step) {
                int[] positions = Arrays.copyOfRange(rows, start, Math.min(end, start + step));
                Page page = gatherer.gather(all, positions, positions.length);
                if (!isTopN() && limit <= MAX_BOUNDED_ROWS) {
                    cutoff.count(page, limit);
                }
                run.add(store.keep(page));
            }
            if (!run.isEmpty()) {
                addRun(bucket, run);
            }
        }
    }
}
