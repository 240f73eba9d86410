package dev.sluice.sql;

import dev.sluice.value.UrlSecrets;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A text cut at the semicolons that end its statements. Nothing is parsed, so a fault in one statement does not hide
 * those before it.
 *
 * @param statements the statements that a semicolon ends, without it
 * @param rest what follows the last of them, unless that is only blanks and comments
 */
public record Script(List<Piece> statements, @Nullable Piece rest) {
    /** A statement's text, and the index of its first character in the script. */
    public record Piece(String text, int offset) {}

    public static Script split(String sql) {
        List<Piece> statements = new ArrayList<>();
        int start = -1;
        int position = 0;
        while (position < sql.length()) {
            char character = sql.charAt(position);
            if (sql.startsWith("--", position)) {
                position = endOfLine(sql, position);
            } else if (sql.startsWith("/*", position)) {
                int close = sql.indexOf("*/", position + 2);
                if (close < 0 && start < 0) {
                    start = position;
                }
                position = close < 0 ? sql.length() : close + 2;
            } else if (character == ';') {
                if (start >= 0) {
                    statements.add(new Piece(sql.substring(start, position), start));
                }
                start = -1;
                position++;
            } else {
                if (start < 0 && !isBlank(character)) {
                    start = position;
                }
                position = endOfQuoted(sql, position);
            }
        }
        return new Script(statements, start < 0 ? null : new Piece(sql.substring(start), start));
    }

    /** The position after the string or quoted name that starts here, or else after this character. */
    private static int endOfQuoted(String sql, int start) {
        char first = sql.charAt(start);
        boolean dollars = sql.startsWith("$$", start) && (start == 0 || !Lexer.isWordPart(sql.codePointBefore(start)));
        if (!dollars && first != '\'' && first != '"' && first != '`') {
            return start + 1;
        }
        String quote = dollars ? "$$" : String.valueOf(first);
        int close = sql.indexOf(quote, start + quote.length());
        return close < 0 ? sql.length() : close + quote.length();
    }

    /** Every statement, for a script whose last one needs no semicolon. */
    public List<Piece> all() {
        List<Piece> all = new ArrayList<>(statements);
        if (rest != null) {
            all.add(rest);
        }
        return all;
    }

    /** A text as job lists and histories may show it: without the options of {@code CREATE CATALOG}, which hold passwords, or the secrets of URLs. */
    public static String withoutSecrets(String sql) {
        int catalog = endOfWord(sql, "CATALOG", endOfWord(sql, "CREATE", 0));
        int options = endOfWord(sql, "USING", catalog) < 0 ? -1 : sql.indexOf('(', catalog);
        return options < 0 ? UrlSecrets.hide(sql) : sql.substring(0, options) + "(...)";
    }

    /** Where a word first ends after a position, in any case, or -1 if it does not occur or the position is -1. */
    private static int endOfWord(String sql, String word, int from) {
        for (int i = from; from >= 0 && i + word.length() < sql.length(); i++) {
            if (Character.toUpperCase(sql.charAt(i)) == word.charAt(0)
                    && sql.regionMatches(true, i, word, 0, word.length())
                    && (i == 0 || !Character.isJavaIdentifierPart(sql.charAt(i - 1)))
                    && !Character.isJavaIdentifierPart(sql.charAt(i + word.length()))) {
                return i + word.length();
            }
        }
        return -1;
    }

    /** Besides white space, the no-break spaces and byte order marks that come along with pasted or saved text. */
    static boolean isBlank(char character) {
        return Character.isWhitespace(character) || Character.isSpaceChar(character) || character == '\uFEFF';
    }

    static int endOfLine(String sql, int from) {
        int position = from;
        while (position < sql.length() && sql.charAt(position) != '\n' && sql.charAt(position) != '\r') {
            position++;
        }
        return position;
    }
}
