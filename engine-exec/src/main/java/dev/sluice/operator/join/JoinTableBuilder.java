package dev.sluice.operator.join;

import static java.util.Objects.requireNonNull;

import dev.sluice.build.OutOfLine;
import dev.sluice.driver.OperatorContext;
import dev.sluice.driver.StepSequence;
import dev.sluice.operator.key.KeyBitmap;
import dev.sluice.operator.key.KeyTable;
import dev.sluice.operator.key.SharedKeyTable;
import dev.sluice.operator.scan.KeyFilter;
import dev.sluice.plan.expression.Variable;
import dev.sluice.plan.expression.Variables;
import dev.sluice.spi.column.BytesColumn;
import dev.sluice.spi.column.Column;
import dev.sluice.spi.column.DictionaryColumn;
import dev.sluice.spi.column.FlatColumn;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.column.Vectors;
import dev.sluice.spi.type.Type;
import dev.sluice.value.Cancellation;
import dev.sluice.vector.ColumnCollector;
import dev.sluice.vector.DictionaryUse;
import dev.sluice.vector.LongBuffer;
import dev.sluice.vector.LongRange;
import dev.sluice.vector.MaskBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Makes a join table out of pages. The index, each filter and each column are separate work, done a page at a time. With
 * many threads, each of those is divided too, and the work then comes in phases that wait for each other.
 */
final class JoinTableBuilder {
    /** Each column of a table is one array. */
    static final long MAX_COLUMN_BYTES = 3L << 29;

    private static final int MAX_DICTIONARY_ROWS = 1 << 12;
    /** From so many rows on, all threads help to hash them. */
    private static final int MIN_SHARED_ROWS = 1 << 15;

    /** Fewer threads are kept busy by the separate work, and do without atomic updates, unless hashing strings is most of it. */
    private static final int MIN_PHASED_THREADS = 4;

    private static final int MAX_PHASES = 5;
    private static final int ROWS_PER_THREAD = 1 << 13;

    private final OperatorContext context;
    private final JoinSpec spec;
    private final List<Page> pages;
    /** For each page the number of its first row, and then the number of all rows. */
    private final int[] firstRows;

    private final int size;
    private final int[] keyChannels;
    private final @Nullable KeySummary[] summaries;
    private final @Nullable BuildColumn[] columns;
    /** Whether each row's key is larger than the one before. */
    private final boolean ascending;

    /** Those that divide each piece of work. With one, there is a single phase. */
    private final int threads;

    private final Queue<Supplier<List<StepSequence>>> laterPhases = new ArrayDeque<>();
    private final Queue<SharedColumnCopy> copies = new ConcurrentLinkedQueue<>();

    private RowPlaces places = new RowPlaces(0);
    private JoinIndex index;
    private @Nullable RangeIndex rangeIndex;
    private @Nullable DisjunctionIndex disjunction;

    /** Without keys, the row at each place of either index. */
    private int @Nullable [] unkeyedRows;

    /**
     * Takes the pages from the input.
     *
     * @param wantedFilters for each key, whether a scan waits for its filter
     * @param phases how often the caller will ask for work
     */
    JoinTableBuilder(OperatorContext context, JoinSpec spec, BuildPages input, boolean[] wantedFilters, int phases) {
        this.context = context;
        this.spec = spec;
        this.ascending = input.tryOrderByKey();
        this.pages = input.take();
        this.firstRows = new int[pages.size() + 1];
        for (int i = 0; i < pages.size(); i++) {
            firstRows[i + 1] = Math.addExact(firstRows[i], pages.get(i).size());
        }
        this.size = firstRows[pages.size()];
        this.threads = phases == 1 || size < MIN_SHARED_ROWS
                ? 1
                : Math.min(context.task().threads(), size / ROWS_PER_THREAD);
        this.keyChannels = spec.buildKeyChannels();
        this.columns = new BuildColumn[spec.buildLayout().size()];
        this.index = new JoinIndex.Unkeyed(Math.min(1, size));
        this.summaries = new KeySummary[keyChannels.length];
        for (int key = 0; key < summaries.length; key++) {
            if (wantedFilters[key] || summaries.length == 1) {
                LongRange range = HashJoin.canFilter(spec.keys().get(key)) ? input.range(key) : LongRange.EMPTY;
                summaries[key] = new KeySummary(range, size, wantedFilters[key]);
            }
        }
    }

    /** About the most heap that it takes to make a table of a page, the page included. */
    static long peakBytes(long pageBytes, int rows) {
        return 2 * pageBytes + 40L * rows;
    }

    /** The most phases that a table takes with so many threads. */
    static int phases(int threads, JoinSpec spec) {
        return threads < (spec.hasStringKey() ? 2 : MIN_PHASED_THREADS) ? 1 : MAX_PHASES;
    }

    int size() {
        return size;
    }

    /** The first phase: pieces of work that different threads may do. */
    @OutOfLine
    List<StepSequence> work() {
        List<StepSequence> work = new ArrayList<>();
        for (int key = 0; key < summaries.length; key++) {
            KeySummary summary = summaries[key];
            int channel = keyChannels[key];
            if (summary != null && threads == 1) {
                work.add(new StepSequence().thenEach(pages, page -> summary.add(page.column(channel))));
            } else if (summary != null) {
                work.addAll(forEachPage(
                        page -> summary.addAtomically(pages.get(page).column(channel))));
            }
        }
        Set<Variable> needed = spec.condition().variables();
        needed.addAll(spec.buildOutputs());
        if (hasSharedStrings()) {
            spec.keys().forEach(key -> needed.add(key.right()));
        }
        int[] channels = Variables.channels(
                spec.buildLayout(),
                spec.buildLayout().stream().filter(needed::contains).toList());
        if (threads > 1) {
            laterPhases.add(this::copyColumns);
        }
        addIndexWork(work, channels);
        for (int channel : channels) {
            if (columns[channel] == null) {
                work.add(columnSteps(channel));
            }
        }
        return work;
    }

    /** The next phase, once the one before is done. It may be empty. */
    List<StepSequence> nextWork() {
        return laterPhases.isEmpty() ? List.of() : laterPhases.remove().get();
    }

    /** The table, once all work is done. */
    JoinTable table() {
        boolean[] visited = new boolean[spec.kind().tracksRight() ? size : 0];
        return keyChannels.length == 0 && size > 1
                ? new JoinTable(
                        size, index, columns, new int[] {0, size}, unkeyedRows, rangeIndex, disjunction, visited)
                : new JoinTable(size, index, columns, places.starts(), places.rows(), rangeIndex, null, visited);
    }

    /** The filter of each key, once all work is done. Only those that were wanted are of use. */
    @Nullable
    KeyFilter[] filters() {
        @Nullable KeyFilter[] filters = new KeyFilter[summaries.length];
        for (int key = 0; key < filters.length; key++) {
            KeySummary summary = summaries[key];
            filters[key] = summary == null ? null : summary.filter();
        }
        return filters;
    }

    private void addIndexWork(List<StepSequence> work, int[] neededChannels) {
        KeySummary onlyKey = summaries.length == 1 ? summaries[0] : null;
        KeyBitmap bitmap = onlyKey == null ? null : onlyKey.denseBitmap();
        if (keyChannels.length == 0) {
            work.add(new StepSequence().then(this::indexCondition));
        } else if (bitmap != null && threads > 1) {
            boolean ranksAreRows = spec.needsOnlyKeys() || ascending;
            work.add(new StepSequence().then(() -> places = new RowPlaces(ranksAreRows ? 0 : size)));
            laterPhases.add(() -> {
                index = JoinIndex.Ranked.of(bitmap);
                return ranksAreRows
                        ? List.of()
                        : numberShared(() -> {
                            Function<Page, int[]> finder = index.newFinder();
                            return (page, firstRow) -> finder.apply(page.select(keyChannels));
                        });
            });
            addPlacingPhases();
        } else if (hasSharedStrings()) {
            laterPhases.add(this::hashStrings);
            addPlacingPhases();
        } else if (bitmap != null) {
            work.get(0).thenRead(() -> {
                index = JoinIndex.Ranked.of(bitmap);
                // Where keys ascend, a key's rank is its row.
                return spec.needsOnlyKeys() || ascending ? new StepSequence() : buildSerially(index.newFinder());
            });
        } else if (size >= MIN_SHARED_ROWS
                && SharedKeyTable.canHold(size, keyChannels.length)
                && spec.keys().stream().allMatch(HashJoin::canFilter)) {
            buildInParallel(work, neededChannels);
        } else {
            KeyTable table = new KeyTable(keyTypes());
            table.expect(spec.needsOnlyKeys() ? 0 : size);
            index = new JoinIndex.Tabled(table);
            work.add(buildSerially(table::add));
        }
    }

    /** Without keys, only the condition can spare a probe row some of the build rows. */
    private void indexCondition() {
        if (size <= 1 || !spec.hasCondition()) {
            return;
        }
        disjunction = DisjunctionIndex.of(spec, pages, size, context.task().bindings());
        if (disjunction != null) {
            unkeyedRows = disjunction.rows();
            return;
        }
        int[] rows = Vectors.sequence(0, size);
        rangeIndex = RangeIndex.of(
                spec, pages, new int[] {0, size}, rows, context.task().bindings());
        unkeyedRows = rangeIndex == null ? null : rows;
    }

    /** Whether threads hash keys with strings together. Dictionary codes, which hardly need hashing, are left to one. */
    private boolean hasSharedStrings() {
        return threads > 1
                && SharedKeyTable.canHold(size, 1)
                && spec.hasStringKey()
                && spec.keys().stream().allMatch(key -> !key.nullsEqual() && JoinSpec.isLongOrString(key))
                && IntStream.of(keyChannels).allMatch(channel -> SharedColumnCopy.canCopy(parts(channel)));
    }

    private List<StepSequence> hashStrings() {
        List<FlatColumn> keys = IntStream.of(keyChannels)
                .mapToObj(channel -> ((BuildColumn.Whole) requireNonNull(columns[channel]))
                        .column()
                        .flat())
                .toList();
        SharedKeyTable table = new SharedKeyTable(keyTypes(), keys, size);
        places = new RowPlaces(spec.needsOnlyKeys() ? 0 : size);
        index = new JoinIndex.Shared(table);
        return numberShared(() -> {
            BiFunction<Page, Integer, int[]> adder = table.newAdder();
            return (page, firstRow) -> adder.apply(page.select(keyChannels), firstRow);
        });
    }

    private List<Type> keyTypes() {
        return spec.keys().stream().map(key -> key.right().type()).toList();
    }

    private void addPlacingPhases() {
        laterPhases.add(() -> places.count(index, threads));
        laterPhases.add(() -> places.place(threads, this::indexRanges));
    }

    /** The same on one thread. */
    private StepSequence placeRows() {
        return new StepSequence()
                .thenReadEach(new ArrayDeque<>(places.count(index, 1)), steps -> steps)
                .thenRead(() -> new StepSequence()
                        .thenReadEach(new ArrayDeque<>(places.place(1, this::indexRanges)), steps -> steps));
    }

    private void indexRanges() {
        int[] starts = places.starts();
        if (spec.hasCondition() && starts != null && RangeIndex.paysFor(starts, size)) {
            rangeIndex = RangeIndex.of(
                    spec,
                    pages,
                    starts,
                    requireNonNull(places.rows()),
                    context.task().bindings());
        }
    }

    private StepSequence buildSerially(Function<Page, int[]> numbering) {
        places = new RowPlaces(spec.needsOnlyKeys() ? 0 : size);
        return number(new AtomicLong(), (page, firstRow) -> numbering.apply(page.select(keyChannels)))
                .thenRead(this::placeRows);
    }

    /** The threads take pages in turn, to pack and hash them. */
    private void buildInParallel(List<StepSequence> work, int[] neededChannels) {
        // Clearing each of these arrays can take longer than a slice.
        PackedRows packed = new PackedRows(spec, pages, size, neededChannels);
        Cancellation.check();
        SharedKeyTable table = new SharedKeyTable(packed.words(), size);
        Cancellation.check();
        places = new RowPlaces(spec.needsOnlyKeys() ? 0 : size);
        index = new JoinIndex.Shared(table);
        Arrays.setAll(columns, packed::column);
        work.addAll(numberShared(() -> {
            BiFunction<Page, Integer, int[]> adder = table.newAdder();
            LongBuffer scratch = new LongBuffer();
            return (page, firstRow) -> {
                packed.put(page, firstRow, scratch);
                return adder.apply(page.select(keyChannels), firstRow);
            };
        }));
        if (threads > 1) {
            addPlacingPhases();
        }
    }

    /** Each thread numbers pages with a function of its own. Without phases, the last to finish lists the rows. */
    private List<StepSequence> numberShared(Supplier<BiFunction<Page, Integer, int[]>> numberings) {
        AtomicLong cursor = new AtomicLong();
        return StepSequence.together(
                threads > 1 ? threads : context.task().threads(),
                () -> number(cursor, numberings.get()),
                threads > 1 ? StepSequence::new : this::placeRows);
    }

    /** Work in which the threads take the numbers of the pages in turn. */
    private List<StepSequence> forEachPage(IntConsumer step) {
        AtomicLong cursor = new AtomicLong();
        return StepSequence.together(
                threads,
                () -> StepSequence.ranges(pages.size(), 1, cursor, (page, one) -> {
                    step.accept(page);
                    return Page.EMPTY;
                }),
                StepSequence::new);
    }

    private List<StepSequence> copyColumns() {
        return copies.isEmpty() ? List.of() : forEachPage(page -> copies.forEach(copy -> copy.copy(page)));
    }

    private List<Column> parts(int channel) {
        return pages.stream().map(page -> page.column(channel)).toList();
    }

    private StepSequence number(AtomicLong cursor, BiFunction<Page, Integer, int[]> numbering) {
        MaskBuffer mask = new MaskBuffer();
        return new StepSequence()
                .thenRead(() -> StepSequence.ranges(pages.size(), 1, cursor, (next, one) -> {
                    Page page = pages.get(next);
                    int[] ids = numbering.apply(page, firstRows[next]);
                    if (!spec.needsOnlyKeys()) {
                        places.record(
                                firstRows[next], ids, spec.unmatchable(page.select(keyChannels), mask), page.size());
                    }
                    return Page.EMPTY;
                }));
    }

    private StepSequence columnSteps(int channel) {
        if (threads > 1 && SharedColumnCopy.canCopy(parts(channel))) {
            return new StepSequence().then(() -> {
                SharedColumnCopy copy = new SharedColumnCopy(parts(channel), firstRows, spec.padsProbeRows());
                copies.add(copy);
                columns[channel] = new BuildColumn.Whole(copy.whole());
            });
        }
        Type type = spec.buildLayout().get(channel).type();
        ColumnCollector collector = new ColumnCollector(type, size + 1);
        return new StepSequence()
                .then(() -> collector.expectBytes(pages.stream()
                        .mapToLong(
                                page -> page.column(channel) instanceof BytesColumn strings ? strings.data().length : 0)
                        .sum()))
                .thenEach(pages, page -> collector.add(page.column(channel)))
                .then(() -> {
                    if (spec.padsProbeRows()) {
                        collector.addNull();
                    }
                    Column column = collector.build();
                    // The few strings of a small table are repeated by the join, so they make a good dictionary.
                    columns[channel] = new BuildColumn.Whole(
                            column instanceof BytesColumn strings
                                            && size <= MAX_DICTIONARY_ROWS
                                            && strings.retainedBytes() <= DictionaryUse.SHARED_BYTES
                                    ? new DictionaryColumn(strings, Vectors.sequence(0, strings.size()), strings.size())
                                    : column);
                });
    }
}
