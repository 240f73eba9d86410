package dev.sluice.operator.sort;

import dev.sluice.operator.spill.PageKeeper;
import dev.sluice.operator.spill.PageKeeper.KeptPage;
import dev.sluice.spi.column.FlatColumn;
import dev.sluice.spi.column.Page;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;

/** Cuts sorted runs at the same keys, so that threads can merge the ranges between the cuts independently. */
record RunSplitter(RowOrder order, PageKeeper keeper) {
    /** For each of about so many ranges, in order, the parts of the runs that lie in it. */
    List<Deque<List<KeptPage>>> split(Collection<List<KeptPage>> runs, int ranges) {
        List<FlatColumn[]> lastRows = new ArrayList<>();
        runs.forEach(run -> run.forEach(page -> lastRows.add(lastRow(page))));
        lastRows.sort((left, right) -> order.compare(left, 0, right, 0));
        List<Deque<List<KeptPage>>> split = new ArrayList<>();
        List<Deque<KeptPage>> rests =
                runs.stream().<Deque<KeptPage>>map(ArrayDeque::new).toList();
        for (int range = 1; range <= ranges; range++) {
            FlatColumn[] bound = lastRows.get((int) ((long) lastRows.size() * range / ranges) - 1);
            Deque<List<KeptPage>> parts = new ArrayDeque<>();
            for (Deque<KeptPage> rest : rests) {
                List<KeptPage> part = takeUpTo(bound, rest);
                if (!part.isEmpty()) {
                    parts.add(part);
                }
            }
            split.add(parts);
        }
        return split;
    }

    private List<KeptPage> takeUpTo(FlatColumn[] bound, Deque<KeptPage> run) {
        List<KeptPage> taken = new ArrayList<>();
        while (!run.isEmpty() && order.compare(lastRow(run.getFirst()), 0, bound, 0) <= 0) {
            taken.add(run.pop());
        }
        int cut = run.isEmpty()
                ? 0
                : order.firstAfter(
                        order.columns(run.getFirst().read()), 0, run.getFirst().rows(), bound, 0);
        if (cut > 0) {
            Page page = run.pop().take();
            taken.add(keeper.keep(page.region(0, cut)));
            run.push(keeper.keep(page.region(cut, page.size() - cut)));
        }
        return taken;
    }

    private FlatColumn[] lastRow(KeptPage page) {
        return order.columns(page.read().region(page.rows() - 1, 1));
    }
}
