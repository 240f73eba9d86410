package dev.sluice.function.scalar;

import dev.sluice.function.FunctionDefinition;
import dev.sluice.function.MethodBody;
import dev.sluice.function.Scalar;
import dev.sluice.function.value.Failures;
import dev.sluice.function.value.Timestamps;
import dev.sluice.function.value.ValueText;
import dev.sluice.plan.expression.Call;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.type.Slice;
import dev.sluice.spi.type.Slices;
import dev.sluice.spi.type.TimestampType;
import dev.sluice.spi.type.Type;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.format.TextStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.time.temporal.WeekFields;
import java.util.List;
import java.util.Locale;

/** Dates and timestamps as text, in MySQL's patterns, in Java's, and in ISO 8601. Names are English. */
public final class TimeFormats {
    private TimeFormats() {}

    public static List<FunctionDefinition> define() {
        List<FunctionDefinition> definitions = MethodBody.annotatedIn(TimeFormats.class);
        definitions.replaceAll(definition -> definition.name().equals("date_format")
                ? definition.specializedBy(DigitsFormat::implement)
                : definition);
        return definitions;
    }

    @Scalar(
            value = "date_format(timestamp, varchar) -> varchar",
            doc = "Formats by a MySQL pattern, such as `%Y-%m-%d %H:%i:%s`.")
    public static Slice formatMySql(Call call, ZoneId zone, MySqlPatterns patterns, Object timestamp, Slice pattern) {
        return format(call, zone, timestamp, patterns.of(pattern));
    }

    @Scalar(
            value = "format_datetime(timestamp, varchar) -> varchar",
            doc = "Formats by a pattern of Java's `DateTimeFormatter`, such as `yyyy-MM-dd HH:mm`.")
    public static Slice formatJava(Call call, ZoneId zone, JavaPatterns patterns, Object timestamp, Slice pattern) {
        return format(call, zone, timestamp, patterns.of(pattern));
    }

    @Scalar(value = "date_parse(varchar, varchar) -> timestamp without time zone", doc = "Reads by a MySQL pattern.")
    public static Object parseMySql(Type type, MySqlPatterns patterns, Slice text, Slice pattern) {
        return parse((TimestampType) type, ZoneOffset.UTC, text, patterns.of(pattern));
    }

    @Scalar(
            value = "parse_datetime(varchar, varchar) -> timestamp with time zone",
            doc = "Reads by a pattern of Java's `DateTimeFormatter`.")
    public static Object parseJava(Type type, ZoneId zone, JavaPatterns patterns, Slice text, Slice pattern) {
        return parse((TimestampType) type, zone, text, patterns.of(pattern));
    }

    @Scalar(value = "to_iso8601(date) -> varchar", safe = true, doc = "The text in ISO 8601.")
    public static Slice dateToIso(long day) {
        return Slices.utf8Slice(LocalDate.ofEpochDay(day).toString());
    }

    @Scalar(value = "to_iso8601(timestamp) -> varchar", safe = true)
    public static Slice timestampToIso(Call call, ZoneId zone, Object timestamp) {
        boolean zoned = ((TimestampType) call.arguments().get(0).type()).zoned();
        return format(
                call,
                zone,
                timestamp,
                zoned ? DateTimeFormatter.ISO_OFFSET_DATE_TIME : DateTimeFormatter.ISO_LOCAL_DATE_TIME);
    }

    @Scalar(
            value = {"from_iso8601_date(varchar) -> date", "from_iso8601_timestamp(varchar) -> timestamp with time zone"
            },
            doc = "Reads ISO 8601.")
    public static Object fromIso(Type type, ZoneId zone, Slice text) {
        return ValueText.parse(type, text.toStringUtf8(), zone);
    }

    @Scalar(value = "dayname(timestamp) -> varchar", safe = true, doc = "The name of the day of the week.")
    public static Slice dayName(Call call, ZoneId zone, Object timestamp) {
        return Slices.utf8Slice(time(call, zone, timestamp).getDayOfWeek().getDisplayName(TextStyle.FULL, Locale.US));
    }

    @Scalar(value = "monthname(timestamp) -> varchar", safe = true, doc = "The name of the month.")
    public static Slice monthName(Call call, ZoneId zone, Object timestamp) {
        return Slices.utf8Slice(time(call, zone, timestamp).getMonth().getDisplayName(TextStyle.FULL, Locale.US));
    }

    private static ZonedDateTime time(Call call, ZoneId zone, Object timestamp) {
        return Timestamps.toZoned((TimestampType) call.arguments().get(0).type(), timestamp, zone);
    }

    private static Slice format(Call call, ZoneId zone, Object timestamp, DateTimeFormatter formatter) {
        return format(time(call, zone, timestamp), formatter);
    }

    static Slice format(ZonedDateTime time, DateTimeFormatter formatter) {
        try {
            return Slices.utf8Slice(formatter.format(time));
        } catch (DateTimeException e) {
            throw Failures.invalidArgument("Cannot format the timestamp: " + e.getMessage());
        }
    }

    /** Fields that the pattern lacks are those of 1970-01-01 00:00. */
    private static Object parse(TimestampType type, ZoneId zone, Slice text, DateTimeFormatter formatter) {
        try {
            TemporalAccessor fields = formatter.parse(text.toStringUtf8());
            LocalDate date = fields.query(TemporalQueries.localDate());
            if (date == null
                    && (fields.isSupported(ChronoField.DAY_OF_YEAR)
                            || fields.isSupported(IsoFields.WEEK_OF_WEEK_BASED_YEAR)
                            || fields.isSupported(WeekFields.SUNDAY_START.weekBasedYear()))) {
                throw new DateTimeException("its fields do not make a date");
            }
            if (date == null) {
                date = LocalDate.of(
                        field(fields, ChronoField.YEAR, 1970),
                        field(fields, ChronoField.MONTH_OF_YEAR, 1),
                        field(fields, ChronoField.DAY_OF_MONTH, 1));
            }
            LocalTime time = fields.query(TemporalQueries.localTime());
            if (time == null) {
                time = LocalTime.of(
                        field(fields, ChronoField.HOUR_OF_AMPM, 0),
                        field(fields, ChronoField.MINUTE_OF_HOUR, 0),
                        field(fields, ChronoField.SECOND_OF_MINUTE, 0),
                        field(fields, ChronoField.NANO_OF_SECOND, 0));
            }
            ZoneId named = fields.query(TemporalQueries.zone());
            return Timestamps.of(type, date.atTime(time), named == null ? zone : named);
        } catch (DateTimeException e) {
            throw Failures.invalidArgument(
                    "Cannot read " + Failures.quote(text.toStringUtf8()) + " by the pattern: " + e.getMessage());
        }
    }

    private static int field(TemporalAccessor fields, ChronoField field, int absent) {
        return fields.isSupported(field) ? fields.get(field) : absent;
    }

    /** Strict resolving refuses the 30th of February, but needs an era for the year of {@code yyyy}. */
    private static DateTimeFormatter finish(DateTimeFormatterBuilder builder) {
        return builder.parseDefaulting(ChronoField.ERA, 1)
                .toFormatter(Locale.US)
                .withResolverStyle(ResolverStyle.STRICT);
    }

    /** Compiles Java's patterns. */
    public static final class JavaPatterns extends Remembered<DateTimeFormatter> {
        @Override
        DateTimeFormatter make(String pattern) {
            // In Joda's patterns, which Trino takes, Y is the year; in Java's it is that of the week, and wrong around
            // New Year.
            StringBuilder adapted = new StringBuilder();
            boolean quoted = false;
            for (int i = 0; i < pattern.length(); i++) {
                quoted ^= pattern.charAt(i) == '\'';
                adapted.append(pattern.charAt(i) == 'Y' && !quoted ? 'y' : pattern.charAt(i));
            }
            try {
                return finish(
                        new DateTimeFormatterBuilder().parseCaseInsensitive().appendPattern(adapted.toString()));
            } catch (IllegalArgumentException | StackOverflowError e) {
                throw Failures.invalidArgument(Failures.quote(pattern) + " is not a date pattern: " + e.getMessage());
            }
        }
    }

    /** Compiles MySQL's patterns. */
    public static final class MySqlPatterns extends Remembered<DateTimeFormatter> {
        @Override
        DateTimeFormatter make(String pattern) {
            String expanded = pattern.replaceAll("%%", "\0")
                    .replace("%r", "%h:%i:%s %p")
                    .replace("%T", "%H:%i:%s")
                    .replace("\0", "%%");
            DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
            boolean lenient = false;
            for (int i = 0; i < expanded.length(); i++) {
                if (expanded.charAt(i) == '%' && i + 1 < expanded.length()) {
                    // Only fields that touch need their full width to be told apart; elsewhere 2024-1-5 is read too.
                    boolean touches = expanded.startsWith("%", i + 2) || (i >= 2 && expanded.charAt(i - 2) == '%');
                    if (touches == lenient) {
                        lenient = !touches;
                        builder = lenient ? builder.parseLenient() : builder.parseStrict();
                    }
                    append(builder, expanded.charAt(++i));
                } else {
                    builder.appendLiteral(expanded.charAt(i));
                }
            }
            return finish(builder);
        }

        private static void append(DateTimeFormatterBuilder builder, char specifier) {
            switch (specifier) {
                case 'a' -> builder.appendPattern("EEE");
                case 'b' -> builder.appendPattern("MMM");
                case 'c' -> builder.appendPattern("M");
                case 'd' -> builder.appendPattern("dd");
                case 'e' -> builder.appendPattern("d");
                case 'f' -> builder.appendFraction(ChronoField.NANO_OF_SECOND, 6, 6, false);
                case 'H' -> builder.appendPattern("HH");
                case 'h', 'I' -> builder.appendPattern("hh");
                case 'i' -> builder.appendPattern("mm");
                case 'j' -> builder.appendPattern("DDD");
                case 'k' -> builder.appendPattern("H");
                case 'l' -> builder.appendPattern("h");
                case 'M' -> builder.appendPattern("MMMM");
                case 'm' -> builder.appendPattern("MM");
                case 'p' -> builder.appendPattern("a");
                case 'S', 's' -> builder.appendPattern("ss");
                case 'v' -> builder.appendValue(IsoFields.WEEK_OF_WEEK_BASED_YEAR, 2);
                case 'W' -> builder.appendPattern("EEEE");
                case 'x' -> builder.appendValue(IsoFields.WEEK_BASED_YEAR, 4);
                case 'Y' -> builder.appendPattern("uuuu");
                case 'y' -> builder.appendValueReduced(ChronoField.YEAR, 2, 2, 1970);
                case 'D', 'U', 'u', 'V', 'w', 'X' ->
                    throw new SluiceException(
                            ErrorCode.NOT_SUPPORTED, "%" + specifier + " is not supported in a date pattern");
                default -> builder.appendLiteral(specifier);
            }
        }
    }
}
