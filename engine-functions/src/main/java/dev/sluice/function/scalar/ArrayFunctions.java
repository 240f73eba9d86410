package dev.sluice.function.scalar;

import static dev.sluice.spi.type.SimpleType.VARCHAR;

import dev.sluice.build.OutOfLine;
import dev.sluice.function.ColumnFunction.BoundLambda;
import dev.sluice.function.Library;
import dev.sluice.function.Scalar;
import dev.sluice.function.cast.TextPrinter;
import dev.sluice.plan.expression.Call;
import dev.sluice.spi.column.ArrayColumn;
import dev.sluice.spi.column.BytesColumnBuilder;
import dev.sluice.spi.column.Column;
import dev.sluice.spi.column.ColumnBuilder;
import dev.sluice.spi.column.FlatColumn;
import dev.sluice.spi.column.LongColumn;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.column.RowColumn;
import dev.sluice.spi.type.ArrayType;
import dev.sluice.spi.type.Slice;
import dev.sluice.spi.type.Type;
import dev.sluice.value.ArrayColumns;
import dev.sluice.value.Branchless;
import dev.sluice.value.ByteOutput;
import dev.sluice.value.Bytes;
import dev.sluice.value.Failures;
import dev.sluice.value.Sizes;
import dev.sluice.value.Utf8;
import dev.sluice.value.ValueOrder;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/** Functions of arrays. Positions count from 1. */
@Library("Arrays and maps")
public final class ArrayFunctions {
    private ArrayFunctions() {}

    @Scalar(
            value = "contains(array(T), T) -> boolean",
            safe = true,
            aliases = "array_contains",
            doc = "Whether the array has the element, or the string the substring.")
    public static Column contains(Call call, Page values, List<BoundLambda> lambdas) {
        ArrayColumn arrays = ArrayColumns.firstArgument(values);
        int[] positions =
                ArrayColumns.find(arrays, elementType(call), values.column(1).flat());
        long[] found = new long[positions.length];
        for (int row = 0; row < found.length; row++) {
            found[row] = ~(long) positions[row] >>> 63;
        }
        if (arrays.elements().nulls() == null) {
            return new LongColumn(found, arrays.nulls(), found.length);
        }
        boolean[] unknown = new boolean[found.length];
        for (int row = 0; row < found.length; row++) {
            unknown[row] = arrays.isNull(row) || (found[row] == 0 && hasNull(arrays, row));
        }
        return new LongColumn(found, unknown, found.length);
    }

    @Scalar(value = "contains(varchar, varchar) -> boolean", safe = true)
    public static boolean containsText(Slice text, Slice sought) {
        return sought.length() == 0 || Utf8.indexOf(text, sought, 0) >= 0;
    }

    @Scalar(
            value = "array_position(array(T), T) -> bigint",
            safe = true,
            doc = "The first position of the element, or 0.")
    public static Column position(Call call, Page values, List<BoundLambda> lambdas) {
        ArrayColumn arrays = ArrayColumns.firstArgument(values);
        int[] found =
                ArrayColumns.find(arrays, elementType(call), values.column(1).flat());
        long[] positions = new long[found.length];
        for (int row = 0; row < found.length; row++) {
            positions[row] = found[row] < 0 ? 0 : found[row] - arrays.starts()[row] + 1;
        }
        return new LongColumn(positions, arrays.nulls(), found.length);
    }

    @Scalar(
            value = "array_remove(array(T), T) -> array(T)",
            safe = true,
            doc = "The array without any element that equals the value.")
    public static Column remove(Call call, Page values, List<BoundLambda> lambdas) {
        ArrayColumn arrays = ArrayColumns.firstArgument(values).packed();
        ValueOrder order = ValueOrder.of(
                elementType(call), arrays.elements(), values.column(1).flat());
        int[] rows = ArrayColumns.owners(arrays);
        return ArrayColumns.filtered(arrays, position -> order.compare(position, rows[position]) != 0);
    }

    @Scalar(value = "array_distinct(array(T)) -> array(T)", safe = true, doc = "The first occurrence of each element.")
    public static Column distinct(Call call, Page values, List<BoundLambda> lambdas) {
        ArrayColumn arrays = ArrayColumns.firstArgument(values).packed();
        return ArrayColumns.distinct(arrays, elementType(call), arrays.elements());
    }

    @Scalar(value = "array_union(array(T), array(T)) -> array(T)", safe = true, doc = "The distinct elements of both.")
    public static Column union(Call call, Page values, List<BoundLambda> lambdas) {
        ArrayColumn both = Concatenation.arrayColumns(call.type(), values, lambdas);
        return ArrayColumns.distinct(both, elementType(call), both.elements());
    }

    @Scalar(
            value = "array_intersect(array(T), array(T)) -> array(T)",
            safe = true,
            doc = "The distinct elements that are in both.")
    public static ArrayColumn intersect(Call call, Page values, List<BoundLambda> lambdas) {
        return distinctOfFirst(call, values, true);
    }

    @Scalar(
            value = "array_except(array(T), array(T)) -> array(T)",
            safe = true,
            doc = "The distinct elements that are only in the first.")
    public static ArrayColumn except(Call call, Page values, List<BoundLambda> lambdas) {
        return distinctOfFirst(call, values, false);
    }

    @Scalar(
            value = "arrays_overlap(array(T), array(T)) -> boolean",
            safe = true,
            doc = "Whether the arrays share an element.")
    public static Column overlap(Call call, Page values, List<BoundLambda> lambdas) {
        ArrayColumn left = (ArrayColumn) values.column(0).flat();
        ArrayColumn right = (ArrayColumn) values.column(1).flat();
        ArrayColumn shared = distinctOfFirst(call, values, true);
        long[] found = new long[shared.size()];
        boolean[] unknown = new boolean[found.length];
        for (int row = 0; row < found.length; row++) {
            found[row] = shared.length(row) > (hasNull(shared, row) ? 1 : 0) ? 1 : 0;
            unknown[row] = shared.isNull(row)
                    || (found[row] == 0
                            && left.length(row) > 0
                            && right.length(row) > 0
                            && (hasNull(left, row) || hasNull(right, row)));
        }
        return new LongColumn(found, unknown, found.length);
    }

    @Scalar(
            value = "array_sort(array(T)) -> array(T)",
            safe = true,
            aliases = {"list_sort"},
            doc = "The elements in ascending order, NULLs last.")
    public static Column sort(Call call, Page values, List<BoundLambda> lambdas) {
        ArrayColumn arrays = ArrayColumns.firstArgument(values);
        return ArrayColumns.sorted(arrays, ValueOrder.of(elementType(call), arrays.elements(), arrays.elements()));
    }

    @Scalar(
            value = "array_min(array(T)) -> T",
            safe = true,
            doc = "The smallest element. It is NULL if any element is.")
    public static Column min(Type type, Page values, List<BoundLambda> lambdas) {
        return first(type, ArrayColumns.firstArgument(values), false);
    }

    @Scalar(value = "array_max(array(T)) -> T", safe = true, doc = "The largest element. It is NULL if any element is.")
    public static Column max(Type type, Page values, List<BoundLambda> lambdas) {
        return first(type, ArrayColumns.firstArgument(values), true);
    }

    @Scalar(
            value = {"array_join(array(T), varchar) -> varchar", "array_join(array(T), varchar, varchar) -> varchar"},
            aliases = {"array_to_string"},
            doc = "The elements as text between separators. NULLs are left out, or replaced by the third argument.")
    public static Column join(Call call, ZoneId zone, ByteOutput out, Page values, List<BoundLambda> lambdas) {
        ArrayColumn arrays = ArrayColumns.firstArgument(values).packed();
        FlatColumn texts = arrays.elements();
        if (elementType(call) != VARCHAR) {
            texts = new TextPrinter(elementType(call), zone)
                    .apply(new Page(texts.size(), texts), lambdas)
                    .flat();
        }
        if (values.width() > 2 && texts.nulls() != null) {
            // The replacements follow the texts, so that each element can pick either.
            ColumnBuilder choices = new BytesColumnBuilder(texts.size() + values.size());
            choices.appendAll(texts);
            choices.appendAll(values.column(2));
            int[] picks = ArrayColumns.owners(arrays);
            for (int i = 0; i < picks.length; i++) {
                picks[i] = texts.isNull(i) ? picks.length + picks[i] : i;
            }
            texts = choices.build().gather(picks, picks.length);
        }
        return DelimitedTextFunctions.joined(out, ArrayColumns.withElements(arrays, texts), values.column(1));
    }

    @Scalar(value = "flatten(array(array(T))) -> array(T)", safe = true, doc = "The elements of all inner arrays.")
    public static Column flatten(Page values, List<BoundLambda> lambdas) {
        return ArrayColumns.flattened(ArrayColumns.firstArgument(values).packed());
    }

    @Scalar(
            value = "reverse(array(T)) -> array(T)",
            safe = true,
            aliases = {"list_reverse", "array_reverse"},
            doc = "The elements or characters in the opposite order.")
    public static Column reverse(Page values, List<BoundLambda> lambdas) {
        ArrayColumn arrays = ArrayColumns.firstArgument(values);
        int[] positions = arrays.elementPositions();
        for (int row = 0, place = 0; row < arrays.size(); row++) {
            for (int left = arrays.length(row); left > 0; left--) {
                positions[place++] = arrays.starts()[row] + left - 1;
            }
        }
        return arrays.withPackedElements(arrays.elements().gather(positions, positions.length));
    }

    @Scalar(value = "reverse(varchar) -> varchar", safe = true)
    public static Slice reverseText(ByteOutput out, Slice text) {
        byte[] data = text.byteArray();
        int start = text.byteArrayOffset();
        int end = start + text.length();
        out.reset();
        if (Utf8.isAscii(text)) {
            for (int left = text.length(); left > 0; left -= Long.BYTES) {
                int count = Math.min(left, Long.BYTES);
                long word = Long.reverseBytes(Bytes.prefix(data, start + left - count, count));
                out.appendFixed(word >>> Byte.SIZE * (Long.BYTES - count), count);
            }
            return out.toSlice();
        }
        byte[] target = out.reserve(text.length());
        for (int from = start, to; from < end; from = to) {
            to = Utf8.next(data, from, end);
            System.arraycopy(data, from, target, end - to, to - from);
        }
        out.advance(text.length());
        return out.toSlice();
    }

    @Scalar(
            value = "shuffle(array(T)) -> array(T)",
            safe = true,
            deterministic = false,
            doc = "The elements in a random order.")
    public static List<?> shuffle(List<?> array) {
        List<?> shuffled = new ArrayList<>(array);
        Collections.shuffle(shuffled, ThreadLocalRandom.current());
        return shuffled;
    }

    @Scalar(
            value = "slice(array(T), bigint, bigint) -> array(T)",
            doc = "At most that many elements from a position on, which counts from the end if negative.")
    public static Column slice(Page values, List<BoundLambda> lambdas) {
        ArrayColumn arrays = ArrayColumns.firstArgument(values);
        long[] positions = ((LongColumn) values.column(1).flat()).values();
        long[] counts = ((LongColumn) values.column(2).flat()).values();
        int[] starts = new int[arrays.size()];
        int[] lengths = new int[arrays.size()];
        for (int row = 0; row < starts.length; row++) {
            if (!arrays.isNull(row) && (positions[row] == 0 || counts[row] < 0)) {
                throw Failures.invalidArgument(
                        "slice needs a position that is not 0, and a length that is not negative");
            }
            long from = positions[row] > 0 ? positions[row] - 1 : arrays.length(row) + positions[row];
            if (from >= 0 && from < arrays.length(row)) {
                starts[row] = arrays.starts()[row] + (int) from;
                lengths[row] = (int) Math.min(counts[row], arrays.length(row) - from);
            }
        }
        return new ArrayColumn(arrays.elements(), starts, lengths, arrays.nulls(), starts.length);
    }

    @Scalar(
            value = "trim_array(array(T), bigint) -> array(T)",
            doc = "The array without that many elements at its end.")
    public static List<?> trim(List<?> array, long count) {
        if (count < 0 || count > array.size()) {
            throw Failures.invalidArgument("Cannot trim " + count + " elements from an array of " + array.size());
        }
        return array.subList(0, array.size() - (int) count);
    }

    @Scalar(
            value = "zip(array(T), array(U)) -> array(row(T, U))",
            safe = true,
            aliases = {"list_zip", "arrays_zip"},
            doc = "Pairs the elements by position. The shorter array is filled with NULLs.")
    public static List<?> zip(List<?> left, List<?> right) {
        return SubsequenceFunctions.zip(left, right);
    }

    @Scalar(
            value = "repeat(T, bigint) -> array(T)",
            aliases = {"array_repeat"},
            doc = "An array of that many copies of the value.")
    public static Column repeat(Page values, List<BoundLambda> lambdas) {
        FlatColumn elements = values.column(0).flat();
        LongColumn counts = (LongColumn) values.column(1).flat();
        int[] starts = new int[values.size()];
        int[] lengths = new int[values.size()];
        long bytes = 0;
        for (int row = 0, start = 0; row < starts.length; start += lengths[row++]) {
            long count = counts.isNull(row) ? 0 : counts.values()[row];
            if (count < 0) {
                throw Failures.invalidArgument("The count of repeat cannot be negative");
            }
            starts[row] = start;
            lengths[row] = Sizes.arrayLength(count);
            // The copies share their bytes here, but not once they are kept.
            bytes += count * Constructors.copiedBytes(elements, row, row + 1);
            Sizes.checkBatch(bytes);
        }
        int total = starts.length == 0 ? 0 : starts[starts.length - 1] + lengths[starts.length - 1];
        int[] sources = ArrayColumns.owners(
                new ArrayColumn(new RowColumn(List.of(), null, total), starts, lengths, null, starts.length));
        return new ArrayColumn(elements.gather(sources, total), starts, lengths, counts.nulls(), starts.length);
    }

    /** The element of each array that sorts first, which is a NULL if it has one. */
    private static Column first(Type type, ArrayColumn arrays, boolean descending) {
        if (arrays.elements() instanceof LongColumn longs && longs.nulls() == null) {
            return new LongColumn(
                    extremes(arrays, longs.values(), descending ? -1 : 0),
                    ArrayColumns.nullIfEmpty(arrays).nulls(),
                    arrays.size());
        }
        ValueOrder order = ValueOrder.of(type, arrays.elements(), descending, true);
        int[] firsts = new int[arrays.size()];
        for (int row = 0; row < firsts.length; row++) {
            int start = arrays.starts()[row];
            firsts[row] = arrays.length(row) == 0 ? -1 : start;
            for (int i = start + 1; i < start + arrays.length(row); i++) {
                firsts[row] = order.compare(i, firsts[row]) < 0 ? i : firsts[row];
            }
        }
        return ArrayColumns.pick(type, arrays.elements(), firsts);
    }

    /** The least of each array, or with all bits flipped the greatest. A branch on the values would be mispredicted. */
    @OutOfLine
    private static long[] extremes(ArrayColumn arrays, long[] elements, long flip) {
        long[] extremes = new long[arrays.size()];
        for (int row = 0; row < extremes.length; row++) {
            long least = Long.MAX_VALUE;
            for (int i = arrays.starts()[row], end = i + arrays.length(row); i < end; i++) {
                least = Branchless.min(least, elements[i] ^ flip);
            }
            extremes[row] = least ^ flip;
        }
        return extremes;
    }

    private static boolean hasNull(ArrayColumn arrays, int row) {
        boolean found = false;
        for (int i = 0; i < arrays.length(row); i++) {
            found |= arrays.elements().isNull(arrays.starts()[row] + i);
        }
        return found;
    }

    /** The distinct elements of the first array that are in the second, or those that are not. */
    @OutOfLine
    private static ArrayColumn distinctOfFirst(Call call, Page values, boolean inSecond) {
        int[] firstLengths = ((ArrayColumn) values.column(0).flat()).lengths();
        ArrayColumn both = Concatenation.arrayColumns(call.argument(0).type(), values, List.of());
        int[] firsts = ArrayColumns.firstOccurrences(both, elementType(call), both.elements());
        boolean[] shared = new boolean[firsts.length];
        boolean[] kept = new boolean[firsts.length];
        for (int row = 0; row < both.size(); row++) {
            int start = both.starts()[row];
            int border = both.isNull(row) ? start : start + firstLengths[row];
            for (int i = border; i < start + both.length(row); i++) {
                shared[firsts[i]] = true;
            }
            for (int i = start; i < border; i++) {
                kept[i] = firsts[i] == i & shared[i] == inSecond;
            }
        }
        return ArrayColumns.filtered(both, kept);
    }

    private static Type elementType(Call call) {
        return ((ArrayType) call.arguments().get(0).type()).element();
    }
}
