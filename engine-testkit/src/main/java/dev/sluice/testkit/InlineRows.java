package dev.sluice.testkit;

import java.util.Arrays;
import java.util.List;

/** Rows written as text: one a line, with bars between the cells. A bar in a cell is written {@code \|}. */
final class InlineRows {
    private InlineRows() {}

    /** Blank lines and lines of dashes are skipped, and cells lose the blanks around them. */
    static List<List<String>> parse(String text) {
        return text.lines()
                .filter(line -> !line.isBlank() && !line.matches("[\\s|+-]*--[\\s|+-]*"))
                .map(line -> Arrays.stream(line.split("(?<!\\\\)\\|", -1))
                        .map(cell -> cell.strip().replace("\\|", "|"))
                        .toList())
                .toList();
    }
}
