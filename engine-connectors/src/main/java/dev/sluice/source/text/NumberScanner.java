package dev.sluice.source.text;

import static dev.sluice.spi.type.SimpleType.DOUBLE;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.NumberInput;
import dev.sluice.spi.type.DecimalType;
import dev.sluice.value.Bytes;
import dev.sluice.value.Decimals;
import dev.sluice.value.ValueText;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.time.ZoneOffset;
import java.util.Arrays;

/** Takes apart a number as people write it: with a point or a comma, thousands marks and an exponent. It is reused. */
final class NumberScanner {
    private static final int MAX_LENGTH = 400;
    private static final byte[] MINUS = "\u2212".getBytes(UTF_8);
    private static final int GROUP = 3;
    static final int SURE_DOUBLE_DIGITS = 15;

    /** Amounts of money have at most so many digits after the point, apart from zeros. */
    static final int MONEY_SCALE = 4;

    private static final int PRINTED_DOUBLE_DIGITS = 17;

    /** The digits without the point, if there are at most 18. */
    long unscaled;

    /** Before the point, not counting a lone zero. */
    int wholeDigits;

    int scale;

    /** Whether there is a point or a comma, whose meaning depends on the language. */
    boolean marked;

    /** Whether it has thousands marks. */
    boolean grouped;

    /** Whether it is finer than money is. */
    boolean fine;

    /** Whether it has an exponent, or is a word for infinity or NaN. */
    boolean floating;

    boolean word;

    /** Whether it starts as codes and phone numbers do, with zeros or a plus that a number would lose. */
    boolean codeLike;

    private byte[] data = new byte[0];
    private int from;
    private int to;
    private int point;
    private boolean negative;

    /** Whether the bytes are a number with that decimal mark. */
    boolean scan(byte[] data, int from, int to, int point) {
        this.data = data;
        this.from = from;
        this.to = to;
        this.point = point;
        marked = grouped = fine = floating = word = false;
        scale = 0;
        boolean typesetMinus = data[from] < 0 && to - from > MINUS.length && Bytes.matchesAt(data, from, MINUS);
        negative = typesetMinus || data[from] == '-';
        int first = from + (typesetMinus ? MINUS.length : negative || data[from] == '+' ? 1 : 0);
        int position = digits(first, 0);
        wholeDigits = position - first;
        if (position < to && data[position] != point && wholeDigits > 0 && wholeDigits <= GROUP && data[first] != '0') {
            position = groups(position);
        }
        if (position + 1 < to && data[position] == point) {
            int end = digits(position + 1, unscaled);
            scale = end - position - 1;
            fine = !areZeros(data, position + 1 + MONEY_SCALE, end);
            position = scale > 0 ? end : position;
            marked = true;
        }
        if (wholeDigits + scale == 0) {
            return scanWord(first);
        }
        boolean whole = position == to || scanExponent(position);
        codeLike = (wholeDigits > 1 && data[first] == '0') || (data[from] == '+' && scale == 0 && !floating);
        wholeDigits -= wholeDigits == 1 && data[first] == '0' ? 1 : 0;
        unscaled = negative ? -unscaled : unscaled;
        return whole && to - from <= MAX_LENGTH;
    }

    static boolean areZeros(byte[] data, int from, int to) {
        int at = from;
        while (at < to && data[at] == '0') {
            at++;
        }
        return at >= to;
    }

    boolean fitsLong() {
        return !floating && wholeDigits + scale <= DecimalType.MAX_LONG_PRECISION;
    }

    boolean isBigint() {
        return !floating && scale == 0 && (fitsLong() || new BigInteger(plainText()).bitLength() < Long.SIZE);
    }

    /** Whether the nearest double has the digits that are written, or these are what printing a double gives. */
    boolean fitsDouble() {
        if (word || (!floating && wholeDigits + scale <= (scale > 0 ? PRINTED_DOUBLE_DIGITS : SURE_DOUBLE_DIGITS))) {
            return true;
        }
        double value = toDouble();
        BigDecimal written = new BigDecimal(plainText()).stripTrailingZeros();
        if (Math.abs(value) >= Double.MIN_NORMAL
                && Double.isFinite(value)
                && (floating || scale > 0)
                && written.precision() <= PRINTED_DOUBLE_DIGITS) {
            return true;
        }
        return Double.isFinite(value)
                && new BigDecimal(value)
                                .round(new MathContext(written.precision()))
                                .compareTo(written)
                        == 0;
    }

    double toDouble() {
        return fitsLong() && (unscaled != 0 || !negative)
                ? Decimals.toDouble(unscaled, scale)
                : word
                        ? (Double) ValueText.parse(DOUBLE, plainText(), ZoneOffset.UTC)
                        : NumberInput.parseDouble(plainText(), true);
    }

    /** With a point, and without thousands marks. */
    String plainText() {
        if (point == '.' && !grouped && data[from] > 0) {
            return new String(data, from, to - from, ISO_8859_1);
        }
        StringBuilder text = new StringBuilder(negative && data[from] != '-' ? "-" : "");
        for (int i = from; i < to; i++) {
            if (data[i] == point || data[i] >= '0' || data[i] == '-' || data[i] == '+') {
                text.append(data[i] == point ? '.' : (char) data[i]);
            }
        }
        return text.toString();
    }

    private int digits(int start, long before) {
        long value = before;
        int position = start;
        for (int digit; position < to && (digit = data[position] - '0') >= 0 && digit <= 9; position++) {
            value = value * 10 + digit;
        }
        unscaled = value;
        return position;
    }

    /** Passes groups of three digits, each after the same mark. */
    private int groups(int start) {
        int markLength = markLength(start);
        int position = start;
        while (markLength > 0
                && position + markLength + GROUP <= to
                && Arrays.equals(data, start, start + markLength, data, position, position + markLength)) {
            int end = digits(position + markLength, unscaled);
            if (end != position + markLength + GROUP) {
                return position;
            }
            marked |= data[start] == '.' || data[start] == ',';
            grouped = true;
            wholeDigits += GROUP;
            position = end;
        }
        return position;
    }

    /** The bytes of a thousands mark: a point, comma, apostrophe or space, of which the last two have typeset forms. */
    private int markLength(int position) {
        if (data[position] >= 0) {
            return ".,' ".indexOf(data[position]) < 0 ? 0 : 1;
        }
        char mark = new String(data, position, Math.min(3, to - position), UTF_8).charAt(0);
        return mark == '\u00A0' ? 2 : mark == '\u202F' || mark == '\u2009' || mark == '\u2019' ? 3 : 0;
    }

    private boolean scanExponent(int start) {
        int first = start + (start + 1 < to && (data[start + 1] == '-' || data[start + 1] == '+') ? 2 : 1);
        floating = true;
        return (data[start] | 0x20) == 'e' && first < to && to - first <= 3 && digits(first, 0) == to;
    }

    private boolean scanWord(int first) {
        String text = to - first <= "infinity".length() ? new String(data, first, to - first, ISO_8859_1) : "";
        floating = word = true;
        codeLike = false;
        wholeDigits = 0;
        return text.equalsIgnoreCase("infinity")
                || text.equalsIgnoreCase("inf")
                || (first == from && text.equalsIgnoreCase("nan"));
    }
}
