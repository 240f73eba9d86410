package dev.sluice.source.text;

import static dev.sluice.spi.type.SimpleType.BOOLEAN;
import static dev.sluice.spi.type.SimpleType.DATE;
import static dev.sluice.spi.type.SimpleType.DOUBLE;
import static dev.sluice.spi.type.SimpleType.REAL;
import static dev.sluice.spi.type.SimpleType.TIME;
import static dev.sluice.spi.type.SimpleType.VARBINARY;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.build.OutOfLine;
import dev.sluice.source.file.FileOptions;
import dev.sluice.spi.column.ColumnBuilder;
import dev.sluice.spi.column.DoubleColumnBuilder;
import dev.sluice.spi.column.Int128ColumnBuilder;
import dev.sluice.spi.column.LongColumn;
import dev.sluice.spi.column.LongColumnBuilder;
import dev.sluice.spi.column.Selection;
import dev.sluice.spi.type.DecimalType;
import dev.sluice.spi.type.Slices;
import dev.sluice.spi.type.Storage;
import dev.sluice.spi.type.TimestampType;
import dev.sluice.spi.type.Type;
import dev.sluice.value.Coercions;
import dev.sluice.value.Decimals;
import dev.sluice.value.Failures;
import dev.sluice.value.QuickText;
import dev.sluice.value.Timestamps;
import dev.sluice.value.ValueText;
import dev.sluice.vector.LongBuffer;
import dev.sluice.vector.MaskBuffer;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Reads texts as values of one type. The usual spellings become a column without an object in between. */
public final class TextValues {
    private static final byte[] TRUE = "true".getBytes(US_ASCII);
    private static final byte[] FALSE = "false".getBytes(US_ASCII);

    private final NumberScanner number = new NumberScanner();
    private final TimeScanner time;
    private final Type type;
    private final ValueFormat format;
    private final @Nullable DecimalType exact;
    private final @Nullable DatePattern pattern;
    private final int point;
    /** The scale of a number that is stored as a long and written with a point, or else -1. */
    private final int plainScale;

    private final long largest;
    private final boolean microseconds;

    // A batch of plain values.
    private final LongBuffer plain = new LongBuffer();
    private final MaskBuffer empties = new MaskBuffer();

    public TextValues(Type type, ValueFormat format, FileOptions options) {
        boolean dated = type == DATE || type instanceof TimestampType;
        pattern = dated && !format.patternOption().isEmpty() ? new DatePattern(options, format.patternOption()) : null;
        this.type = type;
        this.format = format;
        time = new TimeScanner(format.shortYears());
        exact = Coercions.isExact(type) ? Coercions.asDecimal(type) : null;
        point = format.decimalComma() ? ',' : '.';
        plainScale = exact != null && type.storage() == Storage.LONG && point == '.' ? exact.scale() : -1;
        largest = Decimals.largest(type);
        microseconds = type.equals(TimestampType.TIMESTAMP);
    }

    /** 1 for true and 0 for false in any case, and otherwise -1. */
    static int parseBoolean(byte[] data, int from, int to) {
        byte[] word = to - from == TRUE.length ? TRUE : FALSE;
        boolean same = to - from == word.length;
        for (int i = 0; same && i < word.length; i++) {
            same = (data[from + i] | 0x20) == word[i];
        }
        return !same ? -1 : word == TRUE ? 1 : 0;
    }

    /** Appends the value of a text that is not empty, or throws a data error. */
    @OutOfLine
    public void append(ColumnBuilder column, byte[] data, int from, int to) {
        long value = pattern == null ? plainValue(data, from, to) : QuickText.INVALID;
        if (value >= -largest && value <= largest) {
            ((LongColumnBuilder) column).appendLong(value);
        } else {
            appendSpelled(column, data, from, to);
        }
    }

    /** Appends the selected cells from one on while they are empty or have the plainest spelling, and gives the first other. */
    public int appendPlain(ColumnBuilder column, byte[] data, int[] starts, int[] lengths, Selection rows, int first) {
        if (pattern != null || !(column instanceof LongColumnBuilder longs)) {
            return first;
        }
        long[] values = plain.take(rows.count());
        boolean[] empty = empties.take(rows.count());
        int end = plainScale >= 0
                ? readNumbers(data, starts, lengths, rows, first, values, empty)
                : readDates(data, starts, lengths, rows, first, values, empty);
        if (end > first) {
            longs.appendAll(new LongColumn(values, empty, end - first));
        }
        return end;
    }

    @OutOfLine
    private int readNumbers(
            byte[] data, int[] starts, int[] lengths, Selection rows, int first, long[] values, boolean[] empty) {
        int[] positions = rows.positions();
        for (int i = first; i < rows.count(); i++) {
            int start = starts[positions[i]];
            int length = lengths[positions[i]];
            long value = length == 0 ? 0 : plainNumber(data, start, start + length);
            if (value < -largest || value > largest) {
                return i;
            }
            values[i - first] = value;
            empty[i - first] = length == 0;
        }
        return rows.count();
    }

    @OutOfLine
    private int readDates(
            byte[] data, int[] starts, int[] lengths, Selection rows, int first, long[] values, boolean[] empty) {
        int[] positions = rows.positions();
        for (int i = first; i < rows.count(); i++) {
            int start = starts[positions[i]];
            int length = lengths[positions[i]];
            long value = length == 0 ? 0 : plainDate(data, start, start + length);
            if (value == QuickText.INVALID) {
                return i;
            }
            values[i - first] = value;
            empty[i - first] = length == 0;
        }
        return rows.count();
    }

    /** The long that the plainest spelling stands for, or {@link QuickText#INVALID}. */
    private long plainValue(byte[] data, int from, int to) {
        return plainScale >= 0 ? plainNumber(data, from, to) : plainDate(data, from, to);
    }

    private long plainNumber(byte[] data, int from, int to) {
        return data[to - 1] == '.' ? QuickText.INVALID : QuickText.decimal(data, from, to, plainScale);
    }

    private long plainDate(byte[] data, int from, int to) {
        return type == DATE
                ? QuickText.isoDate(data, from, to)
                : microseconds ? QuickText.isoTimestamp(data, from, to) : QuickText.INVALID;
    }

    @OutOfLine
    private void appendSpelled(ColumnBuilder column, byte[] data, int from, int to) {
        if (format.nullWords() && type.storage() != Storage.BYTES && NullWords.contains(data, from, to)) {
            column.appendNull();
        } else if (pattern != null) {
            column.append(pattern.read(type, data, from, to));
        } else if (exact != null && number.scan(data, from, to, point)) {
            int shift = exact.scale() - number.scale;
            int digits = number.wholeDigits + exact.scale();
            if (!number.floating
                    && shift >= 0
                    && digits <= DecimalType.MAX_LONG_PRECISION
                    && digits < exact.precision()) {
                long value = number.unscaled * Decimals.powerOfTen(shift);
                if (column instanceof LongColumnBuilder longs) {
                    longs.appendLong(value);
                } else {
                    ((Int128ColumnBuilder) column).appendInt128(value >> 63, value);
                }
            } else {
                column.append(ValueText.parse(type, number.plainText(), ZoneOffset.UTC));
            }
        } else if (type == DOUBLE && number.scan(data, from, to, point)) {
            if (number.scale == 0 && !number.fitsDouble()) {
                throw Failures.invalidArgument(number.plainText() + " has more digits than a DOUBLE holds");
            }
            ((DoubleColumnBuilder) column).appendDouble(number.toDouble());
        } else if (type == DATE && scanDate(data, from, to) && time.nanos == 0) {
            ((LongColumnBuilder) column).appendLong(day());
        } else {
            column.append(parse(data, from, to));
        }
    }

    private Object parse(byte[] data, int from, int to) {
        if (type == REAL && number.scan(data, from, to, point)) {
            return ValueText.parse(type, number.plainText(), ZoneOffset.UTC);
        }
        if (type instanceof TimestampType timestamp && scanDate(data, from, to)) {
            if (time.zone == null
                    && timestamp.precision() == TimestampType.DEFAULT_PRECISION
                    && time.fractionDigits <= timestamp.precision()) {
                return day() * Timestamps.MICROS_PER_DAY + time.nanos / Timestamps.NANOS_PER_MICRO;
            }
            LocalDateTime clock = LocalDate.ofEpochDay(day()).atTime(LocalTime.ofNanoOfDay(time.nanos));
            return Timestamps.of(timestamp, clock, time.zone == null ? ZoneOffset.UTC : time.zone);
        }
        if (type == TIME && time.scanTime(data, from, to)) {
            return time.nanos;
        }
        int flag = type == BOOLEAN ? parseBoolean(data, from, to) : -1;
        if (flag >= 0) {
            return (long) flag;
        }
        String text = new String(data, from, to - from, UTF_8);
        if (Coercions.isNumber(type)) {
            throw Failures.invalidText(text, type);
        }
        try {
            return type == VARBINARY
                    ? Slices.wrappedBuffer(HexFormat.of().parseHex(text))
                    : ValueText.parse(type, text, ZoneOffset.UTC);
        } catch (IllegalArgumentException e) {
            throw Failures.invalidText(text, type);
        }
    }

    private boolean scanDate(byte[] data, int from, int to) {
        return time.scanDate(data, from, to) && day() != TimeScanner.NO_DAY;
    }

    private long day() {
        return format.monthFirst() ? time.dayIfMonthFirst : time.dayIfDayFirst;
    }
}
