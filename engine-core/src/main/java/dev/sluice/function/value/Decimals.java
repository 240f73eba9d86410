package dev.sluice.function.value;

import dev.sluice.spi.type.DecimalType;
import dev.sluice.spi.type.Int128;
import dev.sluice.spi.type.Storage;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** The stored form of decimals: their digits without the point. */
public final class Decimals {
    /** The fewest digits after the point that a quotient or an average has. */
    public static final int MIN_QUOTIENT_SCALE = 12;

    private static final Int128[] POWERS = new Int128[DecimalType.MAX_PRECISION + 1];
    private static final int MAX_EXACT_DOUBLE_POWER = 22;
    private static final long MAX_EXACT_DOUBLE = 1L << 53;

    static {
        POWERS[0] = Int128.of(1);
        for (int i = 1; i < POWERS.length; i++) {
            POWERS[i] = WideMath.multiply(POWERS[i - 1], Int128.of(10));
        }
    }

    private Decimals() {}

    /** Ten to a power of at most 18. */
    public static long powerOfTen(int exponent) {
        return POWERS[exponent].low();
    }

    /** Ten to a power of at most 38. */
    public static Int128 widePowerOfTen(int exponent) {
        return POWERS[exponent];
    }

    /** Whether a number has at most that many digits. */
    public static boolean fits(Int128 value, int precision) {
        return (value.fitsLong() && precision > DecimalType.MAX_LONG_PRECISION)
                || (value.high() != Long.MIN_VALUE && WideMath.abs(value).compareTo(POWERS[precision]) < 0);
    }

    /** A stored integer or decimal of either width. */
    public static Int128 widen(Object stored) {
        return stored instanceof Long narrow ? Int128.of(narrow) : (Int128) stored;
    }

    public static BigDecimal toBigDecimal(Object stored, int scale) {
        Int128 digits = widen(stored);
        return digits.fitsLong()
                ? BigDecimal.valueOf(digits.low(), scale)
                : new BigDecimal(digits.toBigInteger(), scale);
    }

    /** The stored form of a number, rounded half up to the type's scale. */
    public static Object toStored(BigDecimal value, DecimalType type) {
        // The digits before the point are counted first, because rescaling 1e999999999 would take minutes.
        long digits = value.signum() == 0 ? Long.MIN_VALUE : (long) value.precision() - value.scale();
        if (digits > type.precision() - type.scale()) {
            throw Failures.outOfRange(value, type);
        }
        BigInteger unscaled = digits < -type.scale()
                ? BigInteger.ZERO
                : value.setScale(type.scale(), RoundingMode.HALF_UP).unscaledValue();
        Int128 stored = Int128.of(unscaled);
        if (!fits(stored, type.precision())) {
            throw Failures.outOfRange(value, type);
        }
        return type.storage() == Storage.LONG ? (Object) stored.low() : stored;
    }

    /** The narrowest type that holds the number with its scale, or null if it has more than 38 digits. */
    public static @Nullable DecimalType typeOf(BigDecimal value) {
        int scale = Math.max(value.scale(), 0);
        long precision = Math.max(Math.max((long) value.precision() - value.scale(), 0) + scale, 1);
        return precision > DecimalType.MAX_PRECISION ? null : new DecimalType((int) precision, scale);
    }

    /** The nearest double. */
    public static double toDouble(long digits, int scale) {
        // A quotient of two exact doubles is rounded correctly.
        if (scale == 0
                || (digits < MAX_EXACT_DOUBLE && digits > -MAX_EXACT_DOUBLE && scale <= MAX_EXACT_DOUBLE_POWER)) {
            return digits / DoublePowers.TEN[scale];
        }
        return BigDecimal.valueOf(digits, scale).doubleValue();
    }

    public static double toDouble(Int128 digits, int scale) {
        return digits.fitsLong()
                ? toDouble(digits.low(), scale)
                : toBigDecimal(digits, scale).doubleValue();
    }

    private static final class DoublePowers {
        static final double[] TEN = {
            1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18,
            1e19, 1e20, 1e21, 1e22
        };
    }
}
