package dev.sluice.function.scalar;

import dev.sluice.build.OutOfLine;
import dev.sluice.function.ColumnFunction;
import dev.sluice.function.Defines;
import dev.sluice.function.FunctionDefinition;
import dev.sluice.function.Library;
import dev.sluice.function.MethodBody;
import dev.sluice.plan.expression.Call;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.column.ArrayColumn;
import dev.sluice.spi.column.BytesColumn;
import dev.sluice.spi.column.BytesColumnBuilder;
import dev.sluice.spi.column.Column;
import dev.sluice.spi.column.ColumnBuilder;
import dev.sluice.spi.column.FlatColumn;
import dev.sluice.spi.column.LargeArrays;
import dev.sluice.spi.column.LongColumn;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.column.RowColumn;
import dev.sluice.spi.column.Vectors;
import dev.sluice.spi.type.ArrayType;
import dev.sluice.spi.type.MapType;
import dev.sluice.spi.type.RowType;
import dev.sluice.spi.type.Storage;
import dev.sluice.spi.type.Type;
import dev.sluice.value.ArrayColumns;
import dev.sluice.value.Failures;
import dev.sluice.value.Sizes;
import dev.sluice.value.ValueText;
import dev.sluice.vector.LongBuffer;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;

/** Makes arrays and rows of columns, and reads their members, without boxing. */
@Library("Arrays and maps")
public final class Constructors {
    private Constructors() {}

    @Defines
    public static List<FunctionDefinition> define() {
        return List.of(
                MethodBody.define("$array() -> array(T)", "ARRAY[]", Constructors.class, "array")
                        .safe(),
                MethodBody.define("$array(T...) -> array(T)", "ARRAY[]", Constructors.class, "array")
                        .safe(),
                MethodBody.define("$row(any...) -> any", "ROW", Constructors.class, "row")
                        .returning(RowType::anonymous)
                        .safe(),
                MethodBody.define(
                                "$copies(bigint) -> any", "INTERSECT ALL and EXCEPT ALL", Constructors.class, "copies")
                        .returning(types -> new ArrayType(RowType.anonymous(List.of()))),
                MethodBody.define("$subscript(array(T), bigint) -> T", "[]", Constructors.class, "element"),
                MethodBody.define("$subscript(map(K, V), K) -> V", "[]", Constructors.class, "element"),
                MethodBody.define(
                                "element_at(array(T), bigint) -> T",
                                "The element at a position (from the end if negative), or the value of a key. Unlike `[]`, it gives NULL if there is none.",
                                Constructors.class,
                                "element")
                        .alsoNamed("try_element_at"),
                MethodBody.define("element_at(map(K, V), K) -> V", "", Constructors.class, "element")
                        .safe(),
                MethodBody.define(
                                "cardinality(array(T)) -> bigint",
                                "The number of elements or entries.",
                                Constructors.class,
                                "cardinality")
                        .alsoNamed("size", "array_size")
                        .safe(),
                MethodBody.define("cardinality(map(K, V)) -> bigint", "", Constructors.class, "cardinality")
                        .safe());
    }

    public static Column array(Type type, LongBuffer buffer, Page values, List<ColumnFunction.BoundLambda> lambdas) {
        int size = values.size();
        int width = values.width();
        Sizes.checkBatch((long) size * width * Long.BYTES);
        int[] starts = new int[size];
        int[] lengths = new int[size];
        for (int row = 0; row < size; row++) {
            starts[row] = row * width;
        }
        Arrays.fill(lengths, width);
        Type element = ((ArrayType) type).element();
        List<FlatColumn> columns = ArrayColumns.asRows(values).fields();
        FlatColumn elements = width == 1
                ? columns.get(0)
                : element.storage() == Storage.LONG
                        ? interleavedLongs(columns, size, buffer)
                        : interleaved(element, columns, size);
        return new ArrayColumn(elements, starts, lengths, null, size);
    }

    @OutOfLine
    private static FlatColumn interleavedLongs(List<FlatColumn> columns, int size, LongBuffer buffer) {
        int width = columns.size();
        LargeArrays.claim((long) size * width * Long.BYTES);
        long[] elements = buffer.take(size * width);
        boolean[] nulls = null;
        for (int i = 0; i < width; i++) {
            long[] source = ((LongColumn) columns.get(i)).values();
            for (int row = 0; row < size; row++) {
                elements[row * width + i] = source[row];
            }
            boolean[] missing = columns.get(i).nulls();
            if (missing != null) {
                nulls = nulls == null ? new boolean[size * width] : nulls;
                for (int row = 0; row < size; row++) {
                    nulls[row * width + i] = missing[row];
                }
            }
        }
        return new LongColumn(elements, nulls, size * width);
    }

    @OutOfLine
    private static FlatColumn interleaved(Type type, List<FlatColumn> columns, int size) {
        int width = columns.size();
        int[] order = new int[size * width];
        for (int i = 0; i < width; i++) {
            for (int row = 0; row < size; row++) {
                order[row * width + i] = i * size + row;
            }
        }
        return stacked(type, columns).gather(order, order.length);
    }

    /** The rows of some columns one after another. */
    static FlatColumn stacked(Type type, List<FlatColumn> columns) {
        long bytes = 0;
        long rows = 0;
        for (FlatColumn column : columns) {
            bytes += copiedBytes(column, 0, column.size());
            rows += column.size();
            Sizes.checkBatch(bytes);
        }
        ColumnBuilder stacked = ColumnBuilder.of(type, (int) rows);
        if (stacked instanceof BytesColumnBuilder strings) {
            strings.reserveBytes(bytes - rows * Long.BYTES);
        }
        columns.forEach(stacked::appendAll);
        return stacked.build();
    }

    public static Column row(Page values, List<ColumnFunction.BoundLambda> lambdas) {
        return ArrayColumns.asRows(values);
    }

    /** Arrays of so many rows without fields, which take no memory. Unnesting one repeats the row that it is in. */
    public static Column copies(Page values, List<ColumnFunction.BoundLambda> lambdas) {
        long[] counts = ((LongColumn) values.column(0).flat()).values();
        int[] lengths = new int[values.size()];
        int longest = 0;
        for (int i = 0; i < lengths.length; i++) {
            if (counts[i] > Integer.MAX_VALUE) {
                throw new SluiceException(
                        ErrorCode.LIMIT_EXCEEDED,
                        "INTERSECT ALL and EXCEPT ALL can repeat a row 2^31 - 1 times at most");
            }
            lengths[i] = (int) Math.max(0, counts[i]);
            longest = Math.max(longest, lengths[i]);
        }
        return new ArrayColumn(
                new RowColumn(List.of(), null, longest), new int[lengths.length], lengths, null, lengths.length);
    }

    public static Column cardinality(LongBuffer buffer, Page values, List<ColumnFunction.BoundLambda> lambdas) {
        ArrayColumn arrays = (ArrayColumn) values.column(0).flat();
        return new LongColumn(
                Vectors.widen(arrays.lengths(), arrays.size(), buffer.take(arrays.size())),
                arrays.nulls(),
                arrays.size());
    }

    public static Column element(Call call, Page values, List<ColumnFunction.BoundLambda> lambdas) {
        ArrayColumn arrays = ArrayColumns.firstArgument(values);
        FlatColumn keys = values.column(1).flat();
        boolean required = call.name().equals("$subscript");
        if (call.arguments().get(0).type() instanceof MapType map) {
            return valueOfKey(map, arrays, keys, required);
        }
        long[] wanted = ((LongColumn) keys).values();
        int[] positions = new int[values.size()];
        for (int row = 0; row < positions.length; row++) {
            int index = arrays.isNull(row) ? -1 : indexOf(wanted[row], arrays.lengths()[row], required);
            positions[row] = index < 0 ? -1 : arrays.starts()[row] + index;
        }
        return ArrayColumns.pick(call.type(), arrays.elements(), positions);
    }

    /** The size of a copy of some rows, which is far more than they hold if they share a constant's bytes or elements. */
    static long copiedBytes(FlatColumn column, int from, int to) {
        long bytes = (long) (to - from) * Long.BYTES;
        if (column instanceof BytesColumn strings) {
            for (int row = from; row < to; row++) {
                bytes += strings.isNull(row) ? 0 : strings.lengths()[row];
            }
        } else if (column instanceof ArrayColumn arrays) {
            for (int row = from; row < to; row++) {
                int start = arrays.starts()[row];
                bytes += copiedBytes(arrays.elements(), start, start + arrays.length(row));
                // Counting them all could itself take too long.
                Sizes.checkBatch(bytes);
            }
        } else if (column instanceof RowColumn rows) {
            for (FlatColumn field : rows.fields()) {
                bytes += copiedBytes(field, from, to);
            }
        }
        return bytes;
    }

    private static int indexOf(long position, int length, boolean required) {
        if (position == 0 || (required && (position < 0 || position > length))) {
            throw Failures.invalidArgument(
                    "An array of " + length + " elements has no position " + position + ": positions count from 1"
                            + (required && position != 0
                                    ? ". element_at counts negative ones from the end, and gives NULL past it"
                                    : ""));
        }
        long index = position > 0 ? position - 1 : length + position;
        return index >= 0 && index < length ? (int) index : -1;
    }

    private static Column valueOfKey(MapType type, ArrayColumn maps, FlatColumn keys, boolean required) {
        int[] positions = ArrayColumns.find(ArrayColumns.field(maps, 0), type.key(), keys);
        for (int row = 0; required && row < positions.length; row++) {
            if (positions[row] < 0 && !maps.isNull(row)) {
                throw Failures.invalidArgument("The map has no key "
                        + Failures.quote(ValueText.format(type.key(), keys.get(row), ZoneOffset.UTC))
                        + "; element_at gives NULL for it");
            }
        }
        return ArrayColumns.pick(type.value(), ArrayColumns.field(maps, 1).elements(), positions);
    }
}
