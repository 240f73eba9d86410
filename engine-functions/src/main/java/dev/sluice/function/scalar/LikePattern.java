package dev.sluice.function.scalar;

import dev.sluice.function.ColumnFunction;
import dev.sluice.function.Defines;
import dev.sluice.function.FunctionDefinition;
import dev.sluice.function.Library;
import dev.sluice.function.Methods;
import dev.sluice.function.ScalarImplementation;
import dev.sluice.plan.expression.Constant;
import dev.sluice.plan.expression.Expression;
import dev.sluice.spi.type.Slice;
import dev.sluice.spi.type.Slices;
import dev.sluice.value.ByteOutput;
import dev.sluice.value.Bytes;
import dev.sluice.value.Failures;
import dev.sluice.value.Utf8;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A compiled LIKE pattern: the pieces between its percent signs. The first has to start the text and the last to end it.
 * Each other is matched as early as it can be, which never has to be undone.
 */
@Library("Strings")
public final class LikePattern {
    // The wildcards of a pattern whose escapes have been taken out. No UTF-8 text has these bytes.
    private static final byte ANY_CHARACTER = (byte) 0xFF;
    private static final byte ANY_TEXT = (byte) 0xFE;

    /** The array in which the pattern lies. It is not copied, so a pattern that comes with each row costs no more than finding its pieces. */
    private byte[] bytes = {};

    /** The start and the end of each piece. */
    private int[] bounds = new int[8];

    /** Where the bounds of the last piece are. */
    private int last;

    private byte anyCharacter;
    private boolean underscores;

    private LikePattern() {}

    @Defines({"$like", "$ilike"})
    public static List<FunctionDefinition> define(String name) {
        if (name.equals("$ilike")) {
            FunctionDefinition.Expansion lowered = (call, calls) -> calls.call(
                    "$like",
                    call.arguments().stream()
                            .map(argument -> calls.call("lower", argument))
                            .toArray(Expression[]::new));
            return List.of(
                    FunctionDefinition.macro("$ilike(varchar, varchar) -> boolean", "ILIKE", lowered),
                    FunctionDefinition.macro("$ilike(varchar, varchar, varchar) -> boolean", "ILIKE", lowered));
        }
        FunctionDefinition.ScalarBody body = (call, context) -> implement(call.arguments());
        return List.of(
                FunctionDefinition.scalar("$like(varchar, varchar) -> boolean", "LIKE", body)
                        .safe(),
                FunctionDefinition.scalar("$like(varchar, varchar, varchar) -> boolean", "LIKE", body));
    }

    private static ScalarImplementation implement(List<Expression> arguments) {
        if (arguments.size() == 2
                && arguments.get(1) instanceof Constant constant
                && constant.value() instanceof Slice pattern) {
            // With room behind it, each piece is read as whole words.
            Slice padded = Slices.wrappedBuffer(
                    Arrays.copyOf(pattern.getBytes(), pattern.length() + Long.BYTES), 0, pattern.length());
            LikePattern compiled = new LikePattern().cut(padded, (byte) '%', (byte) '_');
            byte[] needle = compiled.longestInnerLiteral();
            return needle.length > 1
                    ? new ColumnFunction(arguments.subList(0, 1), new PageSearch(needle, compiled::matches))
                    : Methods.on(compiled, "matches", arguments.subList(0, 1));
        }
        return Methods.on(new Varying(), arguments.size() == 2 ? "matches" : "matchesEscaped", arguments);
    }

    private LikePattern cut(Slice pattern, byte percent, byte underscore) {
        byte[] data = pattern.byteArray();
        int first = pattern.byteArrayOffset();
        int end = first + pattern.length();
        int count = 0;
        for (int from = first, to; from <= end; from = to + 1) {
            to = Bytes.find(data, from, end, percent);
            if (to > from || from == first || to == end) {
                if (count == bounds.length) {
                    bounds = Arrays.copyOf(bounds, 2 * count);
                }
                bounds[count++] = from;
                bounds[count++] = to;
            }
        }
        if (bytes != data) {
            bytes = data;
        }
        last = count - 2;
        anyCharacter = underscore;
        underscores = Bytes.find(data, first, end, underscore) < end;
        return this;
    }

    private static Slice withoutEscapes(Slice pattern, Slice escape, ByteOutput out) {
        if (Utf8.length(escape) > 1) {
            throw Failures.invalidArgument("The ESCAPE of LIKE must be one character");
        }
        out.reset();
        for (int i = 0; i < pattern.length(); i++) {
            byte next = pattern.getByte(i);
            if (isEscapeAt(pattern, i, escape)) {
                i += escape.length();
                if (i == pattern.length()
                        || !(pattern.getByte(i) == '%'
                                || pattern.getByte(i) == '_'
                                || isEscapeAt(pattern, i, escape))) {
                    throw Failures.invalidArgument("In LIKE, the escape character must be followed by %, _ or itself");
                }
                out.append(pattern.getByte(i));
            } else {
                out.append(next == '%' ? ANY_TEXT : next == '_' ? ANY_CHARACTER : next);
            }
        }
        return out.toSlice();
    }

    /** The longest run of bytes that a match must contain, if its start does not already rule most strings out. */
    private byte[] longestInnerLiteral() {
        byte[] longest = {};
        for (int piece = 2; piece < last && length(0) == 0; piece += 2) {
            for (int start = bounds[piece], end; start < bounds[piece + 1]; start = end + 1) {
                end = Bytes.find(bytes, start, bounds[piece + 1], anyCharacter);
                longest = end - start > longest.length ? Arrays.copyOfRange(bytes, start, end) : longest;
            }
        }
        return longest;
    }

    private int length(int piece) {
        return bounds[piece + 1] - bounds[piece];
    }

    private static boolean isEscapeAt(Slice pattern, int position, Slice escape) {
        return escape.length() > 0 && Utf8.hasAt(pattern, position, escape);
    }

    public boolean matches(Slice text) {
        int start = text.byteArrayOffset();
        return underscores
                ? matchesWithUnderscores(text.byteArray(), start, start + text.length())
                : matchesLiterally(text.byteArray(), start, start + text.length());
    }

    private boolean matchesLiterally(byte[] data, int start, int end) {
        int position = start + length(0);
        if (last == 0) {
            return position == end && standsAt(data, start, 0);
        }
        int limit = end - length(last);
        if (position > limit || !standsAt(data, start, 0) || !standsAt(data, limit, last)) {
            return false;
        }
        for (int piece = 2; piece < last; piece += 2) {
            int length = length(piece);
            position = Bytes.indexOf(data, position, limit, bytes, bounds[piece], length, 0, length - 1);
            if (position < 0) {
                return false;
            }
            position += length;
        }
        return true;
    }

    private boolean standsAt(byte[] data, int position, int piece) {
        int length = length(piece);
        return length == 0 || Bytes.equal(data, position, bytes, bounds[piece], length);
    }

    private boolean matchesWithUnderscores(byte[] data, int start, int end) {
        int position = endOfMatch(data, start, end, 0);
        for (int piece = 2; piece <= last && position >= 0; piece += 2) {
            if (length(piece) == 0) {
                return true;
            }
            int from = position;
            position = -1;
            for (;
                    from < end && (position < 0 || (piece == last && position != end));
                    from = Utf8.next(data, from, end)) {
                position = endOfMatch(data, from, end, piece);
            }
        }
        return position == end;
    }

    /** Where the piece ends if it starts at the position, or -1. */
    private int endOfMatch(byte[] data, int start, int end, int piece) {
        int position = start;
        for (int i = bounds[piece]; i < bounds[piece + 1]; i++) {
            byte expected = bytes[i];
            if (position >= end || (expected != anyCharacter && data[position] != expected)) {
                return -1;
            }
            position = expected == anyCharacter ? Utf8.next(data, position, end) : position + 1;
        }
        return position;
    }

    /** Matches patterns that come with the rows, or have an escape character. */
    public static final class Varying {
        private final LikePattern compiled = new LikePattern();
        private final ByteOutput unescaped = new ByteOutput();

        // A literal comes as the same object each time, and a column's value never does.
        private @Nullable Slice pattern;
        private @Nullable Slice escape;

        public boolean matches(Slice text, Slice newPattern) {
            return compiled.cut(newPattern, (byte) '%', (byte) '_').matches(text);
        }

        public boolean matchesEscaped(Slice text, Slice newPattern, Slice newEscape) {
            if (newPattern != pattern || newEscape != escape) {
                // If this pattern is refused, the buffer no longer holds the one before.
                pattern = null;
                compiled.cut(withoutEscapes(newPattern, newEscape, unescaped), ANY_TEXT, ANY_CHARACTER);
                pattern = newPattern;
                escape = newEscape;
            }
            return compiled.matches(text);
        }
    }
}
