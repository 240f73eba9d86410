package dev.sluice.function.scalar;

import static dev.sluice.function.FunctionDefinition.macro;
import static dev.sluice.spi.type.SimpleType.BIGINT;

import com.google.common.base.Strings;
import dev.sluice.function.Defines;
import dev.sluice.function.FunctionDefinition;
import dev.sluice.function.Library;
import dev.sluice.function.Scalar;
import dev.sluice.function.regex.Regex;
import dev.sluice.plan.expression.Call;
import dev.sluice.plan.expression.Cast;
import dev.sluice.plan.expression.Constant;
import dev.sluice.plan.expression.Expression;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.type.Slice;
import dev.sluice.spi.type.Slices;
import dev.sluice.value.Failures;
import dev.sluice.value.Utf8;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Codes and checks of words, and the string functions of other dialects that are put together from ours. */
@Library("Strings")
public final class WordFunctions {
    /** The code of each letter. A vowel has 0 and parts equal codes; H and W have a dash and do not. */
    private static final String SOUNDEX = "0123012-02245501262301-202";

    private WordFunctions() {}

    @Defines
    public static List<FunctionDefinition> define() {
        List<FunctionDefinition> definitions = new ArrayList<>(List.of(
                macro(
                        "locate(varchar, varchar) -> bigint",
                        "`strpos`, with the substring first.",
                        (call, calls) -> calls.call("strpos", call.argument(1), call.argument(0))),
                macro(
                        "space(bigint) -> varchar",
                        "That many spaces.",
                        (call, calls) -> calls.call(
                                "rpad",
                                Constant.varchar(""),
                                calls.call("greatest", call.argument(0), Constant.bigint(0)))),
                macro(
                        "bit_length(varchar) -> bigint",
                        "The number of bits.",
                        (call, calls) -> calls.call(
                                "$multiply", calls.call("octet_length", call.argument(0)), Constant.bigint(Byte.SIZE))),
                macro(
                        "split_to_multimap(varchar, varchar, varchar) -> map(varchar, array(varchar))",
                        "As `split_to_map`, but a key may come more than once.",
                        (call, calls) -> calls.call(
                                "multimap_from_entries",
                                calls.call(
                                        "$split_entries",
                                        calls.call("split", call.argument(0), call.argument(1)),
                                        call.argument(2))))));
        definitions.add(macro(
                "substring(varchar, varchar) -> varchar",
                "For a pattern in place of a position, its first group, or without one its match.",
                WordFunctions::byPattern));
        for (String length : List.of("", ", bigint")) {
            definitions.add(macro(
                    "overlay(varchar, varchar, bigint" + length + ") -> varchar",
                    "The first string with the second in place of that many characters from a position on. Also `overlay(a PLACING b FROM 2 FOR 3)`.",
                    WordFunctions::overlay));
        }
        for (String name : List.of("lpad", "rpad")) {
            definitions.add(macro(
                    name + "(varchar, bigint) -> varchar",
                    "",
                    (call, calls) -> calls.call(name, call.argument(0), call.argument(1), Constant.varchar(" "))));
        }
        return definitions;
    }

    @Scalar(
            value = "$split_entries(array(varchar), varchar) -> array(row(varchar, varchar))",
            doc = "split_to_multimap")
    public static List<?> splitEntries(List<?> entries, Slice delimiter) {
        List<List<Slice>> pairs = new ArrayList<>();
        for (int i = 0; i < entries.size(); i++) {
            Slice entry = (Slice) entries.get(i);
            int found = delimiter.length() == 0 ? -1 : Utf8.indexOf(entry, delimiter, 0);
            int value = found + delimiter.length();
            if (found >= 0 && Utf8.indexOf(entry, delimiter, value) < 0) {
                pairs.add(List.of(entry.slice(0, found), entry.slice(value, entry.length() - value)));
            } else if (entry.length() > 0 || i < entries.size() - 1) {
                throw Failures.invalidArgument("The entry " + Failures.quote(entry.toStringUtf8())
                        + " must have the delimiter of keys and values exactly once");
            }
        }
        return pairs;
    }

    @Scalar(
            value = "substring_index(varchar, varchar, bigint) -> varchar",
            safe = true,
            doc = "What comes before that many delimiters, or for a negative count after that many from the end.")
    public static Slice substringIndex(Slice text, Slice delimiter, long count) {
        if (count == 0 || delimiter.length() == 0) {
            return Slices.EMPTY_SLICE;
        }
        String whole = text.toStringUtf8();
        String sought = delimiter.toStringUtf8();
        int found = count > 0 ? -1 : whole.length();
        for (long left = count; left != 0; left -= Long.signum(count)) {
            found = count > 0 ? whole.indexOf(sought, found + 1) : whole.lastIndexOf(sought, found - 1);
            if (found < 0) {
                return text;
            }
        }
        return Slices.utf8Slice(count > 0 ? whole.substring(0, found) : whole.substring(found + sought.length()));
    }

    @Scalar(value = "soundex(varchar) -> varchar", doc = "The American Soundex code of the letters.")
    public static Slice soundex(Slice text) {
        StringBuilder code = new StringBuilder();
        char previous = '0';
        for (char letter : text.toStringUtf8().toUpperCase(Locale.ROOT).toCharArray()) {
            if (letter > 'Z' && Character.isLetter(letter)) {
                throw Failures.invalidArgument("Soundex has no code for " + letter);
            }
            if (letter >= 'A' && letter <= 'Z' && code.length() < 4) {
                char digit = SOUNDEX.charAt(letter - 'A');
                if (code.isEmpty() || (digit > '0' && digit != previous)) {
                    code.append(code.isEmpty() ? letter : digit);
                }
                previous = digit == '-' ? previous : digit;
            }
        }
        return Slices.utf8Slice(code.isEmpty() ? "" : Strings.padEnd(code.toString(), 4, '0'));
    }

    @Scalar(
            value = "luhn_check(varchar) -> boolean",
            doc = "Whether the digits pass Luhn's check, as those of a credit card do.")
    public static boolean luhnCheck(Slice digits) {
        long sum = 0;
        for (int i = 0; i < digits.length(); i++) {
            int digit = digits.getByte(digits.length() - 1 - i) - '0';
            if (digit < 0 || digit > 9) {
                throw Failures.invalidArgument(Failures.quote(digits.toStringUtf8()) + " has more than digits");
            }
            sum += i % 2 == 0 ? digit : digit * 2 % 10 + digit / 5;
        }
        return digits.length() > 0 && sum % 10 == 0;
    }

    /** A literal that spells a number is still a position. */
    private static Expression byPattern(Call call, FunctionDefinition.Calls calls) {
        if (!(call.argument(1) instanceof Constant literal && literal.value() instanceof Slice text)) {
            throw new SluiceException(
                    ErrorCode.TYPE_MISMATCH, "The pattern of substring must be a literal. Write regexp_extract");
        }
        String pattern = text.toStringUtf8();
        return pattern.strip().matches("[-+]?\\d+")
                ? calls.call(call.name(), call.argument(0), new Cast(literal, BIGINT))
                : calls.call(
                        "regexp_extract",
                        call.argument(0),
                        literal,
                        Constant.bigint(Math.min(1, new Regex(pattern).groupCount())));
    }

    private static Expression overlay(Call call, FunctionDefinition.Calls calls) {
        Expression length = call.arguments().size() > 3 ? call.argument(3) : calls.call("length", call.argument(1));
        return calls.call(
                "concat",
                calls.call(
                        "substring",
                        call.argument(0),
                        Constant.bigint(1),
                        calls.call("$characters_before", call.argument(2))),
                call.argument(1),
                calls.call(
                        "substring",
                        call.argument(0),
                        calls.call("greatest", calls.call("$add", call.argument(2), length), Constant.bigint(1))));
    }

    @Scalar(value = "$characters_before(bigint) -> bigint", doc = "overlay")
    public static long charactersBefore(long position) {
        if (position < 1) {
            throw Failures.invalidArgument("The position of overlay must be at least 1, but is " + position);
        }
        return position - 1;
    }
}
