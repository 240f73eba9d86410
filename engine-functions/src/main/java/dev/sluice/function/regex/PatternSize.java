package dev.sluice.function.regex;

import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Refuses a pattern whose compiled form would be too large, before the library tries to make it. */
final class PatternSize {
    private static final int MAX_SIZE = 10_000;
    private static final int MAX_DEPTH = 100;
    private static final Pattern COUNT = Pattern.compile("\\{(?:(\\d{1,4}),?|\\d{1,4},(\\d{1,4}))}");

    private PatternSize() {}

    /** The number of steps. A counted repetition is compiled as that many copies, so nested ones multiply. */
    static int check(String pattern) {
        Deque<Long> enclosing = new ArrayDeque<>();
        long size = 0;
        long latest = 0;
        for (int i = 0; i < pattern.length(); i++) {
            char next = pattern.charAt(i);
            Matcher count = next == '{' ? COUNT.matcher(pattern).region(i, pattern.length()) : null;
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
        return (int) size;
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

    static SluiceException tooLarge() {
        return new SluiceException(
                ErrorCode.LIMIT_EXCEEDED,
                "A pattern cannot have more than 10,000 steps, with its repetitions written out, or 100 levels");
    }
}
