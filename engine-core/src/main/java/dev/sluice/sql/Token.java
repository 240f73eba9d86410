package dev.sluice.sql;

import dev.sluice.sql.tree.Location;

/**
 * One word, literal or symbol.
 *
 * @param text its meaning: without quotes, and with escapes resolved
 * @param key what the parser matches: a bare word in upper case, or a symbol; empty for the other kinds
 * @param start the index of its first character in the SQL text
 * @param end the index after its last character
 */
record Token(Kind kind, String text, String key, Location location, int start, int end) {
    enum Kind {
        WORD,
        QUOTED_NAME,
        STRING,
        BINARY,
        NUMBER,
        SYMBOL,
        HINT,
        END
    }

    boolean is(String keywordOrSymbol) {
        return key.equals(keywordOrSymbol);
    }
}
