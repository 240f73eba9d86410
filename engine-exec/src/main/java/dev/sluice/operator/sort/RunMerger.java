package dev.sluice.operator.sort;

import dev.sluice.driver.Source;
import dev.sluice.operator.spill.PageKeeper.KeptPage;
import dev.sluice.spi.column.FlatColumn;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.column.Vectors;
import dev.sluice.spi.type.Type;
import dev.sluice.vector.IntBuffer;
import dev.sluice.vector.PageCollector;
import dev.sluice.vector.PageGatherer;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Merges sorted runs, a batch at a time. No row that is still unread comes before the first of the runs' current pages
 * to end. So all rows up to that one can be put together and sorted, by the same radix sort that made the runs.
 */
final class RunMerger implements Source.Reader {
    private final RowOrder order;
    private final int pageSize;
    private final List<Cursor> cursors = new ArrayList<>();
    private final RowSorter sorter;
    private final PageCollector collector;
    private final PageGatherer gatherer;
    private final IntBuffer sorted = new IntBuffer();
    private final IntBuffer positions = new IntBuffer();
    private Page batch = Page.EMPTY;
    private int given;

    RunMerger(List<List<KeptPage>> runs, List<Type> types, RowOrder order, int pageSize) {
        this.order = order;
        this.pageSize = pageSize;
        this.sorter = new RowSorter(order);
        this.collector = new PageCollector(types);
        this.gatherer = PageGatherer.ofWidth(types.size());
        runs.forEach(run -> cursors.add(new Cursor(run.iterator())));
    }

    @Override
    public @Nullable Page next() {
        if (given == batch.size()) {
            cursors.removeIf(cursor -> !cursor.advance());
            if (cursors.isEmpty()) {
                return null;
            }
            if (cursors.size() == 1) {
                return cursors.get(0).take(cursors.get(0).page.size());
            }
            nextBatch();
        }
        int count = Math.min(pageSize, batch.size() - given);
        int[] rows = positions.take(count);
        System.arraycopy(sorted.take(0), given, rows, 0, count);
        given += count;
        return gatherer.gather(batch, rows, count);
    }

    private void nextBatch() {
        Cursor first = null;
        for (Cursor cursor : cursors) {
            if (cursor.pages.hasNext()
                    && (first == null || order.compare(cursor.keys, cursor.last(), first.keys, first.last()) < 0)) {
                first = cursor;
            }
        }
        collector.reset();
        for (Cursor cursor : cursors) {
            int end = first == null
                    ? cursor.page.size()
                    : order.firstAfter(cursor.keys, cursor.position, cursor.page.size(), first.keys, first.last());
            if (end > cursor.position) {
                collector.add(cursor.take(end));
            }
        }
        batch = collector.build();
        given = 0;
        sorter.sort(
                order.columns(batch), Vectors.sequence(0, batch.size(), sorted.take(batch.size())), 0, batch.size());
    }

    private final class Cursor {
        private final Iterator<KeptPage> pages;
        private Page page = Page.EMPTY;
        private FlatColumn[] keys = {};
        private int position;

        Cursor(Iterator<KeptPage> pages) {
            this.pages = pages;
        }

        /** Moves to the next page if this one is used up, and tells whether there is a row. */
        boolean advance() {
            if (position == page.size() && pages.hasNext()) {
                page = pages.next().take();
                keys = order.columns(page);
                position = 0;
            }
            return position < page.size();
        }

        int last() {
            return page.size() - 1;
        }

        /** The rows up to an end, valid until the next call for any cursor. */
        Page take(int end) {
            int count = end - position;
            Page rows = gatherer.filter(page, Vectors.sequence(position, count, positions.take(count)), count);
            position = end;
            return rows;
        }
    }
}
