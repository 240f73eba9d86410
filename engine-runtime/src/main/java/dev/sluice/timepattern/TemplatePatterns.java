package dev.sluice.timepattern;

import com.google.common.base.Strings;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.value.Failures;
import dev.sluice.value.PatternCache;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Compiles the patterns of PostgreSQL's {@code to_char}, such as {@code YYYY-MM-DD HH24:MI}. */
public final class TemplatePatterns extends PatternCache<TimePattern> {
    private static final int LONGEST_NAME = 9;

    /** A field with its prefix against padding, a text in quotes, or any other character. Longer names come first. */
    private static final Pattern PART = Pattern.compile(
            "(FM)?(YYYY|YY|IYYY|IY|IW|ID|MONTH|MON|MM|MI|MS|DAY|DY|DDD|DD|D|HH24|HH12|HH|SS|US|FF[1-6]|AM|PM|AD|BC|WW|W|Q|TZH:TZM|TZH|TZ|OF)(TH)?|\"([^\"]*)\"|.",
            Pattern.CASE_INSENSITIVE | Pattern.DOTALL);

    @Override
    protected TimePattern make(String pattern) {
        if (pattern.matches("(?is).*HH(24|12)?:MM.*|.*(MMM|EEE|SSS).*")) {
            throw Failures.invalidArgument(
                    Failures.quote(pattern)
                            + " is not a pattern such as 'YYYY-MM-DD HH24:MI:SS'. For one like 'yyyy-MM-dd HH:mm:ss', there are format_datetime and parse_datetime");
        }
        List<PatternStep> steps = new ArrayList<>();
        for (Matcher part = PART.matcher(pattern); part.find(); ) {
            if (part.group(2) == null) {
                steps.add(PatternStep.literal(part.group(4) == null ? part.group() : part.group(4)));
            } else if (part.group(3) != null) {
                throw new SluiceException(ErrorCode.NOT_SUPPORTED, "The suffix TH is not supported in a date pattern");
            } else {
                steps.add(step(part.group(2), part.group(1) == null));
            }
        }
        return new TimePattern(pattern, steps, 1970, 1970);
    }

    private static PatternStep step(String written, boolean padded) {
        String name = written.toUpperCase(Locale.ROOT);
        return switch (name) {
            case "YYYY" -> number(TimeField.YEAR, 4, padded);
            case "YY" -> number(TimeField.SHORT_YEAR, 2, padded);
            case "IYYY" -> number(TimeField.WEEK_YEAR, 4, padded);
            case "IY" -> number(TimeField.SHORT_WEEK_YEAR, 2, padded);
            case "IW" -> number(TimeField.WEEK, 2, padded);
            case "ID" -> PatternStep.of(TimeField.DAY_OF_WEEK);
            case "MONTH", "MON" -> name(TimeField.MONTH, written, name.equals("MONTH"), padded);
            case "DAY", "DY" -> name(TimeField.DAY_OF_WEEK, written, name.equals("DAY"), padded);
            case "AM", "PM" -> name(TimeField.HALF_DAY, written, false, false);
            case "AD", "BC" -> name(TimeField.ERA, written, false, false);
            case "MM" -> number(TimeField.MONTH, 2, padded);
            case "DDD" -> number(TimeField.DAY_OF_YEAR, 3, padded);
            case "DD" -> number(TimeField.DAY, 2, padded);
            case "D" -> PatternStep.of(TimeField.DAY_FROM_SUNDAY);
            case "HH24" -> number(TimeField.HOUR, 2, padded);
            case "HH12", "HH" -> number(TimeField.CLOCK_HOUR_OF_HALF_DAY, 2, padded);
            case "MI" -> number(TimeField.MINUTE, 2, padded);
            case "SS" -> number(TimeField.SECOND, 2, padded);
            case "MS" -> PatternStep.number(TimeField.FRACTION, 3);
            case "US" -> PatternStep.number(TimeField.FRACTION, 6);
            case "WW" -> number(TimeField.WEEK_FROM_JANUARY, 2, padded);
            case "W" -> PatternStep.of(TimeField.WEEK_OF_MONTH);
            case "Q" -> PatternStep.of(TimeField.QUARTER);
            case "TZH:TZM" -> PatternStep.of(TimeField.OFFSET_WITH_COLON);
            case "TZH", "OF" -> PatternStep.of(TimeField.SHORT_OFFSET);
            case "TZ" -> PatternStep.of(TimeField.ZONE_ABBREVIATION);
            default -> PatternStep.number(TimeField.FRACTION, name.charAt(2) - '0');
        };
    }

    private static PatternStep number(TimeField field, int width, boolean padded) {
        return PatternStep.number(field, padded ? width : 1);
    }

    /** A name is written in the case that the pattern has. */
    private static PatternStep name(TimeField field, String written, boolean full, boolean padded) {
        List<String> names = new ArrayList<>();
        for (String name : field.names(full)) {
            String cased = Character.isLowerCase(written.charAt(0))
                    ? name.toLowerCase(Locale.ROOT)
                    : Character.isUpperCase(written.charAt(1)) ? name.toUpperCase(Locale.ROOT) : name;
            names.add(full && padded ? Strings.padEnd(cased, LONGEST_NAME, ' ') : cased);
        }
        return PatternStep.texts(field, names);
    }
}
