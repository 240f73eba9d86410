package dev.sluice.function.scalar;

import dev.sluice.function.ColumnFunction.BoundLambda;
import dev.sluice.function.Scalar;
import dev.sluice.function.Sizes;
import dev.sluice.function.value.Containers;
import dev.sluice.plan.expression.Call;
import dev.sluice.spi.column.ArrayColumn;
import dev.sluice.spi.column.Column;
import dev.sluice.spi.column.ColumnBuilder;
import dev.sluice.spi.column.FlatColumn;
import dev.sluice.spi.column.LongColumn;
import dev.sluice.spi.column.LongColumnBuilder;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.column.RowColumn;
import dev.sluice.spi.column.Vectors;
import dev.sluice.spi.type.ArrayType;
import dev.sluice.spi.type.FunctionType;
import dev.sluice.spi.type.MapType;
import dev.sluice.spi.type.RowType;
import dev.sluice.spi.type.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Functions that take a lambda. It is computed for the elements of a whole page of arrays at once. */
public final class LambdaFunctions {
    private LambdaFunctions() {}

    @Scalar(value = "transform(array(T), (T) -> U) -> array(U)", doc = "The lambda's result for each element.")
    public static Column transform(Page values, List<BoundLambda> lambdas) {
        ArrayColumn arrays = packed(values, 0);
        return withElements(arrays, apply(lambdas.get(0), arrays, List.of(arrays.elements())));
    }

    @Scalar(
            value = "transform_values(map(K, V), (K, V) -> U) -> map(K, U)",
            doc = "The map with the lambda's results for values.")
    public static Column transformValues(Page values, List<BoundLambda> lambdas) {
        return transformField(packed(values, 0), 1, lambdas.get(0));
    }

    @Scalar(
            value = "transform_keys(map(K, V), (K, V) -> U) -> map(U, V)",
            doc = "The map with the lambda's results for keys.")
    public static Column transformKeys(Type type, Page values, List<BoundLambda> lambdas) {
        ArrayColumn maps = transformField(packed(values, 0), 0, lambdas.get(0));
        for (int row = 0; row < maps.size(); row++) {
            List<?> entries = maps.get(row);
            Containers.checkedMap((MapType) type, entries == null ? List.of() : entries);
        }
        return maps;
    }

    @Scalar(value = "filter(array(T), (T) -> boolean) -> array(T)", doc = "The elements for which the lambda is true.")
    public static Column filter(Page values, List<BoundLambda> lambdas) {
        ArrayColumn arrays = packed(values, 0);
        return keep(arrays, (LongColumn) apply(lambdas.get(0), arrays, List.of(arrays.elements())));
    }

    @Scalar(
            value = "map_filter(map(K, V), (K, V) -> boolean) -> map(K, V)",
            doc = "The entries for which the lambda is true.")
    public static Column filterMap(Page values, List<BoundLambda> lambdas) {
        ArrayColumn maps = packed(values, 0);
        return keep(maps, (LongColumn) apply(lambdas.get(0), maps, ((RowColumn) maps.elements()).fields()));
    }

    @Scalar(
            value = "any_match(array(T), (T) -> boolean) -> boolean",
            doc = "Whether the lambda is true for some element.")
    public static Column anyMatch(Page values, List<BoundLambda> lambdas) {
        return quantify(values, lambdas, 1, 1);
    }

    @Scalar(
            value = "all_match(array(T), (T) -> boolean) -> boolean",
            doc = "Whether the lambda is true for every element.")
    public static Column allMatch(Page values, List<BoundLambda> lambdas) {
        return quantify(values, lambdas, 0, 0);
    }

    @Scalar(
            value = "none_match(array(T), (T) -> boolean) -> boolean",
            doc = "Whether the lambda is false for every element.")
    public static Column noneMatch(Page values, List<BoundLambda> lambdas) {
        return quantify(values, lambdas, 1, 0);
    }

    @Scalar(
            value = "zip_with(array(T), array(U), (T, U) -> R) -> array(R)",
            doc = "The lambda's result for each pair that `zip` makes.")
    public static Column zipWith(Call call, Page values, List<BoundLambda> lambdas) {
        Type pair = RowType.anonymous(((FunctionType) call.arguments().get(2).type()).parameters());
        ColumnBuilder zipped = ColumnBuilder.of(new ArrayType(pair), values.size());
        for (int row = 0; row < values.size(); row++) {
            zipped.append(
                    values.column(0).get(row) instanceof List<?> left
                                    && values.column(1).get(row) instanceof List<?> right
                            ? ArrayFunctions.zip(left, right)
                            : null);
        }
        ArrayColumn pairs = (ArrayColumn) zipped.build();
        return withElements(pairs, apply(lambdas.get(0), pairs, ((RowColumn) pairs.elements()).fields()));
    }

    @Scalar(
            value = "reduce(array(T), S, (S, T) -> S, (S) -> R) -> R",
            doc =
                    "Folds the elements into a state, which starts as the second argument, and gives the last lambda's result for it.")
    public static Column reduce(Call call, Page values, List<BoundLambda> lambdas) {
        ArrayColumn arrays = (ArrayColumn) values.column(0).flat();
        Type stateType = call.arguments().get(1).type();
        @Nullable Object[] states = new Object[arrays.size()];
        Arrays.setAll(states, values.column(1)::get);
        int[] present = IntStream.range(0, arrays.size())
                .filter(row -> !arrays.isNull(row))
                .toArray();
        int[] rows = present;
        for (int step = 0; ; step++) {
            int index = step;
            rows = Arrays.stream(rows).filter(row -> arrays.length(row) > index).toArray();
            if (rows.length == 0) {
                break;
            }
            int[] positions =
                    Arrays.stream(rows).map(row -> arrays.starts()[row] + index).toArray();
            Page parameters = new Page(
                    rows.length,
                    column(stateType, states, rows),
                    arrays.elements().gather(positions, rows.length));
            scatter(lambdas.get(0).apply(parameters, rows), rows, states);
        }
        @Nullable Object[] results = new Object[arrays.size()];
        scatter(
                lambdas.get(1).apply(new Page(present.length, column(stateType, states, present)), present),
                present,
                results);
        return column(call.type(), results, Vectors.sequence(0, results.length));
    }

    private static Column column(Type type, @Nullable Object[] values, int[] rows) {
        ColumnBuilder column = ColumnBuilder.of(type, rows.length);
        for (int row : rows) {
            column.append(values[row]);
        }
        Sizes.checkBatch(column.retainedBytes());
        return column.build();
    }

    private static void scatter(Column column, int[] rows, @Nullable Object[] values) {
        for (int i = 0; i < rows.length; i++) {
            values[rows[i]] = Containers.copy(column.get(i));
        }
    }

    /** The outcome where some element gives the decisive value; failing that NULL if one gives NULL, else the opposite. */
    private static Column quantify(Page values, List<BoundLambda> lambdas, long decisive, long outcome) {
        ArrayColumn tests = (ArrayColumn) transform(values, lambdas);
        LongColumnBuilder results = new LongColumnBuilder(tests.size());
        for (int row = 0; row < tests.size(); row++) {
            List<?> flags = tests.get(row);
            results.append(
                    flags == null
                            ? null
                            : flags.contains(decisive)
                                    ? (Object) outcome
                                    : flags.contains(null) ? null : (Object) (1 - outcome));
        }
        return results.build();
    }

    private static ArrayColumn transformField(ArrayColumn maps, int field, BoundLambda lambda) {
        RowColumn entries = (RowColumn) maps.elements();
        List<FlatColumn> fields = new ArrayList<>(entries.fields());
        fields.set(field, apply(lambda, maps, entries.fields()));
        return withElements(maps, new RowColumn(fields, null, entries.size()));
    }

    private static ArrayColumn keep(ArrayColumn arrays, LongColumn flags) {
        int[] kept = new int[flags.size()];
        int[] starts = new int[arrays.size()];
        int[] lengths = new int[arrays.size()];
        int count = 0;
        for (int row = 0; row < arrays.size(); row++) {
            starts[row] = count;
            for (int i = arrays.starts()[row]; i < arrays.starts()[row] + arrays.length(row); i++) {
                if (!flags.isNull(i) && flags.values()[i] != 0) {
                    kept[count++] = i;
                }
            }
            lengths[row] = count - starts[row];
        }
        return new ArrayColumn(arrays.elements().gather(kept, count), starts, lengths, arrays.nulls(), arrays.size());
    }

    private static ArrayColumn packed(Page values, int channel) {
        return ((ArrayColumn) values.column(channel).flat()).packed();
    }

    private static ArrayColumn withElements(ArrayColumn packed, FlatColumn elements) {
        return new ArrayColumn(elements, packed.starts(), packed.lengths(), packed.nulls(), packed.size());
    }

    private static FlatColumn apply(BoundLambda lambda, ArrayColumn packed, List<FlatColumn> parameters) {
        int[] rows = new int[packed.elements().size()];
        for (int row = 0; row < packed.size(); row++) {
            Arrays.fill(rows, packed.starts()[row], packed.starts()[row] + packed.length(row), row);
        }
        return lambda.apply(new Page(rows.length, parameters), rows).flat();
    }
}
