package dev.sluice.operator.sort;

import dev.sluice.driver.Agenda;
import dev.sluice.operator.spill.PageKeeper;
import dev.sluice.operator.spill.PageKeeper.KeptPage;
import dev.sluice.spi.column.FlatColumn;
import dev.sluice.spi.column.Page;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Collectors;

/** Cuts sorted runs at the same keys, so that threads can merge the ranges between the cuts independently. */
final class RunSplitter {
    private static final int SAMPLES_PER_THREAD = 256;
    private static final int SMALLEST_RANGES_PER_THREAD = 16;

    private final RowOrder order;
    private final PageKeeper keeper;
    /** The last key of each range but the last. */
    private final List<FlatColumn[]> bounds = new ArrayList<>();

    private final List<Run> runs;
    private final Queue<Run> uncut;

    /** The ranges shrink, so that the threads end together. */
    RunSplitter(RowOrder order, PageKeeper keeper, Collection<List<KeptPage>> runs, int threads) {
        this.order = order;
        this.keeper = keeper;
        List<FlatColumn[]> sample = sample(runs.stream().flatMap(List::stream).toList(), SAMPLES_PER_THREAD * threads);
        int smallest = 1 + sample.size() / (SMALLEST_RANGES_PER_THREAD * threads);
        for (int left = sample.size(); left > smallest; ) {
            left -= Math.max(smallest, left / (threads + 1));
            bounds.add(sample.get(sample.size() - left - 1));
        }
        this.runs = runs.stream().map(Run::new).toList();
        this.uncut = new ConcurrentLinkedQueue<>(this.runs);
    }

    int ranges() {
        return bounds.size() + 1;
    }

    /** For one thread: the steps that cut runs until no more are left. */
    Agenda helpToCut() {
        return new Agenda().thenReadEach(uncut, run -> new Agenda().then(run::cut));
    }

    /** The parts of the runs that lie in a range. */
    Deque<List<KeptPage>> range(int range) {
        return runs.stream()
                .map(run -> run.cut().get(range))
                .filter(part -> !part.isEmpty())
                .collect(Collectors.toCollection(ArrayDeque::new));
    }

    private List<FlatColumn[]> sample(List<KeptPage> pages, int limit) {
        SplittableRandom random = new SplittableRandom(0);
        List<FlatColumn[]> sample = new ArrayList<>();
        for (int i = 0; i < Math.min(limit, 2L * pages.size()); i++) {
            KeptPage page = pages.get(random.nextInt(pages.size()));
            sample.add(keysOf(page, random.nextInt(page.rows())));
        }
        sample.sort((left, right) -> order.compare(left, 0, right, 0));
        return sample;
    }

    private List<KeptPage> takeUpTo(FlatColumn[] bound, Deque<KeptPage> run) {
        List<KeptPage> taken = new ArrayList<>();
        while (!run.isEmpty()
                && order.compare(keysOf(run.getFirst(), run.getFirst().rows() - 1), 0, bound, 0) <= 0) {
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

    /** A copy, so that the page can be freed. */
    private FlatColumn[] keysOf(KeptPage page, int row) {
        return order.columns(page.read().region(row, 1).copy());
    }

    private final class Run {
        // Guarded by this.
        private final Deque<KeptPage> rest;
        private final List<List<KeptPage>> parts = new ArrayList<>();

        Run(List<KeptPage> pages) {
            rest = new ArrayDeque<>(pages);
        }

        /** Its part in each range. Whoever asks first does the cutting. */
        synchronized List<List<KeptPage>> cut() {
            while (parts.size() < ranges()) {
                parts.add(parts.size() < bounds.size() ? takeUpTo(bounds.get(parts.size()), rest) : List.copyOf(rest));
            }
            return parts;
        }
    }
}
