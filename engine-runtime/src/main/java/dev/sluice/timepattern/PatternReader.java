package dev.sluice.timepattern;

import dev.sluice.spi.SluiceException;
import dev.sluice.spi.type.Slice;
import dev.sluice.spi.type.Slices;
import dev.sluice.value.Dates;
import dev.sluice.value.Decimals;
import dev.sluice.value.Failures;
import dev.sluice.value.PatternCache;
import dev.sluice.value.Timestamps;
import dev.sluice.value.Utf8;
import dev.sluice.value.WallClock;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads timestamps by a date pattern, for one thread. Letters match in either case, and numbers need no padding. */
public final class PatternReader {
    private static final long ABSENT = Long.MIN_VALUE;

    /** The abbreviations that are read. Most others stand for several zones. */
    private static final Map<String, String> ABBREVIATIONS = Map.of(
            "EST", "-05", "EDT", "-04", "CST", "-06", "CDT", "-05", "MST", "-07", "MDT", "-06", "PST", "-08", "PDT",
            "-07", "CET", "+01", "CEST", "+02");

    private final String pattern;
    private final PatternStep[] steps;
    private final @Nullable FixedLayout layout;
    private final int[] maxDigits;
    private final int firstShortYear;
    private final int absentYear;

    /** By field. Every text sets the same ones, so the others stay absent. */
    private final long[] values = new long[TimeField.values().length];

    private final PatternCache<WallClock> zones = new PatternCache<>() {
        @Override
        protected WallClock make(String name) {
            return new WallClock(Timestamps.zone(ABBREVIATIONS.getOrDefault(name, name)));
        }
    };

    private Slice text = Slices.EMPTY_SLICE;
    private byte[] bytes = {};
    private int offset;
    private int length;
    private int position;
    private @Nullable WallClock named;

    PatternReader(
            String pattern, List<PatternStep> steps, @Nullable FixedLayout layout, int firstShortYear, int absentYear) {
        this.layout = layout;
        this.pattern = pattern;
        this.steps = steps.toArray(new PatternStep[0]);
        this.firstShortYear = firstShortYear;
        this.absentYear = absentYear;
        this.maxDigits = new int[steps.size()];
        for (int i = 0; i < maxDigits.length; i++) {
            TimeField field = steps.get(i).field();
            int width = steps.get(i).width();
            // Only its width tells where a long number ends that another one follows.
            boolean touches = i + 1 < steps.size() && steps.get(i + 1).isDigits();
            maxDigits[i] = touches && field.maxDigits > 3
                    ? Math.max(width, field == TimeField.FRACTION ? 1 : 4)
                    : Math.max(width, field.maxDigits);
        }
        Arrays.fill(values, ABSENT);
    }

    /** Whether the texts name a zone or an offset. */
    public boolean readsZone() {
        return Arrays.stream(steps).anyMatch(step -> !step.field().isNumber() && step.field() != TimeField.LITERAL);
    }

    /** The microseconds of the instant. A text that names no zone is read on the given clock. */
    public long instant(Slice input, WallClock clock) {
        long reading = reading(input);
        return (named == null ? clock : named).instant(reading);
    }

    /** What the given clock shows at the time of a text. A text that names no zone is a reading of that clock. */
    public long readingOn(Slice input, WallClock clock) {
        long reading = reading(input);
        return named == null ? reading : clock.reading(named.instant(reading));
    }

    /** The microseconds of the reading of a clock, whatever zone the text names. */
    public long reading(Slice input) {
        text = input;
        bytes = input.byteArray();
        offset = input.byteArrayOffset();
        length = input.length();
        if (layout == null || !layout.read(bytes, offset, length, values)) {
            readSteps();
        }
        long seconds = (hour() * 60 + get(TimeField.MINUTE, 0)) * 60 + get(TimeField.SECOND, 0);
        return Timestamps.midnight(day())
                + seconds * Timestamps.MICROS_PER_SECOND
                + (get(TimeField.FRACTION, 0) + 500) / 1000;
    }

    private void readSteps() {
        position = 0;
        for (int i = 0; i < steps.length; i++) {
            PatternStep step = steps[i];
            if (step.field() == TimeField.LITERAL) {
                literal(step.texts().get(0));
            } else if (!step.field().isNumber()) {
                zone();
            } else {
                values[step.field().ordinal()] = step.texts().isEmpty() ? number(step, maxDigits[i]) : name(step);
            }
        }
        skipSpaces();
        if (position < length) {
            throw mismatch("the end");
        }
    }

    private void literal(Slice literal) {
        for (int i = 0; i < literal.length(); i++) {
            byte wanted = literal.getByte(i);
            if (wanted == ' ') {
                skipSpaces();
            } else if (lower(peek()) == lower(wanted)) {
                position++;
            } else {
                throw mismatch(Failures.quote(literal.toStringUtf8()));
            }
        }
    }

    private long number(PatternStep step, int mostDigits) {
        TimeField field = step.field();
        if (step.padding() == ' ') {
            skipSpaces();
        }
        boolean signed = field.least < 0 && (peek() == '-' || peek() == '+');
        boolean negative = signed && text.getByte(position++) == '-';
        int start = position;
        long value = 0;
        for (int next = peek(); next >= '0' && next <= '9' && position - start < mostDigits; next = peek()) {
            value = position++ - start < TimeField.FRACTION.maxDigits ? value * 10 + next - '0' : value;
        }
        if (position == start || value < field.least || value > field.most) {
            position = start;
            throw mismatch(
                    "a number from " + Math.max(field.least, 0) + " to " + field.most + " for the " + nameOf(field));
        }
        return field == TimeField.FRACTION
                ? value * Decimals.powerOfTen(Math.max(0, field.maxDigits - (position - start)))
                : negative ? -value : value;
    }

    /** A name may be whole or cut to three letters, whichever the pattern would write. */
    private long name(PatternStep step) {
        TimeField field = step.field();
        List<Slice> names = field == TimeField.MONTH
                ? FullNames.MONTHS
                : field == TimeField.DAY_OF_WEEK ? FullNames.DAYS : step.texts();
        for (int i = 0; i < names.size(); i++) {
            Slice name = names.get(i);
            int same = 0;
            while (same < name.length()
                    && position + same < length
                    && lower(bytes[offset + position + same]) == lower(name.getByte(same))) {
                same++;
            }
            if (same >= Math.min(3, name.length())) {
                position += same == name.length() ? same : 3;
                return (long) field.least + i;
            }
        }
        throw mismatch("the name of the " + nameOf(field));
    }

    private void zone() {
        int start = position;
        boolean offset = peek() == '+' || peek() == '-';
        position += offset ? 1 : 0;
        for (int next = peek();
                Character.isDigit(next)
                        || next == ':'
                        || (!offset && (Character.isLetter(next) || "/_+-".indexOf(next) >= 0));
                next = peek()) {
            position++;
        }
        if (position == start) {
            throw mismatch("a time zone");
        }
        named = zones.of(text.slice(start, position - start));
    }

    private long hour() {
        long hour = get(
                TimeField.HOUR,
                get(
                                TimeField.CLOCK_HOUR,
                                get(TimeField.HOUR_OF_HALF_DAY, get(TimeField.CLOCK_HOUR_OF_HALF_DAY, 0) % 12))
                        % 24);
        return hour < 12 ? hour + 12 * get(TimeField.HALF_DAY, 0) : hour;
    }

    private long day() {
        long year = year(TimeField.YEAR, TimeField.SHORT_YEAR, absentYear);
        year = get(TimeField.ERA, 1) == 0 && year > 0 ? 1 - year : year;
        if (!has(TimeField.DAY)) {
            long weekday = get(
                    TimeField.DAY_OF_WEEK,
                    (get(TimeField.DAYS_SINCE_SUNDAY, get(TimeField.DAY_FROM_SUNDAY, 2) - 1) + 6) % 7 + 1);
            if (has(TimeField.WEEK) || has(TimeField.WEEK_YEAR) || has(TimeField.SHORT_WEEK_YEAR)) {
                return dayOfIsoWeek(year(TimeField.WEEK_YEAR, TimeField.SHORT_WEEK_YEAR, year), weekday);
            }
            long first = Dates.of(year, 1, 1);
            long day = has(TimeField.DAY_OF_YEAR)
                    ? first + get(TimeField.DAY_OF_YEAR, 1) - 1
                    : has(TimeField.WEEK_FROM_JANUARY)
                            ? first + 7 * (get(TimeField.WEEK_FROM_JANUARY, 1) - 1)
                            : has(TimeField.WEEK_FROM_MONDAY)
                                    ? first
                                            + (8 - Dates.dayOfWeek(first)) % 7
                                            + 7 * get(TimeField.WEEK_FROM_MONDAY, 1)
                                            + weekday
                                            - 8
                                    : has(TimeField.WEEK_FROM_SUNDAY)
                                            ? first
                                                    + (7 - Dates.dayOfWeek(first))
                                                    + 7 * get(TimeField.WEEK_FROM_SUNDAY, 1)
                                                    + weekday % 7
                                                    - 7
                                            : ABSENT;
            if (day != ABSENT) {
                return existing(day, !has(TimeField.DAY_OF_YEAR) || Dates.year(day) == year);
            }
        }
        int month = (int) get(TimeField.MONTH, 3 * get(TimeField.QUARTER, 1) - 2);
        int day = (int) get(TimeField.DAY, 7 * get(TimeField.WEEK_OF_MONTH, 1) - 6);
        return existing(Dates.of(year, month, day), Dates.isValid(year, month, day));
    }

    /** The fourth of January is always in week 1. */
    private long dayOfIsoWeek(long year, long weekday) {
        long fourth = Dates.of(year, 1, 4);
        long day = fourth - Dates.dayOfWeek(fourth) + 7 * (get(TimeField.WEEK, 1) - 1) + weekday;
        return existing(day, Dates.yearOfWeek(day) == year);
    }

    private long year(TimeField whole, TimeField lastDigits, long absent) {
        if (has(whole) || !has(lastDigits)) {
            return get(whole, absent);
        }
        long digits = get(lastDigits, 0);
        return has(TimeField.CENTURY)
                ? get(TimeField.CENTURY, 0) * 100 + digits
                : firstShortYear + Math.floorMod(digits - firstShortYear, 100);
    }

    private long existing(long day, boolean exists) {
        if (!exists) {
            throw failure("there is no such day");
        }
        return day;
    }

    private boolean has(TimeField field) {
        return values[field.ordinal()] != ABSENT;
    }

    private long get(TimeField field, long absent) {
        return has(field) ? values[field.ordinal()] : absent;
    }

    private void skipSpaces() {
        while (peek() == ' ') {
            position++;
        }
    }

    /** The next byte, or past the end a value that no byte has. */
    private int peek() {
        return position < length ? bytes[offset + position] : Integer.MIN_VALUE;
    }

    private static int lower(int letter) {
        return letter >= 'A' && letter <= 'Z' ? letter + 'a' - 'A' : letter;
    }

    private static String nameOf(TimeField field) {
        return field.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    private SluiceException mismatch(String expected) {
        return failure("expected " + expected + " at character " + (Utf8.length(text.slice(0, position)) + 1));
    }

    private SluiceException failure(String cause) {
        return Failures.invalidArgument("Cannot read " + Failures.quote(text.toStringUtf8()) + " by the pattern "
                + Failures.quote(pattern) + ": " + cause);
    }

    private static final class FullNames {
        static final List<Slice> MONTHS =
                PatternStep.name(TimeField.MONTH, true).texts();
        static final List<Slice> DAYS =
                PatternStep.name(TimeField.DAY_OF_WEEK, true).texts();
    }
}
