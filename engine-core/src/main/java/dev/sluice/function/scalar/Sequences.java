package dev.sluice.function.scalar;

import dev.sluice.function.Scalar;
import dev.sluice.function.Sizes;
import dev.sluice.function.value.Dates;
import dev.sluice.function.value.Failures;
import java.util.List;
import java.util.stream.LongStream;

/** Arrays of evenly spaced numbers, dates and timestamps. */
public final class Sequences {
    private Sequences() {}

    @Scalar(
            value = {"sequence(bigint, bigint) -> array(bigint)", "sequence(date, date) -> array(date)"},
            inflates = true,
            doc =
                    "The values from the first to the second, both included, in steps of the third, or else of one or one day.")
    public static List<?> sequence(long first, long last) {
        return steps(first, last, first <= last ? 1 : -1);
    }

    @Scalar(
            value = {
                "sequence(bigint, bigint, bigint) -> array(bigint)",
                "sequence(timestamp without time zone, timestamp without time zone, interval day to second) -> array(timestamp without time zone)",
                "sequence(timestamp with time zone, timestamp with time zone, interval day to second) -> array(timestamp with time zone)"
            },
            inflates = true)
    public static List<?> steps(long first, long last, long step) {
        checkDirection(first, last, step);
        long steps = Long.divideUnsigned(first <= last ? last - first : first - last, Math.abs(step));
        int count = Sizes.arrayLength(steps < 0 || steps == Long.MAX_VALUE ? Long.MAX_VALUE : steps + 1);
        return LongStream.range(0, count)
                .mapToObj(index -> first + index * step)
                .toList();
    }

    @Scalar(value = "sequence(date, date, interval day to second) -> array(date)", inflates = true)
    public static List<?> days(long first, long last, long micros) {
        return steps(first, last, TimeArithmetic.plusWholeDays(0, micros));
    }

    @Scalar(value = "sequence(date, date, interval year to month) -> array(date)", inflates = true)
    public static List<?> months(long first, long last, long months) {
        checkDirection(first, last, months);
        long span = (Dates.year(last) - Dates.year(first)) * 12 + Dates.month(last) - Dates.month(first);
        return LongStream.range(0, Sizes.arrayLength(span / months + 1))
                .map(index -> Dates.plusMonths(first, index * months))
                .filter(day -> months > 0 ? day <= last : day >= last)
                .boxed()
                .toList();
    }

    private static void checkDirection(long first, long last, long step) {
        if (step == 0 || (step > 0 ? first > last : first < last)) {
            throw Failures.invalidArgument("The step of a sequence must lead from its first value to its last");
        }
    }
}
