package dev.sluice.testkit;

import dev.sluice.text.TextTable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Pairs expected rows with actual ones, and lays out those that are left over. */
record RowDiff<R>(List<R> expected, List<R> actual, BiPredicate<R, R> same) {
    private static final int MAX_MATCHING_ROWS_SHOWN = 20;

    /**
     * The difference as a table, if there is one.
     *
     * @param headings the columns, given any row
     */
    Optional<String> describe(
            boolean ordered, Function<R, List<TextTable.Heading>> headings, Function<R, List<String>> cells) {
        List<R> missing = new ArrayList<>(expected);
        List<List<String>> lines = new ArrayList<>();
        int unexpected = 0;
        for (R row : actual) {
            int match = IntStream.range(0, missing.size())
                    .filter(index -> same.test(missing.get(index), row))
                    .findFirst()
                    .orElse(-1);
            if (match < 0) {
                unexpected++;
                lines.add(marked("+", cells.apply(row)));
            } else {
                missing.remove(match);
                if (lines.size() - unexpected < MAX_MATCHING_ROWS_SHOWN) {
                    lines.add(marked("", cells.apply(row)));
                }
            }
        }
        missing.forEach(row -> lines.add(marked("-", cells.apply(row))));
        String problem =
                missing.size() + " missing (-) and " + unexpected + " unexpected (+) among " + actual.size() + " rows";
        if (missing.isEmpty() && unexpected == 0) {
            int place = IntStream.range(0, ordered ? actual.size() : 0)
                    .filter(index -> !same.test(expected.get(index), actual.get(index)))
                    .findFirst()
                    .orElse(-1);
            if (place < 0) {
                return Optional.empty();
            }
            problem = "The rows are in another order: row " + (place + 1) + " should be "
                    + cells.apply(expected.get(place));
        }
        List<TextTable.Heading> columns =
                new ArrayList<>(headings.apply(actual.isEmpty() ? expected.get(0) : actual.get(0)));
        columns.add(0, new TextTable.Heading("", false));
        lines.replaceAll(line -> withWidth(line, columns.size()));
        return Optional.of(problem + "\n" + TextTable.of(columns, lines));
    }

    private static List<String> marked(String mark, List<String> cells) {
        return Stream.concat(Stream.of(mark), cells.stream()).toList();
    }

    /** An expected row may have been written with too few or too many cells. */
    private static List<String> withWidth(List<String> line, int width) {
        List<String> cells = new ArrayList<>(line.subList(0, Math.min(line.size(), width - 1)));
        cells.add(String.join(" | ", line.subList(cells.size(), line.size())));
        cells.addAll(Collections.nCopies(width - cells.size(), ""));
        return cells;
    }
}
