package dev.sluice.cli;

import java.util.HexFormat;
import org.jline.utils.WCWidth;

/** Makes text safe for a terminal, and measures it there. */
final class Texts {
    private Texts() {}

    /** Whether a terminal would act on the character: a control code, or a mark that reverses the text after it. */
    static boolean isControl(int character) {
        return Character.isISOControl(character)
                || (character >= 0x202A && character <= 0x202E)
                || (character >= 0x2066 && character <= 0x2069);
    }

    /** The text with its control characters written as escapes. */
    static String printable(String text) {
        if (text.chars().noneMatch(Texts::isControl)) {
            return text;
        }
        StringBuilder escaped = new StringBuilder();
        text.chars()
                .forEach(character ->
                        escaped.append(isControl(character) ? escape((char) character) : (char) character));
        return escaped.toString();
    }

    /** The escape for a character, as JSON and Java write it. */
    static String escape(char character) {
        return switch (character) {
            case '\n' -> "\\n";
            case '\r' -> "\\r";
            case '\t' -> "\\t";
            default -> "\\u" + HexFormat.of().toHexDigits(character);
        };
    }

    /** The cells that printable text takes: two for a wide character, and none for a combining one. */
    static int width(String text) {
        int width = 0;
        for (int i = 0; i < text.length(); i = text.offsetByCodePoints(i, 1)) {
            int character = text.codePointAt(i);
            width += character < 0x300 ? 1 : Math.max(0, WCWidth.wcwidth(character));
        }
        return width;
    }
}
