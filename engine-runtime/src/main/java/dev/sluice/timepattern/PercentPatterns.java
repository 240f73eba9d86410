package dev.sluice.timepattern;

import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.value.Failures;
import dev.sluice.value.PatternCache;
import java.util.ArrayList;
import java.util.List;

/** Compiles the patterns whose fields follow a percent sign. MySQL and C agree on most letters. */
public abstract class PercentPatterns extends PatternCache<TimePattern> {
    private final int firstShortYear;
    private final int absentYear;

    private PercentPatterns(int firstShortYear, int absentYear) {
        this.firstShortYear = firstShortYear;
        this.absentYear = absentYear;
    }

    @Override
    protected TimePattern make(String pattern) {
        if (pattern.indexOf('%') < 0 && pattern.matches("(?s).*(yy|YY|MM|dd|DD|HH|hh|mm|EEE).*|[yMdHE]")) {
            throw Failures.invalidArgument(
                    "The pattern " + Failures.quote(pattern)
                            + " has no field such as %Y. For one like 'yyyy-MM-dd', there are format_datetime and parse_datetime");
        }
        return new TimePattern(pattern, steps(pattern), firstShortYear, absentYear);
    }

    /** The steps of a letter in which the two differ. */
    abstract List<PatternStep> own(char letter);

    /** Whether {@code %-d} is a field without padding. */
    abstract boolean takesFlags();

    final List<PatternStep> steps(String pattern) {
        List<PatternStep> steps = new ArrayList<>();
        for (int i = 0; i < pattern.length(); i = pattern.offsetByCodePoints(i, 1)) {
            if (pattern.charAt(i) != '%' || i + 1 == pattern.length()) {
                steps.add(PatternStep.literal(Character.toString(pattern.codePointAt(i))));
            } else if (takesFlags() && pattern.charAt(i + 1) == '-' && i + 2 < pattern.length()) {
                i += 2;
                field(pattern.charAt(i))
                        .forEach(step -> steps.add(step.isDigits() ? PatternStep.of(step.field()) : step));
            } else {
                steps.addAll(field(pattern.charAt(++i)));
            }
        }
        return steps;
    }

    private List<PatternStep> field(char letter) {
        return switch (letter) {
            case '%' -> List.of(PatternStep.literal("%"));
            case 'a' -> name(TimeField.DAY_OF_WEEK, false);
            case 'b' -> name(TimeField.MONTH, false);
            case 'd' -> number(TimeField.DAY, 2);
            case 'f' -> number(TimeField.FRACTION, 6);
            case 'H' -> number(TimeField.HOUR, 2);
            case 'I' -> number(TimeField.CLOCK_HOUR_OF_HALF_DAY, 2);
            case 'j' -> number(TimeField.DAY_OF_YEAR, 3);
            case 'm' -> number(TimeField.MONTH, 2);
            case 'p' -> name(TimeField.HALF_DAY, false);
            case 'S' -> number(TimeField.SECOND, 2);
            case 'U' -> number(TimeField.WEEK_FROM_SUNDAY, 2);
            case 'w' -> number(TimeField.DAYS_SINCE_SUNDAY, 1);
            case 'Y' -> number(TimeField.YEAR, 4);
            case 'y' -> number(TimeField.SHORT_YEAR, 2);
            default -> own(letter);
        };
    }

    private static List<PatternStep> number(TimeField field, int width) {
        return List.of(PatternStep.number(field, width));
    }

    private static List<PatternStep> name(TimeField field, boolean full) {
        return List.of(PatternStep.name(field, full));
    }

    /** The patterns of {@code date_format}. */
    public static final class MySql extends PercentPatterns {
        public MySql() {
            super(1970, 1970);
        }

        @Override
        boolean takesFlags() {
            return false;
        }

        @Override
        List<PatternStep> own(char letter) {
            return switch (letter) {
                case 'c' -> number(TimeField.MONTH, 1);
                case 'e' -> number(TimeField.DAY, 1);
                case 'h' -> steps("%I");
                case 'i' -> number(TimeField.MINUTE, 2);
                case 'k' -> number(TimeField.HOUR, 1);
                case 'l' -> number(TimeField.CLOCK_HOUR_OF_HALF_DAY, 1);
                case 'M' -> name(TimeField.MONTH, true);
                case 'r' -> steps("%I:%i:%S %p");
                case 's' -> steps("%S");
                case 'T' -> steps("%H:%i:%S");
                case 'v' -> number(TimeField.WEEK, 2);
                case 'W' -> name(TimeField.DAY_OF_WEEK, true);
                case 'x' -> number(TimeField.WEEK_YEAR, 4);
                case 'D', 'u', 'V', 'X' ->
                    throw new SluiceException(
                            ErrorCode.NOT_SUPPORTED, "%" + letter + " is not supported in a date pattern");
                default -> List.of(PatternStep.literal(String.valueOf(letter)));
            };
        }
    }

    /** The patterns of {@code strftime}, with DuckDB's letters for milliseconds and nanoseconds. */
    public static final class Strftime extends PercentPatterns {
        public Strftime() {
            super(1969, 1900);
        }

        @Override
        boolean takesFlags() {
            return true;
        }

        @Override
        List<PatternStep> own(char letter) {
            return switch (letter) {
                case 'A' -> name(TimeField.DAY_OF_WEEK, true);
                case 'B' -> name(TimeField.MONTH, true);
                case 'c' -> steps("%F %T");
                case 'e' -> List.of(PatternStep.spaced(TimeField.DAY, 2));
                case 'F', 'x' -> steps("%Y-%m-%d");
                case 'G' -> number(TimeField.WEEK_YEAR, 4);
                case 'g' -> number(TimeField.FRACTION, 3);
                case 'h' -> steps("%b");
                case 'M' -> number(TimeField.MINUTE, 2);
                case 'n' -> number(TimeField.FRACTION, 9);
                case 'T', 'X' -> steps("%H:%M:%S");
                case 'u' -> number(TimeField.DAY_OF_WEEK, 1);
                case 'V' -> number(TimeField.WEEK, 2);
                case 'W' -> number(TimeField.WEEK_FROM_MONDAY, 2);
                case 'Z' -> number(TimeField.ZONE, 1);
                case 'z' -> number(TimeField.SHORT_OFFSET, 1);
                default -> throw Failures.invalidArgument("%" + letter + " names no field in a pattern of strftime");
            };
        }
    }
}
