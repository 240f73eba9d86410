package dev.sluice.value;

import com.fasterxml.jackson.core.JsonParser;
import dev.sluice.build.OutOfLine;
import dev.sluice.spi.column.BytesColumn;
import dev.sluice.spi.column.BytesColumnBuilder;
import dev.sluice.spi.type.Slice;
import dev.sluice.spi.type.Slices;
import java.io.IOException;
import java.nio.charset.StandardCharsets;

/**
 * Moves through JSON by matching its brackets and quotes, several times faster than a parser and mostly without checking it.
 * Whatever the bytes are, it stays within them.
 */
public final class JsonCursor {
    private static final long QUOTES = Bytes.broadcast('"');
    private static final long COMMAS = Bytes.broadcast(',');
    private static final long BACKSLASHES = Bytes.broadcast('\\');

    private static final byte[] NULL = {'n', 'u', 'l', 'l'};

    static final int MAX_NUMBER_BYTES = 100;

    private final PlainJson plain = new PlainJson();
    private byte[] data = new byte[0];
    private int position;
    private int end;
    private boolean escaped;

    /** Whether the bytes are a JSON number that is short enough for any parser. */
    public static boolean isNumber(byte[] data, int from, int to) {
        int first = from < to && data[from] == '-' ? from + 1 : from;
        int at = endOfDigits(data, first, to);
        boolean valid = at > first && (data[first] != '0' || at == first + 1) && to - from <= MAX_NUMBER_BYTES;
        if (at < to && data[at] == '.') {
            first = at + 1;
            at = endOfDigits(data, first, to);
            valid &= at > first;
        }
        if (at + 1 < to && (data[at] | 0x20) == 'e') {
            first = at + (data[at + 1] == '-' || data[at + 1] == '+' ? 2 : 1);
            at = endOfDigits(data, first, to);
            valid &= at > first;
        }
        return valid && at == to;
    }

    /** Whether the bytes are {@code true}, {@code false} or {@code null}. */
    static boolean isWord(byte[] data, int from, int to) {
        return QuickText.truth(data, from, to) != QuickText.INVALID
                || (to - from == NULL.length && Bytes.equal(data, from, NULL, 0, NULL.length));
    }

    public void reset(byte[] bytes, int from, int to) {
        data = bytes;
        position = from;
        end = to;
    }

    public JsonCursor reset(Slice text) {
        reset(text.byteArray(), text.byteArrayOffset(), text.byteArrayOffset() + text.length());
        return this;
    }

    public JsonCursor reset(BytesColumn texts, int row) {
        reset(texts.data(), texts.starts()[row], texts.starts()[row] + texts.lengths()[row]);
        return this;
    }

    public int position() {
        return position;
    }

    /** The next byte after white space, or -1. */
    public int peek() {
        while (position < end && (data[position] & 0xFF) <= ' ') {
            position++;
        }
        return position < end ? data[position] : -1;
    }

    public boolean accept(int expected) {
        if (peek() != expected) {
            return false;
        }
        position++;
        return true;
    }

    /** Passes the bytes if they come next. */
    public boolean accept(byte[] expected) {
        boolean found = expected.length <= end - position && Bytes.equal(data, position, expected, 0, expected.length);
        position += found ? expected.length : 0;
        return found;
    }

    /** Passes the next value, and gives its JSON text. */
    public Slice value() {
        peek();
        int start = position;
        skipValue();
        return Slices.wrappedBuffer(data, start, position - start);
    }

    @OutOfLine
    public void skipValue() {
        int first = peek();
        if (first == '"') {
            skipString();
        } else if (first == '{' || first == '[') {
            skipNested();
        } else {
            position = endOfLiteral(data, position, end);
        }
    }

    /** The first place of white space, a quote, a comma, a bracket or a byte outside ASCII, or else the end. */
    public static int endOfLiteral(byte[] data, int from, int to) {
        for (int at = from; at < to; at += Long.BYTES) {
            long word = Bytes.wordAt(data, at);
            // Setting that bit makes square brackets curly, and the sum carries from a curly one on.
            long outside = word
                    | (word - Bytes.broadcast('"' + 1))
                    | ((word | Bytes.broadcast(0x20)) + Bytes.broadcast(0x80 - '{'));
            long found = (outside & Bytes.broadcast(0x80)) | Bytes.zeroBytes(word ^ COMMAS);
            if (found != 0) {
                return Math.min(at + (Long.numberOfTrailingZeros(found) >>> 3), to);
            }
        }
        return to;
    }

    /** Passes the next value, and gives a string's content, an array or object without white space, or another value as it is written. */
    public Slice text() throws IOException {
        int first = peek();
        int start = position;
        skipValue();
        int quotes = first == '"' ? 1 : 0;
        return first == '{' || first == '[' || (first == '"' && escaped)
                ? parseFrom(start)
                : Slices.wrappedBuffer(data, start + quotes, position - start - 2 * quotes);
    }

    /** Passes a number, a word or a string without escapes, and gives it without quotes. */
    public String plainText() {
        int quotes = peek() == '"' ? 1 : 0;
        int start = position;
        skipValue();
        return new String(data, start + quotes, position - start - 2 * quotes, StandardCharsets.UTF_8);
    }

    /** Passes the next value, and appends a string's content, a number or boolean as it is written, or NULL. It is false for anything else. */
    public boolean appendScalar(BytesColumnBuilder texts) {
        boolean string = peek() == '"';
        int start = position;
        if (!string) {
            position = endOfLiteral(data, start, end);
            if (!isNumber(data, start, position) && !isWord(data, start, position)) {
                return false;
            }
            if (data[start] == 'n') {
                texts.appendNull();
            } else {
                texts.appendBytes(data, start, position - start);
            }
            return true;
        }
        skipString();
        if (!escaped) {
            texts.appendBytes(data, start + 1, position - start - 2);
            return true;
        }
        try {
            texts.appendBytes(parseFrom(start));
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    /** Moves to the value of a key in the object that comes next. */
    public boolean enter(Slice key) throws IOException {
        for (int separator = '{'; accept(separator) && peek() == '"'; separator = ',') {
            int start = position;
            int quote = PlainJson.endOfKey(data, start + 1, end);
            boolean found;
            if (quote < end && data[quote] == '"') {
                position = quote + 1;
                found = isKey(start + 1, quote, key);
            } else {
                skipString();
                found = escaped ? parseFrom(start).equals(key) : isKey(start + 1, position - 1, key);
            }
            boolean valued = accept(':');
            if (!valued || found) {
                return valued;
            }
            skipValue();
        }
        return false;
    }

    /** Moves to an element of the array that comes next, if it has so many. */
    public boolean enter(long index) {
        boolean found = accept('[') && peek() != ']';
        for (long passed = 0; found && passed < index; passed++) {
            skipValue();
            found = accept(',');
        }
        return found;
    }

    /** Passes the array that comes next, and gives its length. */
    public long countElements() {
        long count = 0;
        for (int separator = '['; accept(separator) && peek() != ']'; separator = ',') {
            skipValue();
            count++;
        }
        accept(']');
        return count;
    }

    /** Passes the next value and appends it without white space, if {@link #skipPlain} would pass it. */
    public boolean copyPlain(ByteOutput out) {
        int start = PlainJson.endOfSpace(data, position, end);
        if (!skipPlain()) {
            return false;
        }
        for (int at = start; at < position; at = PlainJson.endOfSpace(data, at, position)) {
            int from = at;
            while (at < position && data[at] > ' ') {
                at = data[at] == '"' ? PlainJson.endOfText(data, at + 1, position) + 1 : at + 1;
            }
            out.write(data, from, at - from);
        }
        return true;
    }

    /** Passes the next value, if it is valid, has no escapes and is not deep. */
    public boolean skipPlain() {
        int to = plain.endOfValue(data, position, end);
        position = Math.max(position, to);
        return to >= 0;
    }

    @OutOfLine
    private Slice parseFrom(int start) throws IOException {
        try (JsonParser parser = JsonText.FILE_FACTORY.createParser(data, start, position - start)) {
            return parser.nextToken().isStructStart()
                    ? JsonText.compact(parser)
                    : Slices.utf8Slice(JsonText.wellFormed(parser.getText()));
        }
    }

    private boolean isKey(int from, int to, Slice key) {
        return to - from == key.length()
                && PlainJson.standsAt(data, from, key.byteArray(), key.byteArrayOffset(), key.length());
    }

    private static int endOfDigits(byte[] data, int from, int to) {
        int at = from;
        while (at < to && data[at] >= '0' && data[at] <= '9') {
            at++;
        }
        return at;
    }

    private void skipNested() {
        int depth = 0;
        do {
            byte next = data[position];
            if (next == '"') {
                skipString();
            } else {
                depth += next == '{' || next == '[' ? 1 : next == '}' || next == ']' ? -1 : 0;
                position++;
            }
        } while (depth > 0 && position < end);
    }

    /** A string that does not end counts as escaped, so that a parser gets to refuse it. */
    private void skipString() {
        escaped = false;
        int at = position + 1;
        while (at < end) {
            long word = Bytes.wordAt(data, at);
            long found = Bytes.zeroBytes(word ^ QUOTES) | Bytes.zeroBytes(word ^ BACKSLASHES);
            at += Long.numberOfTrailingZeros(found) >>> 3;
            if (found != 0 && at < end) {
                if (data[at] == '"') {
                    position = at + 1;
                    return;
                }
                escaped = true;
                at += 2;
            }
        }
        escaped = true;
        position = end;
    }
}
