package dev.sluice.operator.sort;

import dev.sluice.spi.column.FlatColumn;
import dev.sluice.spi.column.Page;
import dev.sluice.vector.IntBuffer;
import dev.sluice.vector.LongBuffer;
import dev.sluice.vector.PageGatherer;
import dev.sluice.vector.Selections;
import org.jspecify.annotations.Nullable;

/** The last of the best rows that a top-N has seen. Rows that do not come before it are dropped unsorted. */
final class Cutoff {
    private final RowOrder order;
    private final PageGatherer gatherer;
    private final IntBuffer buffer = new IntBuffer();
    private final LongBuffer bits = new LongBuffer();
    private FlatColumn @Nullable [] bound;
    private int boundRow;

    Cutoff(RowOrder order, int width) {
        this.order = order;
        this.gatherer = PageGatherer.ofWidth(width);
    }

    /** Takes the last row of a sorted page, which nobody will change. */
    void lowerTo(Page best) {
        if (best.size() > 0 && !order.keys().isEmpty()) {
            bound = order.columns(best);
            boundRow = best.size() - 1;
        }
    }

    Page filter(Page page) {
        if (bound == null) {
            return page;
        }
        FlatColumn[] keys = order.columns(page);
        int[] rows = buffer.take(page.size());
        int candidates = byFirstKey(keys[0], bound[0], rows);
        int kept = 0;
        for (int i = 0; i < candidates; i++) {
            if (order.compare(keys, rows[i], bound, boundRow) < 0) {
                rows[kept++] = rows[i];
            }
        }
        return kept == 0 ? Page.EMPTY : gatherer.filter(page, rows, kept);
    }

    /** Drops most rows in one pass, if the first key is a number. */
    private int byFirstKey(FlatColumn values, FlatColumn bounds, int[] rows) {
        RowOrder.Key key = order.keys().get(0);
        if (!LongBuffer.canOrder(values)
                || !LongBuffer.canOrder(bounds)
                || bounds.isNull(boundRow)
                || (key.nullsFirst() && values.nulls() != null)) {
            return Selections.all(values.size(), rows);
        }
        long last = bits.ordered(bounds.gather(new int[] {boundRow}, 1)).values()[0];
        return Selections.between(
                bits.ordered(values).values(),
                values.size(),
                key.descending() ? last : Long.MIN_VALUE,
                key.descending() ? Long.MAX_VALUE : last,
                true,
                rows);
    }
}
