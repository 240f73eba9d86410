package dev.sluice.function.scalar;

import static dev.sluice.spi.type.SimpleType.VARBINARY;
import static java.util.Objects.requireNonNull;

import dev.sluice.function.Scalar;
import dev.sluice.function.Sizes;
import dev.sluice.function.value.Containers;
import dev.sluice.function.value.Failures;
import dev.sluice.function.value.JavaValues;
import dev.sluice.function.value.Utf8;
import dev.sluice.function.value.ValueText;
import dev.sluice.plan.expression.Call;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.Version;
import dev.sluice.spi.column.Vectors;
import dev.sluice.spi.type.MapType;
import dev.sluice.spi.type.Slice;
import dev.sluice.spi.type.Slices;
import dev.sluice.spi.type.Type;
import java.text.Normalizer;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IllegalFormatException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Builds strings, takes them apart and compares them. */
public final class TextFunctions {
    private static final long MAX_EDIT_STEPS = 1_000_000;

    /** A width or precision of five digits or more. */
    private static final Pattern WIDE_FIELD = Pattern.compile("%%|(%[-#+ 0-9,(<$.]{0,30}?[0-9]{5})");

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
    public static Slice character(long codePoint) {
        if (codePoint < 0
                || codePoint > Character.MAX_CODE_POINT
                || Character.getType((int) codePoint) == Character.SURROGATE) {
            throw Failures.invalidArgument(codePoint + " is not the code point of a character");
        }
        return Utf8.of(new int[] {(int) codePoint});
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
        return text.length() == 0
                ? 0
                : StringFunctions.left(text, 1).toStringUtf8().codePointAt(0);
    }

    @Scalar(
            value = "concat_ws(varchar, varchar...) -> varchar",
            seesNulls = true,
            doc = "Joins the strings that are not NULL, with the separator between them.")
    public static @Nullable Slice join(@Nullable Slice separator, List<?> parts) {
        if (separator == null) {
            return null;
        }
        Sizes.stringLength(parts.size(), separator.length());
        StringJoiner joined = new StringJoiner(separator.toStringUtf8());
        for (Object part : parts) {
            if (part != null) {
                joined.add(((Slice) part).toStringUtf8());
            }
        }
        return Slices.utf8Slice(joined.toString());
    }

    @Scalar("concat_ws(varchar, array(varchar)) -> varchar")
    public static Slice joinArray(Slice separator, List<?> parts) {
        return requireNonNull(join(separator, parts));
    }

    @Scalar(
            value = "lpad(varchar, bigint, varchar) -> varchar",
            inflates = true,
            doc = "Pads the start to that length, or cuts the end.")
    public static Slice padStart(Slice text, long length, Slice padding) {
        return Slices.utf8Slice(padding(text, length, padding)
                + StringFunctions.left(text, length).toStringUtf8());
    }

    @Scalar(
            value = "rpad(varchar, bigint, varchar) -> varchar",
            inflates = true,
            doc = "Pads the end to that length, or cuts it.")
    public static Slice padEnd(Slice text, long length, Slice padding) {
        return Slices.utf8Slice(StringFunctions.left(text, length).toStringUtf8() + padding(text, length, padding));
    }

    @Scalar(value = "replace(varchar, varchar) -> varchar", safe = true)
    public static Slice remove(Slice text, Slice sought) {
        return replace(text, sought, Slices.EMPTY_SLICE);
    }

    @Scalar(
            value = "replace(varchar, varchar, varchar) -> varchar",
            doc = "Replaces, or removes, every occurrence of a substring.")
    public static Slice replace(Slice text, Slice sought, Slice replacement) {
        List<Slice> pieces = sought.length() == 0 ? charactersBetweenBlanks(text) : split(text, sought);
        if (pieces.size() == 1) {
            return text;
        }
        int inserted = Sizes.stringLength(pieces.size() - 1L, replacement.length());
        byte[] result = new byte[text.length() - (pieces.size() - 1) * sought.length() + inserted];
        int used = 0;
        for (int i = 0; i < 2 * pieces.size() - 1; i++) {
            Slice piece = i % 2 == 0 ? pieces.get(i / 2) : replacement;
            piece.getBytes(0, result, used, piece.length());
            used += piece.length();
        }
        return Slices.wrappedBuffer(result);
    }

    @Scalar(
            value = "translate(varchar, varchar, varchar) -> varchar",
            safe = true,
            doc =
                    "Replaces each character of the second string by its partner in the third, or drops it if it has none.")
    public static Slice translate(Slice text, Slice from, Slice to) {
        int[] sources = Utf8.codePoints(from);
        int[] targets = Utf8.codePoints(to);
        Map<Integer, Integer> partners = new HashMap<>();
        for (int i = 0; i < sources.length; i++) {
            partners.putIfAbsent(sources[i], i < targets.length ? targets[i] : -1);
        }
        return Utf8.of(text.toStringUtf8()
                .codePoints()
                .map(point -> partners.getOrDefault(point, point))
                .filter(point -> point >= 0)
                .toArray());
    }

    @Scalar("split(varchar, varchar) -> array(varchar)")
    public static List<Slice> split(Slice text, Slice delimiter) {
        return splitAtMost(text, delimiter, Integer.MAX_VALUE);
    }

    @Scalar(
            value = "split(varchar, varchar, bigint) -> array(varchar)",
            doc = "The pieces between delimiters. With a limit, the last holds the rest.")
    public static List<Slice> splitAtMost(Slice text, Slice delimiter, long limit) {
        if (delimiter.length() == 0 || limit < 1) {
            throw Failures.invalidArgument("split needs a delimiter that is not empty, and a positive limit");
        }
        byte[] sought = delimiter.getBytes();
        List<Slice> pieces = new ArrayList<>();
        int start = 0;
        for (int end;
                pieces.size() + 1 < limit && (end = Utf8.indexOf(text, sought, start)) >= 0;
                start = end + sought.length) {
            pieces.add(text.slice(start, end - start));
        }
        pieces.add(text.slice(start, text.length() - start));
        return pieces;
    }

    @Scalar(
            value = "split_part(varchar, varchar, bigint) -> varchar",
            doc = "That piece between delimiters, from 1, or NULL if there are fewer.")
    public static @Nullable Slice splitPart(Slice text, Slice delimiter, long index) {
        if (index < 1) {
            throw Failures.invalidArgument("The index of split_part must be positive");
        }
        if (delimiter.length() == 0) {
            return index > Utf8.length(text) ? null : StringFunctions.substring(text, index, 1);
        }
        List<Slice> pieces = splitAtMost(text, delimiter, Math.min(index, Integer.MAX_VALUE) + 1);
        return index > pieces.size() ? null : pieces.get((int) index - 1);
    }

    @Scalar(
            value = "split_to_map(varchar, varchar, varchar) -> map(varchar, varchar)",
            doc = "Splits into entries, and each entry into key and value.")
    public static List<?> splitToMap(Type type, Slice text, Slice betweenEntries, Slice withinEntry) {
        List<List<Slice>> entries = new ArrayList<>();
        for (Slice piece : split(text, betweenEntries)) {
            List<Slice> entry = split(piece, withinEntry);
            if (entry.size() == 2) {
                entries.add(entry);
            } else if (piece.length() > 0) {
                throw Failures.invalidArgument(Failures.quote(piece.toStringUtf8()) + " is not one key and one value");
            }
        }
        return Containers.checkedMap((MapType) type, entries);
    }

    @Scalar(
            value = "initcap(varchar) -> varchar",
            safe = true,
            doc = "Each word with a capital, and the rest of it in lower case.")
    public static Slice capitalize(Slice text) {
        int[] points = Utf8.codePoints(text);
        for (int i = 0; i < points.length; i++) {
            points[i] = i > 0 && Character.isLetterOrDigit(points[i - 1])
                    ? Character.toLowerCase(points[i])
                    : Character.toTitleCase(points[i]);
        }
        return Utf8.of(points);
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

    @Scalar(
            value = "hamming_distance(varchar, varchar) -> bigint",
            doc = "The number of places in which two strings of one length differ.")
    public static long hammingDistance(Slice left, Slice right) {
        int[] first = Utf8.codePoints(left);
        int[] second = Utf8.codePoints(right);
        if (first.length != second.length) {
            throw Failures.invalidArgument("hamming_distance takes strings of the same length");
        }
        return IntStream.range(0, first.length)
                .filter(i -> first[i] != second[i])
                .count();
    }

    @Scalar(
            value = "levenshtein_distance(varchar, varchar) -> bigint",
            doc = "The fewest insertions, deletions and changes that turn one string into the other.")
    public static long editDistance(Slice left, Slice right) {
        int[] first = Utf8.codePoints(left);
        int[] second = Utf8.codePoints(right);
        if ((long) first.length * second.length > MAX_EDIT_STEPS) {
            throw new SluiceException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The product of the lengths for levenshtein_distance cannot exceed 1,000,000");
        }
        int[] distances = Vectors.sequence(0, second.length + 1);
        for (int point : first) {
            int diagonal = distances[0]++;
            for (int i = 1; i <= second.length; i++) {
                int changed = diagonal + (point == second[i - 1] ? 0 : 1);
                diagonal = distances[i];
                distances[i] = Math.min(changed, Math.min(diagonal, distances[i - 1]) + 1);
            }
        }
        return distances[second.length];
    }

    @Scalar(
            value = "format(varchar, any...) -> varchar",
            seesNulls = true,
            doc = "Formats the values as Java's `Formatter` does.")
    public static @Nullable Slice format(Call call, ZoneId zone, @Nullable Slice template, List<?> values) {
        if (template == null) {
            return null;
        }
        String text = template.toStringUtf8();
        if (WIDE_FIELD.matcher(text).results().anyMatch(field -> field.group(1) != null)) {
            throw new SluiceException(ErrorCode.LIMIT_EXCEEDED, "A width or precision in format cannot exceed 9,999");
        }
        @Nullable Object[] arguments = new Object[values.size()];
        long longest = 0;
        for (int i = 0; i < arguments.length; i++) {
            Type type = call.arguments().get(i + 1).type();
            Object value = type.isNested() || type == VARBINARY
                    ? ValueText.format(type, values.get(i), zone)
                    : JavaValues.toJava(type, values.get(i));
            arguments[i] = value instanceof Instant instant ? instant.atZone(zone) : value;
            longest = Math.max(longest, value instanceof String string ? string.length() : 0);
        }
        Sizes.stringLength(text.chars().filter(character -> character == '%').count(), Math.max(longest, 9999));
        try {
            return Slices.utf8Slice(String.format(Locale.ROOT, text, arguments));
        } catch (IllegalFormatException e) {
            throw Failures.invalidArgument(
                    "The format " + Failures.quote(text) + " does not fit its values: " + e.getMessage());
        }
    }

    private static String padding(Slice text, long length, Slice padding) {
        if (length < 0 || padding.length() == 0) {
            throw Failures.invalidArgument(
                    "Padding needs a length that is not negative, and a string that is not empty");
        }
        long missing = Math.max(length - Utf8.length(text), 0);
        long copies = missing / Utf8.length(padding);
        Sizes.stringLength(copies, padding.length());
        return padding.toStringUtf8().repeat((int) copies)
                + StringFunctions.left(padding, missing % Utf8.length(padding)).toStringUtf8();
    }

    /** The empty string occurs before and after every character. */
    private static List<Slice> charactersBetweenBlanks(Slice text) {
        List<Slice> pieces = new ArrayList<>(List.of(Slices.EMPTY_SLICE));
        for (int point : Utf8.codePoints(text)) {
            pieces.add(character(point));
        }
        pieces.add(Slices.EMPTY_SLICE);
        return pieces;
    }
}
