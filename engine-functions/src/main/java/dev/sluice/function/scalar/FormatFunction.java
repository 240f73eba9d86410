package dev.sluice.function.scalar;

import static dev.sluice.spi.type.SimpleType.BOOLEAN;
import static dev.sluice.spi.type.SimpleType.DATE;
import static dev.sluice.spi.type.SimpleType.DOUBLE;
import static dev.sluice.spi.type.SimpleType.VARBINARY;
import static dev.sluice.spi.type.SimpleType.VARCHAR;

import dev.sluice.build.OutOfLine;
import dev.sluice.function.ColumnFunction.BoundLambda;
import dev.sluice.function.Library;
import dev.sluice.function.Scalar;
import dev.sluice.plan.expression.Call;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.column.BytesColumn;
import dev.sluice.spi.column.Column;
import dev.sluice.spi.column.DoubleColumn;
import dev.sluice.spi.column.FlatColumn;
import dev.sluice.spi.column.LongColumn;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.type.DecimalType;
import dev.sluice.spi.type.SimpleType;
import dev.sluice.spi.type.Slice;
import dev.sluice.spi.type.Slices;
import dev.sluice.spi.type.Type;
import dev.sluice.value.ArrayColumns;
import dev.sluice.value.ByteOutput;
import dev.sluice.value.Bytes;
import dev.sluice.value.Decimals;
import dev.sluice.value.Failures;
import dev.sluice.value.JavaValues;
import dev.sluice.value.QuickText;
import dev.sluice.value.Sizes;
import dev.sluice.value.Utf8;
import dev.sluice.value.ValuePrinter;
import dev.sluice.value.ValueText;
import dev.sluice.value.WideMath;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.IllegalFormatException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** {@code format}. It writes the plainest conversions itself, and leaves a row with any other to Java's formatter. */
@Library("Strings")
public final class FormatFunction {
    /** A width or precision of five digits or more. */
    private static final Pattern WIDE_FIELD = Pattern.compile("%%|(%[-#+ 0-9,(<$.]{0,30}?[0-9]{5})");

    /** A longer template, or result, has its size checked by the general way. */
    private static final int MAX_PLAIN_BYTES = 2048;

    /** A decimal with more places may be written with an exponent. */
    private static final int MAX_PLAIN_SCALE = 6;

    private final Call call;
    private final ZoneId zone;

    private final ByteOutput out = new ByteOutput();
    private List<FlatColumn> columns = List.of();

    // The rest of the template that is being read.
    private byte[] pattern = {};
    private int position;
    private int end;

    public FormatFunction(Call call, ZoneId zone) {
        this.call = call;
        this.zone = zone;
    }

    @Scalar(
            value = "format(varchar, any...) -> varchar",
            aliases = {"printf", "format_string"},
            doc = "Formats the values as Java's `Formatter` does.")
    public static Column format(FormatFunction function, Page values, List<BoundLambda> lambdas) {
        return function.apply(values);
    }

    @OutOfLine
    private Column apply(Page values) {
        columns = ArrayColumns.asRows(values).fields();
        BytesColumn templates = (BytesColumn) columns.get(0);
        return out.column(templates, row -> {
            int start = out.size();
            if (!appendPlainly(templates.value(row), row)) {
                out.truncate(start);
                out.append(formatted(templates.value(row), row));
            }
        });
    }

    private boolean appendPlainly(Slice template, int row) {
        int start = out.size();
        pattern = template.byteArray();
        position = template.byteArrayOffset();
        end = position + template.length();
        if (template.length() > MAX_PLAIN_BYTES
                || (Bytes.find(pattern, position, end, '%') == end && Bytes.find(pattern, position, end, '{') < end)) {
            return false;
        }
        for (int argument = 1; ; ) {
            int percent = Bytes.find(pattern, position, end, '%');
            out.write(pattern, position, percent - position);
            if (percent == end) {
                return true;
            }
            position = percent + 1;
            if (accept('%')) {
                out.append('%');
            } else if (argument == columns.size()
                    || !appendField(argument++, row)
                    || out.size() - start > MAX_PLAIN_BYTES) {
                return false;
            }
        }
    }

    /** A field of the form {@code [-0][,][width][.places]} and then {@code s}, {@code d} or {@code f}. */
    private boolean appendField(int argument, int row) {
        Type type = call.argument(argument).type();
        FlatColumn column = columns.get(argument);
        boolean left = accept('-');
        boolean zeros = !left && accept('0');
        boolean grouped = accept(',');
        int width = position < end && pattern[position] == '0' ? -1 : number();
        int places = accept('.') ? Math.max(number(), -1) : Integer.MIN_VALUE;
        if (column.isNull(row) || places == -1 || (width < 0 && (left || zeros))) {
            return false;
        }
        int start = out.size();
        boolean written;
        if (accept('f')) {
            written = appendFixed(type, column, row, places < 0 ? 6 : places);
        } else {
            written = places < 0
                    && (accept('d')
                            ? SimpleType.isInteger(type)
                            : accept('s') && !zeros && !grouped && isWrittenAsInSql(type, column, row));
            if (written) {
                ValuePrinter.append(out, type, column, row, zone);
            }
        }
        if (written && grouped) {
            groupThousands(start);
        }
        if (written && width > 0) {
            pad(start, width, left, zeros);
        }
        return written;
    }

    private static boolean isWrittenAsInSql(Type type, FlatColumn column, int row) {
        if (type == DOUBLE) {
            return QuickText.isShort(((DoubleColumn) column).values()[row]);
        }
        return type instanceof DecimalType decimal
                ? decimal.scale() <= MAX_PLAIN_SCALE
                : type == VARCHAR || type == BOOLEAN || type == DATE || SimpleType.isInteger(type) || type.isNested();
    }

    private boolean appendFixed(Type type, FlatColumn column, int row, int places) {
        long digits = -1;
        boolean negative = false;
        if (type == DOUBLE) {
            double value = ((DoubleColumn) column).values()[row];
            digits = Decimals.printedDigits(Math.abs(value), places, false, true);
            negative = Double.doubleToRawLongBits(value) < 0;
        } else if (type instanceof DecimalType decimal
                && column instanceof LongColumn longs
                && places <= decimal.scale()) {
            digits = WideMath.divideRounded(
                    Math.abs(longs.values()[row]), Decimals.powerOfTen(decimal.scale() - places));
            negative = longs.values()[row] < 0;
        }
        if (digits >= 0) {
            (negative ? out.append('-') : out).appendDecimal(digits, places);
        }
        return digits >= 0;
    }

    /** Puts commas into the number that has been written from a position on. */
    private void groupThousands(int start) {
        byte[] data = out.reserve(out.size() - start);
        int first = data[start] == '-' ? start + 1 : start;
        for (int at = Bytes.find(data, first, out.size(), '.') - 3; at > first; at -= 3) {
            System.arraycopy(data, at, data, at + 1, out.size() - at);
            data[at] = ',';
            out.advance(1);
        }
    }

    /** Widens what has been written from a position on. Java counts a character beyond the first 65,536 as two. */
    private void pad(int start, int width, boolean left, boolean zeros) {
        Slice field = out.toSlice().slice(start, out.size() - start);
        int missing = width
                - (Utf8.isAscii(field) ? field.length() : field.toStringUtf8().length());
        if (missing > 0) {
            int at = left ? out.size() : zeros && field.getByte(0) == '-' ? start + 1 : start;
            byte[] data = out.reserve(missing);
            System.arraycopy(data, at, data, at + missing, out.size() - at);
            Arrays.fill(data, at, at + missing, (byte) (zeros ? '0' : ' '));
            out.advance(missing);
        }
    }

    private boolean accept(char expected) {
        boolean found = position < end && pattern[position] == expected;
        position += found ? 1 : 0;
        return found;
    }

    /** Up to three digits, or -1 for none. */
    private int number() {
        int value = -1;
        for (int last = Math.min(end, position + 3);
                position < last && pattern[position] >= '0' && pattern[position] <= '9';
                position++) {
            value = Math.max(value, 0) * 10 + pattern[position] - '0';
        }
        return value;
    }

    private Slice formatted(Slice template, int row) {
        String text = template.toStringUtf8();
        if (text.indexOf('%') < 0 && text.contains("{}")) {
            throw Failures.invalidArgument("In the pattern of format, a value is written %s, not {}");
        }
        if (WIDE_FIELD.matcher(text).results().anyMatch(field -> field.group(1) != null)) {
            throw new SluiceException(ErrorCode.LIMIT_EXCEEDED, "A width or precision in format cannot exceed 9,999");
        }
        @Nullable Object[] arguments = new Object[columns.size() - 1];
        long longest = 0;
        for (int i = 0; i < arguments.length; i++) {
            Type type = call.arguments().get(i + 1).type();
            Object value = type.isNested() || type == VARBINARY
                    ? ValueText.format(type, columns.get(i + 1).get(row), zone)
                    : JavaValues.toJava(type, columns.get(i + 1).get(row));
            arguments[i] = value instanceof Instant instant ? instant.atZone(zone) : value;
            longest = Math.max(longest, value instanceof String string ? string.length() : 0);
        }
        Sizes.stringLength(text.chars().filter(character -> character == '%').count(), Math.max(longest, 9999));
        try {
            return Slices.utf8Slice(String.format(Locale.ROOT, text, arguments));
        } catch (IllegalFormatException e) {
            throw Failures.invalidArgument(
                    "The format " + Failures.quote(text) + " does not fit its values: " + e.getMessage());
        }
    }
}
