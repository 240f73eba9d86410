package dev.sluice.function.json;

import static dev.sluice.function.FunctionDefinition.macro;
import static dev.sluice.spi.type.SimpleType.BIGINT;
import static dev.sluice.spi.type.SimpleType.BOOLEAN;
import static dev.sluice.spi.type.SimpleType.JSON;
import static dev.sluice.spi.type.SimpleType.VARCHAR;
import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import dev.sluice.function.Defines;
import dev.sluice.function.FunctionDefinition;
import dev.sluice.function.Library;
import dev.sluice.function.Scalar;
import dev.sluice.function.cast.Casts;
import dev.sluice.function.cast.NestedCast;
import dev.sluice.plan.expression.Call;
import dev.sluice.plan.expression.Cast;
import dev.sluice.plan.expression.Constant;
import dev.sluice.plan.expression.Expression;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.type.ArrayType;
import dev.sluice.spi.type.DecimalType;
import dev.sluice.spi.type.Field;
import dev.sluice.spi.type.MapType;
import dev.sluice.spi.type.RowType;
import dev.sluice.spi.type.SimpleType;
import dev.sluice.spi.type.Slice;
import dev.sluice.spi.type.Slices;
import dev.sluice.spi.type.Type;
import dev.sluice.sql.Parser;
import dev.sluice.value.Bytes;
import dev.sluice.value.Coercions;
import dev.sluice.value.Containers;
import dev.sluice.value.Decimals;
import dev.sluice.value.Failures;
import dev.sluice.value.JsonCursor;
import dev.sluice.value.JsonText;
import dev.sluice.value.PlainJson;
import dev.sluice.value.QuickText;
import dev.sluice.value.ValueText;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Casts to and from JSON, also inside arrays, maps and rows, and {@code from_json}. */
@Library("JSON")
public final class JsonCasts {
    private static final DecimalType WHOLE = new DecimalType(DecimalType.MAX_PRECISION, 0);

    /** Each field is looked for from the start of the object, which pays only for a few. */
    private static final int MAX_SKIMMED_FIELDS = 8;

    private final JsonCursor cursor = new JsonCursor();
    private final PlainJson plain = new PlainJson();
    private final ZoneId zone;

    /** Whether a value that does not fit its type becomes NULL. */
    private final boolean lenient;

    /** Whether an array can give the fields of a row, as it can in a cast. */
    private final boolean byPosition;

    private final UnaryOperator<@Nullable Object> conversion;

    public JsonCasts(Call call, ZoneId zone) {
        this.zone = zone;
        this.lenient = !call.name().equals("$json_cast");
        this.byPosition = !call.name().equals("$from_json");
        this.conversion = byPosition ? converter(call.argument(0).type(), call.type()) : fromText(call.type());
    }

    /** The type of the result is that of the call. */
    @Scalar(
            value = {"$json_cast(any) -> any", "$json_cast_or_null(json) -> any", "$from_json(varchar) -> any"},
            doc = "CAST")
    public static @Nullable Object cast(JsonCasts cast, Object value) {
        return cast.conversion.apply(value);
    }

    @Defines
    public static List<FunctionDefinition> define() {
        return List.of(
                macro("$as_json(varchar) -> json", "::JSON", (call, calls) -> Cast.coerce(call.argument(0), JSON)),
                macro("$as_json(any) -> any", "", (call, calls) -> call.argument(0)),
                macro(
                        "$as_text(any) -> any",
                        "::VARCHAR",
                        (call, calls) -> call.argument(0).type() == JSON
                                ? Cast.coerce(call.argument(0), VARCHAR)
                                : call.argument(0)),
                macro(
                                "from_json(varchar, varchar) -> any",
                                "The JSON in the type that a literal gives: `'a INT, b ARRAY<STRING>'`, a type, or `'{\"a\": \"INT\", \"b\": [\"VARCHAR\"]}'`. What does not fit is NULL.",
                                (call, calls) ->
                                        new Call("$from_json", List.of(call.argument(0)), schema(call.argument(1))))
                        .alsoNamed("json_transform"));
    }

    private static Type schema(Expression argument) {
        if (!(argument instanceof Constant literal && literal.value() instanceof Slice text)) {
            throw Failures.invalidArgument("The schema of from_json must be a string literal");
        }
        String schema = text.toStringUtf8().strip();
        try {
            if (schema.matches("(?s)[\\[{\"].*")) {
                return typeOf(JsonItem.parse(text));
            }
            return Parser.parseType(
                    schema.matches("(?is)(array|map|struct|row)\\s*[<(].*|\\S+") ? schema : "ROW(" + schema + ")");
        } catch (SluiceException e) {
            throw Failures.invalidArgument(Failures.quote(schema) + " is not a schema: " + e.reason());
        }
    }

    private static Type typeOf(JsonItem schema) {
        if (schema instanceof JsonItem.Members object && !object.items().isEmpty()) {
            List<Field> fields = new ArrayList<>();
            object.items().forEach((name, type) -> fields.add(new Field(name, typeOf(type))));
            return new RowType(fields);
        }
        return schema instanceof JsonItem.Elements array && array.items().size() == 1
                ? new ArrayType(typeOf(array.items().get(0)))
                : Parser.parseType(String.valueOf(schema.toText()));
    }

    private UnaryOperator<@Nullable Object> converter(Type from, Type to) {
        if (from == JSON && to != JSON) {
            UnaryOperator<@Nullable Object> general = fromText(to);
            return json -> json instanceof Slice text && to == VARCHAR && isPlainString(text)
                    ? text.slice(1, text.length() - 2)
                    : general.apply(json);
        }
        if (to == JSON) {
            return value -> value == null ? null : JsonText.of(from, value, zone, true);
        }
        if (from.isNested() && to.isNested()) {
            NestedCast members = new NestedCast(from, to, this::converter);
            return value -> value == null ? null : members.convert((List<?>) value);
        }
        return Casts.converter(from, to, zone);
    }

    private static boolean isPlainString(Slice json) {
        int end = json.byteArrayOffset() + json.length();
        return json.getByte(0) == '"' && Bytes.find(json.byteArray(), json.byteArrayOffset(), end, '\\') == end;
    }

    private UnaryOperator<@Nullable Object> fromText(Type to) {
        Function<JsonItem, @Nullable Object> reader = reader(to);
        UnaryOperator<@Nullable Object> parsing =
                json -> json == null ? null : attempt(() -> reader.apply(JsonItem.parse((Slice) json)));
        if (to == SimpleType.BOOLEAN) {
            return json -> {
                long value = json instanceof Slice text
                        ? QuickText.truth(
                                text.byteArray(), text.byteArrayOffset(), text.byteArrayOffset() + text.length())
                        : QuickText.INVALID;
                return value == QuickText.INVALID ? parsing.apply(json) : (Object) value;
            };
        }
        if (to == BIGINT || to == SimpleType.INTEGER) {
            int maxDigits = to == BIGINT ? 18 : 9;
            return json -> {
                long value = json instanceof Slice text && text.length() <= maxDigits ? naturalNumber(text) : -1;
                return value < 0 ? parsing.apply(json) : (Object) value;
            };
        }
        return to instanceof RowType row && row.fields().size() <= MAX_SKIMMED_FIELDS && isNamed(row)
                ? skimming(row, parsing)
                : parsing;
    }

    /** The value of a JSON number that has only digits, and no more than 18. For other text it is -1. */
    static long naturalNumber(Slice json) {
        int length = json.length();
        long value = length == 0 || length > DecimalType.MAX_LONG_PRECISION || (length > 1 && json.getByte(0) == '0')
                ? -1
                : 0;
        for (int i = 0; i < length && value >= 0; i++) {
            int digit = json.getByte(i) - '0';
            value = digit < 0 || digit > 9 ? -1 : value * 10 + digit;
        }
        return value;
    }

    /** Reads an object without a tree if it is plain and has every field. */
    private UnaryOperator<@Nullable Object> skimming(RowType type, UnaryOperator<@Nullable Object> parsing) {
        List<List<Slice>> paths = type.fields().stream()
                .map(field -> List.of(Slices.utf8Slice(field.name())))
                .toList();
        List<UnaryOperator<@Nullable Object>> readers = type.types().stream()
                .map(field -> field == JSON ? fromText(field) : converter(JSON, field))
                .toList();
        byte[][] firstKey = {paths.get(0).get(0).getBytes()};
        return json -> {
            if (!(json instanceof Slice text)) {
                return null;
            }
            // The pass that checks the document mostly finds the first field too.
            if (!plain.check(
                    text.byteArray(), text.byteArrayOffset(), text.byteArrayOffset() + text.length(), firstKey)) {
                return parsing.apply(json);
            }
            List<@Nullable Object> fields = new ArrayList<>(paths.size());
            if (plain.hasFound()) {
                fields.add(readers.get(0).apply(plain.found(text.byteArray())));
            }
            for (int i = fields.size(); i < paths.size(); i++) {
                if (JsonFunctions.skim(cursor.reset(text), paths.get(i)) != JsonFunctions.Skimmed.FOUND) {
                    return parsing.apply(json);
                }
                fields.add(readers.get(i).apply(cursor.value()));
            }
            return fields;
        };
    }

    private static boolean isNamed(RowType type) {
        return type.fields().stream().noneMatch(field -> field.name().isEmpty());
    }

    private Function<JsonItem, @Nullable Object> reader(Type type) {
        if (type == JSON) {
            return JsonItem::toJson;
        }
        Function<JsonItem, @Nullable Object> reader = type instanceof ArrayType array
                ? arrays(array)
                : type instanceof MapType map ? maps(map) : type instanceof RowType row ? rows(row) : scalars(type);
        return item -> item.equals(JsonItem.NULL) ? null : attempt(() -> reader.apply(item));
    }

    private @Nullable Object attempt(Supplier<@Nullable Object> conversion) {
        try {
            return conversion.get();
        } catch (SluiceException e) {
            if (lenient && e.code().isDataError()) {
                return null;
            }
            throw e;
        }
    }

    private Function<JsonItem, @Nullable Object> arrays(ArrayType type) {
        Function<JsonItem, @Nullable Object> elements = reader(type.element());
        return item -> {
            require(item instanceof JsonItem.Elements, item, type);
            List<@Nullable Object> values = new ArrayList<>(item.children().size());
            for (JsonItem element : item.children()) {
                values.add(elements.apply(element));
            }
            return values;
        };
    }

    private Function<JsonItem, @Nullable Object> maps(MapType type) {
        Function<JsonItem, @Nullable Object> values = reader(type.value());
        return item -> {
            require(item instanceof JsonItem.Members, item, type);
            List<List<?>> entries = new ArrayList<>();
            ((JsonItem.Members) item)
                    .items()
                    .forEach((key, value) ->
                            entries.add(Arrays.asList(ValueText.parse(type.key(), key, zone), values.apply(value))));
            return Containers.checkedMap(type, entries);
        };
    }

    private Function<JsonItem, @Nullable Object> rows(RowType type) {
        List<Function<JsonItem, @Nullable Object>> readers =
                type.types().stream().map(this::reader).toList();
        boolean named = isNamed(type);
        return item -> {
            boolean byName = item instanceof JsonItem.Members && named;
            require(
                    byName
                            || (byPosition
                                    && item instanceof JsonItem.Elements
                                    && item.children().size() == readers.size()),
                    item,
                    type);
            List<@Nullable Object> fields = new ArrayList<>();
            for (Field field : type.fields()) {
                JsonItem value = byName
                        ? ((JsonItem.Members) item).ignoringCase(field.name())
                        : ((JsonItem.Elements) item).items().get(fields.size());
                fields.add(value == null ? null : readers.get(fields.size()).apply(value));
            }
            return fields;
        };
    }

    /** A string is read as a cast reads it. A boolean counts as 0 or 1, and a number is rounded. */
    private Function<JsonItem, @Nullable Object> scalars(Type type) {
        if (type == VARCHAR) {
            return JsonItem::toText;
        }
        UnaryOperator<@Nullable Object> narrow =
                SimpleType.isInteger(type) ? Casts.converter(WHOLE, type, zone) : UnaryOperator.identity();
        return item -> {
            String text = item.text();
            require(
                    item instanceof JsonItem.Text || (text != null && (type == BOOLEAN || Coercions.isNumber(type))),
                    item,
                    type);
            if (item instanceof JsonItem.Numeral number && type == BOOLEAN) {
                return number.value().signum() != 0 ? 1L : 0L;
            }
            if (item instanceof JsonItem.Numeral number && SimpleType.isInteger(type)) {
                long natural = naturalNumber(Slices.utf8Slice(number.text()));
                if (natural >= 0 && natural <= Decimals.largest(type)) {
                    return natural;
                }
                if (!CharMatcher.inRange('0', '9').matchesAllOf(number.text())) {
                    return narrow.apply(Decimals.toStored(number.value(), WHOLE));
                }
            }
            return ValueText.parse(
                    type,
                    item instanceof JsonItem.Word ? (item.equals(JsonItem.TRUE) ? "1" : "0") : requireNonNull(text),
                    zone);
        };
    }

    private static void require(boolean fits, JsonItem item, Type type) {
        if (!fits) {
            throw new SluiceException(
                    ErrorCode.INVALID_CAST,
                    "Cannot cast the JSON " + item.typeName() + " "
                            + Failures.quote(item.toJson().toStringUtf8()) + " to " + type);
        }
    }
}
