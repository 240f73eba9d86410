package dev.sluice.function.aggregate;

import static dev.sluice.function.FunctionDefinition.aggregate;
import static dev.sluice.spi.type.SimpleType.BIGINT;
import static dev.sluice.spi.type.SimpleType.DOUBLE;

import dev.sluice.function.AggregateImplementation;
import dev.sluice.function.Defines;
import dev.sluice.function.FunctionDefinition;
import dev.sluice.function.Library;
import dev.sluice.spi.type.DecimalType;
import dev.sluice.spi.type.SimpleType;
import dev.sluice.spi.type.Storage;
import dev.sluice.spi.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** The aggregates of nearly every query, and the statistical ones. */
@Library("Aggregates")
public final class CommonAggregates {
    private CommonAggregates() {}

    @Defines({
        "count",
        "count_if",
        "sum",
        "avg=mean",
        "min",
        "max",
        "bool_and=every",
        "bool_or=any=some",
        "any_value=arbitrary",
        "var_pop",
        "var_samp=variance",
        "stddev_pop",
        "stddev_samp=stddev",
        "skewness",
        "kurtosis",
        "covar_pop",
        "covar_samp",
        "corr",
        "regr_r2",
        "regr_sxx",
        "regr_syy",
        "regr_sxy",
        "regr_slope",
        "regr_intercept"
    })
    public static List<FunctionDefinition> define(String name) {
        return switch (name) {
            case "count" -> {
                FunctionDefinition.AggregateBody body =
                        (types, context) -> new AggregateImplementation(BIGINT, () -> new Count(false));
                yield List.of(
                        aggregate("count() -> bigint", "The number of rows, or of values that are not NULL.", body),
                        aggregate("count(any) -> bigint", "", body));
            }
            case "count_if" ->
                List.of(aggregate(
                        "count_if(boolean) -> bigint",
                        "The number of true values.",
                        (types, context) -> new AggregateImplementation(BIGINT, () -> new Count(true))));
            case "sum" ->
                numeric(
                        name,
                        "bigint",
                        "The sum. That of a decimal has 38 digits.",
                        types -> sumType(types.get(0)),
                        (types, context) -> sum(types.get(0)));
            case "avg" ->
                numeric(
                        name,
                        "double",
                        "The mean. That of a decimal has at least 12 digits after the point.",
                        types -> Average.resultType(types.get(0)),
                        (types, context) -> Average.implement(types.get(0)));
            case "min", "max" -> extremes(name, name.equals("max"));
            case "bool_and" ->
                List.of(aggregate("bool_and(boolean) -> boolean", "Whether all values are true.", extreme(false)));
            case "bool_or" ->
                List.of(aggregate("bool_or(boolean) -> boolean", "Whether any value is true.", extreme(true)));
            case "any_value" ->
                List.of(aggregate(
                        "any_value(T) -> T",
                        "Some value that is not NULL: with ORDER BY, the first.",
                        (types, context) ->
                                new AggregateImplementation(types.get(0), () -> new FirstValue(types.get(0)))));
            default ->
                List.of(Moments.Statistic.valueOf(name.toUpperCase(Locale.ROOT)).define());
        };
    }

    private static List<FunctionDefinition> numeric(
            String name,
            String ofIntegers,
            String description,
            Function<List<Type>, Type> resultType,
            FunctionDefinition.AggregateBody body) {
        List<FunctionDefinition> overloads = new ArrayList<>();
        for (String type :
                List.of("integral", "decimal", "double", "real", "interval year to month", "interval day to second")) {
            String signature = name + "(" + type + ") -> " + (type.equals("integral") ? ofIntegers : type);
            overloads.add(aggregate(signature, description, body).returning(resultType));
        }
        return overloads;
    }

    private static Type sumType(Type argument) {
        if (argument instanceof DecimalType decimal) {
            return new DecimalType(DecimalType.MAX_PRECISION, decimal.scale());
        }
        return SimpleType.isInteger(argument) ? BIGINT : argument;
    }

    private static AggregateImplementation sum(Type argument) {
        Type result = sumType(argument);
        return argument.storage() == Storage.DOUBLE
                ? new AggregateImplementation(DOUBLE, () -> new DoubleSum(result))
                : new AggregateImplementation(ExactSum.STATE, () -> new ExactSum(result));
    }

    private static List<FunctionDefinition> extremes(String name, boolean maximum) {
        return List.of(
                aggregate(
                        name + "(T) -> T",
                        "The " + (maximum ? "largest" : "smallest") + " value, or that many of them.",
                        extreme(maximum)),
                aggregate(name + "(T, bigint) -> array(T)", "", (types, context) -> ArgTopN.implement(types, maximum)));
    }

    private static FunctionDefinition.AggregateBody extreme(boolean maximum) {
        return (types, context) -> {
            Type type = types.get(0);
            return type.storage() == Storage.LONG || type.storage() == Storage.DOUBLE
                    ? new AggregateImplementation(type, () -> new MinMax(type, maximum))
                    : ArgMinMax.implement(types, maximum);
        };
    }
}
