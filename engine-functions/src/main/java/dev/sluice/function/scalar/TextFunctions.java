package dev.sluice.function.scalar;

import dev.sluice.function.Library;
import dev.sluice.function.Scalar;
import dev.sluice.spi.Version;
import dev.sluice.spi.column.Vectors;
import dev.sluice.spi.type.Slice;
import dev.sluice.spi.type.Slices;
import dev.sluice.value.ByteOutput;
import dev.sluice.value.Failures;
import dev.sluice.value.PatternCache;
import dev.sluice.value.Sizes;
import dev.sluice.value.Utf8;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Builds strings. */
@Library("Strings")
public final class TextFunctions {

    private TextFunctions() {}

    @Scalar(value = "version() -> varchar", safe = true, doc = "The release of Sluice.")
    public static Slice version() {
        return Slices.utf8Slice(Version.CURRENT);
    }

    @Scalar(
            value = "current_user() -> varchar",
            safe = true,
            doc = "Always `sluice`: there are no accounts, but clients ask.")
    public static Slice currentUser() {
        return Slices.utf8Slice("sluice");
    }

    @Scalar(value = "chr(bigint) -> varchar", doc = "The character of a code point.")
    public static Slice character(ByteOutput out, long codePoint) {
        if (codePoint < 0
                || codePoint > Character.MAX_CODE_POINT
                || Character.getType((int) codePoint) == Character.SURROGATE) {
            throw Failures.invalidArgument(codePoint + " is not the code point of a character");
        }
        out.reset();
        Utf8.append(out, (int) codePoint);
        return out.toSlice();
    }

    @Scalar(value = "codepoint(varchar) -> integer", doc = "The code point of a string's only character.")
    public static long codePoint(Slice text) {
        if (Utf8.length(text) != 1) {
            throw Failures.invalidArgument("codepoint takes one character, not " + Failures.quote(text.toStringUtf8()));
        }
        return firstCodePoint(text);
    }

    @Scalar(value = "ascii(varchar) -> integer", safe = true, doc = "The code point of the first character, or 0.")
    public static long firstCodePoint(Slice text) {
        int start = text.byteArrayOffset();
        return text.length() == 0
                ? 0
                : Utf8.codePoint(text.byteArray(), start, Utf8.next(text.byteArray(), start, start + text.length()));
    }

    @Scalar(
            value = "lpad(varchar, bigint, varchar) -> varchar",
            inflates = true,
            doc = "Pads the start to that length, or cuts the end.")
    public static Slice padStart(ByteOutput out, Slice text, long length, Slice padding) {
        out.reset();
        appendPadding(out, text, length, padding);
        out.append(StringFunctions.left(text, length));
        return out.toSlice();
    }

    @Scalar(
            value = "rpad(varchar, bigint, varchar) -> varchar",
            inflates = true,
            doc = "Pads the end to that length, or cuts it.")
    public static Slice padEnd(ByteOutput out, Slice text, long length, Slice padding) {
        out.reset();
        out.append(StringFunctions.left(text, length));
        appendPadding(out, text, length, padding);
        return out.toSlice();
    }

    @Scalar(value = "replace(varchar, varchar) -> varchar", safe = true)
    public static Slice remove(ByteOutput out, Slice text, Slice sought) {
        return replace(out, text, sought, Slices.EMPTY_SLICE);
    }

    @Scalar(
            value = "replace(varchar, varchar, varchar) -> varchar",
            inflates = true,
            doc = "Replaces, or removes, every occurrence of a substring.")
    public static Slice replace(ByteOutput out, Slice text, Slice sought, Slice replacement) {
        out.reset();
        int done = 0;
        long count = 0;
        for (int found = occurrence(text, sought, 0);
                found >= 0;
                found = occurrence(text, sought, found + Math.max(sought.length(), 1))) {
            Sizes.stringLength(++count, replacement.length());
            out.write(text.byteArray(), text.byteArrayOffset() + done, found - done);
            out.append(replacement);
            done = found + sought.length();
        }
        out.write(text.byteArray(), text.byteArrayOffset() + done, text.length() - done);
        return out.toSlice();
    }

    @Scalar(
            value = "translate(varchar, varchar, varchar) -> varchar",
            safe = true,
            doc =
                    "Replaces each character of the second string by its partner in the third, or drops it if it has none.")
    public static Slice translate(
            ByteOutput out, AsciiTable ascii, Alphabets sources, CodePoints targets, Slice text, Slice from, Slice to) {
        if (ascii.prepare(from, to)) {
            return ascii.translate(out, text);
        }
        IntUnaryOperator places = sources.of(from);
        int[] partners = targets.of(to);
        return Utf8.map(out, text, point -> {
            int place = places.applyAsInt(point);
            return place < 0 ? point : place < partners.length ? partners[place] : -1;
        });
    }

    @Scalar(
            value = "initcap(varchar) -> varchar",
            safe = true,
            aliases = {"title_case"},
            doc = "Each word with a capital, and the rest of it in lower case.")
    public static Slice capitalize(ByteOutput out, Slice text) {
        boolean inWord = false;
        if (Utf8.isAscii(text)) {
            Slice lower = StringFunctions.lower(out, text);
            byte[] data = lower.byteArray();
            for (int i = 0; i < lower.length(); i++) {
                boolean letter = data[i] >= 'a' && data[i] <= 'z';
                boolean digit = data[i] >= '0' && data[i] <= '9';
                data[i] = (byte) (letter && !inWord ? data[i] - ('a' - 'A') : data[i]);
                inWord = letter || digit;
            }
            return lower;
        }
        out.reset();
        for (int point : Utf8.codePoints(text)) {
            Utf8.append(out, inWord ? Character.toLowerCase(point) : Character.toTitleCase(point));
            inWord = Character.isLetterOrDigit(point);
        }
        return out.toSlice();
    }

    @Scalar(value = "normalize(varchar) -> varchar", safe = true)
    public static Slice compose(Slice text) {
        return normalize(text, Slices.utf8Slice("NFC"));
    }

    @Scalar(
            value = "normalize(varchar, varchar) -> varchar",
            doc = "The Unicode normal form 'NFC' (the default), 'NFD', 'NFKC' or 'NFKD'.")
    public static Slice normalize(Slice text, Slice form) {
        try {
            return Slices.utf8Slice(Normalizer.normalize(
                    text.toStringUtf8(),
                    Normalizer.Form.valueOf(form.toStringUtf8().toUpperCase(Locale.ROOT))));
        } catch (IllegalArgumentException e) {
            throw Failures.invalidArgument("A normal form is NFC, NFD, NFKC or NFKD");
        }
    }

    private static void appendPadding(ByteOutput out, Slice text, long length, Slice padding) {
        if (length < 0 || padding.length() == 0) {
            throw Failures.invalidArgument(
                    "Padding needs a length that is not negative, and a string that is not empty");
        }
        long missing = Math.max(length - Utf8.length(text), 0);
        if (padding.length() == 1) {
            int count = Sizes.stringLength(missing, 1);
            Arrays.fill(out.reserve(count), out.size(), out.size() + count, padding.getByte(0));
            out.advance(count);
            return;
        }
        long copies = missing / Utf8.length(padding);
        out.reserve(Sizes.stringLength(copies, padding.length()));
        for (long i = 0; i < copies; i++) {
            out.append(padding);
        }
        out.append(StringFunctions.left(padding, missing % Utf8.length(padding)));
    }

    /** The first byte from a place on where a string stands, or -1. The empty one stands before and after every character. */
    private static int occurrence(Slice text, Slice sought, int from) {
        if (sought.length() > 0) {
            return Utf8.indexOf(text, sought, from);
        }
        int position = from;
        while (position < text.length() && Utf8.isContinuation(text.getByte(position))) {
            position++;
        }
        return position <= text.length() ? position : -1;
    }

    /** What {@code translate} makes of each byte, where both alphabets are ASCII. */
    public static final class AsciiTable {
        private static final int DROPPED = -1;
        private static final int[] UNCHANGED = Vectors.sequence(0, 256);

        private final int[] partners = UNCHANGED.clone();

        // A literal comes as the same object each time, and a column's value never does.
        private @Nullable Slice sources;
        private @Nullable Slice targets;

        boolean prepare(Slice from, Slice to) {
            if (from == sources && to == targets) {
                return true;
            }
            if (!Utf8.isAscii(from) || !Utf8.isAscii(to)) {
                return false;
            }
            System.arraycopy(UNCHANGED, 0, partners, 0, 0x80);
            // Of a character that stands twice, the first place counts.
            for (int i = from.length() - 1; i >= 0; i--) {
                partners[from.getByte(i)] = i < to.length() ? to.getByte(i) : DROPPED;
            }
            sources = from;
            targets = to;
            return true;
        }

        Slice translate(ByteOutput out, Slice text) {
            out.reset();
            byte[] target = out.reserve(text.length());
            int size = 0;
            for (int i = text.byteArrayOffset(), end = i + text.length(); i < end; i++) {
                int partner = partners[text.byteArray()[i] & 0xFF];
                target[size] = (byte) partner;
                size += ~partner >>> 31;
            }
            out.advance(size);
            return out.toSlice();
        }
    }

    /** Finds the first place of a code point in a string, or -1. */
    public static final class Alphabets extends PatternCache<IntUnaryOperator> {
        @Override
        protected IntUnaryOperator make(String characters) {
            int[] points = characters.codePoints().toArray();
            // Each is a code point and then its place, so a search for the code point ends at its first place.
            long[] sorted = IntStream.range(0, points.length)
                    .mapToLong(i -> (long) points[i] << 32 | (i + 1))
                    .sorted()
                    .toArray();
            return point -> {
                int next = ~Arrays.binarySearch(sorted, (long) point << 32);
                return next < sorted.length && sorted[next] >> 32 == point ? (int) sorted[next] - 1 : -1;
            };
        }
    }

    /** Decodes strings. */
    public static final class CodePoints extends PatternCache<int[]> {
        @Override
        protected int[] make(String characters) {
            return characters.codePoints().toArray();
        }
    }
}
