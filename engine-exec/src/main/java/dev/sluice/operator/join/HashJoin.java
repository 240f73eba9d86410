package dev.sluice.operator.join;

import static java.util.Objects.requireNonNull;

import dev.sluice.build.OutOfLine;
import dev.sluice.driver.Operator;
import dev.sluice.driver.OperatorContext;
import dev.sluice.driver.Sink;
import dev.sluice.driver.Source;
import dev.sluice.driver.StepSequence;
import dev.sluice.memory.Reservation;
import dev.sluice.operator.scan.KeyFilter;
import dev.sluice.operator.spill.SpillablePageStore;
import dev.sluice.operator.spill.SpilledPartitions;
import dev.sluice.plan.Join;
import dev.sluice.plan.expression.Variables;
import dev.sluice.spi.column.Column;
import dev.sluice.spi.column.DictionaryColumn;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.column.Vectors;
import dev.sluice.spi.connector.PageSink;
import dev.sluice.vector.MaskBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One join of a task. It is the sink of the build side; a pipeline then does the work of {@link #build}; the probe side
 * goes through {@link #newProbe}; and a last pipeline gives the {@link #rest}.
 */
public final class HashJoin implements Sink, AutoCloseable {
    /** A table of so few rows is built at once, which saves a driver. */
    private static final int INLINE_ROWS = 4096;

    private static final int MAX_KEY_DICTIONARY = 1 << 14;
    private static final int LEFTOVERS_PER_DRIVER = 16_384;

    private final OperatorContext context;
    private final boolean[] wantedFilters;
    private final Reservation memory;
    private final SpillablePageStore store;

    // Guarded by this while the build side comes in, and unchanged while it is probed.
    private JoinSpec spec;
    private final BuildPages input;
    private final long[] columnBytes;

    private @Nullable SpilledPartitions buildPartitions;
    private @Nullable SpilledPartitions probePartitions;
    private @Nullable JoinTableBuilder builder;
    private @Nullable JoinTable table;
    private volatile boolean hasRows;
    private volatile boolean hasNullKey;
    private volatile @Nullable KeyFilter[] filters;

    /** For each key, {@code wantedFilters} tells whether a scan waits for its filter. */
    public HashJoin(OperatorContext context, JoinSpec spec, boolean[] wantedFilters) {
        this.context = context;
        this.spec = spec;
        this.wantedFilters = wantedFilters;
        this.input = new BuildPages(spec);
        this.columnBytes = new long[spec.buildLayout().size()];
        this.memory = context.newReservation();
        this.store = new SpillablePageStore(context);
        this.filters = new KeyFilter[wantedFilters.length];
    }

    /** Whether a key is of a kind that has a filter. */
    public static boolean canFilter(Join.Key key) {
        return JoinSpec.isLong(key) && !key.nullsEqual();
    }

    @Override
    public PageSink open() {
        return new BuildSink();
    }

    /** The work that makes the table, once the build side is in. */
    public synchronized List<Supplier<Source.Reader>> build() {
        List<Supplier<Source.Reader>> work = new ArrayList<>();
        if (buildPartitions != null) {
            probePartitions = new SpilledPartitions(
                    context, store, Variables.types(spec.probeLayout()), spec.probeKeyChannels(), 0);
            return work;
        }
        spec = input.hasNullKeys() ? spec : spec.withoutNullMatches();
        builder = new JoinTableBuilder(context, spec, input, wantedFilters, phases());
        for (StepSequence steps : builder.work()) {
            if (builder.size() <= INLINE_ROWS) {
                steps.runAll();
            } else {
                work.add(() -> steps);
            }
        }
        return work;
    }

    /** The pipelines that make the table: one for {@link #build}, and the others for {@link #continueBuild}. */
    public int phases() {
        return JoinTableBuilder.phases(context.task().threads(), spec);
    }

    /** More such work, once that before it is done. */
    public synchronized List<Supplier<Source.Reader>> continueBuild() {
        List<Supplier<Source.Reader>> work = new ArrayList<>();
        if (builder != null) {
            builder.nextWork().forEach(steps -> work.add(() -> steps));
        }
        return work;
    }

    /** Says that all that work is done. */
    public synchronized void built() {
        if (builder != null) {
            table = builder.table();
            filters = builder.filters();
            builder = null;
            long bytes = table.retainedBytes();
            for (KeyFilter filter : filters) {
                bytes += filter == null || filter.bloom() == null
                        ? 0
                        : filter.bloom().retainedBytes();
            }
            memory.resize(bytes);
        }
    }

    /** The filter of a key, by its index, or null if there is none. */
    public @Nullable KeyFilter filter(int key) {
        return filters[key];
    }

    public synchronized Operator newProbe() {
        if (table != null) {
            return new Prober(context, spec, table, summary());
        }
        PageSink writer = requireNonNull(probePartitions).newWriter();
        return new Operator() {
            @Override
            public void add(Page page) {
                writer.append(page);
            }

            @Override
            public @Nullable Page next() {
                return null;
            }

            @Override
            public void finish() {
                writer.finish();
            }
        };
    }

    /** The work that gives the rows which probing could not: those of the build side, or all if it was spilled. */
    public synchronized List<Supplier<Source.Reader>> rest() {
        List<Supplier<Source.Reader>> work = new ArrayList<>();
        JoinTable probed = table;
        if (probed == null) {
            PartitionJoin join = new PartitionJoin(
                    context, spec, summary(), requireNonNull(buildPartitions), requireNonNull(probePartitions));
            return join.work();
        }
        AtomicLong cursor = new AtomicLong();
        for (long rows = 0; spec.kind().tracksRight() && rows < probed.size(); rows += LEFTOVERS_PER_DRIVER) {
            work.add(() -> probed.leftovers(spec, context.pageSize(), cursor));
        }
        return work;
    }

    @Override
    public synchronized void close() {
        table = null;
        filters = new KeyFilter[filters.length];
        memory.close();
        store.close();
    }

    /** Keeps a page in memory, unless there is no room or a column would no longer fit in one array. */
    @OutOfLine
    private synchronized boolean tryKeep(BuildPages.Part part, long[] pageBytes) {
        long total = 0;
        boolean fits = buildPartitions == null && !context.forceSpill();
        for (int channel = 0; channel < pageBytes.length; channel++) {
            total += pageBytes[channel];
            columnBytes[channel] += pageBytes[channel];
            fits &= columnBytes[channel] <= JoinTableBuilder.MAX_COLUMN_BYTES;
        }
        fits = fits
                && memory.tryAdd(JoinTableBuilder.peakBytes(total, part.page().size()));
        if (fits) {
            input.add(part);
        }
        return fits;
    }

    /** A writer to the partitions, which has been given the pages that were in memory. */
    private PageSink startSpilling() {
        PageSink writer;
        List<Page> displaced;
        synchronized (this) {
            if (buildPartitions == null) {
                store.spill();
                buildPartitions = new SpilledPartitions(
                        context, store, Variables.types(spec.buildLayout()), spec.buildKeyChannels(), 0);
            }
            writer = buildPartitions.newWriter();
            displaced = input.take();
        }
        for (Page kept : displaced) {
            context.task().checkCancelled();
            writer.append(kept);
        }
        if (!displaced.isEmpty()) {
            memory.close();
        }
        return writer;
    }

    private Prober.BuildSummary summary() {
        return new Prober.BuildSummary(hasRows, hasNullKey);
    }

    private final class BuildSink implements PageSink {
        private @Nullable PageSink writer;

        @Override
        @OutOfLine
        public void append(Page page) {
            hasRows = true;
            if (spec.kind() == Join.Kind.MARK_IN
                    && Vectors.any(
                            spec.unmatchable(page.select(spec.buildKeyChannels()), new MaskBuffer()), page.size())) {
                hasNullKey = true;
            }
            if (writer == null
                    && !tryKeep(BuildPages.Part.of(spec, withPlainKeys(page).copy()), bytesByColumn(page))) {
                writer = startSpilling();
            }
            if (writer != null) {
                writer.append(page);
            }
        }

        /** The codes of a large dictionary save no hashing, and only plain strings are hashed by several threads. */
        private Page withPlainKeys(Page page) {
            Column[] columns = new Column[page.width()];
            Arrays.setAll(columns, page::column);
            for (int channel : spec.buildKeyChannels()) {
                if (columns[channel] instanceof DictionaryColumn coded
                        && coded.dictionary().size() > MAX_KEY_DICTIONARY) {
                    columns[channel] = coded.flat();
                }
            }
            return new Page(page.size(), columns);
        }

        /** Pages with different dictionaries make a flat column, so their strings count in full. */
        @OutOfLine
        private static long[] bytesByColumn(Page page) {
            long[] bytes = new long[page.width()];
            for (int channel = 0; channel < bytes.length; channel++) {
                bytes[channel] = page.select(channel).logicalBytes();
            }
            return bytes;
        }

        @Override
        public void finish() {
            if (writer != null) {
                writer.finish();
            }
        }
    }
}
