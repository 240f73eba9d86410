package dev.sluice.function.scalar;

import static dev.sluice.spi.type.SimpleType.BIGINT;

import dev.sluice.function.value.Dates;
import dev.sluice.function.value.Failures;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalUnit;

/** The units of {@code date_trunc}, {@code date_add} and {@code date_diff}. */
enum CalendarUnit {
    MICROSECOND(ChronoUnit.MICROS),
    MILLISECOND(ChronoUnit.MILLIS),
    SECOND(ChronoUnit.SECONDS),
    MINUTE(ChronoUnit.MINUTES),
    HOUR(ChronoUnit.HOURS),
    DAY(ChronoUnit.DAYS),
    WEEK(ChronoUnit.WEEKS),
    MONTH(ChronoUnit.MONTHS),
    QUARTER(IsoFields.QUARTER_YEARS),
    YEAR(ChronoUnit.YEARS);

    private final TemporalUnit step;
    private final long nanos;

    CalendarUnit(TemporalUnit step) {
        this.step = step;
        nanos = step.getDuration().toNanos();
    }

    TemporalUnit step() {
        return step;
    }

    boolean isDateBased() {
        return compareTo(DAY) >= 0;
    }

    long nanos() {
        return nanos;
    }

    /** The first day of the unit that a day is in. */
    long firstDay(long day) {
        return switch (this) {
            case WEEK -> day - Dates.dayOfWeek(day) + 1;
            case MONTH -> day - Dates.dayOfMonth(day) + 1;
            case QUARTER -> Dates.of(Dates.year(day), (Dates.month(day) - 1) / 3 * 3 + 1, 1);
            case YEAR -> Dates.of(Dates.year(day), 1, 1);
            default -> day;
        };
    }

    ZonedDateTime plus(ZonedDateTime time, long count) {
        try {
            return this == QUARTER ? time.plusMonths(Math.multiplyExact(count, 3)) : time.plus(count, step);
        } catch (DateTimeException | ArithmeticException e) {
            throw Failures.overflow("the calendar");
        }
    }

    /** The most steps that {@link #plus} can take from the earlier time without passing the later. */
    long between(ZonedDateTime from, ZonedDateTime to) {
        if (to.isBefore(from)) {
            return -between(to, from);
        }
        if (!isDateBased()) {
            try {
                return Duration.between(from.toInstant(), to.toInstant()).dividedBy(step.getDuration());
            } catch (ArithmeticException e) {
                throw Failures.overflow(BIGINT);
            }
        }
        // From the 31st, a month is over on the last day of a shorter one, which java.time does not count.
        long count = step.between(from, to);
        return plus(from, count + 1).isAfter(to) ? count : count + 1;
    }
}
