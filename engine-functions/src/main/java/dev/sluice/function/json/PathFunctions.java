package dev.sluice.function.json;

import static dev.sluice.function.FunctionDefinition.macro;
import static dev.sluice.spi.type.SimpleType.VARCHAR;

import dev.sluice.build.OutOfLine;
import dev.sluice.function.ColumnFunction.BoundLambda;
import dev.sluice.function.Defines;
import dev.sluice.function.FunctionDefinition;
import dev.sluice.function.Library;
import dev.sluice.function.Scalar;
import dev.sluice.function.json.JsonFunctions.Skimmed;
import dev.sluice.plan.expression.Call;
import dev.sluice.plan.expression.Constant;
import dev.sluice.plan.expression.Expression;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.column.Column;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.type.ArrayType;
import dev.sluice.spi.type.MapType;
import dev.sluice.spi.type.Slice;
import dev.sluice.spi.type.Slices;
import dev.sluice.spi.type.Type;
import dev.sluice.sql.tree.SqlJson.Action;
import dev.sluice.sql.tree.SqlJson.Form;
import dev.sluice.value.Bytes;
import dev.sluice.value.JsonCursor;
import dev.sluice.value.JsonText;
import dev.sluice.value.PatternCache;
import dev.sluice.value.PlainJson;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The functions that take a path of SQL/JSON, or one with wildcards. */
@Library("JSON")
public final class PathFunctions {
    private static final Constant NO_VARIABLES = new Constant(new MapType(VARCHAR, VARCHAR), List.of());

    private static final Slice TRUE = JsonItem.TRUE.toJson();
    private static final Slice FALSE = JsonItem.FALSE.toJson();

    private final PlainJson plain = new PlainJson();

    private final JsonCursor cursor = new JsonCursor();
    private final Form form;
    private final Action onEmpty;
    private final Action onError;

    /** The last three arguments of the call name the form and the two actions. */
    public PathFunctions(Call call) {
        form = Form.valueOf(name(call.argument(3)));
        onEmpty = Action.valueOf(name(call.argument(4)));
        onError = Action.valueOf(name(call.argument(5)));
    }

    @Defines
    public static List<FunctionDefinition> define() {
        return List.of(
                macro(
                        "json_value(varchar, varchar) -> varchar",
                        "The one string, number or boolean that a [path of SQL/JSON](json.md#paths) finds, or NULL.",
                        plain(Form.VALUE)),
                macro(
                        "json_query(varchar, varchar) -> json",
                        "The one value that such a path finds, or NULL.",
                        plain(Form.QUERY)),
                macro(
                        "json_exists(varchar, varchar) -> boolean",
                        "Whether such a path finds anything.",
                        plain(Form.EXISTS)));
    }

    private static FunctionDefinition.Expansion plain(Form form) {
        return (call, calls) -> {
            Action onError = form == Form.EXISTS ? Action.FALSE : Action.NULL;
            Expression found = calls.call(
                    form == Form.VALUE ? "$json_text" : "$json_path",
                    call.argument(0),
                    call.argument(1),
                    NO_VARIABLES,
                    Constant.varchar(form.name()),
                    Constant.varchar(Action.NULL.name()),
                    Constant.varchar(onError.name()));
            return form == Form.EXISTS ? new Call("$json_cast", List.of(found), call.type()) : found;
        };
    }

    @Scalar(
            value = "$json_path(varchar, varchar, map(varchar, varchar), varchar, varchar, varchar) -> json",
            doc = "a JSON path")
    public static @Nullable Slice path(
            PathFunctions call,
            LaxPaths paths,
            Slice json,
            Slice path,
            List<?> variables,
            Slice form,
            Slice onEmpty,
            Slice onError) {
        JsonPath compiled = paths.of(path);
        int start = json.byteArrayOffset();
        return call.find(
                compiled, json, call.check(compiled, json.byteArray(), start, start + json.length()), variables);
    }

    /** Whether the path is simple and the document plain, so that no tree is needed. */
    private boolean check(JsonPath path, byte[] data, int from, int to) {
        SimplePath simple = path.single();
        return simple != null && plain.check(data, from, to, simple.keys());
    }

    private @Nullable Slice find(JsonPath path, Slice json, boolean checked, List<?> variables) {
        SimplePath simple = path.single();
        if (checked && simple != null && (form == Form.VALUE || form == Form.QUERY || form == Form.EXISTS)) {
            if (plain.hasFound()) {
                return form == Form.EXISTS ? TRUE : plain.found(json.byteArray());
            }
            Skimmed skimmed = simple.follow(cursor.reset(json));
            boolean nested = cursor.peek() == '{' || cursor.peek() == '[';
            if (skimmed == Skimmed.FOUND && (form != Form.VALUE || !nested)) {
                return form == Form.EXISTS
                        ? TRUE
                        : nested ? JsonItem.readPlain(cursor, false).toJson() : cursor.value();
            }
            boolean fails = skimmed == Skimmed.FOUND || path.mode() == JsonPath.Mode.STRICT;
            Action action = fails ? onError : form == Form.EXISTS ? Action.FALSE : onEmpty;
            // The tree knows what to say in an error.
            if (skimmed != Skimmed.UNDECIDED && action != Action.ERROR) {
                return standIn(action, PathFunctions::nothingFound);
            }
        }
        int start = json.byteArrayOffset();
        // A parser would throw for each text that is no JSON.
        if (!checked
                && onError != Action.ERROR
                && simple != null
                && PlainJson.decides(json.byteArray(), start, start + json.length())
                && JsonText.compact(json) == null) {
            return standIn(onError, PathFunctions::nothingFound);
        }
        return evaluate(this, path, json, variables);
    }

    private static SluiceException nothingFound() {
        return JsonPath.failure("it finds nothing");
    }

    @OutOfLine
    private static @Nullable Slice evaluate(PathFunctions call, JsonPath compiled, Slice json, List<?> variables) {
        List<JsonItem> items;
        try {
            items = compiled.evaluate(JsonItem.parse(json), bind(variables));
            if (!items.isEmpty() || call.form == Form.EXISTS) {
                return call.result(items).toJson();
            }
        } catch (SluiceException e) {
            return standIn(e.code().isDataError() ? call.onError : Action.ERROR, () -> e);
        }
        return standIn(call.onEmpty, PathFunctions::nothingFound);
    }

    private JsonItem result(List<JsonItem> items) {
        if (form == Form.EXISTS) {
            return items.isEmpty() ? JsonItem.FALSE : JsonItem.TRUE;
        }
        boolean scalar = items.get(0).text() != null;
        if (form == Form.WRAPPED || (form == Form.WRAPPED_IF_NEEDED && (scalar || items.size() > 1))) {
            return new JsonItem.Elements(items);
        }
        if (items.size() > 1 || (form == Form.VALUE && !scalar)) {
            throw JsonPath.failure(
                    "it finds " + (items.size() > 1 ? items.size() + " items" : JsonPath.article(items.get(0))));
        }
        return items.get(0);
    }

    private static @Nullable Slice standIn(Action action, Supplier<SluiceException> error) {
        return switch (action) {
            case NULL, DEFAULT -> null;
            case ERROR -> throw error.get();
            case EMPTY_ARRAY -> Slices.utf8Slice("[]");
            case EMPTY_OBJECT -> Slices.utf8Slice("{}");
            case TRUE -> TRUE;
            case FALSE -> FALSE;
        };
    }

    /** Only the paths of its columns read these items. */
    @Scalar(value = "$json_items(varchar, varchar, map(varchar, varchar), boolean) -> array(json)", doc = "JSON_TABLE")
    public static @Nullable List<?> items(
            LaxPaths paths, JsonCursor cursor, Slice json, Slice path, List<?> variables, boolean failsOnError) {
        JsonPath compiled = paths.of(path);
        try {
            return compiled.findAll(cursor, json, bind(variables));
        } catch (SluiceException e) {
            if (failsOnError || !e.code().isDataError()) {
                throw e;
            }
            return null;
        }
    }

    /** What a path with wildcards finds, as JSON or as text. */
    @Scalar(
            value = {
                "$json_matches(varchar, varchar) -> array(json)",
                "$json_match_texts(varchar, varchar) -> array(varchar)"
            },
            doc = "a JSON path with wildcards")
    public static @Nullable List<?> matches(Type type, ExactPaths paths, JsonCursor cursor, Slice json, Slice path) {
        JsonPath compiled = paths.of(path);
        List<Slice> found;
        try {
            found = compiled.findAll(cursor, json, bind(List.of()));
        } catch (SluiceException e) {
            if (JsonText.compact(json) != null) {
                throw e;
            }
            return null;
        }
        boolean texts = ((ArrayType) type).element() == VARCHAR;
        List<@Nullable Slice> items = new ArrayList<>(found.size());
        for (Slice item : found) {
            boolean nested = item.getByte(0) == '{' || item.getByte(0) == '[';
            items.add(nested ? JsonItem.parse(item).toJson() : texts ? textOf(item) : item);
        }
        return items;
    }

    /** What {@link JsonItem#toText} gives for the JSON of a string, number or word. */
    private static @Nullable Slice textOf(Slice json) {
        int start = json.byteArrayOffset();
        int last = start + json.length() - 1;
        if (json.getByte(0) != '"') {
            return json.getByte(0) == 'n' ? null : json;
        }
        return PlainJson.endOfText(json.byteArray(), start + 1, last) == last
                ? json.slice(1, json.length() - 2)
                : JsonItem.parse(json).toText();
    }

    @Scalar(value = "$json_formatted(varchar) -> json", doc = "FORMAT JSON")
    public static Slice formatted(Slice json) {
        return JsonItem.parse(json, true).toJson();
    }

    @Scalar(value = "$json_unquoted(json) -> varchar", safe = true, doc = "OMIT QUOTES")
    public static @Nullable Slice unquoted(Slice json) {
        return json.getByte(0) == '"' ? textOf(json) : json;
    }

    /** What a cast of {@link #path} to VARCHAR gives, for a path without variables. */
    @Scalar(
            value = "$json_text(varchar, varchar, map(varchar, varchar), varchar, varchar, varchar) -> varchar",
            doc = "json_value")
    public static Column text(
            PathFunctions call, LaxPaths paths, JsonRows rows, Page values, List<BoundLambda> lambdas) {
        return rows.map(values, (json, path, row, texts) -> {
            JsonPath compiled = paths.of(path, row);
            int start = json.starts()[row];
            boolean checked = call.check(compiled, json.data(), start, start + json.lengths()[row]);
            if (checked && call.plain.hasFound()) {
                call.plain.appendFound(json.data(), texts);
            } else {
                Slice found = call.find(compiled, json.value(row), checked, List.of());
                if (found == null || !call.cursor.reset(found).appendScalar(texts)) {
                    texts.append(found == null ? null : JsonItem.parse(found).toText());
                }
            }
        });
    }

    @Scalar(value = "$json_sorted(json) -> varchar", safe = true, doc = "a comparison")
    public static Slice sorted(Slice json) {
        int end = json.byteArrayOffset() + json.length();
        return Bytes.find(json.byteArray(), json.byteArrayOffset(), end, '{') == end
                ? json
                : JsonItem.parse(json).toJson(true);
    }

    /** Finds variables without regard to case. One that is NULL in place of JSON has no items. */
    private static Function<String, List<JsonItem>> bind(List<?> variables) {
        return name -> {
            for (Object variable : variables) {
                List<?> entry = (List<?>) variable;
                if (((Slice) entry.get(0)).toStringUtf8().equalsIgnoreCase(name)) {
                    return entry.get(1) instanceof Slice json ? List.of(JsonItem.parse(json)) : List.of();
                }
            }
            throw new SluiceException(
                    ErrorCode.INVALID_QUERY, "The JSON path reads $" + name + ", which PASSING does not give");
        };
    }

    private static String name(Expression constant) {
        return String.valueOf(((Constant) constant).value());
    }

    /** Compiles the paths of SQL/JSON. */
    public static final class LaxPaths extends PatternCache<JsonPath> {
        @Override
        protected JsonPath make(String path) {
            return JsonPathParser.parse(path, JsonPath.Mode.LAX);
        }
    }

    /** Compiles the paths of {@code json_extract} that have wildcards. */
    public static final class ExactPaths extends PatternCache<JsonPath> {
        @Override
        protected JsonPath make(String path) {
            return JsonPathParser.parse(path.replaceAll("\\[#?-(\\d+)]", "[last + 1 - $1]"), JsonPath.Mode.EXACT);
        }
    }
}
