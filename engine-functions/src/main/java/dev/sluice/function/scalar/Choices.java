package dev.sluice.function.scalar;

import static dev.sluice.function.FunctionDefinition.macro;
import static dev.sluice.spi.type.SimpleType.DOUBLE;
import static dev.sluice.spi.type.SimpleType.VARCHAR;

import dev.sluice.function.ColumnFunction.BoundLambda;
import dev.sluice.function.Defines;
import dev.sluice.function.FunctionDefinition;
import dev.sluice.function.Library;
import dev.sluice.function.Methods;
import dev.sluice.function.Scalar;
import dev.sluice.plan.expression.Call;
import dev.sluice.plan.expression.Case;
import dev.sluice.plan.expression.Comparison;
import dev.sluice.plan.expression.Constant;
import dev.sluice.plan.expression.Expression;
import dev.sluice.plan.expression.IsNull;
import dev.sluice.plan.expression.Logical;
import dev.sluice.plan.expression.Not;
import dev.sluice.spi.column.Column;
import dev.sluice.spi.column.DoubleColumn;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.type.Slices;
import dev.sluice.spi.type.StoredValues;
import dev.sluice.spi.type.Type;
import dev.sluice.value.ValueHashes;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Functions of values of any type. */
@Library("Any type")
public final class Choices {
    private Choices() {}

    @Defines({"greatest", "least", "typeof=pg_typeof"})
    public static List<FunctionDefinition> define(String name) {
        if (name.equals("typeof")) {
            return List.of(FunctionDefinition.macro(
                    "typeof(any) -> varchar",
                    "The name of the value's type.",
                    (call, calls) -> new Constant(
                            VARCHAR,
                            Slices.utf8Slice(call.arguments()
                                    .get(0)
                                    .type()
                                    .toString()
                                    .toLowerCase(Locale.ROOT)
                                    .replaceAll("(\\d), (\\d)", "$1,$2")))));
        }
        boolean greatest = name.equals("greatest");
        long direction = greatest ? 1 : -1;
        FunctionDefinition.ScalarBody body =
                (call, context) -> switch (call.type().storage()) {
                    case LONG -> Methods.of(Choices.class, greatest ? "larger" : "smaller", call.arguments());
                    case DOUBLE -> Methods.of(Choices.class, "pickDouble", call.arguments(), direction);
                    default -> Methods.of(Choices.class, "pick", call.arguments(), call.type(), direction);
                };
        String description = "The " + (greatest ? "largest" : "smallest") + " argument. It is NULL if any of them is.";
        return List.of(FunctionDefinition.scalar(name + "(T...) -> T", description, body)
                .expandedBy((call, calls) -> pairwise(call, call.arguments()))
                .safe());
    }

    @Defines
    public static List<FunctionDefinition> defineConditionals() {
        return List.of(
                macro(
                        "nvl2(any, T, T) -> T",
                        "The second argument if the first is not NULL, and else the third.",
                        (call, calls) -> Case.of(new IsNull(call.argument(0)), call.argument(2), call.argument(1))),
                macro(
                        "$between_symmetric(T, T, T) -> boolean",
                        "BETWEEN SYMMETRIC",
                        (call, calls) -> Logical.and(List.of(
                                new Comparison(
                                        Comparison.Operator.GREATER_OR_EQUAL,
                                        call.argument(0),
                                        calls.call("least", call.argument(1), call.argument(2))),
                                new Comparison(
                                        Comparison.Operator.LESS_OR_EQUAL,
                                        call.argument(0),
                                        calls.call("greatest", call.argument(1), call.argument(2)))))),
                macro(
                        "nanvl(double, double) -> double",
                        "The first argument, or the second if that is NaN.",
                        (call, calls) ->
                                Case.of(calls.call("is_nan", call.argument(0)), call.argument(1), call.argument(0))),
                macro("isnull(any) -> boolean", "`IS NULL`.", (call, calls) -> new IsNull(call.argument(0))),
                macro(
                        "isnotnull(any) -> boolean",
                        "`IS NOT NULL`.",
                        (call, calls) -> new Not(new IsNull(call.argument(0)))));
    }

    private static long[] hash(Call call, Page values) {
        long[] hashes = new long[values.size()];
        for (int i = 0; i < values.width(); i++) {
            long[] ofColumn =
                    ValueHashes.of(call.argument(i).type(), values.column(i).flat());
            for (int row = 0; row < hashes.length; row++) {
                hashes[row] = scramble(scramble(hashes[row] + 1) + ofColumn[row]);
            }
        }
        return hashes;
    }

    /** A number from 0 on and below 1 that only the arguments decide. */
    @Scalar(value = "$draw(any...) -> double", safe = true, doc = "TABLESAMPLE")
    public static Column draw(Call call, Page values, List<BoundLambda> lambdas) {
        long[] hashes = hash(call, values);
        double[] draws = new double[values.size()];
        Arrays.setAll(draws, row -> (hashes[row] >>> 11) * 0x1p-53);
        return new DoubleColumn(draws, null, draws.length);
    }

    private static long scramble(long value) {
        long product = (value ^ (value >>> 32)) * 0x9E3779B97F4A7C15L;
        return (product ^ (product >>> 29)) * 0xBF58476D1CE4E5B9L;
    }

    public static long larger(long left, long right) {
        return Math.max(left, right);
    }

    public static long smaller(long left, long right) {
        return Math.min(left, right);
    }

    public static double pickDouble(long direction, double left, double right) {
        return direction * StoredValues.compare(left, right) >= 0 ? left : right;
    }

    public static Object pick(Type type, long direction, Object left, Object right) {
        return direction * StoredValues.compare(type, left, right) >= 0 ? left : right;
    }

    private static Expression pairwise(Call call, List<Expression> arguments) {
        int half = arguments.size() / 2;
        return half == 0
                ? arguments.get(0)
                : call.withChildren(List.of(
                        pairwise(call, arguments.subList(0, half)),
                        pairwise(call, arguments.subList(half, arguments.size()))));
    }
}
