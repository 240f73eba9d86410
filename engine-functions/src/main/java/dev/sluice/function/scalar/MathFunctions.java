package dev.sluice.function.scalar;

import dev.sluice.function.Library;
import dev.sluice.function.Scalar;
import dev.sluice.spi.type.Slice;
import dev.sluice.spi.type.Slices;
import dev.sluice.spi.type.Type;
import dev.sluice.value.Decimals;
import dev.sluice.value.Failures;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/** Powers, logarithms, trigonometry, bits and chance. Outside their domain, functions of doubles give NaN. */
@Library("Numbers")
public final class MathFunctions {
    private static final double LN_2 = Math.log(2);

    private MathFunctions() {}

    @Scalar(value = "sqrt(double) -> double", safe = true, doc = "The square root.")
    public static double sqrt(double value) {
        return Math.sqrt(value);
    }

    @Scalar(value = "cbrt(double) -> double", safe = true, doc = "The cube root.")
    public static double cbrt(double value) {
        return Math.cbrt(value);
    }

    @Scalar(
            value = "power(double, double) -> double",
            safe = true,
            aliases = "pow",
            doc = "The first number to the power of the second.")
    public static double power(double base, double exponent) {
        return Math.pow(base, exponent);
    }

    @Scalar(value = "exp(double) -> double", safe = true, doc = "Euler's number to that power.")
    public static double exp(double value) {
        return Math.exp(value);
    }

    @Scalar(value = "ln(double) -> double", safe = true, doc = "The natural logarithm.")
    public static double ln(double value) {
        return Math.log(value);
    }

    @Scalar(
            value = "log(double, double) -> double",
            safe = true,
            doc = "The logarithm of the second number to the base of the first.")
    public static double log(double base, double value) {
        return Math.log(value) / Math.log(base);
    }

    @Scalar(value = "log2(double) -> double", safe = true, doc = "The logarithm to base 2.")
    public static double log2(double value) {
        // Splitting off the exponent makes the result exact for powers of two.
        int exponent = value > 1 && Double.isFinite(value)
                ? Math.min(Math.getExponent(value), Double.MAX_EXPONENT - 1)
                : value > 0 && value < 0.5 ? Math.getExponent(value) : 0;
        double scale = Double.longBitsToDouble((long) (Double.MAX_EXPONENT - exponent) << 52);
        return exponent + Math.log(value * scale) / LN_2;
    }

    @Scalar(value = "log10(double) -> double", safe = true, doc = "The logarithm to base 10.")
    public static double log10(double value) {
        return Math.log10(value);
    }

    @Scalar(value = "sin(double) -> double", safe = true, doc = "The sine of an angle in radians.")
    public static double sin(double value) {
        return Math.sin(value);
    }

    @Scalar(value = "cos(double) -> double", safe = true, doc = "The cosine.")
    public static double cos(double value) {
        return Math.cos(value);
    }

    @Scalar(value = "tan(double) -> double", safe = true, doc = "The tangent.")
    public static double tan(double value) {
        return Math.tan(value);
    }

    @Scalar(value = "asin(double) -> double", safe = true, doc = "The arc sine.")
    public static double asin(double value) {
        return ArcSine.asin(value);
    }

    @Scalar(value = "acos(double) -> double", safe = true, doc = "The arc cosine.")
    public static double acos(double value) {
        return ArcSine.acos(value);
    }

    @Scalar(value = "atan(double) -> double", safe = true, doc = "The arc tangent.")
    public static double atan(double value) {
        return Math.atan(value);
    }

    @Scalar(
            value = "atan2(double, double) -> double",
            safe = true,
            doc = "The angle of the point (x, y), given as y and x.")
    public static double atan2(double y, double x) {
        return Math.atan2(y, x);
    }

    @Scalar(value = "sinh(double) -> double", safe = true, doc = "The hyperbolic sine.")
    public static double sinh(double value) {
        return Math.sinh(value);
    }

    @Scalar(value = "cosh(double) -> double", safe = true, doc = "The hyperbolic cosine.")
    public static double cosh(double value) {
        return Math.cosh(value);
    }

    @Scalar(value = "tanh(double) -> double", safe = true, doc = "The hyperbolic tangent.")
    public static double tanh(double value) {
        return Math.tanh(value);
    }

    @Scalar(value = "degrees(double) -> double", safe = true, doc = "Radians in degrees.")
    public static double degrees(double radians) {
        return Math.toDegrees(radians);
    }

    @Scalar(value = "radians(double) -> double", safe = true, doc = "Degrees in radians.")
    public static double radians(double degrees) {
        return Math.toRadians(degrees);
    }

    @Scalar(value = "pi() -> double", safe = true, doc = "The number π.")
    public static double pi() {
        return Math.PI;
    }

    @Scalar(value = "e() -> double", safe = true, doc = "Euler's number.")
    public static double euler() {
        return Math.E;
    }

    @Scalar(value = "infinity() -> double", safe = true, doc = "Positive infinity.")
    public static double infinity() {
        return Double.POSITIVE_INFINITY;
    }

    @Scalar(value = "nan() -> double", safe = true, doc = "Not a number.")
    public static double nan() {
        return Double.NaN;
    }

    @Scalar(
            value = "is_nan(double) -> boolean",
            safe = true,
            aliases = "isnan",
            doc = "Whether the value is not a number.")
    public static boolean isNan(double value) {
        return Double.isNaN(value);
    }

    @Scalar(
            value = "is_finite(double) -> boolean",
            safe = true,
            aliases = "isfinite",
            doc = "Whether the value is neither infinite nor NaN.")
    public static boolean isFinite(double value) {
        return Double.isFinite(value);
    }

    @Scalar(
            value = "is_infinite(double) -> boolean",
            safe = true,
            aliases = "isinf",
            doc = "Whether the value is infinite.")
    public static boolean isInfinite(double value) {
        return Double.isInfinite(value);
    }

    @Scalar(
            value = "random() -> double",
            safe = true,
            deterministic = false,
            aliases = "rand",
            doc = "A random number from 0 or the first bound on, and below 1 or the last bound.")
    public static double random() {
        return ThreadLocalRandom.current().nextDouble();
    }

    @Scalar(value = "random(integral) -> integral", deterministic = false)
    public static long randomBelow(long bound) {
        return randomBetween(0, bound);
    }

    @Scalar(value = "random(integral, integral) -> integral", deterministic = false)
    public static long randomBetween(long from, long bound) {
        if (from >= bound) {
            throw Failures.invalidArgument("There is no random number from " + from + " on and below " + bound);
        }
        return ThreadLocalRandom.current().nextLong(from, bound);
    }

    @Scalar(
            value = "width_bucket(double, double, double, bigint) -> bigint",
            doc =
                    "The value's bucket, from 1: among that many equal ones between two bounds, or between sorted bounds.")
    public static long widthBucket(double value, double first, double last, long buckets) {
        if (buckets < 1
                || buckets == Long.MAX_VALUE
                || Double.isNaN(value)
                || first == last
                || !Double.isFinite(last - first)) {
            throw Failures.invalidArgument(
                    "width_bucket needs a number, two different finite bounds and at least one bucket");
        }
        double bucket = Math.floor(buckets * (value - first) / (last - first)) + 1;
        return Math.max(0, Math.min((long) bucket, buckets + 1));
    }

    @Scalar("width_bucket(double, array(double)) -> bigint")
    public static long bucketAmong(double value, List<?> bounds) {
        long bucket = 0;
        double previous = Double.NEGATIVE_INFINITY;
        for (Object element : bounds) {
            if (!(element instanceof Double bound) || !(bound >= previous)) {
                throw Failures.invalidArgument("The bounds of width_bucket must be numbers in ascending order");
            }
            bucket += value >= bound ? 1 : 0;
            previous = bound;
        }
        return bucket;
    }

    @Scalar(value = "to_base(bigint, bigint) -> varchar", doc = "The number's digits in a base from 2 to 36.")
    public static Slice toBase(long value, long base) {
        return Slices.utf8Slice(Long.toString(value, radix(base)));
    }

    @Scalar(
            value = "from_base(varchar, bigint) -> bigint",
            doc = "The number that digits spell in a base from 2 to 36.")
    public static long fromBase(Slice digits, long base) {
        try {
            return Long.parseLong(digits.toStringUtf8(), radix(base));
        } catch (NumberFormatException e) {
            throw Failures.invalidArgument(Failures.quote(digits.toStringUtf8()) + " is not a BIGINT in base " + base);
        }
    }

    @Scalar(value = "bitwise_and(bigint, bigint) -> bigint", safe = true, doc = "The bits that are set in both.")
    public static long and(long left, long right) {
        return left & right;
    }

    @Scalar(value = "bitwise_or(bigint, bigint) -> bigint", safe = true, doc = "The bits that are set in either.")
    public static long or(long left, long right) {
        return left | right;
    }

    @Scalar(value = "bitwise_xor(bigint, bigint) -> bigint", safe = true, doc = "The bits that differ.")
    public static long xor(long left, long right) {
        return left ^ right;
    }

    @Scalar(value = "bitwise_not(bigint) -> bigint", safe = true, doc = "Every bit flipped.")
    public static long not(long value) {
        return ~value;
    }

    @Scalar(
            value = "bitwise_left_shift(integral, bigint) -> integral",
            doc = "Shifts left, within the width of the type.")
    public static long shiftLeft(Type type, long value, long distance) {
        int spare = spareBits(type);
        return shiftsOut(distance) ? 0 : value << distance << spare >> spare;
    }

    @Scalar(value = "bitwise_right_shift(integral, bigint) -> integral", doc = "Shifts right and fills with zeros.")
    public static long shiftRight(Type type, long value, long distance) {
        int spare = spareBits(type);
        return shiftsOut(distance) ? 0 : value << spare >>> distance >> spare;
    }

    @Scalar(
            value = "bitwise_right_shift_arithmetic(integral, bigint) -> integral",
            doc = "Shifts right and keeps the sign.")
    public static long shiftRightSigned(long value, long distance) {
        return value >> (shiftsOut(distance) ? Long.SIZE - 1 : distance);
    }

    @Scalar(value = "bit_count(bigint, bigint) -> bigint", doc = "The set bits of a signed number of that many bits.")
    public static long bitCount(long value, long bits) {
        long spare = Long.SIZE - bits;
        if (bits < 2 || bits > Long.SIZE || value << spare >> spare != value) {
            throw Failures.invalidArgument(value + " is not a signed number of " + bits + " bits");
        }
        return Long.bitCount(value << spare);
    }

    private static int spareBits(Type type) {
        return Long.numberOfLeadingZeros(Decimals.largest(type)) - 1;
    }

    private static boolean shiftsOut(long distance) {
        if (distance < 0) {
            throw Failures.invalidArgument("Bits cannot be shifted by a negative distance");
        }
        return distance >= Long.SIZE;
    }

    private static int radix(long base) {
        if (base < Character.MIN_RADIX || base > Character.MAX_RADIX) {
            throw Failures.invalidArgument("A base must be from 2 to 36, not " + base);
        }
        return (int) base;
    }
}
