package dev.sluice.function.scalar;

import static dev.sluice.spi.type.SimpleType.DATE;
import static dev.sluice.spi.type.SimpleType.TIME;
import static dev.sluice.value.Timestamps.MICROS_PER_DAY;
import static dev.sluice.value.Timestamps.MICROS_PER_SECOND;
import static dev.sluice.value.Timestamps.NANOS_PER_DAY;
import static dev.sluice.value.Timestamps.NANOS_PER_MICRO;

import dev.sluice.function.Defines;
import dev.sluice.function.FunctionDefinition;
import dev.sluice.function.Library;
import dev.sluice.function.MethodBody;
import dev.sluice.function.QueryContext;
import dev.sluice.function.Scalar;
import dev.sluice.function.cast.TimeCast;
import dev.sluice.plan.expression.Call;
import dev.sluice.plan.expression.Cast;
import dev.sluice.spi.type.Int128;
import dev.sluice.spi.type.Slice;
import dev.sluice.spi.type.Slices;
import dev.sluice.spi.type.TimestampType;
import dev.sluice.spi.type.Type;
import dev.sluice.value.Dates;
import dev.sluice.value.Failures;
import dev.sluice.value.PatternCache;
import dev.sluice.value.Timestamps;
import dev.sluice.value.WallClock;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** The clock, time zones, and steps through the calendar. */
@Library("Dates and times")
public final class TimeFunctions {
    private TimeFunctions() {}

    @Defines
    public static List<FunctionDefinition> define() {
        List<FunctionDefinition> definitions = new ArrayList<>();
        for (String source : List.of("varchar", "date", "timestamp")) {
            definitions.add(FunctionDefinition.macro(
                    "date(" + source + ") -> date",
                    "A cast to DATE.",
                    (call, calls) -> Cast.coerce(call.arguments().get(0), DATE)));
        }
        definitions.add(FunctionDefinition.macro(
                "last_day_of_month(timestamp) -> date",
                "",
                (call, calls) ->
                        calls.call(call.name(), new Cast(call.arguments().get(0), DATE))));
        definitions.add(MethodBody.define(
                        "at_timezone(timestamp, varchar) -> timestamp",
                        "`AT TIME ZONE`: what the zone's clocks show at an instant, or the instant at which they show a plain timestamp.",
                        TimeFunctions.class,
                        "atZone")
                .alsoNamed("with_timezone")
                .returning(types -> new TimestampType(
                        ((TimestampType) types.get(0)).precision(), !((TimestampType) types.get(0)).zoned())));
        return definitions;
    }

    @Scalar(
            value = "now() -> timestamp with time zone",
            safe = true,
            aliases = "current_timestamp",
            doc = "The start of the statement.")
    public static long now(QueryContext context) {
        return (Long) Timestamps.of(
                TimestampType.TIMESTAMP_WITH_TIME_ZONE, context.now().truncatedTo(ChronoUnit.MICROS));
    }

    @Scalar(value = "current_date() -> date", aliases = "today", safe = true, doc = "The date of `now()`.")
    public static long currentDate(QueryContext context) {
        return Math.floorDiv(localTimestamp(context), MICROS_PER_DAY);
    }

    @Scalar(value = "localtime() -> time", safe = true, aliases = "current_time", doc = "The time of day of `now()`.")
    public static long localTime(QueryContext context) {
        return TimeCast.timeOfDay(localTimestamp(context));
    }

    @Scalar(
            value = "localtimestamp() -> timestamp without time zone",
            safe = true,
            doc = "`now()` on the session's wall clock.")
    public static long localTimestamp(QueryContext context) {
        return (Long) Timestamps.of(
                TimestampType.TIMESTAMP,
                context.now().truncatedTo(ChronoUnit.MICROS).atZone(context.zone()));
    }

    @Scalar(value = "current_timezone() -> varchar", safe = true, doc = "The `time_zone` setting.")
    public static Slice currentZone(QueryContext context) {
        return Slices.utf8Slice(
                context.zone().equals(ZoneOffset.UTC) ? "UTC" : context.zone().getId());
    }

    public static long atZone(Type type, Zones zones, long timestamp, Slice zone) {
        WallClock clock = zones.of(zone);
        return ((TimestampType) type).zoned() ? clock.instant(timestamp) : clock.reading(timestamp);
    }

    public static Int128 atZoneWide(Type type, Zones zones, Int128 timestamp, Slice zone) {
        return Timestamps.nanos(
                atZone(type, zones, Timestamps.micros(timestamp), zone), Timestamps.extraNanos(timestamp));
    }

    @Scalar(
            value = "timezone_hour(timestamp) -> bigint",
            safe = true,
            doc = "The hours by which the session's zone is ahead of UTC at that time.")
    public static long zoneHours(Call call, QueryContext context, WallClock session, Object timestamp) {
        return offsetSeconds(call, context, session, timestamp) / 3600;
    }

    @Scalar(value = "timezone_minute(timestamp) -> bigint", safe = true, doc = "The minutes beyond `timezone_hour`.")
    public static long zoneMinutes(Call call, QueryContext context, WallClock session, Object timestamp) {
        return offsetSeconds(call, context, session, timestamp) / 60 % 60;
    }

    private static long offsetSeconds(Call call, QueryContext context, WallClock session, Object timestamp) {
        return session.neverChanges()
                ? session.reading(0) / Timestamps.MICROS_PER_SECOND
                : inZone(call, context, timestamp).getOffset().getTotalSeconds();
    }

    @Scalar(
            value = "to_unixtime(timestamp) -> double",
            readsZone = true,
            safe = true,
            aliases = "epoch",
            doc = "The seconds since 1970 in UTC. A plain timestamp is read in the session's zone.")
    public static double toUnixTime(Call call, WallClock session, long timestamp) {
        return seconds(call, session, timestamp, 0);
    }

    public static double toUnixTimeWide(Call call, WallClock session, Int128 timestamp) {
        return seconds(call, session, Timestamps.micros(timestamp), Timestamps.extraNanos(timestamp));
    }

    @Scalar(value = "to_unixtime(interval day to second) -> double", safe = true)
    public static double toSeconds(long micros) {
        return micros / 1e6;
    }

    @Scalar(
            value = "to_milliseconds(interval day to second) -> bigint",
            safe = true,
            doc = "The whole milliseconds of an interval.")
    public static long toMilliseconds(long micros) {
        return micros / 1000;
    }

    @Scalar(
            value = "from_unixtime(double) -> timestamp with time zone",
            doc = "The instant that many seconds after 1970 began in UTC.")
    public static long fromUnixTime(double seconds) {
        if (!(Math.abs(seconds) < 9e12)) {
            throw Failures.outOfRange(seconds, TimestampType.TIMESTAMP_WITH_TIME_ZONE);
        }
        double whole = Math.floor(seconds);
        return ((long) whole) * Timestamps.MICROS_PER_SECOND + Math.round((seconds - whole) * 1e6);
    }

    @Scalar(value = "make_date(bigint, bigint, bigint) -> date", doc = "The date of a year, month and day.")
    public static long makeDate(long year, long month, long day) {
        if ((int) year != year
                || (int) month != month
                || (int) day != day
                || !Dates.isValid(year, (int) month, (int) day)) {
            throw Failures.invalidArgument("There is no day " + day + " in month " + month + " of " + year);
        }
        return Dates.checked(Dates.of(year, (int) month, (int) day));
    }

    @Scalar(value = "last_day_of_month(date) -> date", aliases = "last_day", doc = "The last day of the same month.")
    public static long lastDayOfMonth(long day) {
        return Dates.checked(day - Dates.dayOfMonth(day) + Dates.lengthOfMonth(Dates.year(day), Dates.month(day)));
    }

    @Scalar(
            value = "date_trunc(varchar, date) -> date",
            doc =
                    "The start of the 'year', 'quarter', 'month', 'week', 'day', 'hour', 'minute', 'second', 'millisecond' or 'microsecond'.")
    public static long truncateDate(Units units, Slice unit, long day) {
        return Dates.checked(units.ofDate(unit).firstDay(day));
    }

    @Scalar("date_trunc(varchar, time) -> time")
    public static long truncateTime(Units units, Slice unit, long nanos) {
        return nanos - nanos % units.ofTime(unit).nanos();
    }

    @Scalar("date_trunc(varchar, timestamp) -> timestamp")
    public static long truncateTimestamp(TimestampCalendar calendar, Units units, Slice unit, long timestamp) {
        return calendar.truncate(units.of(unit), timestamp);
    }

    public static Int128 truncateTimestampWide(TimestampCalendar calendar, Units units, Slice unit, Int128 timestamp) {
        return Timestamps.nanos(calendar.truncate(units.of(unit), Timestamps.micros(timestamp)), 0);
    }

    @Scalar(
            value = "date_add(varchar, bigint, date) -> date",
            doc = "Adds that many of a unit, which is named as for `date_trunc`.")
    public static long addToDate(Units units, Slice unit, long count, long day) {
        return units.ofDate(unit).plus(day, count);
    }

    @Scalar("date_add(varchar, bigint, time) -> time")
    public static long addToTime(Units units, Slice unit, long count, long nanos) {
        long step = units.ofTime(unit).nanos();
        return Math.floorMod(nanos + count % (NANOS_PER_DAY / step) * step, NANOS_PER_DAY);
    }

    @Scalar("date_add(varchar, bigint, timestamp) -> timestamp")
    public static long addToTimestamp(TimestampCalendar calendar, Units units, Slice unit, long count, long timestamp) {
        return calendar.plus(units.of(unit), count, timestamp);
    }

    public static Int128 addToTimestampWide(
            TimestampCalendar calendar, Units units, Slice unit, long count, Int128 timestamp) {
        return calendar.plus(units.of(unit), count, timestamp);
    }

    @Scalar(
            value = "date_diff(varchar, date, date) -> bigint",
            doc = "The whole units from the first time to the second.")
    public static long betweenDates(Units units, Slice name, long from, long to) {
        CalendarUnit unit = units.of(name);
        return unit.isDateBased()
                ? unit.between(from, to)
                : IntegerArithmetic.multiplyBigint(to - from, MICROS_PER_DAY / unit.micros());
    }

    @Scalar("date_diff(varchar, time, time) -> bigint")
    public static long betweenTimes(Units units, Slice unit, long from, long to) {
        return (to - from) / units.ofTime(unit).nanos();
    }

    @Scalar("date_diff(varchar, timestamp, timestamp) -> bigint")
    public static long betweenTimestamps(TimestampCalendar calendar, Units units, Slice unit, long from, long to) {
        return calendar.between(units.of(unit), from, to);
    }

    public static long betweenTimestampsWide(
            TimestampCalendar calendar, Units units, Slice unit, Int128 from, Int128 to) {
        return calendar.between(units.of(unit), from, to);
    }

    private static double seconds(Call call, WallClock session, long micros, long extraNanos) {
        long instant = ((TimestampType) call.arguments().get(0).type()).zoned() ? micros : session.instant(micros);
        return Math.floorDiv(instant, MICROS_PER_SECOND)
                + (Math.floorMod(instant, MICROS_PER_SECOND) * NANOS_PER_MICRO + extraNanos) / 1e9;
    }

    /** The call's first argument as an instant in the session's zone. */
    private static ZonedDateTime inZone(Call call, QueryContext context, Object timestamp) {
        TimestampType type = (TimestampType) call.arguments().get(0).type();
        return Timestamps.toZoned(type, timestamp, context.zone()).withZoneSameLocal(context.zone());
    }

    /** Finds zones by their names. */
    public static final class Zones extends PatternCache<WallClock> {
        @Override
        protected WallClock make(String name) {
            return new WallClock(Timestamps.zone(name));
        }
    }

    /** Finds units by their names. */
    public static final class Units extends PatternCache<CalendarUnit> {
        @Override
        protected CalendarUnit make(String name) {
            for (CalendarUnit unit : CalendarUnit.values()) {
                if (name.equalsIgnoreCase(unit.name()) || name.equalsIgnoreCase(unit.name() + "s")) {
                    return unit;
                }
            }
            throw Failures.invalidArgument(Failures.quote(name) + " is not one of the units "
                    + Arrays.toString(CalendarUnit.values()).toLowerCase(Locale.ROOT));
        }

        CalendarUnit ofDate(Slice name) {
            return checked(name, true);
        }

        CalendarUnit ofTime(Slice name) {
            return checked(name, false);
        }

        private CalendarUnit checked(Slice name, boolean dateBased) {
            CalendarUnit unit = of(name);
            if (unit.isDateBased() != dateBased) {
                throw Failures.invalidArgument(
                        Failures.quote(name.toStringUtf8()) + " is not a unit of a " + (dateBased ? DATE : TIME));
            }
            return unit;
        }
    }
}
