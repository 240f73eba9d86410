package dev.sluice.function.scalar;

import dev.sluice.function.ColumnFunction;
import dev.sluice.function.ScalarImplementation;
import dev.sluice.function.cast.TextPrinter;
import dev.sluice.function.cast.TimeCast;
import dev.sluice.function.value.Dates;
import dev.sluice.function.value.OutputBuffer;
import dev.sluice.function.value.QuickText;
import dev.sluice.function.value.Timestamps;
import dev.sluice.plan.expression.Call;
import dev.sluice.plan.expression.Constant;
import dev.sluice.spi.column.FlatColumn;
import dev.sluice.spi.column.LongColumn;
import dev.sluice.spi.type.Slice;
import dev.sluice.spi.type.Storage;
import dev.sluice.spi.type.TimestampType;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** {@code date_format} of a plain timestamp by a literal pattern that has only numbers, written without java.time. */
final class DigitsFormat extends TextPrinter {
    private static final Pattern ONLY_NUMBERS = Pattern.compile("(?:[^%]|%[YmdHisSf])*+");

    private final byte[] pattern;
    private final DateTimeFormatter general;

    private DigitsFormat(Slice pattern) {
        this.pattern = pattern.getBytes();
        general = new TimeFormats.MySqlPatterns().of(pattern);
    }

    /** Null for a call that needs more. */
    static @Nullable ScalarImplementation implement(Call call) {
        TimestampType type = (TimestampType) call.arguments().get(0).type();
        return !type.zoned()
                        && type.storage() == Storage.LONG
                        && call.arguments().get(1) instanceof Constant literal
                        && literal.value() instanceof Slice pattern
                        && ONLY_NUMBERS.matcher(pattern.toStringUtf8()).matches()
                ? new ColumnFunction(call.arguments().subList(0, 1), new DigitsFormat(pattern))
                : null;
    }

    @Override
    protected void print(OutputBuffer out, FlatColumn values, int row) {
        long micros = ((LongColumn) values).values()[row];
        long day = TimeCast.date(micros);
        if (!QuickText.isPlainDay(day)) {
            out.append(TimeFormats.format(Timestamps.toInstant(micros).atZone(ZoneOffset.UTC), general));
            return;
        }
        long fields = Dates.fields(day);
        long nanos = TimeCast.timeOfDay(micros);
        for (int i = 0; i < pattern.length; i++) {
            switch (pattern[i] == '%' ? pattern[++i] : 0) {
                case 0 -> out.append(pattern[i]);
                case 'Y' -> out.appendDigits(Dates.yearOf(fields), 4);
                case 'm' -> out.appendDigits(Dates.monthOf(fields), 2);
                case 'd' -> out.appendDigits(Dates.dayOf(fields), 2);
                case 'H' -> out.appendDigits(CalendarFields.hour(nanos), 2);
                case 'i' -> out.appendDigits(CalendarFields.minute(nanos), 2);
                case 'f' -> out.appendDigits(CalendarFields.microsecond(nanos), 6);
                default -> out.appendDigits(CalendarFields.second(nanos), 2);
            }
        }
    }
}
