package dev.sluice.operator.window;

import com.google.common.math.IntMath;
import dev.sluice.build.OutOfLine;
import dev.sluice.operator.sort.RowOrder;
import dev.sluice.operator.spill.SpillablePageStore;
import dev.sluice.operator.spill.SpillablePageStore.SpillablePage;
import dev.sluice.spi.column.FlatColumn;
import dev.sluice.spi.column.LongColumn;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.column.Vectors;
import dev.sluice.spi.type.Type;
import dev.sluice.vector.MaskBuffer;
import dev.sluice.vector.PageCollector;
import dev.sluice.vector.PageGatherer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Rows in window order that can be read by their number, whether they are in memory or on disk. One thread fills them, or each a part, and one reads them if they are on disk. */
final class SortedRows {
    private static final int CACHED_PAGES = 8;

    private final List<Type> types;
    private final RowOrder order;
    private final int partitionKeys;
    private final int pageSize;
    private final SpillablePageStore store;
    /** All but the last have exactly the page size. */
    private final List<SpillablePage> pages = new ArrayList<>();

    private final PageCollector pending;
    private final PageGatherer gatherer;
    private final BitSet partitionStarts = new BitSet();
    private final BitSet peerStarts = new BitSet();
    private final Map<Integer, Page> cache = new LinkedHashMap<>(2 * CACHED_PAGES, 0.75f, true);
    private final MaskBuffer changes = new MaskBuffer();
    private FlatColumn @Nullable [] lastKeys;
    private int[] groupStarts = {};
    private boolean onDisk;
    private int size;

    /** The first keys of the order are those of the partition. */
    SortedRows(List<Type> types, RowOrder order, int partitionKeys, int pageSize, SpillablePageStore store) {
        this.types = types;
        this.order = order;
        this.partitionKeys = partitionKeys;
        this.pageSize = pageSize;
        this.store = store;
        this.pending = new PageCollector(types);
        this.gatherer = PageGatherer.ofWidth(types.size());
    }

    void add(Page page) {
        markStarts(order.columns(page), page.size());
        lastKeys = order.columns(page.region(page.size() - 1, 1).copy());
        size = Math.addExact(size, page.size());
        for (int start = 0, count; start < page.size(); start += count) {
            count = Math.min(page.size() - start, pageSize - pending.size());
            pending.add(gatherer.region(page, start, count));
            if (pending.size() == pageSize) {
                flush();
            }
        }
    }

    /** Rows like these, for one thread to fill with those that follow a given one, or with the first. */
    SortedRows newPart(@Nullable Page previousRow) {
        SortedRows part = new SortedRows(types, order, partitionKeys, pageSize, store);
        part.lastKeys = previousRow == null ? null : order.columns(previousRow);
        return part;
    }

    /** What the rows of each part but the last must be a multiple of. */
    int partAlignment() {
        return pageSize * Long.SIZE / IntMath.gcd(pageSize, Long.SIZE);
    }

    /** In place of {@link #add}: lays parts end to end. */
    void addParts(List<SortedRows> parts) {
        int words = parts.stream().mapToInt(SortedRows::size).sum() / Long.SIZE + 1;
        long[] partitions = new long[words];
        long[] peers = new long[words];
        for (SortedRows part : parts) {
            copy(part.partitionStarts, partitions);
            copy(part.peerStarts, peers);
            pages.addAll(part.pages);
            if (part.pending.size() > 0) {
                pending.add(part.pending.build());
            }
            size += part.size;
        }
        partitionStarts.or(BitSet.valueOf(partitions));
        peerStarts.or(BitSet.valueOf(peers));
    }

    /** Says that all rows are in. */
    void finish() {
        if (pending.size() > 0) {
            flush();
        }
        partitionStarts.set(size);
        peerStarts.set(size);
        onDisk = store.isSpilling();
    }

    int size() {
        return size;
    }

    int pageSize() {
        return pageSize;
    }

    Type type(int channel) {
        return types.get(channel);
    }

    /** The rows that start a partition, and the end of all rows. */
    BitSet partitionStarts() {
        return partitionStarts;
    }

    /** The rows that differ from the one before in any key, and the end of all rows. */
    BitSet peerStarts() {
        return peerStarts;
    }

    /** Lists the {@link #peerStarts} for {@link #groupStarts}, and gives the bytes that this takes. */
    long listGroups() {
        groupStarts = peerStarts.stream().toArray();
        return Vectors.bytes(groupStarts.length, Integer.BYTES);
    }

    int[] groupStarts() {
        return groupStarts;
    }

    /** The page that holds a row, at the row's number modulo the page size. */
    Page pageOf(int row) {
        int index = row / pageSize;
        if (!onDisk) {
            return pages.get(index).read();
        }
        Page page = cache.computeIfAbsent(index, absent -> pages.get(index).read());
        if (cache.size() > CACHED_PAGES) {
            cache.remove(cache.keySet().iterator().next());
        }
        return page;
    }

    /** Calls an action for each stretch of the given rows that lie in one page. */
    @OutOfLine
    void forEachStretch(int[] rows, int count, Stretch action) {
        int[] positions = new int[count];
        for (int from = 0, to; from < count; from = to) {
            int first = rows[from] / pageSize * pageSize;
            for (to = from; to < count && rows[to] >= first && rows[to] - first < pageSize; to++) {
                positions[to - from] = rows[to] - first;
            }
            action.accept(pageOf(first), positions, from, to - from);
        }
    }

    /** Takes {@code count} positions in a page, which belong to the given rows from index {@code from} on. */
    @FunctionalInterface
    interface Stretch {
        void accept(Page page, int[] positions, int from, int count);
    }

    private void copy(BitSet starts, long[] target) {
        long[] words = starts.toLongArray();
        System.arraycopy(words, 0, target, size / Long.SIZE, words.length);
    }

    private void flush() {
        pages.add(store.keep(pending.build()));
        pending.reset();
    }

    @OutOfLine
    private void markStarts(FlatColumn[] keys, int count) {
        boolean[] differs = changes.take(count);
        Arrays.fill(differs, 0, count, false);
        differs[0] = lastKeys == null;
        for (int key = 0; key <= keys.length; key++) {
            if (key == partitionKeys) {
                mark(partitionStarts, differs, count);
            }
            if (key < keys.length) {
                RowOrder.Key comparer = order.keys().get(key);
                differs[0] |= lastKeys != null && comparer.compare(keys[key], 0, lastKeys[key], 0) != 0;
                markChanges(comparer, keys[key], differs);
            }
        }
        mark(peerStarts, differs, count);
    }

    @OutOfLine
    private static void markChanges(RowOrder.Key comparer, FlatColumn column, boolean[] differs) {
        if (column instanceof LongColumn longs && longs.nulls() == null) {
            long[] values = longs.values();
            for (int i = 1; i < longs.size(); i++) {
                differs[i] |= values[i] != values[i - 1];
            }
        } else {
            for (int i = 1; i < column.size(); i++) {
                differs[i] = differs[i] || comparer.compare(column, i, column, i - 1) != 0;
            }
        }
    }

    /** Sets whole stretches at once, since in many orders nearly every row differs from the one before. */
    @OutOfLine
    private void mark(BitSet starts, boolean[] differs, int count) {
        for (int from = 0; from < count; from++) {
            int to = from;
            while (to < count && differs[to]) {
                to++;
            }
            if (to > from) {
                starts.set(size + from, size + to);
                from = to;
            }
        }
    }
}
