package dev.sluice.timepattern;

import dev.sluice.value.Failures;
import dev.sluice.value.PatternCache;
import java.util.ArrayList;
import java.util.List;

/** Compiles the patterns of Joda-Time, and the letters of {@code java.time} that Joda-Time leaves unused. */
public final class JodaPatterns extends PatternCache<TimePattern> {
    private static final int FIRST_SHORT_YEAR = 1950;

    @Override
    protected TimePattern make(String pattern) {
        List<PatternStep> steps = new ArrayList<>();
        boolean quoted = false;
        for (int start = 0, end; start < pattern.length(); start = end) {
            int letter = pattern.codePointAt(start);
            end = start + Character.charCount(letter);
            if (pattern.startsWith("''", start)) {
                steps.add(PatternStep.literal("'"));
                end++;
            } else if (letter == '\'') {
                quoted = !quoted;
            } else if (quoted || letter > 'z' || !Character.isLetter(letter)) {
                steps.add(PatternStep.literal(Character.toString(letter)));
            } else {
                while (end < pattern.length() && pattern.charAt(end) == letter) {
                    end++;
                }
                steps.add(step((char) letter, end - start, pattern));
            }
        }
        if (pattern.matches("(?s)[^']*%[a-zA-Z].*")) {
            throw Failures.invalidArgument(
                    Failures.quote(pattern)
                            + " is not a pattern such as 'yyyy-MM-dd'. For one with %, there are date_format, date_parse, strftime and strptime");
        }
        return new TimePattern(pattern, steps, FIRST_SHORT_YEAR, 1970);
    }

    private static PatternStep step(char letter, int count, String pattern) {
        return switch (letter) {
            case 'G' -> PatternStep.name(TimeField.ERA, false);
            case 'C' -> PatternStep.number(TimeField.CENTURY, count);
            case 'y', 'Y', 'u' -> PatternStep.number(count == 2 ? TimeField.SHORT_YEAR : TimeField.YEAR, count);
            case 'x' -> PatternStep.number(count == 2 ? TimeField.SHORT_WEEK_YEAR : TimeField.WEEK_YEAR, count);
            case 'Q' -> PatternStep.number(TimeField.QUARTER, count);
            case 'M', 'L' ->
                count < 3 ? PatternStep.number(TimeField.MONTH, count) : PatternStep.name(TimeField.MONTH, count > 3);
            case 'w' -> PatternStep.number(TimeField.WEEK, count);
            case 'd' -> PatternStep.number(TimeField.DAY, count);
            case 'D' -> PatternStep.number(TimeField.DAY_OF_YEAR, count);
            case 'e' -> PatternStep.number(TimeField.DAY_OF_WEEK, count);
            case 'E' -> PatternStep.name(TimeField.DAY_OF_WEEK, count > 3);
            case 'a' -> PatternStep.name(TimeField.HALF_DAY, false);
            case 'H' -> PatternStep.number(TimeField.HOUR, count);
            case 'k' -> PatternStep.number(TimeField.CLOCK_HOUR, count);
            case 'K' -> PatternStep.number(TimeField.HOUR_OF_HALF_DAY, count);
            case 'h' -> PatternStep.number(TimeField.CLOCK_HOUR_OF_HALF_DAY, count);
            case 'm' -> PatternStep.number(TimeField.MINUTE, count);
            case 's' -> PatternStep.number(TimeField.SECOND, count);
            case 'S' -> PatternStep.number(TimeField.FRACTION, count);
            case 'z' -> PatternStep.of(TimeField.ZONE_ABBREVIATION);
            case 'Z' ->
                PatternStep.of(
                        count == 1 ? TimeField.OFFSET : count == 2 ? TimeField.OFFSET_WITH_COLON : TimeField.ZONE);
            case 'V' -> PatternStep.of(TimeField.ZONE);
            case 'X' ->
                PatternStep.texts(
                        count == 1
                                ? TimeField.SHORT_OFFSET
                                : count % 2 == 0 ? TimeField.OFFSET : TimeField.OFFSET_WITH_COLON,
                        List.of("Z"));
            default ->
                throw Failures.invalidArgument(Failures.quote(pattern) + " is not a date pattern: " + letter
                        + " names no field. Put other text in single quotes");
        };
    }
}
