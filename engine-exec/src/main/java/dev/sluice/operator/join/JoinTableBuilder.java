package dev.sluice.operator.join;

import dev.sluice.driver.Agenda;
import dev.sluice.function.Bindings;
import dev.sluice.operator.key.BloomFilter;
import dev.sluice.operator.key.KeyBitmap;
import dev.sluice.operator.key.KeyTable;
import dev.sluice.operator.key.LongRange;
import dev.sluice.operator.scan.KeyFilter;
import dev.sluice.plan.expression.Variable;
import dev.sluice.spi.column.BytesColumn;
import dev.sluice.spi.column.Column;
import dev.sluice.spi.column.ConstantColumn;
import dev.sluice.spi.column.DictionaryColumn;
import dev.sluice.spi.column.LongColumn;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.column.Vectors;
import dev.sluice.spi.connector.LongFilter;
import dev.sluice.spi.type.Type;
import dev.sluice.vector.ColumnCollector;
import dev.sluice.vector.DictionaryUse;
import dev.sluice.vector.MaskBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes a join table out of pages. The index and each column are separate pieces of work, done a page at a time. */
final class JoinTableBuilder {
    /** A bitmap may be this wide however few its keys, because it stays in the processor's cache. */
    private static final long MIN_BITMAP_WIDTH = 1 << 19;
    /** One that filters a scan may be this wide, because it is so much faster there than a Bloom filter. */
    private static final long MIN_FILTER_WIDTH = 1 << 23;

    private static final long MAX_BITMAP_WIDTH = 1 << 30;
    private static final int BITMAP_BITS_PER_ROW = 256;
    /** Beyond so many keys, a Bloom filter misses the cache as the table itself does. */
    private static final int MAX_BLOOM_KEYS = 1 << 22;

    private static final int MAX_DICTIONARY_ROWS = 1 << 12;

    private final JoinSpec spec;
    private final Bindings bindings;
    private final List<Page> pages;
    private final int size;
    private final int[] keyChannels;
    private final boolean[] wantedFilters;
    private final @Nullable Column[] columns;
    private final @Nullable KeyFilter[] filters;
    private final LongRange[] ranges;

    private JoinIndex index;
    /** The key of each row, or a negative number if it can match nothing. */
    private int[] keyOfRow = {};

    private int numbered;
    private int matchable;
    private boolean identity = true;
    private int @Nullable [] starts;
    private int @Nullable [] rows;
    private @Nullable RangeIndex rangeIndex;

    /** Scans have asked for the filters of some keys. */
    JoinTableBuilder(JoinSpec spec, List<Page> pages, boolean[] wantedFilters, Bindings bindings) {
        this.bindings = bindings;
        this.spec = spec;
        this.pages = pages;
        this.size = Math.toIntExact(pages.stream().mapToLong(Page::size).sum());
        this.keyChannels = spec.buildKeyChannels();
        this.wantedFilters = wantedFilters;
        this.columns = new Column[spec.buildLayout().size()];
        this.filters = new KeyFilter[keyChannels.length];
        this.ranges = new LongRange[keyChannels.length];
        this.index = new JoinIndex.Unkeyed(Math.min(1, size));
        Arrays.fill(ranges, LongRange.EMPTY);
    }

    /** About the most heap that it takes to make a table of a page, the page included. */
    static long peakBytes(long pageBytes, int rows) {
        return 2 * pageBytes + 24L * rows;
    }

    int size() {
        return size;
    }

    /** Pieces of work that different threads may do. */
    List<Agenda> work() {
        List<Agenda> work = new ArrayList<>();
        work.add(new Agenda()
                .thenEach(pages, this::measure)
                .thenRead(this::indexSteps)
                .thenRead(this::placeSteps));
        Set<Variable> needed = spec.condition().variables();
        needed.addAll(spec.buildOutputs());
        for (int channel = 0; channel < columns.length; channel++) {
            if (needed.contains(spec.buildLayout().get(channel))) {
                work.add(columnSteps(channel));
            }
        }
        return work;
    }

    /** The table, once all work is done. */
    JoinTable table() {
        return new JoinTable(
                size,
                index,
                columns,
                starts,
                rows,
                rangeIndex,
                new boolean[spec.kind().tracksRight() ? size : 0]);
    }

    @Nullable
    KeyFilter[] filters() {
        return filters;
    }

    private Agenda columnSteps(int channel) {
        Type type = spec.buildLayout().get(channel).type();
        ColumnCollector collector = new ColumnCollector(type, size + 1);
        return new Agenda()
                .thenEach(pages, page -> collector.add(page.column(channel)))
                .then(() -> {
                    if (spec.padsProbeRows()) {
                        collector.add(ConstantColumn.of(type, null, 1));
                    }
                    Column column = collector.build();
                    // The few strings of a small table are repeated by the join, so they make a good dictionary.
                    columns[channel] = column instanceof BytesColumn strings
                                    && size <= MAX_DICTIONARY_ROWS
                                    && strings.retainedBytes() <= DictionaryUse.SHARED_BYTES
                            ? new DictionaryColumn(strings, Vectors.sequence(0, strings.size()), strings.size())
                            : column;
                });
    }

    private void measure(Page page) {
        for (int key = 0; key < keyChannels.length; key++) {
            if (isPlainLong(key) && (wantedFilters[key] || keyChannels.length == 1)) {
                ranges[key] = ranges[key].union(LongRange.of(keyColumn(page, key), 0));
            }
        }
    }

    private Agenda indexSteps() {
        Agenda steps = new Agenda();
        KeyBitmap onlyKey = null;
        for (int key = 0; key < keyChannels.length; key++) {
            onlyKey = summarize(key, steps);
        }
        keyOfRow = new int[spec.needsOnlyKeys() || keyChannels.length == 0 ? 0 : size];
        if (keyChannels.length == 1 && onlyKey != null) {
            KeyBitmap bitmap = onlyKey;
            return steps.thenRead(() -> {
                index = JoinIndex.Ranked.of(bitmap);
                return spec.needsOnlyKeys() ? new Agenda() : numberRows(index.newFinder());
            });
        }
        if (keyChannels.length > 0) {
            KeyTable table = new KeyTable(
                    spec.keys().stream().map(key -> key.right().type()).toList());
            table.expect(spec.needsOnlyKeys() ? 0 : size);
            index = new JoinIndex.Tabled(table);
            steps.thenRead(() -> numberRows(table::add));
        }
        return steps;
    }

    /** Adds the steps that fill a key's filter, and gives its bitmap if that is dense enough to be an index. */
    private @Nullable KeyBitmap summarize(int key, Agenda steps) {
        LongRange range = ranges[key];
        if (range.isEmpty()) {
            filters[key] = wantedFilters[key] ? new KeyFilter(new LongFilter(0, -1, null), null) : null;
            return null;
        }
        boolean dense = range.width()
                <= Math.min(MAX_BITMAP_WIDTH, Math.max(MIN_BITMAP_WIDTH, (long) size * BITMAP_BITS_PER_ROW));
        if (dense || (wantedFilters[key] && range.width() <= MIN_FILTER_WIDTH)) {
            KeyBitmap bitmap = new KeyBitmap(range);
            steps.thenEach(pages, page -> bitmap.add(keyColumn(page, key)))
                    .then(() -> filters[key] = new KeyFilter(bitmap.filter(), null));
            return dense ? bitmap : null;
        }
        BloomFilter bloom = wantedFilters[key] && size <= MAX_BLOOM_KEYS ? new BloomFilter(size) : null;
        if (bloom != null) {
            steps.thenEach(pages, page -> bloom.add(keyColumn(page, key)));
        }
        filters[key] = new KeyFilter(new LongFilter(range.min(), range.max(), null), bloom);
        return null;
    }

    private Agenda numberRows(Function<Page, int[]> numbering) {
        MaskBuffer mask = new MaskBuffer();
        return new Agenda().thenEach(pages, page -> {
            Page keys = page.select(keyChannels);
            int[] ids = numbering.apply(keys);
            if (keyOfRow.length > 0) {
                record(ids, spec.unmatchable(keys, mask), page.size());
            }
        });
    }

    private void record(int[] ids, boolean @Nullable [] unmatchable, int count) {
        int difference = 0;
        int missing = 0;
        for (int i = 0; i < count; i++) {
            int id = unmatchable != null && unmatchable[i] ? -1 : ids[i];
            keyOfRow[numbered + i] = id;
            difference |= id ^ (numbered + i);
            missing += id >>> 31;
        }
        identity &= difference == 0;
        numbered += count;
        matchable += count - missing;
    }

    /** A counting sort of the rows by their keys. */
    private Agenda placeSteps() {
        Agenda steps = new Agenda();
        if (keyChannels.length == 0 && size > 1) {
            starts = new int[] {0, size};
            rangeIndex = RangeIndex.of(spec, pages, bindings);
            rows = rangeIndex == null ? null : rangeIndex.rows();
        }
        if (identity) {
            return steps;
        }
        int[] placed = new int[matchable];
        rows = placed;
        // A table also numbers the keys that can match nothing, and those have no rows.
        if (matchable == index.size() && (matchable == size || index instanceof JoinIndex.Ranked)) {
            return inStretches(steps, (from, count) -> placeUnique(placed, from, from + count));
        }
        int[] cursors = new int[index.size() + 2];
        starts = cursors;
        inStretches(steps, (from, count) -> countKeys(cursors, from, from + count));
        steps.then(() -> {
            for (int i = 2; i < cursors.length; i++) {
                cursors[i] += cursors[i - 1];
            }
        });
        return inStretches(steps, (from, count) -> place(cursors, placed, from, from + count));
    }

    private Agenda inStretches(Agenda steps, Agenda.RangeReader step) {
        return steps.thenRead(() -> Agenda.ranges(size, 1 << 15, new AtomicLong(), step));
    }

    private Page placeUnique(int[] placed, int from, int to) {
        for (int row = from; row < to; row++) {
            if (keyOfRow[row] >= 0) {
                placed[keyOfRow[row]] = row;
            }
        }
        return Page.EMPTY;
    }

    private Page countKeys(int[] cursors, int from, int to) {
        for (int row = from; row < to; row++) {
            if (keyOfRow[row] >= 0) {
                cursors[keyOfRow[row] + 2]++;
            }
        }
        return Page.EMPTY;
    }

    /** Moves each key's cursor from its start to its end, which is the start of the next. */
    private Page place(int[] cursors, int[] placed, int from, int to) {
        // Two loops, so that no cache miss has to wait for the one before.
        for (int row = from; row < to; row++) {
            if (keyOfRow[row] >= 0) {
                keyOfRow[row] = cursors[keyOfRow[row] + 1]++;
            }
        }
        return placeUnique(placed, from, to);
    }

    private boolean isPlainLong(int key) {
        return HashJoin.canFilter(spec.keys().get(key));
    }

    private LongColumn keyColumn(Page page, int key) {
        return (LongColumn) page.column(keyChannels[key]).flat();
    }
}
