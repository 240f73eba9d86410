package dev.sluice.function.scalar;

import dev.sluice.spi.type.Slice;
import dev.sluice.spi.type.Slices;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds a path's value by matching brackets and quotes, which is several times faster than starting a parser for each
 * row. It does not check the values that it passes, and declines keys and results that have escapes.
 */
final class JsonSkimmer {
    private final byte[] data;
    private final int end;
    private int position;
    private boolean escaped;

    private JsonSkimmer(Slice json) {
        data = json.byteArray();
        position = json.byteArrayOffset();
        end = position + json.length();
    }

    /** The string or whole number at a path of keys, or null if a parser has to decide. */
    static @Nullable Slice plainScalar(Slice json, List<Slice> keys) {
        JsonSkimmer skimmer = new JsonSkimmer(json);
        for (Slice key : keys) {
            if (!skimmer.enter(key)) {
                return null;
            }
        }
        return skimmer.next() == '"' ? skimmer.plainString() : skimmer.wholeNumber();
    }

    private boolean enter(Slice key) {
        for (int separator = '{'; accept(separator) && next() == '"'; separator = ',') {
            Slice found = plainString();
            if (found == null || !accept(':')) {
                return false;
            }
            if (found.equals(key)) {
                return true;
            }
            skipValue();
        }
        return false;
    }

    private void skipValue() {
        for (int depth = 0; position < end && (depth > 0 || (data[position] != ',' && data[position] != '}')); ) {
            byte next = data[position];
            if (next == '"') {
                skipString();
            } else {
                depth += next == '{' || next == '[' ? 1 : next == '}' || next == ']' ? -1 : 0;
                position++;
            }
        }
    }

    private @Nullable Slice plainString() {
        int start = position + 1;
        skipString();
        return escaped || position > end ? null : Slices.wrappedBuffer(data, start, position - 1 - start);
    }

    private void skipString() {
        escaped = false;
        for (position++; position < end && data[position] != '"'; position++) {
            if (data[position] == '\\' || (data[position] & 0xFF) < ' ') {
                escaped = true;
                position++;
            }
        }
        position++;
    }

    private @Nullable Slice wholeNumber() {
        int start = position;
        while (position < end && data[position] >= '0' && data[position] <= '9') {
            position++;
        }
        int length = position - start;
        return length > 0 && (length == 1 || data[start] != '0') && (accept(',') || accept('}'))
                ? Slices.wrappedBuffer(data, start, length)
                : null;
    }

    private boolean accept(int expected) {
        boolean found = next() == expected;
        position += found ? 1 : 0;
        return found;
    }

    /** The next byte after white space, or -1. */
    private int next() {
        while (position < end
                && (data[position] == ' '
                        || data[position] == '\n'
                        || data[position] == '\t'
                        || data[position] == '\r')) {
            position++;
        }
        return position < end ? data[position] : -1;
    }
}
