package dev.sluice.value;

import dev.sluice.build.OutOfLine;
import dev.sluice.spi.column.BytesColumnBuilder;
import dev.sluice.spi.type.Slice;
import dev.sluice.spi.type.Slices;

/** Checks JSON that has no escapes and is not deep, in one pass and without a parser. On its way it can find a value. */
public final class PlainJson {
    private static final int MAX_DEPTH = 50;
    private static final byte[][] NO_KEYS = {};

    private int foundStart;
    private int foundEnd;

    /** Whether a text is plain if it is valid at all, so that no parser has to be asked, and to throw. */
    public static boolean decides(byte[] data, int from, int to) {
        // A parser takes zeros and a byte order mark as signs of an encoding.
        return to - from <= JsonCursor.MAX_NUMBER_BYTES
                && (from == to || data[from] > 0)
                && Bytes.find(data, from, to, '\\') == to
                && Bytes.find(data, from, to, 0) == to;
    }

    /** The first place of a quote, a backslash or a control character, or else the end. */
    public static int endOfText(byte[] data, int from, int to) {
        for (int at = from; at < to; at += Long.BYTES) {
            long word = Bytes.wordAt(data, at);
            // Flipping that bit puts the quote right after the control characters.
            long found = Bytes.zeroBytes(word ^ Bytes.broadcast('\\'))
                    | (((word ^ Bytes.broadcast(2)) - Bytes.broadcast(' ' + 1)) & ~word & Bytes.broadcast(0x80));
            if (found != 0) {
                return Math.min(at + (Long.numberOfTrailingZeros(found) >>> 3), to);
            }
        }
        return to;
    }

    /** Whether a whole document is plain. On its way it seeks a string, number or word under some keys. */
    public boolean check(byte[] data, int from, int to, byte[][] keys) {
        foundStart = -1;
        return scan(data, from, to, keys) == to;
    }

    /** Whether the latest {@link #check} has met what it sought. */
    public boolean hasFound() {
        return foundStart >= 0;
    }

    /** The JSON text of the value that has been found. */
    public Slice found(byte[] data) {
        return Slices.wrappedBuffer(data, foundStart, foundEnd - foundStart);
    }

    /** Appends the value that has been found: a string without its quotes, and NULL for {@code null}. */
    public void appendFound(byte[] data, BytesColumnBuilder texts) {
        int quotes = data[foundStart] == '"' ? 1 : 0;
        if (data[foundStart] == 'n') {
            texts.appendNull();
        } else {
            texts.appendBytes(data, foundStart + quotes, foundEnd - foundStart - 2 * quotes);
        }
    }

    /** Where the next value ends, or -1 if it is not plain. */
    int endOfValue(byte[] data, int from, int to) {
        return scan(data, from, to, NO_KEYS);
    }

    /** Documents are mostly laid out alike, so branches are predicted here, and faster than arithmetic that waits for each byte. */
    static int endOfSpace(byte[] data, int from, int to) {
        int at = from;
        while (at < to
                && data[at] <= ' '
                && (data[at] == ' ' || data[at] == '\n' || data[at] == '\t' || data[at] == '\r')) {
            at++;
        }
        return at;
    }

    /** As {@link #endOfText}, for a key. Its length is predicted, so the first bytes are read one by one. */
    static int endOfKey(byte[] data, int from, int to) {
        int at = from;
        for (int last = Math.min(to, from + Long.BYTES); at < last; at++) {
            if (data[at] == '"' || data[at] == '\\' || (data[at] & 0xE0) == 0) {
                return at;
            }
        }
        return endOfText(data, at, to);
    }

    /** Each round reads a key if one is due, and then an opening bracket, or a value and the brackets that close after it. */
    @OutOfLine
    private int scan(byte[] data, int from, int to, byte[][] keys) {
        // A bit for each open bracket, the innermost lowest, which is set for an object's.
        long objects = 0;
        int depth = 0;
        // The depth of the object in which the next key is sought, or -1 once it is too late. The first of equal keys
        // counts.
        int seeking = keys.length == 0 ? -1 : 1;
        for (int at = endOfSpace(data, from, to); at < to; at = endOfSpace(data, at + 1, to)) {
            boolean sought = false;
            if ((objects & 1) != 0) {
                int quote = data[at] == '"' ? endOfKey(data, at + 1, to) : to;
                if (quote == to || data[quote] != '"') {
                    return -1;
                }
                sought = depth == seeking && isKey(data, at + 1, quote, keys[depth - 1]);
                at = endOfSpace(data, quote + 1, to);
                at = at < to && data[at] == ':' ? endOfSpace(data, at + 1, to) : to;
                if (at == to) {
                    return -1;
                }
            }
            int first = data[at];
            if (sought) {
                seeking = first == '{' && depth < keys.length ? depth + 1 : -1;
            }
            if ((first | 0x20) == '{') {
                int next = endOfSpace(data, at + 1, to);
                // A closing bracket is two after its opening one.
                if (next < to && data[next] != first + 2) {
                    if (++depth > MAX_DEPTH) {
                        return -1;
                    }
                    objects = objects << 1 | first >> 5 & 1;
                    at = next - 1;
                    continue;
                }
                seeking = seeking > depth ? -1 : seeking;
                at = next < to ? next + 1 : -1;
            } else {
                int start = at;
                at = endOfScalar(data, at, to);
                if (sought && depth == keys.length) {
                    foundStart = start;
                    foundEnd = at;
                }
            }
            for (; at >= 0 && depth > 0; at++, depth--, objects >>= 1) {
                at = endOfSpace(data, at, to);
                if (at < to && data[at] == ',') {
                    break;
                }
                if (at == to || data[at] != (']' | (objects & 1) << 5)) {
                    return -1;
                }
                seeking = seeking == depth ? -1 : seeking;
            }
            if (at < 0 || depth == 0) {
                return at;
            }
        }
        return -1;
    }

    static boolean standsAt(byte[] data, int from, byte[] key, int start, int length) {
        return length == 0
                || (data[from] == key[start] && (length == 1 || Bytes.equal(data, from, key, start, length)));
    }

    private static boolean isKey(byte[] data, int from, int to, byte[] key) {
        return to - from == key.length && standsAt(data, from, key, 0, key.length);
    }

    private static int endOfScalar(byte[] data, int from, int to) {
        if (data[from] == '"') {
            int quote = endOfText(data, from + 1, to);
            return quote < to && data[quote] == '"' ? quote + 1 : -1;
        }
        // A few digits before a comma or a closing bracket need no more than one word.
        long word = Bytes.wordAt(data, from) ^ Bytes.broadcast('0');
        int digits =
                Long.numberOfTrailingZeros((word | (word + Bytes.broadcast(0x80 - 10))) & Bytes.broadcast(0x80)) >>> 3;
        int end = from + digits;
        if (digits > 0
                && end < to
                && (data[end] == ',' || (data[end] | 0x20) == '}')
                && (data[from] != '0' || digits == 1)) {
            return end;
        }
        return endOfLiteral(data, from, to);
    }

    @OutOfLine
    private static int endOfLiteral(byte[] data, int from, int to) {
        int end = JsonCursor.endOfLiteral(data, from, to);
        return JsonCursor.isNumber(data, from, end) || JsonCursor.isWord(data, from, end) ? end : -1;
    }
}
