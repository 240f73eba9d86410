package dev.sluice.function.scalar;

import dev.sluice.build.OutOfLine;
import dev.sluice.function.Library;
import dev.sluice.function.Scalar;
import dev.sluice.spi.type.Slice;
import dev.sluice.spi.type.Slices;
import dev.sluice.value.ByteOutput;
import dev.sluice.value.Bytes;
import dev.sluice.value.Failures;
import dev.sluice.value.Utf8;
import org.jspecify.annotations.Nullable;

/** Measures, searches and cuts strings. Positions count code points from 1. */
@Library("Strings")
public final class StringFunctions {
    private StringFunctions() {}

    @Scalar(
            value = "length(varchar) -> bigint",
            aliases = {"char_length", "character_length", "len"},
            doc = "The number of characters, or of bytes.",
            safe = true)
    public static long length(Slice text) {
        return Utf8.length(text);
    }

    @Scalar(
            value = {
                "length(varbinary) -> bigint",
                "octet_length(varchar) -> bigint",
                "octet_length(varbinary) -> bigint"
            },
            safe = true,
            doc = "The number of bytes.")
    public static long octetLength(Slice bytes) {
        return bytes.length();
    }

    @Scalar(value = "substring(varchar, bigint) -> varchar", safe = true)
    public static Slice substringFrom(Slice text, long start) {
        return substring(text, start, Integer.MAX_VALUE);
    }

    @Scalar(
            value = "substring(varchar, bigint, bigint) -> varchar",
            safe = true,
            aliases = "substr",
            doc = "The part from a position on, of at most that length. A negative position counts from the end.")
    public static Slice substring(Slice text, long start, long length) {
        byte[] data = text.byteArray();
        int offset = text.byteArrayOffset();
        int size = text.length();
        long first = start > 0 ? start - 1 : start == 0 ? size : Utf8.length(text) + start;
        int from = first < 0 ? size : Utf8.skip(data, offset, offset + size, first) - offset;
        int to = Utf8.skip(data, offset + from, offset + size, Math.max(length, 0)) - offset;
        return Slices.wrappedBuffer(data, offset + from, to - from);
    }

    @Scalar(value = "substring(varbinary, bigint) -> varbinary", safe = true)
    public static Slice bytesFrom(Slice bytes, long start) {
        return bytesBetween(bytes, start, Integer.MAX_VALUE);
    }

    @Scalar(value = "substring(varbinary, bigint, bigint) -> varbinary", safe = true)
    public static Slice bytesBetween(Slice bytes, long start, long length) {
        long from = start > 0 ? start - 1 : bytes.length() + start;
        return from < 0 || from >= bytes.length() || length <= 0
                ? Slices.EMPTY_SLICE
                : bytes.slice((int) from, (int) Math.min(length, bytes.length() - from));
    }

    @Scalar(
            value = "left(varchar, bigint) -> varchar",
            safe = true,
            doc = "That many characters from the start; if negative, all but that many.")
    public static Slice left(Slice text, long count) {
        return substring(text, 1, count < 0 ? length(text) + count : count);
    }

    @Scalar(
            value = "right(varchar, bigint) -> varchar",
            safe = true,
            doc = "That many characters from the end; if negative, all but that many.")
    public static Slice right(Slice text, long count) {
        return substringFrom(
                text, count < 0 ? 1 - Math.max(count, -text.length()) : Math.max(length(text) - count, 0) + 1);
    }

    @Scalar(
            value = "strpos(varchar, varchar) -> bigint",
            safe = true,
            aliases = "instr",
            doc =
                    "The position of a substring, or of that occurrence of it (from the end if negative); 0 if there is none.")
    public static long position(Slice text, Slice sought) {
        int index = sought.length() == 0 ? 0 : Utf8.indexOf(text, sought, 0);
        return index < 0 ? 0 : Utf8.length(text.slice(0, index)) + 1L;
    }

    @Scalar("strpos(varchar, varchar, bigint) -> bigint")
    public static long positionOfOccurrence(Slice text, Slice sought, long occurrence) {
        if (occurrence == 0) {
            throw Failures.invalidArgument("The occurrence for strpos cannot be 0");
        }
        if (sought.length() == 0) {
            return 1;
        }
        int step = Long.signum(occurrence);
        long remaining = occurrence;
        int last = text.length() - sought.length();
        for (int index = step > 0 ? 0 : last; index >= 0 && index <= last; index += step) {
            if (Utf8.hasAt(text, index, sought) && (remaining -= step) == 0) {
                return Utf8.length(text.slice(0, index)) + 1L;
            }
        }
        return 0;
    }

    @Scalar(
            value = "starts_with(varchar, varchar) -> boolean",
            safe = true,
            aliases = {"startswith", "prefix"},
            doc = "Whether the first string starts with the second.")
    public static boolean startsWith(Slice text, Slice prefix) {
        return Utf8.hasAt(text, 0, prefix);
    }

    @Scalar(
            value = "ends_with(varchar, varchar) -> boolean",
            safe = true,
            aliases = {"endswith", "suffix"},
            doc = "Whether the first string ends with the second.")
    public static boolean endsWith(Slice text, Slice suffix) {
        return Utf8.hasAt(text, text.length() - suffix.length(), suffix);
    }

    @Scalar(value = "lower(varchar) -> varchar", safe = true, aliases = "lcase", doc = "The string in lower case.")
    public static Slice lower(ByteOutput out, Slice text) {
        return flipCase(out, text, 'A') ? out.toSlice() : changeCase(out, text, false);
    }

    @Scalar(value = "upper(varchar) -> varchar", safe = true, aliases = "ucase", doc = "The string in upper case.")
    public static Slice upper(ByteOutput out, Slice text) {
        return flipCase(out, text, 'a') ? out.toSlice() : changeCase(out, text, true);
    }

    @Scalar(
            value = "trim(varchar) -> varchar",
            safe = true,
            aliases = "btrim",
            doc = "Removes white space, or the given characters, from both ends.")
    public static Slice trim(Slice text) {
        return trimEnd(trimStart(text));
    }

    @Scalar(value = "trim(varchar, varchar) -> varchar", safe = true)
    public static Slice trimCharacters(Slice text, Slice characters) {
        return trimCharactersAtEnd(trimCharactersAtStart(text, characters), characters);
    }

    @Scalar(
            value = "ltrim(varchar) -> varchar",
            safe = true,
            doc = "Removes white space, or the given characters, from the start.")
    public static Slice trimStart(Slice text) {
        return dropLeading(text, null);
    }

    @Scalar(value = "ltrim(varchar, varchar) -> varchar", safe = true)
    public static Slice trimCharactersAtStart(Slice text, Slice characters) {
        return dropLeading(text, characters);
    }

    @Scalar(
            value = "rtrim(varchar) -> varchar",
            safe = true,
            doc = "Removes white space, or the given characters, from the end.")
    public static Slice trimEnd(Slice text) {
        return dropTrailing(text, null);
    }

    @Scalar(value = "rtrim(varchar, varchar) -> varchar", safe = true)
    public static Slice trimCharactersAtEnd(Slice text, Slice characters) {
        return dropTrailing(text, characters);
    }

    private static Slice dropLeading(Slice text, @Nullable Slice unwanted) {
        byte[] data = text.byteArray();
        int start = text.byteArrayOffset();
        int end = start + text.length();
        while (start < end && isAmong(data, start, Utf8.next(data, start, end), unwanted)) {
            start = Utf8.next(data, start, end);
        }
        return Slices.wrappedBuffer(data, start, end - start);
    }

    private static Slice dropTrailing(Slice text, @Nullable Slice unwanted) {
        byte[] data = text.byteArray();
        int first = text.byteArrayOffset();
        int end = first + text.length();
        for (int start = end - 1; start >= first; start--) {
            if (!Utf8.isContinuation(data[start])) {
                if (!isAmong(data, start, end, unwanted)) {
                    break;
                }
                end = start;
            }
        }
        return Slices.wrappedBuffer(data, first, end - first);
    }

    /** Whether a character is one of those given, or without any, whether it is white space. */
    private static boolean isAmong(byte[] data, int from, int to, @Nullable Slice characters) {
        if (characters == null) {
            return data[from] <= ' ' && Character.isWhitespace(Utf8.codePoint(data, from, to));
        }
        int end = characters.byteArrayOffset() + characters.length();
        return to - from == 1
                ? Bytes.find(characters.byteArray(), characters.byteArrayOffset(), end, data[from]) < end
                : Utf8.indexOf(characters, Slices.wrappedBuffer(data, from, to - from), 0) >= 0;
    }

    /** Most characters of most texts are still ASCII, and need no table. */
    @OutOfLine
    private static Slice changeCase(ByteOutput out, Slice text, boolean upper) {
        byte[] data = text.byteArray();
        int end = text.byteArrayOffset() + text.length();
        char first = upper ? 'a' : 'A';
        out.reset();
        for (int from = text.byteArrayOffset(); from < end; ) {
            byte[] target = out.reserve(end - from);
            int size = out.size();
            for (; from < end && data[from] >= 0; from++) {
                int letter = data[from] - first;
                target[size++] = (byte) (data[from] ^ ((letter - 26) & ~letter) >>> 31 << 5);
            }
            out.advance(size - out.size());
            if (from < end) {
                int to = Utf8.next(data, from, end);
                int point = Utf8.codePoint(data, from, to);
                Utf8.append(out, upper ? Character.toUpperCase(point) : Character.toLowerCase(point));
                from = to;
            }
        }
        return out.toSlice();
    }

    /** Writes the text with the other case for the 26 letters from the given one on, and tells whether it was all ASCII. */
    private static boolean flipCase(ByteOutput out, Slice text, char first) {
        out.reset();
        byte[] target = out.reserve((long) text.length() + Long.BYTES);
        long seen = 0;
        for (int i = 0; i < text.length(); i += Long.BYTES) {
            long word =
                    Bytes.prefix(text.byteArray(), text.byteArrayOffset() + i, Math.min(text.length() - i, Long.BYTES));
            // The sums carry into the top bit of each byte from the first letter on, and from beyond the last.
            long letters = (word + Bytes.broadcast(0x80 - first)) & ~(word + Bytes.broadcast(0x80 - first - 26));
            Bytes.setLong(target, i, word ^ (letters & Bytes.broadcast(0x80)) >>> 2);
            seen |= word;
        }
        out.advance(text.length());
        return (seen & Bytes.broadcast(0x80)) == 0;
    }
}
