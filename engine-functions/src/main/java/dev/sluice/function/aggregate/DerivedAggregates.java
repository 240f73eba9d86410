package dev.sluice.function.aggregate;

import static dev.sluice.function.FunctionDefinition.aggregateMacro;
import static dev.sluice.spi.type.SimpleType.BIGINT;
import static dev.sluice.spi.type.SimpleType.DOUBLE;

import dev.sluice.function.AggregateImplementation;
import dev.sluice.function.ColumnFunction.BoundLambda;
import dev.sluice.function.Defines;
import dev.sluice.function.FunctionDefinition;
import dev.sluice.function.Library;
import dev.sluice.function.Scalar;
import dev.sluice.hash.XxHash64;
import dev.sluice.plan.expression.Call;
import dev.sluice.plan.expression.Case;
import dev.sluice.plan.expression.Coalesce;
import dev.sluice.plan.expression.Comparison;
import dev.sluice.plan.expression.Constant;
import dev.sluice.plan.expression.Expression;
import dev.sluice.plan.expression.IsNull;
import dev.sluice.spi.column.BytesColumn;
import dev.sluice.spi.column.Column;
import dev.sluice.spi.column.FlatColumn;
import dev.sluice.spi.column.LongColumn;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.type.Slice;
import dev.sluice.value.Failures;
import dev.sluice.value.ValueHashes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.LongBinaryOperator;

/** The aggregates that are an expression over others, and a few that pick or multiply values. */
@Library("Aggregates")
public final class DerivedAggregates {
    private DerivedAggregates() {}

    @Defines
    public static List<FunctionDefinition> define() {
        List<FunctionDefinition> definitions = new ArrayList<>(List.of(
                aggregateMacro(
                        "collect_list(T) -> array(T)",
                        "The values that are not NULL. Without any, the array is empty.",
                        (call, calls) -> present(calls, calls.call("array_agg", call.argument(0)))),
                aggregateMacro(
                        "collect_set(T) -> array(T)",
                        "The distinct values that are not NULL, in ascending order.",
                        (call, calls) ->
                                present(calls, calls.call("map_keys", calls.call("histogram", call.argument(0))))),
                aggregateMacro(
                                "geometric_mean(double) -> double",
                                "The geometric mean.",
                                (call, calls) ->
                                        calls.call("exp", calls.call("avg", calls.call("ln", call.argument(0)))))
                        .alsoNamed("geomean"),
                aggregateMacro(
                        "product(double) -> double",
                        "The product.",
                        (call, calls) -> calls.call(
                                "$from_bits", calls.call("$product", calls.call("$to_bits", call.argument(0))))),
                reduction("$product", "product", (left, right) -> toBits(fromBits(left) * fromBits(right))),
                aggregateMacro(
                        "checksum(any) -> varbinary",
                        "A hash of all values, NULLs too, whatever their order. Of integers and strings it is computed as in Trino. Other types' can be compared only within one release.",
                        (call, calls) -> calls.call(
                                "$little_endian",
                                calls.call("$wrapping_sum", calls.call("$checksum_term", call.argument(0))))),
                reduction("$wrapping_sum", "checksum", Long::sum),
                aggregateMacro(
                        "reduce_agg(T, S, (S, T) -> S, (S, S) -> S) -> S",
                        "Folds the values into a state, which starts as the second argument. The last lambda would merge two states.",
                        DerivedAggregates::fold),
                aggregateMacro(
                        "approx_most_frequent(bigint, T, bigint) -> map(T, bigint)",
                        "That many of the most frequent values, with their counts. They are exact, so the capacity has no effect.",
                        (call, calls) -> calls.call(
                                "$most_frequent", calls.call("histogram", call.argument(1)), call.argument(0))),
                aggregateMacro(
                        "regr_count(double, double) -> bigint",
                        "The number of pairs without a NULL.",
                        (call, calls) -> calls.call("count", paired(call, 0))),
                aggregateMacro(
                        "regr_avgy(double, double) -> double",
                        "The mean of the first argument in those pairs.",
                        (call, calls) -> calls.call("avg", paired(call, 0))),
                aggregateMacro(
                        "regr_avgx(double, double) -> double",
                        "The mean of the second argument in those pairs.",
                        (call, calls) -> calls.call("avg", paired(call, 1)))));
        for (String name : List.of("first", "last")) {
            boolean last = name.equals("last");
            definitions.add(FunctionDefinition.aggregate(
                    name + "(T) -> T",
                    "The value in the " + name
                            + " row, by the ORDER BY of the call. It may be NULL, unless `IGNORE NULLS` or `true` follows.",
                    (types, context) -> EdgeValue.implement(types.get(0), last, false)));
            definitions.add(aggregateMacro(
                    name + "(T, boolean) -> T",
                    "",
                    (call, calls) -> calls.call(
                            !isTrue(call.argument(1)) ? name : last ? "$last_present" : "any_value",
                            call.argument(0))));
        }
        definitions.add(FunctionDefinition.aggregate(
                "$last_present(T) -> T", "last", (types, context) -> EdgeValue.implement(types.get(0), true, true)));
        return definitions;
    }

    private static FunctionDefinition reduction(String name, String description, LongBinaryOperator combine) {
        return FunctionDefinition.aggregate(
                name + "(bigint) -> bigint",
                description,
                (types, context) -> new AggregateImplementation(BIGINT, () -> new Reduction(combine)));
    }

    private static Expression present(FunctionDefinition.Calls calls, Expression array) {
        return new Coalesce(List.of(calls.call("array_compact", array), new Constant(array.type(), List.of())));
    }

    /** One argument, where neither is NULL. */
    private static Expression paired(Call call, int argument) {
        return Case.of(new IsNull(call.argument(1 - argument)), Constant.nullOf(DOUBLE), call.argument(argument));
    }

    private static Expression fold(Call call, FunctionDefinition.Calls calls) {
        Expression values = calls.call("array_compact", calls.call("array_agg", call.argument(0)));
        return Case.of(
                new Comparison(Comparison.Operator.GREATER, calls.call("count", call.argument(0)), Constant.bigint(0)),
                calls.call("reduce", values, call.argument(1), call.argument(2)),
                Constant.nullOf(call.type()));
    }

    static boolean isTrue(Expression flag) {
        if (!(flag instanceof Constant)) {
            throw Failures.invalidArgument("The flag of an aggregate must be the literal true or false");
        }
        return flag.equals(Constant.TRUE);
    }

    /** A value's XXH64 times a prime, and for NULL the prime. Values that are neither longs nor bytes are hashed to a long first. */
    @Scalar(value = "$checksum_term(any) -> bigint", safe = true, doc = "checksum")
    public static Column checksumTerms(Call call, Page values, List<BoundLambda> lambdas) {
        FlatColumn column = values.column(0).flat();
        long[] terms = new long[values.size()];
        if (column instanceof BytesColumn strings) {
            Arrays.setAll(
                    terms,
                    row -> strings.isNull(row)
                            ? 0
                            : XxHash64.of(strings.data(), strings.starts()[row], strings.lengths()[row]));
        } else {
            long[] words = column instanceof LongColumn longs
                    ? longs.values()
                    : ValueHashes.of(call.argument(0).type(), column);
            Arrays.setAll(terms, row -> XxHash64.of(words[row]));
        }
        Arrays.setAll(terms, row -> (column.isNull(row) ? 1 : terms[row]) * XxHash64.PRIME_1);
        return LongColumn.of(terms);
    }

    @Scalar(value = "$little_endian(bigint) -> varbinary", safe = true, doc = "checksum")
    public static Slice littleEndian(long value) {
        return Words.of(new long[] {Long.reverseBytes(value)}, 1);
    }

    @Scalar(value = "$to_bits(double) -> bigint", safe = true, doc = "product")
    public static long toBits(double value) {
        return Double.doubleToRawLongBits(value);
    }

    @Scalar(value = "$from_bits(bigint) -> double", safe = true, doc = "product")
    public static double fromBits(long bits) {
        return Double.longBitsToDouble(bits);
    }

    /** Of values that are equally frequent, the smaller ones are kept. A histogram has them in that order. */
    @Scalar(value = "$most_frequent(map(K, bigint), bigint) -> map(K, bigint)", doc = "approx_most_frequent")
    public static List<?> mostFrequent(List<?> histogram, long count) {
        if (count < 1) {
            throw Failures.invalidArgument("approx_most_frequent needs at least one bucket");
        }
        return histogram.stream()
                .sorted(Comparator.comparingLong(entry -> -(Long) ((List<?>) entry).get(1)))
                .limit(count)
                .toList();
    }
}
