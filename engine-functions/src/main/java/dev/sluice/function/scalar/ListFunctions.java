package dev.sluice.function.scalar;

import static dev.sluice.function.FunctionDefinition.macro;

import dev.sluice.function.ColumnFunction.BoundLambda;
import dev.sluice.function.Defines;
import dev.sluice.function.FunctionDefinition;
import dev.sluice.function.Library;
import dev.sluice.function.MethodBody;
import dev.sluice.function.Scalar;
import dev.sluice.plan.expression.Call;
import dev.sluice.plan.expression.Case;
import dev.sluice.plan.expression.Coalesce;
import dev.sluice.plan.expression.Comparison;
import dev.sluice.plan.expression.Constant;
import dev.sluice.plan.expression.Expression;
import dev.sluice.plan.expression.Not;
import dev.sluice.spi.column.ArrayColumn;
import dev.sluice.spi.column.Column;
import dev.sluice.spi.column.DoubleColumn;
import dev.sluice.spi.column.LongColumn;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.type.ArrayType;
import dev.sluice.spi.type.DecimalType;
import dev.sluice.spi.type.Slice;
import dev.sluice.spi.type.StoredValues;
import dev.sluice.spi.type.Type;
import dev.sluice.value.ArrayColumns;
import dev.sluice.value.Decimals;
import dev.sluice.value.Failures;
import dev.sluice.value.Utf8;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The functions of arrays that DuckDB, PostgreSQL and Spark have, where they mean something else than Trino's. */
@Library("Arrays and maps")
public final class ListFunctions {
    private ListFunctions() {}

    @Defines
    public static List<FunctionDefinition> define() {
        FunctionDefinition.Expansion array =
                (call, calls) -> calls.call("$array", call.arguments().toArray(Expression[]::new));
        return List.of(
                macro("list_value() -> array(T)", "An array of the arguments.", array)
                        .alsoNamed("array"),
                macro("list_value(T...) -> array(T)", "", array),
                macro(
                                "array_append(array(T), T) -> array(T)",
                                "The array with one more element at its end. A NULL array counts as empty.",
                                (call, calls) -> calls.call(
                                        "concat", orEmpty(call.argument(0)), calls.call("$array", call.argument(1))))
                        .alsoNamed("list_append"),
                macro(
                                "array_prepend(T, array(T)) -> array(T)",
                                "The array with one more element at its start. A NULL array counts as empty.",
                                (call, calls) -> calls.call(
                                        "concat", calls.call("$array", call.argument(0)), orEmpty(call.argument(1))))
                        .alsoNamed("list_prepend"),
                macro(
                        "array_prepend(array(T), T) -> array(T)",
                        "",
                        (call, calls) -> calls.call(call.name(), call.argument(1), call.argument(0))),
                macro(
                                "list_concat(array(T)...) -> array(T)",
                                "The elements of all arrays that are not NULL.",
                                (call, calls) -> calls.call(
                                        "concat",
                                        call.arguments().stream()
                                                .map(ListFunctions::orEmpty)
                                                .toArray(Expression[]::new)))
                        .alsoNamed("list_cat", "array_cat", "array_concat"),
                macro(
                                "list_contains(array(T), T) -> boolean",
                                "As `contains`, but NULL elements are left out.",
                                (call, calls) -> calls.call(
                                        "contains", calls.call("array_compact", call.argument(0)), call.argument(1)))
                        .alsoNamed("list_has", "array_has"),
                macro(
                                "list_has_all(array(T), array(T)) -> boolean",
                                "Whether the first array has every element of the second, as `@>` tells. NULL elements are left out.",
                                (call, calls) ->
                                        isEmpty(calls, calls.call("array_except", call.argument(1), call.argument(0))))
                        .alsoNamed("array_has_all"),
                macro(
                                "list_has_any(array(T), array(T)) -> boolean",
                                "Whether the arrays share an element that is not NULL, as `&&` tells.",
                                (call, calls) -> new Not(isEmpty(
                                        calls, calls.call("array_intersect", call.argument(0), call.argument(1)))))
                        .alsoNamed("array_has_any"),
                macro(
                        "list_distinct(array(T)) -> array(T)",
                        "The distinct elements that are not NULL.",
                        (call, calls) -> calls.call("array_distinct", calls.call("array_compact", call.argument(0)))),
                macro(
                        "list_unique(array(T)) -> bigint",
                        "The number of distinct elements that are not NULL.",
                        (call, calls) -> calls.call("cardinality", calls.call("list_distinct", call.argument(0)))),
                macro(
                        "list_intersect(array(T), array(T)) -> array(T)",
                        "The distinct elements that are in both and not NULL.",
                        (call, calls) -> calls.call(
                                "array_compact", calls.call("array_intersect", call.argument(0), call.argument(1)))),
                macro(
                                "list_position(array(T), T) -> bigint",
                                "The first position of the element, or NULL.",
                                (call, calls) -> calls.call(
                                        "$zero_to_null",
                                        calls.call("array_position", call.argument(0), call.argument(1))))
                        .alsoNamed("list_indexof"),
                macro(
                                "list_extract(array(T), bigint) -> T",
                                "As `element_at`, but NULL for position 0.",
                                (call, calls) -> calls.call(
                                        "element_at", call.argument(0), calls.call("$zero_to_null", call.argument(1))))
                        .alsoNamed("list_element", "array_extract"),
                macro(
                        "list_count(array(T)) -> bigint",
                        "The number of elements that are not NULL.",
                        ofPresent("cardinality")),
                macro("list_min(array(T)) -> T", "The smallest element that is not NULL.", ofPresent("array_min")),
                macro("list_max(array(T)) -> T", "The largest element that is not NULL.", ofPresent("array_max")),
                macro(
                        "list_avg(array(double)) -> double",
                        "The mean of the elements that are not NULL.",
                        (call, calls) -> calls.call(
                                "$divide",
                                calls.call("list_sum", call.argument(0)),
                                calls.call("list_count", call.argument(0)))),
                MethodBody.define("list_sum(array(decimal)) -> decimal", "", ListFunctions.class, "sumDecimals")
                        .returning(types -> new DecimalType(
                                DecimalType.MAX_PRECISION,
                                ((DecimalType) ((ArrayType) types.get(0)).element()).scale())),
                macro(
                                "list_aggregate(array(T), varchar) -> any",
                                "`list_sum`, `list_avg`, `list_min`, `list_max` or `list_count`, as a literal names it.",
                                ListFunctions::aggregate)
                        .alsoNamed("list_aggr"),
                macro(
                        "list_reverse_sort(array(T)) -> array(T)",
                        "The elements in descending order, NULLs last.",
                        (call, calls) -> calls.call("sort_array", call.argument(0), Constant.FALSE)),
                macro(
                        "array_sort(array(T), varchar) -> array(T)",
                        "The literal `'ASC'` or `'DESC'` gives the direction.",
                        ListFunctions::sortInDirection),
                macro(
                        "map_extract(map(K, V), K) -> array(V)",
                        "An array of the key's value, which is empty if the map lacks the key.",
                        ListFunctions::valuesOfKey),
                macro(
                        "sort_array(array(T)) -> array(T)",
                        "",
                        (call, calls) -> calls.call("sort_array", call.argument(0), Constant.TRUE)),
                macro(
                                "map_contains_key(map(K, V), K) -> boolean",
                                "Whether the map has the key.",
                                (call, calls) -> calls.call(
                                        "contains", calls.call("map_keys", call.argument(0)), call.argument(1)))
                        .alsoNamed("map_contains"),
                macro(
                        "array_length(array(T), bigint) -> bigint",
                        "As `cardinality`. The dimension, if one is given, must be 1.",
                        ListFunctions::length),
                macro("array_length(array(T)) -> bigint", "", ListFunctions::length),
                macro(
                        "array_upper(array(T), bigint) -> bigint",
                        "As `array_length`, but NULL for an empty array.",
                        (call, calls) -> calls.call("$zero_to_null", length(call, calls))),
                macro("array_length(map(K, V)) -> bigint", "", ListFunctions::length),
                macro("length(array(T)) -> bigint", "Of an array, its elements.", ListFunctions::length),
                macro(
                        "$positions(any) -> array(bigint)",
                        "posexplode",
                        (call, calls) -> calls.call("range", calls.call("cardinality", call.argument(0)))));
    }

    private static Expression orEmpty(Expression array) {
        return new Coalesce(List.of(array, new Constant(array.type(), List.of())));
    }

    private static Expression isEmpty(FunctionDefinition.Calls calls, Expression array) {
        return new Comparison(Comparison.Operator.EQUAL, calls.call("list_count", array), Constant.bigint(0));
    }

    private static FunctionDefinition.Expansion ofPresent(String function) {
        return (call, calls) -> calls.call(function, calls.call("array_compact", call.argument(0)));
    }

    private static Expression aggregate(Call call, FunctionDefinition.Calls calls) {
        String name = word(call.argument(1));
        if (!name.matches("sum|avg|min|max|count")) {
            throw Failures.invalidArgument(
                    "list_aggregate takes one of the literals 'sum', 'avg', 'min', 'max' and 'count'. For others, there is reduce");
        }
        return calls.call("list_" + name, call.argument(0));
    }

    private static Expression sortInDirection(Call call, FunctionDefinition.Calls calls) {
        return switch (word(call.argument(1))) {
            case "asc" -> calls.call("array_sort", call.argument(0));
            case "desc" -> calls.call("list_reverse_sort", call.argument(0));
            default -> throw Failures.invalidArgument("The direction of a sort is the literal 'ASC' or 'DESC'");
        };
    }

    private static Expression valuesOfKey(Call call, FunctionDefinition.Calls calls) {
        Expression map = call.argument(0);
        Expression found = calls.call("map_contains_key", map, call.argument(1));
        return new Case(
                List.of(
                        new Case.When(found, calls.call("$array", calls.call("element_at", map, call.argument(1)))),
                        new Case.When(new Not(found), new Constant(call.type(), List.of()))),
                Constant.nullOf(call.type()));
    }

    /** A string literal in lower case, and nothing for another expression. */
    private static String word(Expression expression) {
        return expression instanceof Constant literal && literal.value() instanceof Slice text
                ? text.toStringUtf8().toLowerCase(Locale.ROOT)
                : "";
    }

    private static Expression length(Call call, FunctionDefinition.Calls calls) {
        if (call.arguments().size() > 1 && !call.argument(1).equals(Constant.bigint(1))) {
            throw Failures.invalidArgument(
                    call.name() + " takes only the dimension 1. For the next, write cardinality(array[1])");
        }
        return calls.call("cardinality", call.argument(0));
    }

    @Scalar(value = "$zero_to_null(bigint) -> bigint", safe = true, doc = "a position")
    public static @Nullable Long zeroToNull(long position) {
        return position == 0 ? null : position;
    }

    @Scalar(value = "array_compact(array(T)) -> array(T)", safe = true, doc = "The elements that are not NULL.")
    public static ArrayColumn compact(Page values, List<BoundLambda> lambdas) {
        ArrayColumn arrays = ArrayColumns.firstArgument(values);
        if (arrays.elements().nulls() == null) {
            return arrays;
        }
        ArrayColumn packed = arrays.packed();
        return ArrayColumns.withoutNulls(packed, packed.elements());
    }

    @Scalar(
            value = "sort_array(array(T), boolean) -> array(T)",
            safe = true,
            doc = "The elements in ascending order, or if the flag is false in descending order. NULL is the smallest.")
    public static List<?> sort(Type type, List<?> array, boolean ascending) {
        Type element = ((ArrayType) type).element();
        Comparator<@Nullable Object> order =
                Comparator.nullsFirst((left, right) -> StoredValues.compare(element, left, right));
        List<?> sorted = new ArrayList<>(array);
        sorted.sort(ascending ? order : order.reversed());
        return sorted;
    }

    @Scalar(
            value = "list_slice(array(T), bigint, bigint) -> array(T)",
            aliases = "array_slice",
            safe = true,
            doc =
                    "The elements or characters from one position to another, as `a[2:4]` gives them. Negative positions count from the end.")
    public static Column slice(Page values, List<BoundLambda> lambdas) {
        ArrayColumn arrays = ArrayColumns.firstArgument(values);
        long[] firsts = ((LongColumn) values.column(1).flat()).values();
        long[] lasts = ((LongColumn) values.column(2).flat()).values();
        int[] starts = new int[arrays.size()];
        int[] lengths = new int[arrays.size()];
        for (int row = 0; row < starts.length; row++) {
            int from = startOf(firsts[row], arrays.length(row));
            lengths[row] = Math.max(0, endOf(lasts[row], arrays.length(row)) - from);
            starts[row] = lengths[row] == 0 ? 0 : arrays.starts()[row] + from;
        }
        return new ArrayColumn(arrays.elements(), starts, lengths, arrays.nulls(), starts.length);
    }

    @Scalar(value = "list_slice(varchar, bigint, bigint) -> varchar", safe = true)
    public static Slice sliceText(Slice text, long first, long last) {
        int length = Utf8.length(text);
        Slice head = StringFunctions.left(text, endOf(last, length));
        int skipped = StringFunctions.left(head, startOf(first, length)).length();
        return head.slice(skipped, head.length() - skipped);
    }

    private static int startOf(long position, int length) {
        return (int) Math.max(0, Math.min(length, position < 0 ? length + position : position - 1));
    }

    private static int endOf(long position, int length) {
        return (int) Math.max(0, Math.min(length, position < 0 ? length + position + 1 : position));
    }

    @Scalar(value = "list_sum(array(bigint)) -> bigint", doc = "The sum of the elements that are not NULL.")
    public static Column sumIntegers(Page values, List<BoundLambda> lambdas) {
        ArrayColumn arrays = ArrayColumns.nullIfEmpty(compact(values, lambdas));
        long[] elements = ((LongColumn) arrays.elements()).values();
        long[] sums = new long[arrays.size()];
        for (int row = 0; row < sums.length; row++) {
            for (int i = arrays.starts()[row], end = i + arrays.length(row); i < end; i++) {
                sums[row] = IntegerArithmetic.addBigint(sums[row], elements[i]);
            }
        }
        return new LongColumn(sums, arrays.nulls(), sums.length);
    }

    @Scalar(value = "list_sum(array(double)) -> double", safe = true)
    public static Column sumDoubles(Page values, List<BoundLambda> lambdas) {
        ArrayColumn arrays = ArrayColumns.nullIfEmpty(compact(values, lambdas));
        double[] elements = ((DoubleColumn) arrays.elements()).values();
        double[] sums = new double[arrays.size()];
        for (int row = 0; row < sums.length; row++) {
            for (int i = arrays.starts()[row], end = i + arrays.length(row); i < end; i++) {
                sums[row] += elements[i];
            }
        }
        return new DoubleColumn(sums, arrays.nulls(), sums.length);
    }

    public static @Nullable Object sumDecimals(Type type, List<?> array) {
        DecimalType result = (DecimalType) type;
        return array.stream()
                .filter(Objects::nonNull)
                .map(element -> Decimals.toBigDecimal(element, result.scale()))
                .reduce(BigDecimal::add)
                .map(sum -> Decimals.toStored(sum, result))
                .orElse(null);
    }
}
