package dev.sluice.function.value;

import static dev.sluice.spi.type.SimpleType.DATE;

import java.time.Year;

/**
 * The Gregorian calendar on days since 1970-01-01, without objects.
 *
 * <p>The sums count years from the 1st of March, which puts the leap day last and makes the months' lengths a linear
 * formula, and they start from a year so early that no division meets a negative number.
 */
public final class Dates {
    private static final long DAYS_PER_400_YEARS = 146_097;
    private static final long SHIFTED_CYCLES = 15_000;
    private static final long SHIFTED_YEARS = 400 * SHIFTED_CYCLES;
    private static final long EPOCH = 719_468 + SHIFTED_CYCLES * DAYS_PER_400_YEARS;

    private Dates() {}

    /** The day itself, if it is within the range of DATE, which is that of an int. */
    public static long checked(long day) {
        if ((int) day != day) {
            throw Failures.overflow(DATE);
        }
        return day;
    }

    /** The day of a valid year, month and day of the month. */
    public static long of(long year, int month, int dayOfMonth) {
        long years = year + SHIFTED_YEARS - (month < 3 ? 1 : 0);
        int sinceMarch = month < 3 ? month + 9 : month - 3;
        return years * 365
                + years / 4
                - years / 100
                + years / 400
                + (153 * sinceMarch + 2) / 5
                + dayOfMonth
                - 1
                - EPOCH;
    }

    public static boolean isValid(long year, int month, int dayOfMonth) {
        return month >= 1 && month <= 12 && dayOfMonth >= 1 && dayOfMonth <= lengthOfMonth(year, month);
    }

    public static long year(long day) {
        return fields(day) >> 9;
    }

    public static int month(long day) {
        return (int) (fields(day) >> 5) & 15;
    }

    public static int dayOfMonth(long day) {
        return (int) fields(day) & 31;
    }

    /** From 1 for Monday to 7 for Sunday. */
    public static int dayOfWeek(long day) {
        return Math.floorMod(day + 3, 7) + 1;
    }

    public static int lengthOfMonth(long year, int month) {
        return month == 2 ? (Year.isLeap(year) ? 29 : 28) : 30 + ((month ^ (month >> 3)) & 1);
    }

    /** The same day of another month, or the last day of a month that is too short. */
    public static long plusMonths(long day, long months) {
        if (Math.abs((double) months) > 12.0 * SHIFTED_YEARS * 2) {
            throw Failures.overflow(DATE);
        }
        long total = year(day) * 12 + month(day) - 1 + months;
        long year = Math.floorDiv(total, 12);
        int month = Math.floorMod(total, 12) + 1;
        return checked(of(year, month, Math.min(dayOfMonth(day), lengthOfMonth(year, month))));
    }

    /** The year, then four bits of month, then five of day. */
    private static long fields(long day) {
        long quarterDays = 4 * (day + EPOCH) + 3;
        long century = quarterDays / DAYS_PER_400_YEARS;
        int inCentury = (int) (quarterDays - century * DAYS_PER_400_YEARS) | 3;
        int yearOfCentury = inCentury / 1461;
        int dayOfYear = (inCentury - yearOfCentury * 1461) >> 2;
        int sinceMarch = (5 * dayOfYear + 2) / 153;
        int nextYear = sinceMarch / 10;
        long year = century * 100 + yearOfCentury + nextYear - SHIFTED_YEARS;
        return year << 9 | (sinceMarch + 3 - 12L * nextYear) << 5 | (dayOfYear - (153 * sinceMarch + 2) / 5 + 1);
    }
}
