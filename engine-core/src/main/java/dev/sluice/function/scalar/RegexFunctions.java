package dev.sluice.function.scalar;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.sluice.function.Scalar;
import dev.sluice.function.Sizes;
import dev.sluice.function.value.Failures;
import dev.sluice.function.value.Utf8;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.type.Slice;
import dev.sluice.spi.type.Slices;
import java.io.ByteArrayOutputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Regular expressions in RE2's syntax, whose search takes time in proportion to the text, whatever the pattern. */
public final class RegexFunctions {
    private RegexFunctions() {}

    @Scalar(value = "regexp_like(varchar, varchar) -> boolean", doc = "Whether the pattern occurs in the string.")
    public static boolean like(Patterns patterns, Slice text, Slice pattern) {
        return patterns.matcher(text, pattern).find();
    }

    @Scalar(value = "regexp_count(varchar, varchar) -> bigint", doc = "The number of matches.")
    public static long count(Patterns patterns, Slice text, Slice pattern) {
        return extractAll(patterns, text, pattern).size();
    }

    @Scalar(value = "regexp_position(varchar, varchar) -> bigint", doc = "The position of the first match, or -1.")
    public static long position(Patterns patterns, Slice text, Slice pattern) {
        RegexSearch matcher = patterns.matcher(text, pattern);
        return matcher.find() ? Utf8.length(text.slice(0, matcher.start())) + 1L : -1;
    }

    @Scalar("regexp_extract(varchar, varchar) -> varchar")
    public static @Nullable Slice extract(Patterns patterns, Slice text, Slice pattern) {
        return extractGroup(patterns, text, pattern, 0);
    }

    @Scalar(
            value = "regexp_extract(varchar, varchar, bigint) -> varchar",
            doc = "The first match, or that group of it; NULL if there is none.")
    public static @Nullable Slice extractGroup(Patterns patterns, Slice text, Slice pattern, long group) {
        RegexSearch matcher = patterns.matcher(text, pattern);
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
        RegexSearch matcher = patterns.matcher(text, pattern);
        int index = groupIndex(matcher, group);
        List<@Nullable Slice> found = new ArrayList<>();
        while (findNext(matcher, text)) {
            found.add(group(matcher, text, index));
        }
        return found;
    }

    @Scalar(value = "regexp_split(varchar, varchar) -> array(varchar)", doc = "The pieces between matches.")
    public static List<?> split(Patterns patterns, Slice text, Slice pattern) {
        RegexSearch matcher = patterns.matcher(text, pattern);
        List<Slice> pieces = new ArrayList<>();
        int start = 0;
        for (; findNext(matcher, text); start = matcher.end()) {
            pieces.add(text.slice(start, matcher.start() - start));
        }
        pieces.add(text.slice(start, text.length() - start));
        return pieces;
    }

    @Scalar("regexp_replace(varchar, varchar) -> varchar")
    public static Slice remove(Patterns patterns, Slice text, Slice pattern) {
        return replace(patterns, text, pattern, Slices.EMPTY_SLICE);
    }

    @Scalar(
            value = "regexp_replace(varchar, varchar, varchar) -> varchar",
            doc =
                    "Replaces, or removes, every match. `$1` and `${name}` stand for groups, and `\\$` for a dollar sign.")
    public static Slice replace(Patterns patterns, Slice text, Slice pattern, Slice replacement) {
        RegexSearch matcher = patterns.matcher(text, pattern);
        ByteArrayOutputStream result = new ByteArrayOutputStream();
        int start = 0;
        for (; findNext(matcher, text); start = matcher.end()) {
            append(result, text.slice(start, matcher.start() - start));
            appendReplacement(result, matcher, text, replacement);
        }
        append(result, text.slice(start, text.length() - start));
        return Slices.wrappedBuffer(result.toByteArray());
    }

    private static void appendReplacement(
            ByteArrayOutputStream result, RegexSearch matcher, Slice text, Slice replacement) {
        for (int i = 0; i < replacement.length(); ) {
            byte next = replacement.getByte(i++);
            if (next != '$') {
                result.write(next == '\\' && i < replacement.length() ? replacement.getByte(i++) : next);
                continue;
            }
            long group = 0;
            int start = i;
            int close = i < replacement.length() && replacement.getByte(i) == '{'
                    ? Utf8.indexOf(replacement, new byte[] {'}'}, i)
                    : -1;
            if (close > 0) {
                group = matcher.pattern()
                        .namedGroups()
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

    private static void append(ByteArrayOutputStream result, Slice piece) {
        Sizes.stringLength((long) result.size() + piece.length(), 1);
        result.write(piece.byteArray(), piece.byteArrayOffset(), piece.length());
    }

    /** After an empty match the matcher moves on by a byte, which may be inside a character. */
    private static boolean findNext(RegexSearch matcher, Slice text) {
        while (matcher.find()) {
            if (matcher.start() == text.length() || !Utf8.isContinuation(text.getByte(matcher.start()))) {
                return true;
            }
        }
        return false;
    }

    private static @Nullable Slice group(RegexSearch matcher, Slice text, int index) {
        int start = matcher.start(index);
        return start < 0 ? null : text.slice(start, matcher.end(index) - start);
    }

    private static int groupIndex(RegexSearch matcher, long group) {
        if (group < 0 || group > matcher.groupCount()) {
            throw Failures.invalidArgument(
                    "The pattern has " + matcher.groupCount() + " groups, so there is no group " + group);
        }
        return (int) group;
    }

    /** Compiles patterns. */
    public static final class Patterns extends Remembered<Pattern> {
        private static final int MAX_SIZE = 10_000;
        private static final int MAX_DEPTH = 100;
        private static final java.util.regex.Pattern COUNT =
                java.util.regex.Pattern.compile("\\{(?:(\\d{1,4}),?|\\d{1,4},(\\d{1,4}))}");

        RegexSearch matcher(Slice text, Slice pattern) {
            return new RegexSearch(of(pattern), text);
        }

        @Override
        Pattern make(String text) {
            checkSize(text);
            try {
                return Pattern.compile(text);
            } catch (PatternSyntaxException e) {
                throw Failures.invalidArgument(
                        Failures.quote(text) + " is not a pattern in RE2's syntax: " + e.getDescription());
            } catch (StackOverflowError e) {
                throw tooLarge();
            }
        }

        /** A counted repetition is compiled as that many copies, so nested ones multiply. */
        private static void checkSize(String pattern) {
            Deque<Long> enclosing = new ArrayDeque<>();
            long size = 0;
            long latest = 0;
            for (int i = 0; i < pattern.length(); i++) {
                char next = pattern.charAt(i);
                java.util.regex.Matcher count =
                        next == '{' ? COUNT.matcher(pattern).region(i, pattern.length()) : null;
                if (count != null && count.lookingAt()) {
                    long copies = Math.max(1, Long.parseLong(count.group(count.group(1) == null ? 2 : 1)));
                    size += latest * (copies - 1);
                    latest *= copies;
                    i = count.end() - 1;
                } else if (next == '(') {
                    enclosing.push(size);
                } else if (next == ')' && !enclosing.isEmpty()) {
                    latest = ++size - enclosing.pop();
                } else {
                    i = next == '\\' ? endOfEscape(pattern, i) : next == '[' ? endOfClass(pattern, i) : i;
                    latest = "?*+".indexOf(next) < 0 ? 1 : latest;
                    size++;
                }
                if (size > MAX_SIZE || enclosing.size() > MAX_DEPTH) {
                    throw tooLarge();
                }
            }
        }

        private static int endOfEscape(String pattern, int start) {
            int quoteEnd = pattern.startsWith("\\Q", start) ? pattern.indexOf("\\E", start) : -1;
            return Math.max(start, quoteEnd) + 1;
        }

        private static int endOfClass(String pattern, int start) {
            int i = start + (pattern.startsWith("[^", start) ? 2 : 1);
            for (boolean first = true; i < pattern.length() && (first || pattern.charAt(i) != ']'); first = false) {
                int named = pattern.startsWith("[:", i) ? pattern.indexOf(":]", i) : -1;
                i = named >= 0 ? named + 2 : i + (pattern.charAt(i) == '\\' ? 2 : 1);
            }
            return i;
        }

        private static SluiceException tooLarge() {
            return new SluiceException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "A pattern cannot have more than 10,000 steps, with its repetitions written out, or 100 levels");
        }
    }
}
