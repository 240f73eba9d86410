package dev.sluice.cli;

import dev.sluice.spi.SluiceException;
import dev.sluice.text.Texts;
import java.sql.SQLException;

/** Words a failure for a person, with the line of SQL that it is about and a caret under the place. */
final class ErrorText {
    /** How much of a long line is shown on each side of the place. */
    private static final int MARGIN = 60;

    private ErrorText() {}

    /** @param offset where the failed statement starts in the script */
    static String of(SQLException failure, String script, int offset) {
        if (!(failure.getCause() instanceof SluiceException cause) || cause.line() == 0) {
            return "Error: " + Texts.printable(String.valueOf(failure.getMessage()));
        }
        int place = indexOf(script, offset, cause.line(), cause.column());
        int lineStart = script.lastIndexOf('\n', place - 1) + 1;
        int lineEnd = script.indexOf('\n', place) < 0 ? script.length() : script.indexOf('\n', place);
        long line = script.substring(0, lineStart)
                        .chars()
                        .filter(character -> character == '\n')
                        .count()
                + 1;
        String before = shown(
                place - lineStart > MARGIN
                        ? "..." + script.substring(place - MARGIN, place)
                        : script.substring(lineStart, place));
        String after = shown(
                lineEnd - place > MARGIN
                        ? script.substring(place, place + MARGIN) + "..."
                        : script.substring(place, lineEnd).stripTrailing());
        return "Error at line " + line + ":" + (script.codePointCount(lineStart, place) + 1) + ": "
                + Texts.printable(cause.reason()) + "\n  " + before + after + "\n  " + " ".repeat(Texts.width(before))
                + "^";
    }

    private static String shown(String sql) {
        return Texts.printable(sql.replace('\t', ' '));
    }

    private static int indexOf(String script, int offset, int line, int column) {
        int index = offset;
        for (int skipped = 1; skipped < line && script.indexOf('\n', index) >= 0; skipped++) {
            index = script.indexOf('\n', index) + 1;
        }
        return script.offsetByCodePoints(index, Math.min(column - 1, script.codePointCount(index, script.length())));
    }
}
