package dev.sluice.function.scalar;

import static dev.sluice.function.value.Timestamps.MICROS_PER_DAY;
import static dev.sluice.function.value.Timestamps.NANOS_PER_DAY;
import static dev.sluice.function.value.Timestamps.NANOS_PER_MICRO;
import static dev.sluice.spi.type.SimpleType.INTERVAL_DAY_TO_SECOND;
import static dev.sluice.spi.type.SimpleType.INTERVAL_YEAR_TO_MONTH;

import dev.sluice.function.Coercions;
import dev.sluice.function.FunctionDefinition;
import dev.sluice.function.Methods;
import dev.sluice.function.QueryContext;
import dev.sluice.function.ScalarImplementation;
import dev.sluice.function.cast.TimeCast;
import dev.sluice.function.value.Dates;
import dev.sluice.function.value.Decimals;
import dev.sluice.function.value.Failures;
import dev.sluice.function.value.Timestamps;
import dev.sluice.function.value.WideMath;
import dev.sluice.plan.expression.Call;
import dev.sluice.plan.expression.Expression;
import dev.sluice.spi.type.Int128;
import dev.sluice.spi.type.Storage;
import dev.sluice.spi.type.TimestampType;
import dev.sluice.spi.type.Type;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;

/** The arithmetic operators on dates, times, timestamps and intervals. */
public final class TimeArithmetic {
    private TimeArithmetic() {}

    public static long plusDays(long day, long days) {
        return Dates.checked(day + Dates.checked(days));
    }

    public static long minusDays(long day, long days) {
        return Dates.checked(day - Dates.checked(days));
    }

    public static long plusMonths(long day, long months) {
        return Dates.plusMonths(day, months);
    }

    public static long minusMonths(long day, long months) {
        return Dates.plusMonths(day, -months);
    }

    public static long plusWholeDays(long day, long micros) {
        if (micros % MICROS_PER_DAY != 0) {
            throw Failures.invalidArgument("Only whole days can be added to a DATE: cast it to TIMESTAMP first");
        }
        return plusDays(day, micros / MICROS_PER_DAY);
    }

    public static long minusWholeDays(long day, long micros) {
        return plusWholeDays(day, -micros);
    }

    public static long plusTimeOfDay(long nanos, long micros) {
        return Math.floorMod(nanos + micros % MICROS_PER_DAY * NANOS_PER_MICRO, NANOS_PER_DAY);
    }

    public static long minusTimeOfDay(long nanos, long micros) {
        return plusTimeOfDay(nanos, -(micros % MICROS_PER_DAY));
    }

    public static Object plusTimestampMonths(Type type, ZoneId zone, Object timestamp, long months) {
        ZonedDateTime time = Timestamps.toZoned((TimestampType) type, timestamp, zone);
        LocalDate date =
                LocalDate.ofEpochDay(Dates.plusMonths(time.toLocalDate().toEpochDay(), months));
        return Timestamps.of((TimestampType) type, time.with(date));
    }

    public static Object minusTimestampMonths(Type type, ZoneId zone, Object timestamp, long months) {
        return plusTimestampMonths(type, zone, timestamp, -months);
    }

    public static Object plusWide(Type type, Object timestamp, long micros) {
        return Timestamps.of(
                (TimestampType) type, Timestamps.toInstant(timestamp).plus(micros, ChronoUnit.MICROS));
    }

    public static Object minusWide(Type type, Object timestamp, long micros) {
        return Timestamps.of(
                (TimestampType) type, Timestamps.toInstant(timestamp).minus(micros, ChronoUnit.MICROS));
    }

    public static long plusInterval(Type type, long left, long right) {
        return checked(type, WideMath.add(Int128.of(left), Int128.of(right)));
    }

    public static long minusInterval(Type type, long left, long right) {
        return checked(type, WideMath.add(Int128.of(left), WideMath.negate(Int128.of(right))));
    }

    public static long negateInterval(Type type, long value) {
        return minusInterval(type, 0, value);
    }

    public static long timesInteger(Type type, long interval, long factor) {
        return checked(type, WideMath.multiply(interval, factor));
    }

    public static long timesDouble(Type type, long interval, double factor) {
        return rounded(type, interval * factor);
    }

    public static long divideInterval(Type type, long interval, double divisor) {
        return rounded(type, FloatingArithmetic.divide((double) interval, divisor));
    }

    public static long combine(long day, long nanos) {
        return TimeCast.midnight(day) + (nanos + NANOS_PER_MICRO / 2) / NANOS_PER_MICRO;
    }

    public static long betweenDates(long later, long earlier) {
        return timesInteger(INTERVAL_DAY_TO_SECOND, MICROS_PER_DAY, later - earlier);
    }

    public static long betweenTimes(long later, long earlier) {
        return WideMath.divideRounded(later - earlier, NANOS_PER_MICRO);
    }

    public static long betweenTimestamps(Object later, Object earlier) {
        Int128 difference = WideMath.add(Decimals.widen(later), WideMath.negate(Decimals.widen(earlier)));
        return checked(
                INTERVAL_DAY_TO_SECOND,
                later instanceof Long ? difference : WideMath.divideRounded(difference, Int128.of(NANOS_PER_MICRO)));
    }

    private static long rounded(Type type, double value) {
        if (!(Math.abs(value) < 0x1p63)) {
            throw Failures.overflow(type);
        }
        return checked(type, Int128.of(Math.round(value)));
    }

    private static long checked(Type type, Int128 result) {
        if (!result.fitsLong() || (type == INTERVAL_YEAR_TO_MONTH && (int) result.low() != result.low())) {
            throw Failures.overflow(type);
        }
        return result.low();
    }

    /**
     * A timestamp plus or minus microseconds, which first makes it precise enough to hold them.
     *
     * @param verb "plus" or "minus"
     */
    record Shift(String verb) implements FunctionDefinition.Expansion, FunctionDefinition.ScalarBody {
        @Override
        public Expression expand(Call call, FunctionDefinition.Calls calls) {
            Type type = Coercions.commonSupertype(call.type(), TimestampType.TIMESTAMP)
                    .orElseThrow();
            return new Call(
                    call.name(),
                    List.of(
                            Coercions.coerce(call.arguments().get(0), type),
                            call.arguments().get(1)),
                    type);
        }

        @Override
        public ScalarImplementation implement(Call call, QueryContext context) {
            String method = verb + (call.type().storage() == Storage.LONG ? "Interval" : "Wide");
            return Methods.of(TimeArithmetic.class, method, call.arguments(), call.type());
        }
    }
}
