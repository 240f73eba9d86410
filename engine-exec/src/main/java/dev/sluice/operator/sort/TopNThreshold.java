package dev.sluice.operator.sort;

import dev.sluice.build.OutOfLine;
import dev.sluice.spi.column.FlatColumn;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.connector.LongFilter;
import dev.sluice.vector.IntBuffer;
import dev.sluice.vector.LongBuffer;
import dev.sluice.vector.MaskBuffer;
import dev.sluice.vector.PageGatherer;
import dev.sluice.vector.Selections;
import java.util.Arrays;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** The last of the best rows that a top-N has seen. Rows that do not come before it are dropped unsorted. */
final class TopNThreshold {
    private final RowOrder order;
    private final TopNDynamicFilter shared;
    private final PageGatherer gatherer;
    private final IntBuffer buffer = new IntBuffer();
    private final IntBuffer orderBuffer = new IntBuffer();
    private final MaskBuffer mask = new MaskBuffer();
    private final LongBuffer bits = new LongBuffer();
    /** The pages of sorted runs that hold the best rows so far, the one that ends worst first. */
    private final PriorityQueue<PageEnd> ends;

    private long rowsOfEnds;
    private FlatColumn @Nullable [] bound;
    private int boundRow;
    /** If the first key of the bound is a number, those that are no worse. */
    private @Nullable LongFilter firstKeys;

    private record PageEnd(Page lastRow, int rows) {}

    TopNThreshold(RowOrder order, int width, TopNDynamicFilter shared) {
        this.ends = new PriorityQueue<>(
                (left, right) -> order.compare(order.columns(right.lastRow), 0, order.columns(left.lastRow), 0));
        this.order = order;
        this.shared = shared;
        this.gatherer = PageGatherer.ofWidth(width);
    }

    /** Takes the last row of a sorted page, which nobody will change. */
    void lowerTo(Page best) {
        if (best.size() == 0 || order.keys().isEmpty()) {
            return;
        }
        bound = order.columns(best);
        boundRow = best.size() - 1;
        firstKeys = null;
        if (LongBuffer.canOrder(bound[0]) && !bound[0].isNull(boundRow)) {
            long last = bits.ordered(bound[0]).values()[boundRow];
            firstKeys = order.keys().get(0).descending()
                    ? new LongFilter(last, Long.MAX_VALUE, null)
                    : new LongFilter(Long.MIN_VALUE, last, null);
            shared.tighten(firstKeys);
        }
    }

    /** For a top-N of more rows than a run has: takes a page of a run. Once the best pages have enough rows, their end is the bound. */
    void count(Page sorted, long limit) {
        ends.add(new PageEnd(sorted.region(sorted.size() - 1, 1).copy(), sorted.size()));
        rowsOfEnds += sorted.size();
        while (rowsOfEnds - ends.element().rows >= limit) {
            rowsOfEnds -= ends.remove().rows;
        }
        if (rowsOfEnds >= limit) {
            lowerTo(ends.element().lastRow);
        }
    }

    @OutOfLine
    Page filter(Page page) {
        if (bound == null) {
            return page;
        }
        FlatColumn first = page.column(order.keys().get(0).channel()).flat();
        int[] rows = buffer.take(page.size());
        boolean nullsMatter = order.keys().get(0).nullsFirst() && first.nulls() != null;
        int tied = firstKeys != null && LongBuffer.canOrder(first) && !nullsMatter
                ? Selections.matching(bits.ordered(first).values(), page.size(), firstKeys, true, rows)
                : Selections.all(page.size(), rows);
        if (tied == 0) {
            return Page.EMPTY;
        }
        boolean[] better = mask.take(page.size());
        Arrays.fill(better, 0, page.size(), false);
        for (int i = 0; i < bound.length && tied > 0; i++) {
            RowOrder.Key key = order.keys().get(i);
            int[] orders = orderBuffer.take(tied);
            key.compareAll(i == 0 ? first : page.column(key.channel()).flat(), rows, tied, bound[i], boundRow, orders);
            tied = keepTied(orders, rows, tied, better);
        }
        int kept = Selections.flagged(better, page.size(), true, rows);
        return kept == 0 ? Page.EMPTY : gatherer.filter(page, rows, kept);
    }

    /** Also marks the rows that come before the bound. */
    @OutOfLine
    private static int keepTied(int[] orders, int[] rows, int count, boolean[] better) {
        int tied = 0;
        for (int i = 0; i < count; i++) {
            if (orders[i] == 0) {
                rows[tied++] = rows[i];
            } else if (orders[i] < 0) {
                better[rows[i]] = true;
            }
        }
        return tied;
    }
}
