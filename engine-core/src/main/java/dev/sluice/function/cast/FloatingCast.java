package dev.sluice.function.cast;

import static dev.sluice.spi.type.SimpleType.BOOLEAN;
import static dev.sluice.spi.type.SimpleType.DOUBLE;
import static dev.sluice.spi.type.SimpleType.REAL;

import dev.sluice.function.Methods;
import dev.sluice.function.RowFunction;
import dev.sluice.function.value.Decimals;
import dev.sluice.function.value.Failures;
import dev.sluice.function.value.WideMath;
import dev.sluice.plan.expression.Expression;
import dev.sluice.spi.type.DecimalType;
import dev.sluice.spi.type.Int128;
import dev.sluice.spi.type.SimpleType;
import dev.sluice.spi.type.Storage;
import dev.sluice.spi.type.Type;
import java.math.BigDecimal;
import java.util.List;

/** A cast among numbers in which one side is a REAL or a DOUBLE, or a cast of a number to BOOLEAN. */
public final class FloatingCast {
    /** Below this, a product is near enough to the true one to be rounded as it is, unless it is close to a half. */
    private static final double MAX_QUICK_DIGITS = 1e12;

    private final Type source;
    private final Type target;
    private final int scale;
    private final double factor;
    private final long max;

    private FloatingCast(Type source, Type target) {
        this.source = source;
        this.target = target;
        scale = source instanceof DecimalType from ? from.scale() : target instanceof DecimalType to ? to.scale() : 0;
        factor = Math.pow(10, scale);
        max = ExactCast.largest(target);
    }

    static RowFunction function(List<Expression> argument, Type from, Type to) {
        FloatingCast cast = new FloatingCast(from, to);
        if (from.storage() == Storage.DOUBLE) {
            String method = to == BOOLEAN
                    ? "doubleToBoolean"
                    : to == REAL ? "doubleToReal" : to instanceof DecimalType ? "doubleToDecimal" : "doubleToInteger";
            return Methods.on(cast, method, argument);
        }
        if (to == DOUBLE && SimpleType.isInteger(from)) {
            return Methods.of(FloatingCast.class, "integerToDouble", argument);
        }
        RowFunction narrow = Methods.on(
                cast, to == BOOLEAN ? "longToBoolean" : to == REAL ? "longToReal" : "longToDouble", argument);
        return from.storage() == Storage.LONG
                ? narrow
                : Methods.withNarrow(
                        Methods.on(cast, to == BOOLEAN ? "wideToBoolean" : "wideToFloating", argument), narrow);
    }

    public static double integerToDouble(long value) {
        return (double) value;
    }

    public double longToDouble(long value) {
        return Decimals.toDouble(value, scale);
    }

    public double longToReal(long value) {
        return scale == 0 ? (float) value : BigDecimal.valueOf(value, scale).floatValue();
    }

    public double wideToFloating(Int128 value) {
        return target == REAL ? Decimals.toBigDecimal(value, scale).floatValue() : Decimals.toDouble(value, scale);
    }

    public boolean longToBoolean(long value) {
        return value != 0;
    }

    public boolean wideToBoolean(Int128 value) {
        return WideMath.signum(value) != 0;
    }

    public boolean doubleToBoolean(double value) {
        return value != 0;
    }

    public double doubleToReal(double value) {
        float result = (float) value;
        if (Float.isInfinite(result) && !Double.isInfinite(value)) {
            throw Failures.outOfRange(value, target);
        }
        return result;
    }

    public long doubleToInteger(double value) {
        if (value >= -0x1p63 && value < 0x1p63) {
            long result = value == -0x1p63 ? Long.MIN_VALUE : value < 0 ? -Math.round(-value) : Math.round(value);
            if (result <= max && result >= -max - 1) {
                return result;
            }
        }
        throw Failures.outOfRange(value, target);
    }

    /** Rounds the number as it is printed, so that 0.285 becomes 0.29 although the double is a little less. */
    public Object doubleToDecimal(double value) {
        double scaled = value * factor;
        double rounded = Math.rint(scaled);
        if (source == DOUBLE
                && Math.abs(rounded) < Math.min(MAX_QUICK_DIGITS, (double) max)
                && Math.abs(scaled - rounded) < 0.49) {
            return target.storage() == Storage.LONG ? (Object) (long) rounded : Int128.of((long) rounded);
        }
        if (!Double.isFinite(value)) {
            throw Failures.outOfRange(value, target);
        }
        String text = source == REAL ? Float.toString((float) value) : Double.toString(value);
        return Decimals.toStored(new BigDecimal(text), (DecimalType) target);
    }
}
