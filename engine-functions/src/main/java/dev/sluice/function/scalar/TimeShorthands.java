package dev.sluice.function.scalar;

import static dev.sluice.function.FunctionDefinition.macro;
import static dev.sluice.spi.type.SimpleType.BIGINT;
import static dev.sluice.spi.type.SimpleType.DATE;
import static dev.sluice.spi.type.SimpleType.INTERVAL_DAY_TO_SECOND;
import static dev.sluice.spi.type.SimpleType.INTERVAL_YEAR_TO_MONTH;
import static dev.sluice.spi.type.SimpleType.VARCHAR;
import static dev.sluice.value.Timestamps.MICROS_PER_DAY;
import static dev.sluice.value.Timestamps.MICROS_PER_SECOND;
import static dev.sluice.value.Timestamps.NANOS_PER_MICRO;

import dev.sluice.function.Defines;
import dev.sluice.function.FunctionDefinition;
import dev.sluice.function.Library;
import dev.sluice.function.MethodBody;
import dev.sluice.function.Scalar;
import dev.sluice.plan.expression.Call;
import dev.sluice.plan.expression.Case;
import dev.sluice.plan.expression.Cast;
import dev.sluice.plan.expression.Comparison;
import dev.sluice.plan.expression.Constant;
import dev.sluice.plan.expression.Expression;
import dev.sluice.plan.expression.IsNull;
import dev.sluice.plan.expression.Logical;
import dev.sluice.spi.type.DecimalType;
import dev.sluice.spi.type.Int128;
import dev.sluice.spi.type.Slice;
import dev.sluice.spi.type.Slices;
import dev.sluice.spi.type.TimestampType;
import dev.sluice.spi.type.Type;
import dev.sluice.value.Dates;
import dev.sluice.value.Decimals;
import dev.sluice.value.Failures;
import dev.sluice.value.IntervalText;
import dev.sluice.value.Timestamps;
import dev.sluice.value.ValueText;
import dev.sluice.value.WideMath;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Functions of time from other dialects, and those that put a time together or convert its unit. */
@Library("Dates and times")
public final class TimeShorthands {
    private static final Pattern DURATION = Pattern.compile("\\s*(\\d+(?:\\.\\d+)?)\\s*(ns|us|ms|s|m|h|d)\\s*");

    private TimeShorthands() {}

    @Defines
    public static List<FunctionDefinition> define() {
        List<FunctionDefinition> definitions = new ArrayList<>(List.of(
                macro(
                        "datediff(varchar, timestamp, timestamp) -> bigint",
                        "How many starts of a unit lie after the first time, up to the second. With two arguments, the days from the second to the first.",
                        TimeShorthands::startsBetween),
                macro(
                        "datediff(timestamp, timestamp) -> bigint",
                        "",
                        (call, calls) -> calls.call(
                                "date_diff",
                                Constant.varchar("day"),
                                Cast.coerce(call.argument(1), DATE),
                                Cast.coerce(call.argument(0), DATE))),
                macro(
                        "date_sub(varchar, timestamp, timestamp) -> bigint",
                        "As `date_diff`. With two arguments, the date that many days earlier.",
                        (call, calls) -> calls.call("date_diff", call.argument(0), call.argument(1), call.argument(2))),
                macro("date_sub(date, bigint) -> date", "", operator("$subtract")),
                macro("date_sub(timestamp, bigint) -> date", "", ofDate("$subtract")),
                macro(
                                "date_add(date, bigint) -> date",
                                "With two arguments, adds days or an interval.",
                                operator("$add"))
                        .alsoNamed("dateadd", "timestampadd"),
                macro("date_add(timestamp, bigint) -> date", "", ofDate("$add")),
                macro("date_add(timestamp, interval day to second) -> timestamp", "", operator("$add")),
                macro("date_add(timestamp, interval year to month) -> timestamp", "", operator("$add")),
                macro(
                        "add_months(date, bigint) -> date",
                        "The date that many months later.",
                        (call, calls) ->
                                calls.call("date_add", Constant.varchar("month"), call.argument(1), call.argument(0))),
                macro("add_months(timestamp, bigint) -> date", "", ofDate("add_months")),
                macro(
                        "timezone(varchar, timestamp) -> timestamp",
                        "`AT TIME ZONE`, with the zone first.",
                        (call, calls) -> calls.call("at_timezone", call.argument(1), call.argument(0))),
                macro(
                        "$at_local(timestamp) -> timestamp",
                        "AT LOCAL",
                        (call, calls) -> Cast.coerce(
                                call.argument(0), new TimestampType(((TimestampType) call.type()).precision(), true))),
                macro(
                        "from_utc_timestamp(timestamp without time zone, varchar) -> timestamp without time zone",
                        "What the zone's clocks show when those of UTC show the timestamp.",
                        (call, calls) -> convert(calls, call.argument(0), Constant.varchar("UTC"), call.argument(1))),
                macro(
                        "to_utc_timestamp(timestamp without time zone, varchar) -> timestamp without time zone",
                        "What the clocks of UTC show when the zone's show the timestamp.",
                        (call, calls) -> convert(calls, call.argument(0), call.argument(1), Constant.varchar("UTC"))),
                macro(
                        "unix_timestamp() -> bigint",
                        "The whole seconds since 1970, of a timestamp or of `now()`.",
                        (call, calls) -> calls.call(call.name(), calls.call("now"))),
                macro(
                        "unix_timestamp(timestamp) -> bigint",
                        "",
                        (call, calls) ->
                                Cast.coerce(calls.call("floor", calls.call("to_unixtime", call.argument(0))), BIGINT)),
                macro(
                        "from_iso8601_timestamp_nanos(varchar) -> timestamp with time zone",
                        "Reads ISO 8601 to nanoseconds.",
                        (call, calls) ->
                                Cast.coerce(call.argument(0), new TimestampType(TimestampType.MAX_PRECISION, true))),
                MethodBody.define(
                                "from_unixtime_nanos(decimal) -> timestamp with time zone",
                                "The instant that many nanoseconds after 1970 began in UTC.",
                                TimeShorthands.class,
                                "fromNanos")
                        .returning(types -> new TimestampType(TimestampType.MAX_PRECISION, true)),
                macro("$overlaps(any, any, any, any) -> boolean", "OVERLAPS", TimeShorthands::overlaps)));
        definitions.add(macro(
                "timestampdiff(varchar, timestamp, timestamp) -> bigint",
                "As `date_diff`. The unit may be a bare word.",
                (call, calls) -> calls.call("date_diff", call.argument(0), call.argument(1), call.argument(2))));
        definitions.add(macro(
                "truncate(timestamp, varchar) -> date",
                "A date goes to the start of the `'year'`, `'quarter'`, `'month'` or `'week'`.",
                TimeShorthands::truncate));
        definitions.add(macro(
                "timezone(timestamp) -> varchar",
                "With a timestamp alone, the zone that it is shown in.",
                (call, calls) -> Case.of(
                        new IsNull(call.argument(0)), Constant.nullOf(VARCHAR), calls.call("current_timezone"))));
        definitions.add(macro(
                "at_timezone(timestamp, interval day to second) -> timestamp",
                "An interval is an offset from UTC.",
                (call, calls) ->
                        calls.call("at_timezone", call.argument(0), calls.call("$offset_name", call.argument(1)))));
        for (ChronoUnit unit : List.of(
                ChronoUnit.YEARS,
                ChronoUnit.MONTHS,
                ChronoUnit.WEEKS,
                ChronoUnit.DAYS,
                ChronoUnit.HOURS,
                ChronoUnit.MINUTES)) {
            definitions.add(intervalOf(unit));
        }
        return definitions;
    }

    private static FunctionDefinition intervalOf(ChronoUnit unit) {
        String units = unit.name().toLowerCase(Locale.ROOT);
        Constant one = unit.compareTo(ChronoUnit.MONTHS) >= 0
                ? new Constant(INTERVAL_YEAR_TO_MONTH, unit == ChronoUnit.YEARS ? 12L : 1L)
                : new Constant(INTERVAL_DAY_TO_SECOND, unit.getDuration().toSeconds() * MICROS_PER_SECOND);
        return macro(
                "to_" + units + "(bigint) -> " + one.type().toString().toLowerCase(Locale.ROOT),
                "An interval of that many " + units + ".",
                (call, calls) -> calls.call("$multiply", one, call.argument(0)));
    }

    @Scalar(value = "$offset_name(interval day to second) -> varchar", doc = "AT TIME ZONE")
    public static Slice offsetName(long micros) {
        long minute = 60 * MICROS_PER_SECOND;
        if (micros % minute != 0 || Math.abs(micros / minute) > 14 * 60) {
            throw Failures.invalidArgument("An offset from UTC is whole minutes, and 14 hours at most");
        }
        return Slices.utf8Slice(
                ZoneOffset.ofTotalSeconds((int) (micros / MICROS_PER_SECOND)).getId());
    }

    /** Weeks are counted whole, as DuckDB does. */
    private static Expression startsBetween(Call call, FunctionDefinition.Calls calls) {
        Expression unit = call.argument(0);
        boolean weeks = unit instanceof Constant name
                && name.value() instanceof Slice text
                && text.toStringUtf8().matches("(?i)weeks?");
        Expression grain = weeks ? Constant.varchar("day") : unit;
        return calls.call(
                "date_diff",
                unit,
                calls.call("date_trunc", grain, call.argument(1)),
                calls.call("date_trunc", grain, call.argument(2)));
    }

    private static Expression truncate(Call call, FunctionDefinition.Calls calls) {
        String written = call.argument(1) instanceof Constant literal && literal.value() instanceof Slice text
                ? text.toStringUtf8()
                : "";
        Expression unit = written.matches("(?i)mm|mon")
                ? Constant.varchar("month")
                : written.matches("(?i)yy|yyyy") ? Constant.varchar("year") : call.argument(1);
        return calls.call("date_trunc", unit, Cast.coerce(call.argument(0), DATE));
    }

    private static FunctionDefinition.Expansion operator(String name) {
        return (call, calls) -> calls.call(name, call.argument(0), call.argument(1));
    }

    private static FunctionDefinition.Expansion ofDate(String name) {
        return (call, calls) -> calls.call(name, Cast.coerce(call.argument(0), DATE), call.argument(1));
    }

    private static Expression convert(
            FunctionDefinition.Calls calls, Expression reading, Expression from, Expression to) {
        return calls.call("at_timezone", calls.call("at_timezone", reading, from), to);
    }

    /** A period holds its start but not its end, unless the two are the same. */
    private static Expression overlaps(Call call, FunctionDefinition.Calls calls) {
        List<Expression> ends = new ArrayList<>();
        for (int i = 0; i < 4; i += 2) {
            Expression given = call.argument(i + 1);
            boolean length = given.type() == INTERVAL_DAY_TO_SECOND || given.type() == INTERVAL_YEAR_TO_MONTH;
            Expression end = length ? calls.call("$add", call.argument(i), given) : given;
            ends.addAll(
                    List.of(calls.call("least", call.argument(i), end), calls.call("greatest", call.argument(i), end)));
        }
        Expression laterStart = calls.call("greatest", ends.get(0), ends.get(2));
        Type type = laterStart.type();
        return Logical.or(List.of(
                new Comparison(Comparison.Operator.LESS, laterStart, calls.call("least", ends.get(1), ends.get(3))),
                new Comparison(
                        Comparison.Operator.EQUAL, Cast.coerce(ends.get(0), type), Cast.coerce(ends.get(2), type)),
                within(ends.get(0), ends.get(2), ends.get(3), type),
                within(ends.get(2), ends.get(0), ends.get(1), type)));
    }

    private static Expression within(Expression time, Expression start, Expression end, Type type) {
        return Logical.and(List.of(
                new Comparison(Comparison.Operator.GREATER, Cast.coerce(time, type), Cast.coerce(start, type)),
                new Comparison(Comparison.Operator.LESS, Cast.coerce(time, type), Cast.coerce(end, type))));
    }

    public static Object fromNanos(Call call, Object nanos) {
        BigDecimal whole = Decimals.toBigDecimal(
                        nanos, ((DecimalType) call.argument(0).type()).scale())
                .setScale(0, RoundingMode.HALF_UP);
        if (whole.precision() > 21) {
            throw Failures.outOfRange(whole, call.type());
        }
        return Int128.of(whole.toBigInteger());
    }

    @Scalar(
            value = "from_unixtime(double, varchar) -> timestamp with time zone",
            doc = "A zone or an offset may follow. It does not change the instant.")
    public static long fromUnixTimeInZone(TimeFunctions.Zones zones, double seconds, Slice zone) {
        zones.of(zone);
        return TimeFunctions.fromUnixTime(seconds);
    }

    @Scalar("from_unixtime(double, bigint, bigint) -> timestamp with time zone")
    public static long fromUnixTimeAtOffset(double seconds, long hours, long minutes) {
        if (Math.abs(hours * 60.0 + (double) minutes) > 14 * 60) {
            throw Failures.invalidArgument("An offset from UTC can be 14 hours at most");
        }
        return TimeFunctions.fromUnixTime(seconds);
    }

    @Scalar(
            value = {"epoch_ms(timestamp without time zone) -> bigint", "epoch_ms(timestamp with time zone) -> bigint"},
            aliases = "unix_millis",
            safe = true,
            doc =
                    "The milliseconds since 1970, or for a number the timestamp of that many. A plain timestamp is in UTC.")
    public static long toMillis(long micros) {
        return Math.floorDiv(micros, 1000);
    }

    @Scalar("epoch_ms(bigint) -> timestamp without time zone")
    public static long fromMillis(Type type, long millis) {
        return Timestamps.rounded((TimestampType) type, TimeArithmetic.timesInteger(type, millis, 1000));
    }

    @Scalar(
            value = {"epoch_us(timestamp without time zone) -> bigint", "epoch_us(timestamp with time zone) -> bigint"},
            aliases = "unix_micros",
            safe = true,
            doc = "The microseconds since 1970. A plain timestamp is in UTC.")
    public static long toMicros(long micros) {
        return micros;
    }

    @Scalar(value = "make_time(bigint, bigint, double) -> time", doc = "The time of an hour, minute and second.")
    public static long makeTime(long hour, long minute, double second) {
        if (hour < 0 || hour > 23 || minute < 0 || minute > 59 || !(second >= 0 && second < 60)) {
            throw Failures.invalidArgument("There is no time " + hour + ":" + minute + ":" + ValueText.digits(second));
        }
        return ((hour * 60 + minute) * 60 * MICROS_PER_SECOND + Math.min(Math.round(second * 1e6), 59_999_999))
                * NANOS_PER_MICRO;
    }

    @Scalar(
            value = "make_timestamp(bigint, bigint, bigint, bigint, bigint, double) -> timestamp without time zone",
            doc = "The timestamp of a year, month, day, hour, minute and second.")
    public static long makeTimestamp(long year, long month, long day, long hour, long minute, double second) {
        return TimeArithmetic.combine(TimeFunctions.makeDate(year, month, day), makeTime(hour, minute, second));
    }

    @Scalar(
            value = "months_between(timestamp without time zone, timestamp without time zone) -> double",
            safe = true,
            doc =
                    "The months from the second timestamp to the first. Unless they have the same day of the month or are both last days, the rest counts in months of 31 days.")
    public static double monthsBetween(long first, long second) {
        long one = Dates.fields(Math.floorDiv(first, MICROS_PER_DAY));
        long other = Dates.fields(Math.floorDiv(second, MICROS_PER_DAY));
        long months = (Dates.yearOf(one) - Dates.yearOf(other)) * 12 + Dates.monthOf(one) - Dates.monthOf(other);
        long days = (long) Dates.dayOf(one) - Dates.dayOf(other);
        if (days == 0 || (isLastDay(one) && isLastDay(other))) {
            return (double) months;
        }
        long seconds = days * 86_400
                + Math.floorMod(first, MICROS_PER_DAY) / MICROS_PER_SECOND
                - Math.floorMod(second, MICROS_PER_DAY) / MICROS_PER_SECOND;
        return Math.floor((months + seconds / (31 * 86_400.0)) * 1e8 + 0.5) / 1e8;
    }

    private static boolean isLastDay(long date) {
        return Dates.dayOf(date) == Dates.lengthOfMonth(Dates.yearOf(date), Dates.monthOf(date));
    }

    @Scalar(
            value = "parse_duration(varchar) -> interval day to second",
            doc = "Reads a number with one of the units `ns`, `us`, `ms`, `s`, `m`, `h` and `d`, to milliseconds.")
    public static long parseDuration(Slice text) {
        Matcher duration = DURATION.matcher(text.toStringUtf8());
        if (!duration.matches()) {
            throw Failures.invalidArgument(Failures.quote(text.toStringUtf8()) + " is not a duration, such as '1.5h'");
        }
        boolean nanos = duration.group(2).equals("ns");
        long micros = IntervalText.parse(duration.group(1) + (nanos ? "us" : duration.group(2)))
                        .micros()
                / (nanos ? 1000 : 1);
        return TimeArithmetic.timesInteger(INTERVAL_DAY_TO_SECOND, WideMath.divideRounded(micros, 1000), 1000);
    }

    @Scalar(
            value = "human_readable_seconds(double) -> varchar",
            doc = "The seconds in words, as in `1 hour, 2 minutes`.")
    public static Slice readableSeconds(double seconds) {
        if (!Double.isFinite(seconds)) {
            throw Failures.invalidArgument("human_readable_seconds takes a finite number, not " + seconds);
        }
        String[] units = {"week", "day", "hour", "minute", "second"};
        long[] lengths = {7 * 86_400, 86_400, 3600, 60, 1};
        StringJoiner text = new StringJoiner(", ").setEmptyValue("0 seconds");
        long rest = Math.round(Math.abs(seconds));
        for (int i = 0; i < units.length; rest %= lengths[i++]) {
            long count = rest / lengths[i];
            if (count > 0) {
                text.add(count + " " + units[i] + (count > 1 ? "s" : ""));
            }
        }
        return Slices.utf8Slice(text.toString());
    }
}
