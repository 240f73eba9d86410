package dev.sluice.function.json;

import static dev.sluice.function.FunctionDefinition.aggregateMacro;
import static dev.sluice.function.FunctionDefinition.macro;

import dev.sluice.function.ColumnFunction.BoundLambda;
import dev.sluice.function.Defines;
import dev.sluice.function.FunctionDefinition;
import dev.sluice.function.Library;
import dev.sluice.function.Scalar;
import dev.sluice.plan.expression.Call;
import dev.sluice.plan.expression.Constant;
import dev.sluice.plan.expression.Expression;
import dev.sluice.spi.column.BytesColumn;
import dev.sluice.spi.column.Column;
import dev.sluice.spi.column.FlatColumn;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.type.Slice;
import dev.sluice.spi.type.Type;
import dev.sluice.value.ArrayColumns;
import dev.sluice.value.ByteOutput;
import dev.sluice.value.Failures;
import dev.sluice.value.JsonPrinter;
import dev.sluice.value.Sizes;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes JSON of SQL values. */
@Library("JSON")
public final class JsonConstructors {

    private JsonConstructors() {}

    @Defines
    public static List<FunctionDefinition> define() {
        List<FunctionDefinition> definitions = new ArrayList<>();
        for (String members : List.of("", "any...")) {
            definitions.add(macro(
                            "json_object(" + members + ") -> json",
                            "An object of keys and values, which alternate or are written `key : value`.",
                            constructor("$json_object", false))
                    .alsoNamed("json_build_object", "jsonb_build_object"));
            definitions.add(macro(
                    "json_array(" + members + ") -> json",
                    "An array of the values that are not NULL, or with `NULL ON NULL` of all.",
                    constructor("$json_array", true)));
            definitions.add(macro(
                            "json_build_array(" + members + ") -> json",
                            "An array of the values, NULLs included.",
                            constructor("$json_array", false))
                    .alsoNamed("jsonb_build_array"));
        }
        definitions.addAll(List.of(
                aggregateMacro(
                                "json_agg(T) -> json",
                                "The aggregate of all values into an array.",
                                (call, calls) -> calls.call("to_json", calls.call("array_agg", call.argument(0))))
                        .alsoNamed("jsonb_agg", "json_group_array"),
                aggregateMacro(
                        "json_arrayagg(T) -> json",
                        "The aggregate of the values that are not NULL into an array.",
                        (call, calls) -> calls.call(
                                "to_json", calls.call("array_compact", calls.call("array_agg", call.argument(0))))),
                aggregateMacro(
                                "json_objectagg(K, V) -> json",
                                "The aggregate of keys and values into an object, as `map_agg` picks them.",
                                (call, calls) -> calls.call(
                                        "to_json", calls.call("map_agg", call.argument(0), call.argument(1))))
                        .alsoNamed("json_object_agg", "jsonb_object_agg", "json_group_object")));
        return definitions;
    }

    private static FunctionDefinition.Expansion constructor(String function, boolean skipsNulls) {
        return (call, calls) -> calls.call(
                function,
                Stream.concat(Stream.of(Constant.of(skipsNulls)), call.arguments().stream())
                        .toArray(Expression[]::new));
    }

    @Scalar(
            value = "to_json(any) -> json",
            aliases = {"to_jsonb", "row_to_json", "array_to_json"},
            safe = true,
            doc = "Any value as JSON. A row without names becomes an array.")
    public static Column toJson(Call call, ZoneId zone, ByteOutput out, Page values, List<BoundLambda> lambdas) {
        FlatColumn column = values.column(0).flat();
        Type type = call.argument(0).type();
        return out.column(column, row -> JsonPrinter.append(out, type, column, row, zone));
    }

    /** The first argument says whether NULLs are left out. */
    @Scalar(
            value = {"$json_object(any...) -> json", "$json_array(any...) -> json"},
            doc = "a JSON constructor")
    public static Column construct(Call call, ZoneId zone, ByteOutput out, Page values, List<BoundLambda> lambdas) {
        boolean object = call.name().equals("$json_object");
        if (object && values.width() % 2 == 0) {
            throw Failures.invalidArgument("json_object needs a value for each key");
        }
        boolean skipsNulls = call.argument(0).equals(Constant.TRUE);
        List<FlatColumn> columns = ArrayColumns.asRows(values).fields();
        int step = object ? 2 : 1;
        int[] starts = new int[values.size()];
        int[] lengths = new int[values.size()];
        @Nullable Slice[] constantKeys = new Slice[columns.size()];
        for (int i = 1; object && starts.length > 0 && i < columns.size(); i += step) {
            if (call.argument(i) instanceof Constant key && key.value() != null) {
                out.reset();
                JsonPrinter.appendKey(out, key.type(), columns.get(i), 0, zone);
                constantKeys[i] = out.toSlice().copy();
            }
        }
        Type[] types = call.arguments().stream().map(Expression::type).toArray(Type[]::new);
        out.reset();
        for (int row = 0; row < starts.length; row++) {
            starts[row] = out.size();
            out.append(object ? '{' : '[');
            for (int i = step; i < columns.size(); i += step) {
                if (!skipsNulls || !columns.get(i).isNull(row)) {
                    if (out.size() > starts[row] + 1) {
                        out.append(',');
                    }
                    Slice key = constantKeys[i - 1];
                    if (key != null) {
                        out.append(key);
                    } else if (object) {
                        JsonPrinter.appendKey(out, types[i - 1], columns.get(i - 1), row, zone);
                    }
                    JsonPrinter.append(out, types[i], columns.get(i), row, zone);
                }
            }
            lengths[row] = out.append(object ? '}' : ']').size() - starts[row];
            Sizes.checkBatch(out.size());
        }
        return new BytesColumn(out.toSlice().byteArray(), starts, lengths, null, starts.length);
    }
}
