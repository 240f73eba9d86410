package dev.sluice.function.value;

import com.fasterxml.jackson.core.JsonParser;
import dev.sluice.spi.type.Slice;
import dev.sluice.spi.type.Slices;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/**
 * Moves through JSON by matching its brackets and quotes, several times faster than a parser and without checking it.
 * Whatever the bytes are, it stays within them.
 */
public final class JsonCursor {
    private static final long QUOTES = Bytes.broadcast('"');
    private static final long BACKSLASHES = Bytes.broadcast('\\');

    private static final int MAX_LITERAL_BYTES = 100;
    private static final List<Slice> WORDS =
            List.of(Slices.utf8Slice("true"), Slices.utf8Slice("false"), Slices.utf8Slice("null"));

    private byte[] data = new byte[0];
    private int position;
    private int end;
    private boolean escaped;

    /** Whether the text is true, false, null or a number without an exponent, and no longer than a parser takes. */
    public static boolean isLiteral(Slice text) {
        byte[] data = text.byteArray();
        int end = text.byteArrayOffset() + text.length();
        if (text.length() == 0 || text.length() > MAX_LITERAL_BYTES || text.getByte(0) > '9') {
            return WORDS.contains(text);
        }
        int first = text.byteArrayOffset() + (text.getByte(0) == '-' ? 1 : 0);
        int point = endOfDigits(data, first, end);
        return point > first
                && (data[first] != '0' || point == first + 1)
                && (point == end
                        || (data[point] == '.' && point + 1 < end && endOfDigits(data, point + 1, end) == end));
    }

    public void reset(byte[] bytes, int from, int to) {
        data = bytes;
        position = from;
        end = to;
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
        boolean found = peek() == expected;
        position += found ? 1 : 0;
        return found;
    }

    /** Passes the bytes if they come next. */
    public boolean accept(byte[] expected) {
        boolean found = expected.length <= end - position
                && Arrays.equals(data, position, position + expected.length, expected, 0, expected.length);
        position += found ? expected.length : 0;
        return found;
    }

    /** Passes the next value, and gives its JSON text. */
    public Slice value() {
        int first = peek();
        int start = position;
        if (first == '"') {
            skipString();
        } else if (first == '{' || first == '[') {
            skipNested();
        } else {
            // Setting that bit makes square brackets curly.
            while (position < end && data[position] > '"' && data[position] != ',' && (data[position] | 0x20) < '{') {
                position++;
            }
        }
        return Slices.wrappedBuffer(data, start, position - start);
    }

    /** Passes the next value, and gives a string's content, an array or object without white space, or another value as it is written. */
    public Slice text() throws IOException {
        int first = peek();
        Slice json = value();
        if (first != '{' && first != '[' && (first != '"' || !escaped)) {
            int quotes = first == '"' ? 1 : 0;
            return json.slice(quotes, json.length() - 2 * quotes);
        }
        try (JsonParser parser = JsonText.FILE_FACTORY.createParser(data, json.byteArrayOffset(), json.length())) {
            return parser.nextToken().isStructStart() ? JsonText.compact(parser) : Slices.utf8Slice(parser.getText());
        }
    }

    /** Moves to the value of a key in the object that comes next. */
    public boolean enter(Slice key) throws IOException {
        for (int separator = '{'; accept(separator) && peek() == '"'; separator = ',') {
            boolean found = text().equals(key);
            boolean valued = accept(':');
            if (!valued || found) {
                return valued;
            }
            value();
        }
        return false;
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
            if (at + Long.BYTES <= end) {
                long word = Bytes.longAt(data, at);
                long found = Bytes.zeroBytes(word ^ QUOTES) | Bytes.zeroBytes(word ^ BACKSLASHES);
                at += Long.numberOfTrailingZeros(found) >>> 3;
                if (found == 0) {
                    continue;
                }
            }
            if (data[at] == '"') {
                position = at + 1;
                return;
            }
            escaped |= data[at] == '\\';
            at += data[at] == '\\' ? 2 : 1;
        }
        escaped = true;
        position = end;
    }
}
