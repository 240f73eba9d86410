package dev.sluice.function.cast;

import static dev.sluice.spi.type.SimpleType.DATE;

import dev.sluice.function.Methods;
import dev.sluice.function.RowFunction;
import dev.sluice.function.value.Failures;
import dev.sluice.function.value.Timestamps;
import dev.sluice.plan.expression.Expression;
import dev.sluice.spi.type.Storage;
import dev.sluice.spi.type.TimestampType;
import dev.sluice.spi.type.Type;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.List;

/** A cast among dates, times and timestamps. Zoned and plain values meet in the session's zone. */
public final class TimeCast {
    private final Type source;
    private final Type target;
    private final ZoneId zone;

    private TimeCast(Type source, Type target, ZoneId zone) {
        this.source = source;
        this.target = target;
        this.zone = zone;
    }

    static RowFunction function(List<Expression> argument, Type from, Type to, ZoneId zone) {
        boolean anyZoned = (from instanceof TimestampType first && first.zoned())
                || (to instanceof TimestampType second && second.zoned());
        boolean plainLongs = from.storage() == Storage.LONG
                && to.storage() == Storage.LONG
                && (!anyZoned || zone.normalized().equals(ZoneOffset.UTC));
        if (plainLongs && !(from instanceof TimestampType && to instanceof TimestampType)) {
            return Methods.of(TimeCast.class, from == DATE ? "midnight" : to == DATE ? "date" : "timeOfDay", argument);
        }
        return Methods.on(new TimeCast(from, to, zone), "convert", argument);
    }

    public static long midnight(long day) {
        if (Math.abs(day) >= Long.MAX_VALUE / Timestamps.MICROS_PER_DAY) {
            throw Failures.overflow(TimestampType.TIMESTAMP);
        }
        return day * Timestamps.MICROS_PER_DAY;
    }

    public static long date(long micros) {
        return Math.floorDiv(micros, Timestamps.MICROS_PER_DAY);
    }

    public static long timeOfDay(long micros) {
        return Math.floorMod(micros, Timestamps.MICROS_PER_DAY) * Timestamps.NANOS_PER_MICRO;
    }

    public Object convert(Object value) {
        if (!(source instanceof TimestampType from)) {
            return Timestamps.of(
                    (TimestampType) target, LocalDate.ofEpochDay((Long) value).atStartOfDay(), zone);
        }
        ZonedDateTime time = Timestamps.toZoned(from, value, zone);
        if (target instanceof TimestampType to) {
            return from.zoned() ? Timestamps.of(to, time) : Timestamps.of(to, time.toLocalDateTime(), zone);
        }
        return target == DATE
                ? time.toLocalDate().toEpochDay()
                : time.toLocalTime().toNanoOfDay();
    }
}
