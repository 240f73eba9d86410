package dev.sluice.function.scalar;

import dev.sluice.build.OutOfLine;
import dev.sluice.function.ColumnFunction;
import dev.sluice.function.Defines;
import dev.sluice.function.FunctionDefinition;
import dev.sluice.function.Library;
import dev.sluice.function.MethodBody;
import dev.sluice.spi.column.ArrayColumn;
import dev.sluice.spi.column.BytesColumn;
import dev.sluice.spi.column.Column;
import dev.sluice.spi.column.ColumnBuilder;
import dev.sluice.spi.column.FlatColumn;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.column.Vectors;
import dev.sluice.spi.type.ArrayType;
import dev.sluice.spi.type.Type;
import dev.sluice.value.ArrayColumns;
import dev.sluice.value.Sizes;
import dev.sluice.vector.LongBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code concat} and {@code ||}. Strings are joined a page at a time into one reused buffer. */
@Library("Strings")
public final class Concatenation implements ColumnFunction.Body {
    private byte[] data = new byte[0];

    private Concatenation() {}

    @Defines
    public static List<FunctionDefinition> define() {
        FunctionDefinition.ScalarBody strings =
                (call, context) -> new ColumnFunction(call.arguments(), new Concatenation());
        return List.of(
                FunctionDefinition.scalar(
                                "concat(varchar...) -> varchar",
                                "Joins strings or arrays, as `||` does. It is NULL if any of them is.",
                                strings)
                        .safe(),
                FunctionDefinition.scalar("concat(varbinary...) -> varbinary", "", strings)
                        .safe(),
                MethodBody.define("$singleton(T) -> array(T)", "||", Concatenation.class, "singleton")
                        .safe(),
                MethodBody.define("concat(array(T)...) -> array(T)", "", Concatenation.class, "arrayColumns"),
                FunctionDefinition.macro(
                        "concat(array(T), T) -> array(T)",
                        "",
                        (call, calls) -> calls.call(
                                "concat", call.arguments().get(0), calls.call("$singleton", call.argument(1)))),
                FunctionDefinition.macro(
                        "concat(T, array(T)) -> array(T)",
                        "",
                        (call, calls) -> calls.call(
                                "concat",
                                calls.call("$singleton", call.argument(0)),
                                call.arguments().get(1))));
    }

    public static ArrayColumn arrayColumns(Type type, Page values, List<ColumnFunction.BoundLambda> lambdas) {
        boolean[] nulls = ArrayColumns.anyNull(values);
        ArrayColumn[] parts = new ArrayColumn[values.width()];
        Arrays.setAll(parts, i -> ((ArrayColumn) values.column(i).flat()).withNulls(nulls));
        if (parts.length == 1) {
            return parts[0];
        }
        int[] lengths = new int[values.size()];
        List<FlatColumn> elements = new ArrayList<>();
        long total = 0;
        for (ArrayColumn part : parts) {
            total += part.totalLength();
            Sizes.checkBatch(total * Long.BYTES);
            elements.add(part.packed().elements());
            for (int row = 0; row < lengths.length; row++) {
                lengths[row] += part.length(row);
            }
        }
        int[] starts = new int[lengths.length];
        for (int row = 1; row < starts.length; row++) {
            starts[row] = starts[row - 1] + lengths[row - 1];
        }
        FlatColumn stacked = Constructors.stacked(((ArrayType) type).element(), elements);
        return new ArrayColumn(
                stacked.gather(order(parts, starts, stacked.size()), stacked.size()),
                starts,
                lengths,
                nulls,
                lengths.length);
    }

    /** For each element of the result, its place among those of all parts, one part after another. */
    @OutOfLine
    private static int[] order(ArrayColumn[] parts, int[] starts, int total) {
        int[] order = new int[total];
        int[] next = starts.clone();
        int source = 0;
        for (ArrayColumn part : parts) {
            for (int row = 0; row < next.length; row++) {
                int place = next[row];
                for (int end = place + part.length(row); place < end; place++) {
                    order[place] = source++;
                }
                next[row] = place;
            }
        }
        return order;
    }

    /** An array of each value, which is NULL where the value is. */
    public static ArrayColumn singleton(Type type, Page values, List<ColumnFunction.BoundLambda> lambdas) {
        return ((ArrayColumn) Constructors.array(type, new LongBuffer(), values, lambdas))
                .withNulls(ArrayColumns.anyNull(values));
    }

    static List<?> arrays(List<List<?>> arrays) {
        List<@Nullable Object> joined = new ArrayList<>();
        for (List<?> array : arrays) {
            joined.addAll(array);
        }
        return joined;
    }

    @Override
    public Column apply(Page values, List<ColumnFunction.BoundLambda> lambdas) {
        int size = values.size();
        BytesColumn[] parts = new BytesColumn[values.width()];
        long total = 0;
        for (int i = 0; i < parts.length; i++) {
            parts[i] = (BytesColumn) values.column(i).flat();
            total += parts[i].totalLength();
        }
        Sizes.checkBatch(total);
        if (total > data.length) {
            data = new byte[ColumnBuilder.grown(data.length, total)];
        }
        int[] starts = new int[size];
        int[] lengths = new int[size];
        int used = 0;
        for (int row = 0; row < size; row++) {
            starts[row] = used;
            for (BytesColumn part : parts) {
                Vectors.append(part.data(), part.starts()[row], data, used, part.lengths()[row]);
                used += part.lengths()[row];
            }
            lengths[row] = used - starts[row];
        }
        return new BytesColumn(data, starts, lengths, ArrayColumns.anyNull(new Page(size, List.of(parts))), size);
    }
}
