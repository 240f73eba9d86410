package dev.sluice.function.scalar;

import dev.sluice.function.ColumnFunction;
import dev.sluice.function.Scalar;
import dev.sluice.function.Sizes;
import dev.sluice.function.value.Containers;
import dev.sluice.function.value.Dates;
import dev.sluice.function.value.Failures;
import dev.sluice.function.value.ValueText;
import dev.sluice.plan.expression.Call;
import dev.sluice.spi.column.ArrayColumn;
import dev.sluice.spi.column.Column;
import dev.sluice.spi.column.FlatColumn;
import dev.sluice.spi.column.LongColumn;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.type.ArrayType;
import dev.sluice.spi.type.Slice;
import dev.sluice.spi.type.Slices;
import dev.sluice.spi.type.StoredValues;
import dev.sluice.spi.type.Type;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Functions of arrays. Positions count from 1. */
public final class ArrayFunctions {
    private ArrayFunctions() {}

    @Scalar(
            value = "contains(array(T), T) -> boolean",
            safe = true,
            doc = "Whether the array has the element, or the string the substring.")
    public static Column contains(Call call, Page values, List<ColumnFunction.BoundLambda> lambdas) {
        ArrayColumn arrays = (ArrayColumn) values.column(0).flat();
        FlatColumn elements = arrays.elements();
        FlatColumn sought = values.column(1).flat();
        long[] found = new long[values.size()];
        boolean[] unknown = new boolean[values.size()];
        for (int row = 0; row < found.length; row++) {
            unknown[row] = arrays.isNull(row) || sought.isNull(row);
            int end = arrays.starts()[row] + (unknown[row] ? 0 : arrays.length(row));
            for (int i = arrays.starts()[row]; i < end && found[row] == 0; i++) {
                boolean equal = !elements.isNull(i)
                        && (elements instanceof LongColumn longs
                                ? longs.values()[i] == ((LongColumn) sought).values()[row]
                                : StoredValues.compare(elementType(call), elements.get(i), sought.get(row)) == 0);
                found[row] = equal ? 1 : 0;
                unknown[row] = !equal && (unknown[row] || elements.isNull(i));
            }
        }
        return new LongColumn(found, unknown, found.length);
    }

    @Scalar(value = "contains(varchar, varchar) -> boolean", safe = true)
    public static boolean containsText(Slice text, Slice sought) {
        return StringFunctions.position(text, sought) > 0;
    }

    @Scalar(
            value = "array_position(array(T), T) -> bigint",
            safe = true,
            doc = "The first position of the element, or 0.")
    public static long position(Call call, List<?> array, Object element) {
        for (int i = 0; i < array.size(); i++) {
            if (StoredValues.compare(elementType(call), array.get(i), element) == 0) {
                return i + 1L;
            }
        }
        return 0;
    }

    @Scalar(
            value = "array_remove(array(T), T) -> array(T)",
            safe = true,
            doc = "The array without any element that equals the value.")
    public static List<?> remove(Call call, List<?> array, Object element) {
        return array.stream()
                .filter(other -> StoredValues.compare(elementType(call), other, element) != 0)
                .toList();
    }

    @Scalar(value = "array_distinct(array(T)) -> array(T)", safe = true, doc = "The first occurrence of each element.")
    public static List<?> distinct(Call call, List<?> array) {
        return array.stream().filter(Containers.newSet(elementType(call))::add).toList();
    }

    @Scalar(value = "array_union(array(T), array(T)) -> array(T)", safe = true, doc = "The distinct elements of both.")
    public static List<?> union(Call call, List<?> left, List<?> right) {
        return distinct(call, Concatenation.arrays(List.of(left, right)));
    }

    @Scalar(
            value = "array_intersect(array(T), array(T)) -> array(T)",
            safe = true,
            doc = "The distinct elements that are in both.")
    public static List<?> intersect(Call call, List<?> left, List<?> right) {
        return left.stream().filter(setOf(call, right)::remove).toList();
    }

    @Scalar(
            value = "array_except(array(T), array(T)) -> array(T)",
            safe = true,
            doc = "The distinct elements that are only in the first.")
    public static List<?> except(Call call, List<?> left, List<?> right) {
        return left.stream().filter(setOf(call, right)::add).toList();
    }

    @Scalar(
            value = "arrays_overlap(array(T), array(T)) -> boolean",
            safe = true,
            doc = "Whether the arrays share an element.")
    public static @Nullable Boolean overlap(Call call, List<?> left, List<?> right) {
        if (intersect(call, left, right).stream().anyMatch(Objects::nonNull)) {
            return true;
        }
        return !left.isEmpty() && !right.isEmpty() && (hasNull(left) || hasNull(right)) ? null : Boolean.FALSE;
    }

    @Scalar(
            value = "array_sort(array(T)) -> array(T)",
            safe = true,
            doc = "The elements in ascending order, NULLs last.")
    public static List<?> sort(Call call, List<?> array) {
        return array.stream().sorted(Containers.order(elementType(call))).toList();
    }

    @Scalar(
            value = "array_min(array(T)) -> T",
            safe = true,
            doc = "The smallest element. It is NULL if any element is.")
    public static @Nullable Object min(Type type, List<?> array) {
        return array.isEmpty() || hasNull(array) ? null : Collections.min(array, Containers.order(type));
    }

    @Scalar(value = "array_max(array(T)) -> T", safe = true, doc = "The largest element. It is NULL if any element is.")
    public static @Nullable Object max(Type type, List<?> array) {
        return array.isEmpty() ? null : Collections.max(array, Containers.order(type));
    }

    @Scalar(
            value = "array_join(array(T), varchar) -> varchar",
            doc = "The elements as text between separators. NULLs are left out, or replaced by the third argument.")
    public static Slice join(Call call, ZoneId zone, List<?> array, Slice separator) {
        return joinReplacing(call, zone, array, separator, null);
    }

    @Scalar("array_join(array(T), varchar, varchar) -> varchar")
    public static Slice joinReplacing(Call call, ZoneId zone, List<?> array, Slice separator, @Nullable Slice forNull) {
        Sizes.stringLength(array.size(), forNull == null ? 0 : forNull.length());
        List<@Nullable Slice> texts = new ArrayList<>();
        for (Object element : array) {
            texts.add(element == null ? forNull : Slices.utf8Slice(ValueText.format(elementType(call), element, zone)));
        }
        return TextFunctions.joinArray(separator, texts);
    }

    @Scalar(value = "flatten(array(array(T))) -> array(T)", safe = true, doc = "The elements of all inner arrays.")
    public static List<?> flatten(List<List<?>> arrays) {
        return Concatenation.arrays(arrays.stream().filter(Objects::nonNull).toList());
    }

    @Scalar(
            value = "reverse(array(T)) -> array(T)",
            safe = true,
            doc = "The elements or characters in the opposite order.")
    public static List<?> reverse(List<?> array) {
        List<?> reversed = new ArrayList<>(array);
        Collections.reverse(reversed);
        return reversed;
    }

    @Scalar(value = "reverse(varchar) -> varchar", safe = true)
    public static Slice reverseText(Slice text) {
        return Slices.utf8Slice(new StringBuilder(text.toStringUtf8()).reverse().toString());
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
    public static List<?> slice(List<?> array, long start, long length) {
        if (start == 0 || length < 0) {
            throw Failures.invalidArgument("slice needs a position that is not 0, and a length that is not negative");
        }
        long from = start > 0 ? start - 1 : array.size() + start;
        return from < 0 || from >= array.size()
                ? List.of()
                : array.subList((int) from, (int) (from + Math.min(length, array.size() - from)));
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
            doc = "Pairs the elements by position. The shorter array is filled with NULLs.")
    public static List<?> zip(List<?> left, List<?> right) {
        List<List<?>> pairs = new ArrayList<>();
        for (int i = 0; i < Math.max(left.size(), right.size()); i++) {
            pairs.add(Arrays.asList(i < left.size() ? left.get(i) : null, i < right.size() ? right.get(i) : null));
        }
        return pairs;
    }

    @Scalar(
            value = "repeat(T, bigint) -> array(T)",
            seesNulls = true,
            doc = "An array of that many copies of the value.")
    public static @Nullable List<?> repeat(@Nullable Object element, @Nullable Long count) {
        if (count == null) {
            return null;
        }
        if (count < 0) {
            throw Failures.invalidArgument("The count of repeat cannot be negative");
        }
        Sizes.checkBatch(Sizes.arrayLength(count) * Containers.retainedBytes(element));
        return Collections.nCopies(count.intValue(), element);
    }

    @Scalar(
            value = {"sequence(bigint, bigint) -> array(bigint)", "sequence(date, date) -> array(date)"},
            inflates = true,
            doc =
                    "The values from the first to the second, both included, in steps of the third, or else of one or one day.")
    public static List<?> sequence(long first, long last) {
        return steps(first, last, first <= last ? 1 : -1);
    }

    @Scalar(
            value = {
                "sequence(bigint, bigint, bigint) -> array(bigint)",
                "sequence(timestamp without time zone, timestamp without time zone, interval day to second) -> array(timestamp without time zone)",
                "sequence(timestamp with time zone, timestamp with time zone, interval day to second) -> array(timestamp with time zone)"
            },
            inflates = true)
    public static List<?> steps(long first, long last, long step) {
        checkDirection(first, last, step);
        long steps = Long.divideUnsigned(first <= last ? last - first : first - last, Math.abs(step));
        int count = Sizes.arrayLength(steps < 0 || steps == Long.MAX_VALUE ? Long.MAX_VALUE : steps + 1);
        return LongStream.range(0, count)
                .mapToObj(index -> first + index * step)
                .toList();
    }

    @Scalar(value = "sequence(date, date, interval day to second) -> array(date)", inflates = true)
    public static List<?> days(long first, long last, long micros) {
        return steps(first, last, TimeArithmetic.plusWholeDays(0, micros));
    }

    @Scalar(value = "sequence(date, date, interval year to month) -> array(date)", inflates = true)
    public static List<?> months(long first, long last, long months) {
        checkDirection(first, last, months);
        long span = (Dates.year(last) - Dates.year(first)) * 12 + Dates.month(last) - Dates.month(first);
        return LongStream.range(0, Sizes.arrayLength(span / months + 1))
                .map(index -> Dates.plusMonths(first, index * months))
                .filter(day -> months > 0 ? day <= last : day >= last)
                .boxed()
                .toList();
    }

    private static void checkDirection(long first, long last, long step) {
        if (step == 0 || (step > 0 ? first > last : first < last)) {
            throw Failures.invalidArgument("The step of a sequence must lead from its first value to its last");
        }
    }

    private static boolean hasNull(List<?> array) {
        return array.stream().anyMatch(Objects::isNull);
    }

    private static Set<@Nullable Object> setOf(Call call, List<?> array) {
        Set<@Nullable Object> set = Containers.newSet(elementType(call));
        set.addAll(array);
        return set;
    }

    private static Type elementType(Call call) {
        return ((ArrayType) call.arguments().get(0).type()).element();
    }
}
