package dev.sluice.sql;

import com.google.common.base.Ascii;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.sql.tree.Location;
import java.util.HexFormat;
import java.util.List;

/** Cuts SQL text into tokens, one at a time. */
final class Lexer {
    private static final List<String> COMPOUNDS = List.of(
            "<=>", "<=", ">=", "<>", "!=", "==", "||", "::", ":=", "->>", "->", "=>", "//", "**", "!~*", "!~", "~*",
            "@>", "<@", "&&", "#>>", "#>", "^@");
    private static final String SINGLES = "(),.;*+-/%=<>?[]{}:~^&|";

    private final String sql;
    private int position;
    private boolean afterSelect;
    private boolean afterName;

    // The line and column of the character at index `counted`.
    private int counted;
    private int line = 1;
    private int column = 1;

    Lexer(String sql) {
        this.sql = sql;
    }

    Token next() {
        Token token = read();
        afterSelect = token.is("SELECT");
        afterName = token.kind() == Token.Kind.QUOTED_NAME || token.kind() == Token.Kind.WORD;
        return token;
    }

    private Token read() {
        int previousEnd = position;
        skipBlanks();
        int start = position;
        if (start == sql.length()) {
            return token(Token.Kind.END, "", "", start);
        }
        char first = sql.charAt(start);
        if (first == '\'') {
            return token(Token.Kind.STRING, quoted("string"), "", start);
        }
        if (sql.startsWith("$$", start)) {
            return dollarQuoted();
        }
        if (first == '"' || first == '`') {
            return quotedName();
        }
        if (isDigit(first)
                || (first == '.' && isDigit(at(start + 1)) && !(afterName && start == previousEnd && !afterSelect))) {
            return number();
        }
        if (first == '_' || Character.isLetter(sql.codePointAt(start))) {
            return word();
        }
        if (isHint()) {
            position = commentEnd();
            return token(Token.Kind.HINT, sql.substring(start + 3, position - 2), "", start);
        }
        return symbol();
    }

    private void skipBlanks() {
        while (position < sql.length()) {
            if (Script.isBlank(sql.charAt(position))) {
                position++;
            } else if (sql.startsWith("--", position)) {
                position = Script.endOfLine(sql, position);
            } else if (sql.startsWith("/*", position) && !isHint()) {
                position = commentEnd();
            } else {
                return;
            }
        }
    }

    private boolean isHint() {
        return afterSelect && sql.startsWith("/*+", position);
    }

    private int commentEnd() {
        int close = sql.indexOf("*/", position + 2);
        if (close < 0) {
            throw error(position, "This comment is never closed with */");
        }
        return close + 2;
    }

    private Token word() {
        int start = position;
        char prefix = Character.toUpperCase(sql.charAt(start));
        if (prefix == 'X' && at(start + 1) == '\'') {
            position++;
            return token(Token.Kind.BINARY, quoted("string").replace(" ", ""), "", start);
        }
        if (prefix == 'E' && at(start + 1) == '\'') {
            position++;
            return token(Token.Kind.STRING, translateEscapes(quoted("string"), start), "", start);
        }
        if (prefix == 'U' && sql.startsWith("&'", start + 1)) {
            position += 2;
            return token(Token.Kind.STRING, unescape(quoted("string"), start), "", start);
        }
        while (position < sql.length() && isWordPart(sql.codePointAt(position))) {
            position = sql.offsetByCodePoints(position, 1);
        }
        String text = sql.substring(start, position);
        return token(Token.Kind.WORD, text, Ascii.toUpperCase(text), start);
    }

    /** Resolves the escapes of a Unicode string: a backslash and four hex digits, or a backslash, a plus and six. */
    private String unescape(String text, int start) {
        StringBuilder result = new StringBuilder();
        int index = 0;
        while (index < text.length()) {
            char character = text.charAt(index++);
            if (character != '\\') {
                result.append(character);
            } else if (text.startsWith("\\", index)) {
                result.append(text.charAt(index++));
            } else {
                boolean wide = text.startsWith("+", index);
                int from = wide ? index + 1 : index;
                index = from + (wide ? 6 : 4);
                try {
                    result.appendCodePoint(HexFormat.fromHexDigits(text, from, index));
                } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
                    throw error(
                            start,
                            "A backslash in a Unicode string must be followed by the hex digits of a code point");
                }
            }
        }
        return result.toString();
    }

    private String translateEscapes(String text, int start) {
        StringBuilder result = new StringBuilder();
        for (int index = 0; index < text.length(); index++) {
            if (text.charAt(index) != '\\') {
                result.append(text.charAt(index));
                continue;
            }
            int escape = ++index < text.length() ? "\\bfnrt".indexOf(text.charAt(index)) : -1;
            if (escape < 0) {
                throw error(
                        start,
                        "In E'...', a backslash must be followed by another or by b, f, n, r or t. For other characters there is U&'...'");
            }
            result.append("\\\b\f\n\r\t".charAt(escape));
        }
        return result.toString();
    }

    private Token dollarQuoted() {
        int start = position;
        int close = sql.indexOf("$$", start + 2);
        if (close < 0) {
            throw error(start, "This string is never closed with $$");
        }
        position = close + 2;
        return token(Token.Kind.STRING, sql.substring(start + 2, close), "", start);
    }

    private Token quotedName() {
        int start = position;
        String name = quoted("quoted name");
        if (name.isEmpty()) {
            throw error(start, "A quoted name cannot be empty. Strings go in single quotes");
        }
        return token(Token.Kind.QUOTED_NAME, name, "", start);
    }

    /** Reads up to the closing quote. Inside, a doubled quote stands for itself. */
    private String quoted(String what) {
        int start = position;
        char quote = sql.charAt(start);
        int close = sql.indexOf(quote, start + 1);
        while (close >= 0 && at(close + 1) == quote) {
            close = sql.indexOf(quote, close + 2);
        }
        if (close < 0) {
            throw error(start, "This " + what + " is never closed with " + quote);
        }
        position = close + 1;
        String text = sql.substring(start + 1, close);
        String single = String.valueOf(quote);
        return text.indexOf(quote) < 0 ? text : text.replace(single.repeat(2), single);
    }

    private Token number() {
        int start = position;
        skipDigits();
        if (at(position) == '.') {
            position++;
            skipDigits();
        }
        if (at(position) == 'e' || at(position) == 'E') {
            int digits = at(position + 1) == '+' || at(position + 1) == '-' ? position + 2 : position + 1;
            if (isDigit(at(digits))) {
                position = digits;
                skipDigits();
            }
        }
        if (position < sql.length() && isWordPart(sql.codePointAt(position))) {
            throw error(
                    start, "A number cannot run into a letter. Put a name that starts with a digit in double quotes");
        }
        return token(Token.Kind.NUMBER, sql.substring(start, position).replace("_", ""), "", start);
    }

    private void skipDigits() {
        while (isDigit(at(position))
                || (at(position) == '_' && isDigit(at(position - 1)) && isDigit(at(position + 1)))) {
            position++;
        }
    }

    private Token symbol() {
        int start = position;
        for (String symbol : COMPOUNDS) {
            if (sql.startsWith(symbol, start)) {
                position += symbol.length();
                return token(Token.Kind.SYMBOL, symbol, symbol, start);
            }
        }
        int character = sql.codePointAt(start);
        if (SINGLES.indexOf(character) < 0) {
            throw error(
                    start,
                    Character.isISOControl(character)
                            ? "Unexpected control character with code " + character
                            : "Unexpected character '" + Character.toString(character) + "'");
        }
        String symbol = sql.substring(start, ++position);
        return token(Token.Kind.SYMBOL, symbol, symbol, start);
    }

    private Token token(Token.Kind kind, String text, String key, int start) {
        return new Token(kind, text, key, locate(start), start, position);
    }

    private Location locate(int index) {
        for (; counted < index; counted++) {
            char character = sql.charAt(counted);
            if (character == '\n') {
                line++;
                column = 1;
            } else if (!Character.isLowSurrogate(character)) {
                column++;
            }
        }
        return new Location(line, column);
    }

    private SluiceException error(int index, String message) {
        return locate(index).error(ErrorCode.SYNTAX_ERROR, message);
    }

    private char at(int index) {
        return index < sql.length() ? sql.charAt(index) : 0;
    }

    private static boolean isDigit(char character) {
        return character >= '0' && character <= '9';
    }

    static boolean isWordPart(int character) {
        return character == '$'
                || (Character.isUnicodeIdentifierPart(character) && !Character.isIdentifierIgnorable(character));
    }
}
