package dev.sluice.function.json;

import static dev.sluice.spi.type.SimpleType.BIGINT;
import static dev.sluice.spi.type.SimpleType.BOOLEAN;
import static dev.sluice.spi.type.SimpleType.DOUBLE;
import static dev.sluice.spi.type.SimpleType.VARCHAR;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.sluice.function.ColumnFunction.BoundLambda;
import dev.sluice.function.Library;
import dev.sluice.function.Scalar;
import dev.sluice.plan.expression.Call;
import dev.sluice.spi.column.Column;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.type.Slice;
import dev.sluice.spi.type.Slices;
import dev.sluice.spi.type.Type;
import dev.sluice.value.ByteOutput;
import dev.sluice.value.Failures;
import dev.sluice.value.JsonCursor;
import dev.sluice.value.JsonText;
import dev.sluice.value.PatternCache;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads JSON straight from its text. A path is {@code $} and then steps: {@code .name}, {@code ["name"]} or {@code [0]}. */
@Library("JSON")
public final class JsonFunctions {
    private JsonFunctions() {}

    @Scalar(value = "$json_extract(varchar, varchar) -> json", doc = "json_extract")
    public static Column extract(
            JsonPaths paths, JsonCursor cursor, JsonRows rows, Page values, List<BoundLambda> lambdas) {
        ByteOutput out = new ByteOutput();
        return rows.map(values, (json, path, row, results) -> {
            List<Slice> steps = paths.of(path, row);
            Skimmed skimmed = skim(cursor.reset(json, row), steps);
            out.reset();
            if (skimmed == Skimmed.FOUND && cursor.copyPlain(out)) {
                results.appendBytes(out.reserve(0), 0, out.size());
            } else {
                results.append(skimmed == Skimmed.MISSING ? null : read(json.value(row), steps, JsonText::compact));
            }
        });
    }

    @Scalar(
            value = "json_extract_scalar(varchar, varchar) -> varchar",
            doc = "The string, number or boolean at a path as text, or NULL.")
    public static Column extractScalar(
            JsonPaths paths, JsonCursor cursor, JsonRows rows, Page values, List<BoundLambda> lambdas) {
        return rows.map(values, texts(paths, cursor, JsonFunctions::scalarText));
    }

    @Scalar(value = "$json_extract_text(varchar, varchar) -> varchar", doc = "json_extract_string")
    public static Column extractText(
            JsonPaths paths, JsonCursor cursor, JsonRows rows, Page values, List<BoundLambda> lambdas) {
        return rows.map(
                values,
                texts(
                        paths,
                        cursor,
                        parser ->
                                parser.currentToken().isStructStart() ? JsonText.compact(parser) : scalarText(parser)));
    }

    /** Scalars are read without a parser. */
    private static JsonRows.Reader texts(JsonPaths paths, JsonCursor cursor, ValueReader<Slice> others) {
        return (json, path, row, results) -> {
            List<Slice> steps = paths.of(path, row);
            Skimmed skimmed = skim(cursor.reset(json, row), steps);
            if (skimmed != Skimmed.FOUND || !cursor.appendScalar(results)) {
                results.append(skimmed == Skimmed.MISSING ? null : read(json.value(row), steps, others));
            }
        };
    }

    private static @Nullable Slice scalarText(JsonParser parser) throws IOException {
        return parser.currentToken().isScalarValue() && !parser.hasToken(JsonToken.VALUE_NULL)
                ? Slices.utf8Slice(parser.getText())
                : null;
    }

    @Scalar(
            value = "json_typeof(varchar) -> varchar",
            aliases = "jsonb_typeof",
            doc = "One of `object`, `array`, `string`, `number`, `boolean` and `null`.")
    public static Slice typeName(JsonCursor cursor, Slice json) {
        int first = isPlain(cursor, json) ? cursor.reset(json).peek() : -1;
        return Slices.utf8Slice(
                first == '{'
                        ? "object"
                        : first == '[' ? "array" : JsonItem.parse(json).typeName());
    }

    @Scalar(
            value = "json_size(varchar, varchar) -> bigint",
            doc = "The number of members of the array or object at a path; 0 for another value.")
    public static @Nullable Long size(JsonPaths paths, Slice json, Slice path) {
        return read(json, paths.of(path), JsonFunctions::countMembers);
    }

    @Scalar(
            value = "json_array_length(varchar) -> bigint",
            safe = true,
            aliases = {"jsonb_array_length"},
            doc = "The length of an array, and NULL for anything else.")
    public static @Nullable Long arrayLength(JsonCursor cursor, Slice json) {
        if (startsAsOther(json, '[')) {
            return null;
        }
        if (isPlain(cursor, json) && cursor.reset(json).peek() == '[') {
            return cursor.countElements();
        }
        return read(json, List.of(), JsonFunctions::lengthOfArray);
    }

    @Scalar(value = "json_array_length(varchar, varchar) -> bigint", doc = "A path may follow.")
    public static @Nullable Long arrayLengthAt(JsonPaths paths, JsonCursor cursor, Slice json, Slice path) {
        List<Slice> steps = paths.of(path);
        Skimmed skimmed = skim(cursor.reset(json), steps);
        int start = cursor.position();
        if (skimmed == Skimmed.FOUND && cursor.peek() == '[' && cursor.skipPlain()) {
            cursor.reset(json.byteArray(), start, cursor.position());
            return cursor.countElements();
        }
        return skimmed == Skimmed.MISSING ? null : read(json, steps, JsonFunctions::lengthOfArray);
    }

    private static @Nullable Long lengthOfArray(JsonParser parser) throws IOException {
        return parser.hasToken(JsonToken.START_ARRAY) ? countMembers(parser) : null;
    }

    @Scalar(
            value = {
                "json_array_contains(varchar, varchar) -> boolean",
                "json_array_contains(varchar, bigint) -> boolean",
                "json_array_contains(varchar, double) -> boolean",
                "json_array_contains(varchar, boolean) -> boolean"
            },
            safe = true,
            doc = "Whether an array has the value.")
    public static @Nullable Boolean arrayContains(Call call, Slice json, Object value) {
        Type type = call.arguments().get(1).type();
        return startsAsOther(json, '[')
                ? null
                : read(json, List.of(), parser -> {
                    if (!parser.hasToken(JsonToken.START_ARRAY)) {
                        return null;
                    }
                    while (parser.nextToken() != JsonToken.END_ARRAY) {
                        if (value.equals(scalar(parser.skipChildren(), type))) {
                            return true;
                        }
                    }
                    return false;
                });
    }

    @Scalar(
            value = "json_keys(varchar) -> array(varchar)",
            safe = true,
            aliases = {"json_object_keys", "jsonb_object_keys"},
            doc = "The keys of an object, and NULL for anything else.")
    public static @Nullable List<?> keys(JsonCursor cursor, Slice json) {
        if (isPlain(cursor, json) && cursor.reset(json).peek() == '{') {
            List<Slice> keys = new ArrayList<>();
            for (int separator = '{'; cursor.accept(separator) && cursor.peek() == '"'; separator = ',') {
                Slice quoted = cursor.value();
                keys.add(quoted.slice(1, quoted.length() - 2));
                cursor.accept(':');
                cursor.skipValue();
            }
            return keys;
        }
        return startsAsOther(json, '{')
                ? null
                : read(json, List.of(), parser -> {
                    if (!parser.hasToken(JsonToken.START_OBJECT)) {
                        return null;
                    }
                    List<Slice> keys = new ArrayList<>();
                    for (; parser.nextValue() != JsonToken.END_OBJECT; parser.skipChildren()) {
                        keys.add(Slices.utf8Slice(parser.currentName()));
                    }
                    return keys;
                });
    }

    @Scalar(value = "json_valid(varchar) -> boolean", safe = true, doc = "Whether the string is one JSON value.")
    public static boolean isValid(JsonCursor cursor, Slice json) {
        return isPlain(cursor, json) || JsonText.compact(json) != null;
    }

    @Scalar(value = "is_json_scalar(varchar) -> boolean", doc = "Whether the JSON is neither an array nor an object.")
    public static boolean isScalar(Slice json) {
        return "[{".indexOf(parse(json).getByte(0)) < 0;
    }

    @Scalar(
            value = "json_parse(varchar) -> json",
            aliases = {"json", "parse_json"},
            doc = "The JSON without white space. It fails for anything else.")
    public static Slice parse(Slice json) {
        Slice compact = JsonText.compact(json);
        if (compact == null) {
            throw JsonItem.notJson(json);
        }
        return compact;
    }

    /** Moves to the value at a path without starting a parser. A parser has to decide about roots, and about indexes from the end. */
    static Skimmed skim(JsonCursor cursor, List<Slice> keys) {
        try {
            for (int i = 0; i < keys.size(); i++) {
                int first = cursor.peek();
                Slice key = keys.get(i);
                long index = first == '[' ? JsonCasts.naturalNumber(key) : -1;
                if (first != '{' && index < 0) {
                    return first > ' ' && first != '[' ? Skimmed.MISSING : Skimmed.UNDECIDED;
                }
                if (!(first == '{' ? cursor.enter(key) : cursor.enter(index))) {
                    return Skimmed.MISSING;
                }
            }
            return keys.isEmpty() ? Skimmed.UNDECIDED : Skimmed.FOUND;
        } catch (IOException e) {
            return Skimmed.UNDECIDED;
        }
    }

    /** Whether the first byte shows that the text is not the kind of value that starts with a bracket. */
    private static boolean startsAsOther(Slice json, char bracket) {
        return json.length() > 0 && json.getByte(0) > ' ' && json.getByte(0) != bracket;
    }

    /** Whether the text is one valid value that the cursor can read without a parser. */
    static boolean isPlain(JsonCursor cursor, Slice json) {
        return cursor.reset(json).skipPlain() && cursor.position() == json.byteArrayOffset() + json.length();
    }

    /** The stored value of the current token, if it is one of the type. */
    private static @Nullable Object scalar(JsonParser parser, Type type) throws IOException {
        return switch (parser.currentToken()) {
            case VALUE_STRING -> type == VARCHAR ? Slices.utf8Slice(parser.getText()) : null;
            case VALUE_TRUE, VALUE_FALSE -> type == BOOLEAN ? (Object) (parser.getBooleanValue() ? 1L : 0L) : null;
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT ->
                type == DOUBLE
                        ? (Object) parser.getDoubleValue()
                        : type == BIGINT && parser.getNumberType().compareTo(JsonParser.NumberType.LONG) <= 0
                                ? (Object) parser.getLongValue()
                                : null;
            default -> null;
        };
    }

    private static long countMembers(JsonParser parser) throws IOException {
        long count = 0;
        for (boolean nested = parser.currentToken().isStructStart();
                nested && !parser.nextValue().isStructEnd();
                parser.skipChildren()) {
            count++;
        }
        return count;
    }

    /** What the reader makes of the value at the path, or null if there is none or the text is not JSON. */
    private static <T> @Nullable T read(Slice json, List<Slice> path, ValueReader<T> reader) {
        try (JsonParser parser =
                JsonText.FACTORY.createParser(json.byteArray(), json.byteArrayOffset(), json.length())) {
            boolean found = parser.nextToken() != null;
            for (int i = 0; found && i < path.size(); i++) {
                String step = path.get(i).toStringUtf8();
                if (parser.hasToken(JsonToken.START_ARRAY) && step.startsWith("-") && step.matches("-\\d{1,9}")) {
                    Slice element = fromEnd(parser, Integer.parseInt(step));
                    return element == null ? null : read(element, path.subList(i + 1, path.size()), reader);
                }
                found = descend(parser, step);
            }
            return found ? reader.read(parser) : null;
        } catch (IOException e) {
            return null;
        }
    }

    private static @Nullable Slice fromEnd(JsonParser array, int index) throws IOException {
        List<Slice> elements = new ArrayList<>();
        while (array.nextToken() != JsonToken.END_ARRAY) {
            elements.add(JsonText.compact(array));
        }
        return index < 0 && elements.size() + index >= 0 ? elements.get(elements.size() + index) : null;
    }

    /** Whether a star or two dots stand outside quotes. */
    static boolean hasWildcard(String path) {
        String bare = path.replaceAll("\"[^\"]*\"|'[^']*'", "key");
        return bare.contains("*") || bare.contains("..");
    }

    private static boolean descend(JsonParser parser, String step) throws IOException {
        boolean inArray = parser.hasToken(JsonToken.START_ARRAY);
        if (!parser.currentToken().isStructStart()) {
            return false;
        }
        for (int index = 0; !parser.nextValue().isStructEnd(); index++, parser.skipChildren()) {
            if (step.equals(inArray ? Integer.toString(index) : parser.currentName())) {
                return true;
            }
        }
        return false;
    }

    enum Skimmed {
        FOUND,
        MISSING,
        UNDECIDED
    }

    private interface ValueReader<T> {
        @Nullable
        T read(JsonParser parser) throws IOException;
    }

    /** Cuts paths into their steps. */
    public static final class JsonPaths extends PatternCache<List<Slice>> {
        private static final Pattern STEP =
                Pattern.compile("\\.\"([^\"]*)\"|\\.([^.\\[\\]*\"]+)|\\[#?(-?\\w+)]|\\[\"([^\"]*)\"]|\\['([^']*)']");

        @Override
        protected List<Slice> make(String path) {
            if (path.startsWith(JsonShorthands.ONE_STEP)) {
                return List.of(Slices.utf8Slice(path.substring(JsonShorthands.ONE_STEP.length())));
            }
            List<Slice> steps = new ArrayList<>();
            Matcher step = STEP.matcher(path);
            int position = 1;
            for (; path.startsWith("$") && step.region(position, path.length()).lookingAt(); position = step.end()) {
                IntStream.rangeClosed(1, step.groupCount())
                        .mapToObj(step::group)
                        .filter(Objects::nonNull)
                        .map(Slices::utf8Slice)
                        .forEach(steps::add);
            }
            if (!path.startsWith("$") || position < path.length()) {
                throw Failures.invalidArgument(Failures.quote(path) + " is not a JSON path, such as $.items[0].name"
                        + (hasWildcard(path)
                                ? ". Only json_extract and json_extract_string take wildcards, and only in a literal"
                                : ""));
            }
            return steps;
        }
    }
}
