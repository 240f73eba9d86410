package dev.sluice.function.scalar;

import static dev.sluice.spi.type.SimpleType.VARCHAR;

import dev.sluice.function.ColumnFunction;
import dev.sluice.function.Library;
import dev.sluice.function.Scalar;
import dev.sluice.spi.column.ArrayColumn;
import dev.sluice.spi.column.BytesColumn;
import dev.sluice.spi.column.Column;
import dev.sluice.spi.column.ColumnBuilder;
import dev.sluice.spi.column.LongColumn;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.column.Vectors;
import dev.sluice.spi.type.ArrayType;
import dev.sluice.spi.type.MapType;
import dev.sluice.spi.type.Slice;
import dev.sluice.spi.type.Type;
import dev.sluice.value.ArrayColumns;
import dev.sluice.value.ByteOutput;
import dev.sluice.value.Containers;
import dev.sluice.value.Failures;
import dev.sluice.value.Sizes;
import dev.sluice.value.Utf8;
import dev.sluice.vector.LongBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Cuts strings at delimiters, and joins them with separators. */
@Library("Strings")
public final class DelimitedTextFunctions {
    private DelimitedTextFunctions() {}

    @Scalar(
            value = "concat_ws(varchar, varchar...) -> varchar",
            doc = "Joins the strings that are not NULL, with the separator between them.")
    public static Column join(ByteOutput out, Page values, List<ColumnFunction.BoundLambda> lambdas) {
        Page parts = values.select(Vectors.sequence(1, values.width() - 1));
        return joined(
                out,
                (ArrayColumn) Constructors.array(new ArrayType(VARCHAR), new LongBuffer(), parts, lambdas),
                values.column(0));
    }

    @Scalar("concat_ws(varchar, array(varchar)) -> varchar")
    public static Column joinArray(ByteOutput out, Page values, List<ColumnFunction.BoundLambda> lambdas) {
        return joined(out, (ArrayColumn) values.column(1).flat(), values.column(0));
    }

    /** The pieces share the bytes of their strings. */
    @Scalar(
            value = {"split(varchar, varchar) -> array(varchar)", "split(varchar, varchar, bigint) -> array(varchar)"},
            aliases = {"string_split", "string_to_array", "str_split"},
            doc = "The pieces between delimiters. With a limit, the last holds the rest.")
    public static Column split(Page values, List<ColumnFunction.BoundLambda> lambdas) {
        BytesColumn texts = (BytesColumn) values.column(0).flat();
        BytesColumn delimiters = (BytesColumn) values.column(1).flat();
        long[] limits = values.width() > 2 ? ((LongColumn) values.column(2).flat()).values() : null;
        boolean[] nulls = ArrayColumns.anyNull(values);
        int[] starts = new int[values.size()];
        int[] lengths = new int[values.size()];
        Pieces pieces = new Pieces(texts.data(), 4 * values.size());
        for (int row = 0; row < starts.length; row++) {
            starts[row] = pieces.count;
            if (nulls == null || !nulls[row]) {
                pieces.cut(texts.value(row), delimiters.value(row), limits == null ? Long.MAX_VALUE : limits[row]);
            }
            lengths[row] = pieces.count - starts[row];
        }
        return new ArrayColumn(pieces.column(), starts, lengths, nulls, starts.length);
    }

    @Scalar(
            value = "split_part(varchar, varchar, bigint) -> varchar",
            doc = "That piece between delimiters, from 1, or NULL if there are fewer.")
    public static @Nullable Slice splitPart(Slice text, Slice delimiter, long index) {
        if (index < 1) {
            throw Failures.invalidArgument("The index of split_part must be positive");
        }
        if (delimiter.length() == 0) {
            return index > Utf8.length(text) ? null : StringFunctions.substring(text, index, 1);
        }
        int start = 0;
        for (long passed = 1; passed < index; passed++) {
            int found = Utf8.indexOf(text, delimiter, start);
            if (found < 0) {
                return null;
            }
            start = found + delimiter.length();
        }
        int end = Utf8.indexOf(text, delimiter, start);
        return text.slice(start, (end < 0 ? text.length() : end) - start);
    }

    @Scalar(
            value = "split_to_map(varchar, varchar, varchar) -> map(varchar, varchar)",
            doc = "Splits into entries, and each entry into key and value.")
    public static List<?> splitToMap(Type type, Slice text, Slice betweenEntries, Slice withinEntry) {
        List<List<Slice>> entries = new ArrayList<>();
        for (Slice piece : pieces(text, betweenEntries)) {
            List<Slice> entry = pieces(piece, withinEntry);
            if (entry.size() == 2) {
                entries.add(entry);
            } else if (piece.length() > 0) {
                throw Failures.invalidArgument(Failures.quote(piece.toStringUtf8()) + " is not one key and one value");
            }
        }
        return Containers.checkedMap((MapType) type, entries);
    }

    /** The strings of each array that are not NULL, with that row's separator between them, in the buffer. */
    static Column joined(ByteOutput out, ArrayColumn arrays, Column separator) {
        BytesColumn parts = (BytesColumn) arrays.elements();
        BytesColumn separators = (BytesColumn) separator.flat();
        boolean[] nulls = ArrayColumns.anyNull(new Page(arrays.size(), arrays, separators));
        int[] starts = new int[arrays.size()];
        int[] lengths = new int[arrays.size()];
        out.reset();
        for (int row = 0; row < starts.length; row++) {
            int count = separators.isNull(row) ? 0 : arrays.length(row);
            Sizes.stringLength(count, separators.lengths()[row]);
            starts[row] = out.size();
            boolean first = true;
            for (int i = arrays.starts()[row]; i < arrays.starts()[row] + count; i++) {
                if (!parts.isNull(i)) {
                    Sizes.checkBatch((long) out.size() + parts.lengths()[i]);
                    if (!first) {
                        out.append(separators.value(row));
                    }
                    out.append(parts.value(i));
                    first = false;
                }
            }
            lengths[row] = out.size() - starts[row];
        }
        return new BytesColumn(out.toSlice().byteArray(), starts, lengths, nulls, starts.length);
    }

    private static List<Slice> pieces(Slice text, Slice delimiter) {
        Pieces pieces = new Pieces(text.byteArray(), 2);
        pieces.cut(text, delimiter, Long.MAX_VALUE);
        return IntStream.range(0, pieces.count).mapToObj(pieces.column()::value).toList();
    }

    /** Ranges of one array. */
    private static final class Pieces {
        private final byte[] data;
        private int[] starts;
        private int[] lengths;
        private int count;

        Pieces(byte[] data, int capacity) {
            this.data = data;
            starts = new int[capacity];
            lengths = new int[capacity];
        }

        void cut(Slice text, Slice delimiter, long limit) {
            if (delimiter.length() == 0 || limit < 1) {
                throw Failures.invalidArgument("split needs a delimiter that is not empty, and a positive limit");
            }
            int offset = text.byteArrayOffset();
            int start = 0;
            long left = limit;
            for (int found;
                    --left > 0 && (found = Utf8.indexOf(text, delimiter, start)) >= 0;
                    start = found + delimiter.length()) {
                add(offset + start, offset + found);
            }
            add(offset + start, offset + text.length());
        }

        BytesColumn column() {
            return new BytesColumn(data, starts, lengths, null, count);
        }

        private void add(int from, int to) {
            if (count == starts.length) {
                Sizes.checkBatch((long) count * Long.BYTES);
                starts = Arrays.copyOf(starts, ColumnBuilder.grown(count, count + 1L));
                lengths = Arrays.copyOf(lengths, starts.length);
            }
            starts[count] = from;
            lengths[count++] = to - from;
        }
    }
}
