package dev.sluice.function.json;

import static dev.sluice.function.FunctionDefinition.macro;
import static dev.sluice.spi.type.SimpleType.JSON;
import static dev.sluice.spi.type.SimpleType.VARCHAR;

import dev.sluice.function.Defines;
import dev.sluice.function.FunctionDefinition;
import dev.sluice.function.Library;
import dev.sluice.function.Scalar;
import dev.sluice.plan.expression.Call;
import dev.sluice.plan.expression.Cast;
import dev.sluice.plan.expression.Constant;
import dev.sluice.plan.expression.Expression;
import dev.sluice.spi.type.ArrayType;
import dev.sluice.spi.type.Slice;
import dev.sluice.value.JsonText;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The functions and operators that pick a way to read JSON by their path, and those that other dialects have. */
@Library("JSON")
public final class JsonShorthands {
    /** Leads a path whose rest is one key or index, whatever characters that has. */
    static final String ONE_STEP = "$>";

    private JsonShorthands() {}

    @Defines
    public static List<FunctionDefinition> define() {
        List<FunctionDefinition> definitions = new ArrayList<>(List.of(
                macro(
                        "json_extract(varchar, varchar) -> json",
                        "The JSON at a path such as `$.items[0].name`, or NULL. A literal path with wildcards gives an array of all that it finds.",
                        (call, calls) -> extract(calls, call.argument(0), call.argument(1), false)),
                macro(
                        "json_extract_string(varchar, varchar) -> varchar",
                        "The text at a path or key, as `->>` gives it: a string loses its quotes, and `null` is NULL.",
                        (call, calls) -> literal(call.argument(1)).matches("(?s)[^$/].*")
                                ? member(calls, call.argument(0), call.argument(1), true)
                                : extract(calls, call.argument(0), call.argument(1), true)),
                macro(
                        "get_json_object(varchar, varchar) -> varchar",
                        "As `json_extract_string`, but what wildcards find is one JSON text.",
                        JsonShorthands::sparkExtract),
                macro(
                        "json_array_get(varchar, bigint) -> varchar",
                        "The element at an index, which counts from 0 or if negative from the end, as `->>` gives it.",
                        (call, calls) -> member(calls, call.argument(0), call.argument(1), true)),
                macro(
                        "json_format(varchar) -> varchar",
                        "The text of the JSON, without white space.",
                        (call, calls) -> Cast.coerce(calls.call("json_parse", call.argument(0)), VARCHAR)),
                macro(
                                "json_array_elements(varchar) -> array(json)",
                                "The elements of an array. In `FROM` or as an item of the select list, a row for each.",
                                JsonShorthands::elements)
                        .alsoNamed("jsonb_array_elements"),
                macro(
                                "json_array_elements_text(varchar) -> array(varchar)",
                                "The same, as `->>` gives them.",
                                JsonShorthands::elements)
                        .alsoNamed("jsonb_array_elements_text"),
                macro(
                                "json_extract_path_text(varchar, varchar...) -> varchar",
                                "The value under one key after another, as `->>` gives it.",
                                JsonShorthands::underKeys)
                        .alsoNamed("jsonb_extract_path_text")));
        definitions.add(macro("$json_each(varchar) -> map(varchar, json)", "json_each", JsonShorthands::elements));
        definitions.add(
                macro("$json_each_text(varchar) -> map(varchar, varchar)", "json_each_text", JsonShorthands::elements));
        for (String key : List.of("varchar", "bigint")) {
            definitions.add(macro(
                    "$json_member(varchar, " + key + ") -> json",
                    "->",
                    (call, calls) -> member(calls, call.argument(0), call.argument(1), false)));
            definitions.add(macro(
                    "$json_member_text(varchar, " + key + ") -> varchar",
                    "->>",
                    (call, calls) -> member(calls, call.argument(0), call.argument(1), true)));
        }
        definitions.add(macro(
                "json_keys(varchar, varchar) -> array(varchar)",
                "A path may follow.",
                (call, calls) ->
                        calls.call(call.name(), calls.call("$json_extract", call.argument(0), call.argument(1)))));
        return definitions;
    }

    private static Expression extract(
            FunctionDefinition.Calls calls, Expression json, Expression path, boolean asText) {
        return calls.call(
                JsonFunctions.hasWildcard(literal(path))
                        ? (asText ? "$json_match_texts" : "$json_matches")
                        : asText ? "$json_extract_text" : "$json_extract",
                json,
                path);
    }

    /** A literal that starts as a path does is one. Anything else is a key or an index. */
    private static Expression member(FunctionDefinition.Calls calls, Expression json, Expression key, boolean asText) {
        if (literal(key).matches("(?s)\\$([.\\[].*)?")) {
            return extract(calls, json, key, asText);
        }
        String function = asText ? "$json_extract_text" : "$json_extract";
        String step = key instanceof Constant constant && constant.value() instanceof Long index
                ? index.toString()
                : literal(key);
        if (step.isEmpty() || step.contains("\"")) {
            return calls.call(
                    function, json, calls.call("concat", Constant.varchar(ONE_STEP), Cast.coerce(key, VARCHAR)));
        }
        // A chain of literal steps is one path, so that nothing is copied between them.
        Call inner = (json instanceof Cast cast ? cast.value() : json) instanceof Call call ? call : null;
        boolean chained = inner != null
                && inner.name().equals("$json_extract")
                && literal(inner.argument(1)).matches("(?s)\\$[.\\[].*");
        String path = "[\"" + step + "\"]";
        return inner != null && chained
                ? calls.call(function, inner.argument(0), Constant.varchar(literal(inner.argument(1)) + path))
                : calls.call(function, json, Constant.varchar("$" + path));
    }

    private static Expression sparkExtract(Call call, FunctionDefinition.Calls calls) {
        if (!JsonFunctions.hasWildcard(literal(call.argument(1)))) {
            return extract(calls, call.argument(0), call.argument(1), true);
        }
        return calls.call("$json_together", extract(calls, call.argument(0), call.argument(1), false));
    }

    /** NULL for no values, the value if there is one, and else an array. */
    @Scalar(value = "$json_together(array(json)) -> varchar", safe = true, doc = "get_json_object")
    public static @Nullable Slice together(List<?> values) {
        return values.isEmpty()
                ? null
                : values.size() == 1 ? (Slice) values.get(0) : JsonText.of(new ArrayType(JSON), values, ZoneOffset.UTC);
    }

    private static Expression elements(Call call, FunctionDefinition.Calls calls) {
        return new Call("$json_cast", List.of(Cast.coerce(call.argument(0), JSON)), call.type());
    }

    private static Expression underKeys(Call call, FunctionDefinition.Calls calls) {
        Expression value = call.argument(0);
        for (int i = 1; i < call.arguments().size(); i++) {
            value = member(calls, value, call.argument(i), i == call.arguments().size() - 1);
        }
        return value;
    }

    private static String literal(Expression expression) {
        return expression instanceof Constant constant && constant.value() instanceof Slice text
                ? text.toStringUtf8()
                : "";
    }
}
