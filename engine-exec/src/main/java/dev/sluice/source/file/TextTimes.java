package dev.sluice.source.file;

import dev.sluice.function.value.Dates;

/** Dates in the bytes of a text file. */
public final class TextTimes {
    public static final long INVALID = Long.MIN_VALUE;

    private TextTimes() {}

    /** The day of ten bytes of the form yyyy-mm-dd. */
    public static long isoDate(byte[] data, int from) {
        int year = twoDigits(data, from) * 100 + twoDigits(data, from + 2);
        int month = twoDigits(data, from + 5);
        int day = twoDigits(data, from + 8);
        return year >= 0 && data[from + 4] == '-' && data[from + 7] == '-' && Dates.isValid(year, month, day)
                ? Dates.of(year, month, day)
                : INVALID;
    }

    /** A number far below zero if they are not digits. */
    private static int twoDigits(byte[] data, int from) {
        int tens = data[from] - '0';
        int ones = data[from + 1] - '0';
        return (tens | ones | (9 - tens) | (9 - ones)) < 0 ? -100_000 : tens * 10 + ones;
    }
}
