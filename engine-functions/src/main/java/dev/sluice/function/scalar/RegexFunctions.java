package dev.sluice.function.scalar;

import static dev.sluice.function.FunctionDefinition.macro;
import static dev.sluice.spi.type.SimpleType.VARCHAR;

import dev.sluice.function.ColumnFunction.BoundLambda;
import dev.sluice.function.Defines;
import dev.sluice.function.FunctionDefinition;
import dev.sluice.function.Library;
import dev.sluice.function.Scalar;
import dev.sluice.function.regex.Regex;
import dev.sluice.plan.expression.Constant;
import dev.sluice.spi.column.Column;
import dev.sluice.spi.column.ColumnBuilder;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.type.ArrayType;
import dev.sluice.spi.type.Slice;
import dev.sluice.spi.type.Slices;
import dev.sluice.value.ByteOutput;
import dev.sluice.value.Failures;
import dev.sluice.value.PatternCache;
import dev.sluice.value.Sizes;
import dev.sluice.value.Utf8;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Regular expressions in RE2's syntax, whose search takes time in proportion to the text, whatever the pattern. */
@Library("Regular expressions")
public final class RegexFunctions {
    private RegexFunctions() {}

    @Scalar(
            value = "regexp_like(varchar, varchar) -> boolean",
            aliases = {"regexp_matches", "rlike"},
            doc = "Whether the pattern occurs in the string.")
    public static boolean like(Patterns patterns, Slice text, Slice pattern) {
        return patterns.matcher(text, pattern).find();
    }

    @Scalar(value = "regexp_count(varchar, varchar) -> bigint", doc = "The number of matches.")
    public static long count(Patterns patterns, Slice text, Slice pattern) {
        Regex matcher = patterns.matcher(text, pattern);
        long count = 0;
        while (matcher.find()) {
            count++;
        }
        return count;
    }

    @Scalar(value = "regexp_position(varchar, varchar) -> bigint", doc = "The position of the first match, or -1.")
    public static long position(Patterns patterns, Slice text, Slice pattern) {
        Regex matcher = patterns.matcher(text, pattern);
        return matcher.find() ? Utf8.length(text.slice(0, matcher.start(0))) + 1L : -1;
    }

    @Scalar("regexp_extract(varchar, varchar) -> varchar")
    public static @Nullable Slice extract(Patterns patterns, Slice text, Slice pattern) {
        return extractGroup(patterns, text, pattern, 0);
    }

    @Scalar(
            value = "regexp_extract(varchar, varchar, bigint) -> varchar",
            aliases = {"regexp_substr"},
            doc = "The first match, or that group of it; NULL if there is none.")
    public static @Nullable Slice extractGroup(Patterns patterns, Slice text, Slice pattern, long group) {
        Regex matcher = patterns.matcher(text, pattern);
        int index = groupIndex(matcher, group);
        return matcher.find() ? group(matcher, text, index) : null;
    }

    @Scalar("regexp_extract_all(varchar, varchar) -> array(varchar)")
    public static List<?> extractAll(Patterns patterns, Slice text, Slice pattern) {
        return extractAllGroups(patterns, text, pattern, 0);
    }

    @Scalar(
            value = "regexp_extract_all(varchar, varchar, bigint) -> array(varchar)",
            doc = "Every match, or that group of each.")
    public static List<?> extractAllGroups(Patterns patterns, Slice text, Slice pattern, long group) {
        Regex matcher = patterns.matcher(text, pattern);
        int index = groupIndex(matcher, group);
        List<@Nullable Slice> found = new ArrayList<>();
        while (matcher.find()) {
            found.add(group(matcher, text, index));
        }
        return found;
    }

    @Scalar(
            value = "regexp_split(varchar, varchar) -> array(varchar)",
            aliases = {"regexp_split_to_array", "regexp_split_to_table", "string_split_regex"},
            doc = "The pieces between matches.")
    public static List<?> split(Patterns patterns, Slice text, Slice pattern) {
        Regex matcher = patterns.matcher(text, pattern);
        List<Slice> pieces = new ArrayList<>();
        int start = 0;
        for (; matcher.find(); start = matcher.end(0)) {
            pieces.add(text.slice(start, matcher.start(0) - start));
        }
        pieces.add(text.slice(start, text.length() - start));
        return pieces;
    }

    @Scalar("regexp_replace(varchar, varchar) -> varchar")
    public static Slice remove(Patterns patterns, ByteOutput result, Slice text, Slice pattern) {
        return replace(patterns, result, text, pattern, Slices.EMPTY_SLICE);
    }

    @Scalar(
            value = "regexp_replace(varchar, varchar, varchar) -> varchar",
            inflates = true,
            doc =
                    "Replaces, or removes, every match. `$1` and `${name}` stand for groups, and `\\$` for a dollar sign.")
    public static Slice replace(Patterns patterns, ByteOutput result, Slice text, Slice pattern, Slice replacement) {
        Regex matcher = patterns.matcher(text, pattern);
        result.reset();
        int start = 0;
        for (; matcher.find(); start = matcher.end(0)) {
            append(result, text.slice(start, matcher.start(0) - start));
            appendReplacement(result, matcher, text, replacement);
        }
        append(result, text.slice(start, text.length() - start));
        return result.toSlice();
    }

    @Scalar(
            value = "regexp_replace(varchar, varchar, varchar, varchar) -> varchar",
            inflates = true,
            doc =
                    "With flags it is PostgreSQL's: `\\1` stands for a group, `g` replaces every match and not only the first, and `i` ignores case.")
    public static Slice replaceWithFlags(
            Patterns patterns, ByteOutput result, Slice text, Slice pattern, Slice replacement, Slice flags) {
        String letters = flags.toStringUtf8();
        if (!letters.chars().allMatch(letter -> "gics".indexOf(letter) >= 0)) {
            throw Failures.invalidArgument(
                    "The flags of regexp_replace are g, i, c and s, not " + Failures.quote(letters));
        }
        String modes = letters.replace("g", "").replace("c", "");
        Regex matcher = patterns.matcher(
                text, modes.isEmpty() ? pattern : Slices.utf8Slice("(?" + modes + ")" + pattern.toStringUtf8()));
        result.reset();
        int start = 0;
        for (boolean more = true; more && matcher.find(); start = matcher.end(0), more = letters.indexOf('g') >= 0) {
            append(result, text.slice(start, matcher.start(0) - start));
            for (int i = 0; i < replacement.length(); i++) {
                int next =
                        replacement.getByte(i) == '\\' && i + 1 < replacement.length() ? replacement.getByte(i + 1) : 0;
                if (next == '&' || (next >= '0' && next <= '9')) {
                    append(
                            result,
                            Objects.requireNonNullElse(
                                    group(matcher, text, next == '&' ? 0 : groupIndex(matcher, next - '0')),
                                    Slices.EMPTY_SLICE));
                    i++;
                } else {
                    result.write(replacement.getByte(next == '\\' ? ++i : i));
                }
            }
        }
        append(result, text.slice(start, text.length() - start));
        return result.toSlice();
    }

    @Scalar(
            value = "regexp_replace(varchar, varchar, (array(varchar)) -> varchar) -> varchar",
            doc = "A lambda gets the groups of each match.")
    public static Column replaceByLambda(Patterns patterns, ByteOutput result, Page values, List<BoundLambda> lambdas) {
        ColumnBuilder groups = ColumnBuilder.of(new ArrayType(VARCHAR), values.size());
        // The row, start and end of each match.
        List<int[]> matches = new ArrayList<>();
        boolean[] nulls = new boolean[values.size()];
        for (int row = 0; row < values.size(); row++) {
            if (values.column(0).get(row) instanceof Slice text
                    && values.column(1).get(row) instanceof Slice pattern) {
                for (Regex matcher = patterns.matcher(text, pattern);
                        matcher.find();
                        Sizes.checkBatch(groups.retainedBytes())) {
                    groups.append(IntStream.rangeClosed(1, matcher.groupCount())
                            .mapToObj(index -> group(matcher, text, index))
                            .toList());
                    matches.add(new int[] {row, matcher.start(0), matcher.end(0)});
                }
            } else {
                nulls[row] = true;
            }
        }
        Column replacements = lambdas.get(0)
                .apply(
                        new Page(matches.size(), groups.build()),
                        matches.stream().mapToInt(match -> match[0]).toArray());
        ColumnBuilder results = ColumnBuilder.of(VARCHAR, values.size());
        for (int row = 0, next = 0; row < values.size(); row++) {
            Slice text = Objects.requireNonNullElse((Slice) values.column(0).get(row), Slices.EMPTY_SLICE);
            result.reset();
            int start = 0;
            for (; next < matches.size() && matches.get(next)[0] == row; start = matches.get(next++)[2]) {
                append(result, text.slice(start, matches.get(next)[1] - start));
                nulls[row] |= replacements.isNull(next);
                append(result, Objects.requireNonNullElse((Slice) replacements.get(next), Slices.EMPTY_SLICE));
            }
            append(result, text.slice(start, text.length() - start));
            results.append(nulls[row] ? null : result.toSlice());
            Sizes.checkBatch(results.retainedBytes());
        }
        return results.build();
    }

    @Scalar(
            value = "regexp_position(varchar, varchar, bigint, bigint) -> bigint",
            doc = "A position to search from, and the number of the match, may follow.")
    public static long positionOf(Patterns patterns, Slice text, Slice pattern, long from, long occurrence) {
        if (from < 1 || occurrence < 1) {
            throw Failures.invalidArgument("The start and the occurrence of regexp_position count from 1");
        }
        int skipped = StringFunctions.left(text, from - 1).length();
        Regex matcher = patterns.matcher(text.slice(skipped, text.length() - skipped), pattern);
        for (long found = 0; found < occurrence; found++) {
            if (!matcher.find()) {
                return -1;
            }
        }
        return from > Utf8.length(text) ? -1 : Utf8.length(text.slice(0, skipped + matcher.start(0))) + 1L;
    }

    @Defines
    public static List<FunctionDefinition> define() {
        return List.of(
                macro(
                        "regexp_position(varchar, varchar, bigint) -> bigint",
                        "",
                        (call, calls) -> calls.call(
                                call.name(), call.argument(0), call.argument(1), call.argument(2), Constant.bigint(1))),
                macro(
                        "regexp_full_match(varchar, varchar) -> boolean",
                        "Whether the pattern matches the whole string.",
                        (call, calls) -> calls.call(
                                "regexp_like",
                                call.argument(0),
                                calls.call(
                                        "concat",
                                        Constant.varchar("^(?:"),
                                        call.argument(1),
                                        Constant.varchar(")$")))));
    }

    /** The regular expression for a pattern of SIMILAR TO, which has the wildcards of LIKE and matches the whole string. */
    @Scalar(value = "$similar_pattern(varchar, varchar) -> varchar", doc = "SIMILAR TO")
    public static Slice similarPattern(Slice pattern, Slice escape) {
        if (Utf8.length(escape) > 1) {
            throw Failures.invalidArgument("The escape of SIMILAR TO must be one character");
        }
        int escaping = escape.length() == 0 ? -1 : escape.toStringUtf8().codePointAt(0);
        StringBuilder regex = new StringBuilder("(?s)^(?:");
        boolean inClass = false;
        boolean escaped = false;
        for (int character : pattern.toStringUtf8().codePoints().toArray()) {
            if (escaped) {
                regex.append(character < 128 ? "\\" : "").appendCodePoint(character);
            } else if (character == '\\' && escaping != '\\') {
                regex.append("\\\\");
            } else if (character != escaping) {
                inClass = character == '[' || (inClass && character != ']');
                regex.append(
                        inClass
                                ? ""
                                : character == '%' || character == '_'
                                        ? "."
                                        : ".^$".indexOf(character) >= 0 ? "\\" : "");
                regex.append(
                        inClass || (character != '%' && character != '_')
                                ? Character.toString(character)
                                : character == '%' ? "*" : "");
            }
            escaped = !escaped && character == escaping;
        }
        return Slices.utf8Slice(regex.append(")$").toString());
    }

    private static void appendReplacement(ByteOutput result, Regex matcher, Slice text, Slice replacement) {
        for (int i = 0; i < replacement.length(); ) {
            byte next = replacement.getByte(i++);
            if (next == '\\'
                    && i < replacement.length()
                    && Character.isDigit(replacement.getByte(i))
                    && matcher.groupCount() > 0) {
                throw Failures.invalidArgument("In a replacement, a group is written $%1$c, not \\%1$c"
                        .formatted((char) replacement.getByte(i)));
            }
            if (next != '$') {
                result.write(next == '\\' && i < replacement.length() ? replacement.getByte(i++) : next);
                continue;
            }
            long group = 0;
            int start = i;
            int close = i < replacement.length() && replacement.getByte(i) == '{'
                    ? Utf8.indexOf(replacement, Slices.utf8Slice("}"), i)
                    : -1;
            if (close > 0) {
                group = matcher.namedGroups()
                        .getOrDefault(replacement.slice(i + 1, close - i - 1).toStringUtf8(), -1);
                i = close + 1;
            }
            // Digits count for as long as they name a group.
            while (close < 0
                    && i < replacement.length()
                    && Character.isDigit(replacement.getByte(i))
                    && (i == start || group * 10 + replacement.getByte(i) - '0' <= matcher.groupCount())) {
                group = group * 10 + replacement.getByte(i++) - '0';
            }
            if (i == start || group < 0) {
                throw Failures.invalidArgument("In a replacement, $ must be followed by a group's number or {name}");
            }
            Slice value = group(matcher, text, groupIndex(matcher, group));
            append(result, value == null ? Slices.EMPTY_SLICE : value);
        }
    }

    private static void append(ByteOutput result, Slice piece) {
        Sizes.stringLength((long) result.size() + piece.length(), 1);
        result.append(piece);
    }

    private static @Nullable Slice group(Regex matcher, Slice text, int index) {
        int start = matcher.start(index);
        return start < 0 ? null : text.slice(start, matcher.end(index) - start);
    }

    private static int groupIndex(Regex matcher, long group) {
        if (group < 0 || group > matcher.groupCount()) {
            throw Failures.invalidArgument(
                    "The pattern has " + matcher.groupCount() + " groups, so there is no group " + group);
        }
        return (int) group;
    }

    /** Compiles patterns. */
    public static final class Patterns extends PatternCache<Regex> {
        Regex matcher(Slice text, Slice pattern) {
            return of(pattern).search(text);
        }

        @Override
        protected Regex make(String pattern) {
            return new Regex(pattern);
        }

        @Override
        protected int size(Slice source, Regex compiled) {
            return source.length() + compiled.size();
        }
    }
}
