package dev.sluice.function.scalar;

import static dev.sluice.function.FunctionDefinition.macro;
import static dev.sluice.value.Timestamps.MICROS_PER_SECOND;

import dev.sluice.function.Defines;
import dev.sluice.function.FunctionDefinition;
import dev.sluice.function.Library;
import dev.sluice.function.Scalar;
import dev.sluice.plan.expression.Call;
import dev.sluice.plan.expression.Cast;
import dev.sluice.plan.expression.Constant;
import dev.sluice.plan.expression.Expression;
import dev.sluice.spi.type.SimpleType;
import dev.sluice.spi.type.Slice;
import dev.sluice.value.Dates;
import dev.sluice.value.Failures;
import java.util.List;
import java.util.Locale;

/** {@code EXTRACT}, and the fields that have no function of their own in {@link CalendarFields}. */
@Library("Dates and times")
public final class DateParts {
    private DateParts() {}

    @Defines
    public static List<FunctionDefinition> define() {
        return List.of(
                macro(
                                "date_part(varchar, any) -> bigint",
                                "The field that a literal names, as `EXTRACT` gives it: a function of this table such as `year`, `dow` or `epoch`, or `timezone`. `milliseconds` and `microseconds` count the whole seconds too.",
                                DateParts::extract)
                        .alsoNamed("datepart"),
                ofDay("decade"),
                ofDay("century"),
                ofDay("millennium"),
                ofDay("yearweek"));
    }

    private static FunctionDefinition ofDay(String name) {
        return macro(
                name + "(timestamp) -> bigint",
                "",
                (call, calls) -> calls.call(name, new Cast(call.argument(0), SimpleType.DATE)));
    }

    private static Expression extract(Call call, FunctionDefinition.Calls calls) {
        String field = call.argument(0) instanceof Constant name && name.value() instanceof Slice text
                ? text.toStringUtf8().toLowerCase(Locale.ROOT)
                : "";
        Expression value = call.argument(1);
        return switch (field) {
            case "year",
                    "quarter",
                    "month",
                    "week",
                    "day",
                    "hour",
                    "minute",
                    "second",
                    "millisecond",
                    "microsecond",
                    "day_of_month",
                    "dayofmonth",
                    "day_of_week",
                    "dow",
                    "isodow",
                    "day_of_year",
                    "dayofyear",
                    "doy",
                    "year_of_week",
                    "yow",
                    "isoyear",
                    "weekofyear",
                    "yearweek",
                    "decade",
                    "century",
                    "millennium",
                    "epoch",
                    "timezone_hour",
                    "timezone_minute" -> calls.call(field, value);
            case "years", "quarters", "months", "weeks", "days", "hours", "minutes", "seconds", "decades" ->
                calls.call(field.substring(0, field.length() - 1), value);
            case "milliseconds" -> sum(calls, value, "second", 1000, "millisecond", 1);
            case "microseconds" -> sum(calls, value, "second", MICROS_PER_SECOND, "microsecond", 1);
            case "timezone" -> sum(calls, value, "timezone_hour", 3600, "timezone_minute", 60);
            case "dayofweek", "weekday" ->
                throw Failures.invalidArgument("Engines number " + field
                        + " differently. The field dow goes from 1 for Monday to 7 for Sunday");
            default ->
                throw Failures.invalidArgument(
                        (field.isEmpty() ? "date_part takes a literal that names" : Failures.quote(field) + " is not")
                                + " a field such as year, day_of_week, hour or epoch");
        };
    }

    private static Expression sum(
            FunctionDefinition.Calls calls,
            Expression value,
            String large,
            long largeUnit,
            String small,
            long smallUnit) {
        return calls.call(
                "$add",
                calls.call("$multiply", calls.call(large, value), Constant.bigint(largeUnit)),
                calls.call("$multiply", calls.call(small, value), Constant.bigint(smallUnit)));
    }

    @Scalar(value = "decade(date) -> bigint", safe = true, doc = "The year divided by ten.")
    public static long decade(long day) {
        return Math.floorDiv(Dates.year(day), 10);
    }

    @Scalar(value = "century(date) -> bigint", safe = true, doc = "The century. The 21st starts in 2001.")
    public static long century(long day) {
        return ordinal(Dates.year(day), 100);
    }

    @Scalar(value = "millennium(date) -> bigint", safe = true, doc = "The millennium. The third starts in 2001.")
    public static long millennium(long day) {
        return ordinal(Dates.year(day), 1000);
    }

    @Scalar(value = "yearweek(date) -> bigint", safe = true, doc = "The ISO week with its year, as in 202501.")
    public static long yearWeek(long day) {
        return Dates.yearOfWeek(day) * 100 + Dates.week(day);
    }

    /** There is no century 0. */
    private static long ordinal(long year, int years) {
        return year > 0 ? (year - 1) / years + 1 : year / years - 1;
    }
}
