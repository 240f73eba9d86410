package dev.sluice.text;

import java.util.HexFormat;

/** Makes text safe for a terminal, and measures it there. */
public final class Texts {
    /** The first and last code points of the East Asian scripts, the full-width forms and the emoji. */
    private static final int[] WIDE_RANGES = {
        0x1100, 0x115F, 0x2E80, 0x303E, 0x3041, 0xA4CF, 0xAC00, 0xD7A3, 0xF900, 0xFAFF, 0xFE30, 0xFE6F, 0xFF01, 0xFF60,
        0xFFE0, 0xFFE6, 0x1F300, 0x1F64F, 0x1F680, 0x1F6FF, 0x1F900, 0x1FAFF, 0x20000, 0x3FFFD
    };

    private Texts() {}

    /** Whether a terminal would act on the character: a control code, or a mark that reverses the text after it. */
    public static boolean isControl(int character) {
        return Character.isISOControl(character)
                || (character >= 0x202A && character <= 0x202E)
                || (character >= 0x2066 && character <= 0x2069);
    }

    /** The text with its control characters written as escapes. */
    public static String printable(String text) {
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
    public static String escape(char character) {
        return switch (character) {
            case '\n' -> "\\n";
            case '\r' -> "\\r";
            case '\t' -> "\\t";
            default -> "\\u" + HexFormat.of().toHexDigits(character);
        };
    }

    /** The cells that printable text takes: two for a wide character, and none for a combining one. */
    public static int width(String text) {
        int width = 0;
        for (int i = 0; i < text.length(); i = text.offsetByCodePoints(i, 1)) {
            int character = text.codePointAt(i);
            width += character < 0x300 ? 1 : cells(character);
        }
        return width;
    }

    private static int cells(int character) {
        int kind = Character.getType(character);
        if (kind == Character.NON_SPACING_MARK || kind == Character.ENCLOSING_MARK || kind == Character.FORMAT) {
            return 0;
        }
        for (int i = 0; i < WIDE_RANGES.length; i += 2) {
            if (character >= WIDE_RANGES[i] && character <= WIDE_RANGES[i + 1]) {
                return 2;
            }
        }
        return 1;
    }
}
