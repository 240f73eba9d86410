package dev.sluice.operator.sort;

import com.google.common.base.Suppliers;
import com.google.common.collect.Iterables;
import dev.sluice.driver.Source;
import dev.sluice.driver.StepSequence;
import dev.sluice.driver.WorkSource;
import dev.sluice.operator.spill.SpillablePageStore.SpillablePage;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.connector.PageSink;
import java.io.Reader;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;

/**
 * The rows of a sort as numbered parts, which several drivers read for a writer that keeps their order. If threads have not merged the
 * runs beforehand, one driver reads them all.
 */
public final class SortedParts implements Source {
    private final Queue<Part> waiting = new ConcurrentLinkedQueue<>();
    private final Supplier<Integer> count;
    private final Source unmerged;

    private record Part(int number, List<Piece> pieces) {}

    /** Some rows of a page. One that two parts share is freed with the sort. */
    private record Piece(SpillablePage page, int first, int rows) {
        Page take() {
            return rows == page.rows() ? page.take() : page.read().region(first, rows);
        }
    }

    public SortedParts(ExternalSort sort, int partRows) {
        count = Suppliers.memoize(() -> cut(Iterables.concat(sort.takeLargeBuckets()), partRows));
        unmerged = new WorkSource(sort::output);
    }

    @Override
    public int parallelism() {
        return count.get() > 0 ? count.get() : unmerged.parallelism();
    }

    @Override
    public Reader open() {
        return unmerged.open();
    }

    @Override
    public Reader openFor(PageSink sink) {
        return new StepSequence().thenRead(this::open).thenReadEach(waiting, part -> {
            sink.startPart(part.number);
            Iterator<Piece> pieces = part.pieces.iterator();
            return () -> pieces.hasNext() ? pieces.next().take() : null;
        });
    }

    private int cut(Iterable<SpillablePage> pages, int partRows) {
        List<Part> parts = new ArrayList<>();
        int room = 0;
        for (SpillablePage page : pages) {
            for (int first = 0; first < page.rows(); ) {
                if (room == 0) {
                    parts.add(new Part(parts.size(), new ArrayList<>()));
                    room = partRows;
                }
                int rows = Math.min(room, page.rows() - first);
                parts.get(parts.size() - 1).pieces.add(new Piece(page, first, rows));
                first += rows;
                room -= rows;
            }
        }
        waiting.addAll(parts);
        return parts.size();
    }
}
