package dev.sluice.operator.window;

import com.google.common.math.IntMath;
import dev.sluice.driver.Source;
import dev.sluice.driver.StepSequence;
import dev.sluice.operator.spill.SpillablePageStore.SpillablePage;
import dev.sluice.spi.column.Page;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Moves a sorted run into {@link SortedRows} with several threads, each of which fills a part. */
final class SharedFill {
    private static final int MIN_PART_ROWS = 1 << 15;

    private final List<SpillablePage> run;
    private final SortedRows rows;

    /** For each page the number of its first row, and then the number of all rows. */
    private final int[] firstRows;

    /** The pages with a part's last row, which the next part reads too. */
    private final Set<SpillablePage> borders = ConcurrentHashMap.newKeySet();

    SharedFill(List<SpillablePage> run, SortedRows rows) {
        this.run = run;
        this.rows = rows;
        this.firstRows = new int[run.size() + 1];
        for (int page = 0; page < run.size(); page++) {
            firstRows[page + 1] = Math.addExact(firstRows[page], run.get(page).rows());
        }
    }

    /** The work for at most so many threads. The last to finish goes on with the rest. */
    List<StepSequence> work(int threads, Supplier<Source.Reader> rest) {
        int size = firstRows[run.size()];
        int alignment = rows.partAlignment();
        int partRows =
                IntMath.divide(Math.max(MIN_PART_ROWS, size / threads), alignment, RoundingMode.CEILING) * alignment;
        SortedRows[] parts = new SortedRows[IntMath.divide(size, partRows, RoundingMode.CEILING)];
        AtomicInteger next = new AtomicInteger();
        return StepSequence.together(
                parts.length,
                () -> {
                    int part = next.getAndIncrement();
                    int from = part * partRows;
                    parts[part] = rows.newPart(from == 0 ? null : row(from - 1));
                    return fill(parts[part], from, from + Math.min(partRows, size - from));
                },
                () -> new StepSequence()
                        .thenEach(borders, SpillablePage::take)
                        .then(() -> rows.addParts(List.of(parts)))
                        .thenRead(rest));
    }

    private StepSequence fill(SortedRows part, int from, int to) {
        int last = pageOf(to - 1);
        borders.add(run.get(last));
        return new StepSequence()
                .thenEach(IntStream.rangeClosed(pageOf(from), last).boxed().toList(), index -> {
                    int first = firstRows[index];
                    Page page = first >= from && index < last
                            ? run.get(index).take()
                            : run.get(index).read();
                    int start = Math.max(first, from);
                    part.add(page.region(start - first, Math.min(first + page.size(), to) - start));
                });
    }

    private Page row(int row) {
        int page = pageOf(row);
        return run.get(page).read().region(row - firstRows[page], 1).copy();
    }

    private int pageOf(int row) {
        int found = Arrays.binarySearch(firstRows, row);
        return found >= 0 ? found : ~found - 1;
    }
}
