package dev.sluice.function.aggregate;

import static dev.sluice.function.FunctionDefinition.aggregate;
import static dev.sluice.spi.type.SimpleType.VARCHAR;
import static java.util.Objects.requireNonNull;

import dev.sluice.function.AggregateImplementation;
import dev.sluice.function.FunctionDefinition;
import dev.sluice.function.Sizes;
import dev.sluice.function.value.Containers;
import dev.sluice.function.value.Failures;
import dev.sluice.spi.type.ArrayType;
import dev.sluice.spi.type.MapType;
import dev.sluice.spi.type.Slice;
import dev.sluice.spi.type.Slices;
import dev.sluice.spi.type.StoredValues;
import dev.sluice.spi.type.Type;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The aggregates that pick rows, or make an array, a map or a string of them. */
public final class CollectingAggregates {
    private CollectingAggregates() {}

    public static List<FunctionDefinition> define() {
        FunctionDefinition.AggregateBody join =
                collect(types -> VARCHAR, (types, rows) -> join(rows, types.size() > 1));
        return List.of(
                aggregate(
                        "min_by(T, K) -> T",
                        "The first argument in the row where the second is smallest, or in that many rows.",
                        (types, context) -> Best.implement(types.get(0), types.get(1), false)),
                aggregate("min_by(T, K, bigint) -> array(T)", "", (types, context) -> top(types, false)),
                aggregate(
                        "max_by(T, K) -> T",
                        "The first argument in the row where the second is largest, or in that many rows.",
                        (types, context) -> Best.implement(types.get(0), types.get(1), true)),
                aggregate("max_by(T, K, bigint) -> array(T)", "", (types, context) -> top(types, true)),
                aggregate(
                        "array_agg(T) -> array(T)",
                        "All values, NULLs included.",
                        collect(types -> new ArrayType(types.get(0)), (types, rows) -> rows)),
                aggregate("listagg(varchar) -> varchar", "The strings joined, with the separator between them.", join),
                aggregate("listagg(varchar, varchar) -> varchar", "", join),
                aggregate(
                        "map_agg(K, V) -> map(K, V)",
                        "A map of the keys that are not NULL, each with its first value.",
                        collect(
                                types -> new MapType(types.get(0), types.get(1)),
                                (types, rows) -> firstOfEachKey(types.get(0), rows))),
                aggregate(
                        "multimap_agg(K, V) -> map(K, array(V))",
                        "A map from each key to all its values.",
                        collect(
                                types -> new MapType(types.get(0), new ArrayType(types.get(1))),
                                (types, rows) -> Containers.multimap(types.get(0), rows))),
                aggregate(
                        "map_union(map(K, V)) -> map(K, V)",
                        "The entries of all maps, with the first value of each key.",
                        collect(types -> types.get(0), (types, rows) -> union((MapType) types.get(0), rows))),
                aggregate(
                        "histogram(T) -> map(T, bigint)",
                        "How often each value occurs.",
                        (types, context) -> new Frequencies(types.get(0), false).implement()),
                aggregate(
                        "mode(T) -> T",
                        "The most frequent value, and among several the smallest.",
                        (types, context) -> new Frequencies(types.get(0), true).implement()));
    }

    /** The first operand of the best rows. The last operand is their number, and the one before it their key. */
    static AggregateImplementation top(List<Type> types, boolean maximum) {
        int keyIndex = types.size() - 2;
        Comparator<@Nullable Object> ascending = (left, right) ->
                StoredValues.compare(types.get(keyIndex), field(left, keyIndex), field(right, keyIndex));
        Consumer<List<@Nullable Object>> prune = rows -> {
            rows.removeIf(row -> field(row, keyIndex) == null);
            rows.sort(maximum ? ascending.reversed() : ascending);
            if (!rows.isEmpty()) {
                if (!(field(rows.get(0), keyIndex + 1) instanceof Long count) || count < 1) {
                    throw Failures.invalidArgument("The number of values to keep must be positive");
                }
                rows.subList(Math.min(Sizes.arrayLength(count), rows.size()), rows.size())
                        .clear();
            }
        };
        Function<List<@Nullable Object>, @Nullable Object> finish = rows -> {
            prune.accept(rows);
            rows.replaceAll(row -> field(row, 0));
            return rows.isEmpty() ? null : rows;
        };
        return new Collect(types, new ArrayType(types.get(0)), finish)
                .prunedBy(prune)
                .implement();
    }

    private static FunctionDefinition.AggregateBody collect(
            Function<List<Type>, Type> resultType,
            BiFunction<List<Type>, List<@Nullable Object>, @Nullable Object> finish) {
        return (types, context) -> new Collect(
                        types, resultType.apply(types), rows -> rows.isEmpty() ? null : finish.apply(types, rows))
                .implement();
    }

    private static @Nullable Slice join(List<@Nullable Object> rows, boolean separated) {
        ByteArrayOutputStream text = null;
        for (Object row : rows) {
            if ((separated ? field(row, 0) : row) instanceof Slice value) {
                if (text == null) {
                    text = new ByteArrayOutputStream(value.length());
                } else if (separated && field(row, 1) instanceof Slice separator) {
                    text.write(separator.byteArray(), separator.byteArrayOffset(), separator.length());
                }
                Sizes.checkBatch((long) text.size() + value.length());
                text.write(value.byteArray(), value.byteArrayOffset(), value.length());
            }
        }
        return text == null ? null : Slices.wrappedBuffer(text.toByteArray());
    }

    private static @Nullable List<?> firstOfEachKey(Type keyType, List<@Nullable Object> entries) {
        Set<@Nullable Object> keys = Containers.newSet(keyType);
        List<@Nullable Object> kept = new ArrayList<>();
        for (Object entry : entries) {
            if (field(entry, 0) != null && keys.add(field(entry, 0))) {
                kept.add(entry);
            }
        }
        return kept.isEmpty() ? null : kept;
    }

    private static @Nullable List<?> union(MapType type, List<@Nullable Object> maps) {
        maps.removeIf(Objects::isNull);
        List<@Nullable Object> entries = new ArrayList<>();
        for (Object map : maps) {
            entries.addAll((List<?>) requireNonNull(map));
        }
        return entries.isEmpty() && !maps.isEmpty() ? entries : firstOfEachKey(type.key(), entries);
    }

    private static @Nullable Object field(@Nullable Object row, int index) {
        return ((List<?>) requireNonNull(row)).get(index);
    }
}
