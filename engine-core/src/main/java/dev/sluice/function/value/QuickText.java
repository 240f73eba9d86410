package dev.sluice.function.value;

import static dev.sluice.spi.type.SimpleType.DATE;

import dev.sluice.function.Coercions;
import dev.sluice.spi.type.DecimalType;
import dev.sluice.spi.type.Type;

/** The plainest spellings of numbers and dates, read and written as bytes. {@link ValueText} has all the others. */
public final class QuickText {
    public static final long INVALID = Long.MIN_VALUE;

    private static final int ISO_DATE_BYTES = 10;
    private static final long FIRST_PLAIN_DAY = Dates.of(1000, 1, 1);
    private static final long END_OF_PLAIN_DAYS = Dates.of(10_000, 1, 1);

    private QuickText() {}

    /** The day of ten bytes of the form yyyy-mm-dd. */
    public static long isoDate(byte[] data, int from) {
        int year = twoDigits(data, from) * 100 + twoDigits(data, from + 2);
        int month = twoDigits(data, from + 5);
        int day = twoDigits(data, from + 8);
        return year >= 0 && data[from + 4] == '-' && data[from + 7] == '-' && Dates.isValid(year, month, day)
                ? Dates.of(year, month, day)
                : INVALID;
    }

    public static long isoDate(byte[] data, int from, int to) {
        return to - from == ISO_DATE_BYTES ? isoDate(data, from) : INVALID;
    }

    /** The digits at that scale, if the text has no more places than that and the result no more than 18 digits. */
    public static long decimal(byte[] data, int from, int to, int scale) {
        int first = from < to && data[from] == '-' ? from + 1 : from;
        int point = to;
        long value = 0;
        for (int at = first; at < to; at++) {
            int digit = data[at] - '0';
            if (digit >= 0 && digit <= 9) {
                value = value * 10 + digit;
            } else if (data[at] == '.' && point == to && scale > 0) {
                point = at;
            } else {
                return INVALID;
            }
        }
        int missing = scale - Math.max(to - point - 1, 0);
        if (point == first || missing < 0 || point - first + scale > DecimalType.MAX_LONG_PRECISION) {
            return INVALID;
        }
        return (first > from ? -value : value) * Decimals.powerOfTen(missing);
    }

    /** Appends the text of an integer, a decimal or a date, and otherwise nothing. */
    public static boolean append(OutputBuffer out, Type type, long value) {
        if (type == DATE && isPlainDay(value)) {
            long fields = Dates.fields(value);
            out.appendDigits(Dates.yearOf(fields), 4)
                    .append('-')
                    .appendDigits(Dates.monthOf(fields), 2)
                    .append('-')
                    .appendDigits(Dates.dayOf(fields), 2);
            return true;
        }
        if (!Coercions.isExact(type) || value == Long.MIN_VALUE) {
            return false;
        }
        if (value < 0) {
            out.append('-');
        }
        out.appendDecimal(Math.abs(value), type instanceof DecimalType decimal ? decimal.scale() : 0);
        return true;
    }

    /** Whether the day's year has four digits. */
    public static boolean isPlainDay(long day) {
        return day >= FIRST_PLAIN_DAY && day < END_OF_PLAIN_DAYS;
    }

    /** A number far below zero if they are not digits. */
    private static int twoDigits(byte[] data, int from) {
        int tens = data[from] - '0';
        int ones = data[from + 1] - '0';
        return (tens | ones | (9 - tens) | (9 - ones)) < 0 ? -100_000 : tens * 10 + ones;
    }
}
