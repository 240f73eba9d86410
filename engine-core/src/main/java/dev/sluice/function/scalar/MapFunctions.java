package dev.sluice.function.scalar;

import dev.sluice.function.Scalar;
import dev.sluice.function.value.Containers;
import dev.sluice.function.value.Failures;
import dev.sluice.spi.type.MapType;
import dev.sluice.spi.type.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Functions of maps, which are stored as arrays of key-value rows. */
public final class MapFunctions {
    private MapFunctions() {}

    @Scalar(value = "map() -> map(K, V)", safe = true, doc = "An empty map, or one of keys and values.")
    public static List<?> empty() {
        return List.of();
    }

    @Scalar("map(array(K), array(V)) -> map(K, V)")
    public static List<?> of(Type type, List<?> keys, List<?> values) {
        if (keys.size() != values.size()) {
            throw Failures.invalidArgument(
                    "A map of " + keys.size() + " keys cannot have " + values.size() + " values");
        }
        return fromEntries(type, ArrayFunctions.zip(keys, values));
    }

    @Scalar(value = "map_from_entries(array(row(K, V))) -> map(K, V)", doc = "A map of key-value rows.")
    public static List<?> fromEntries(Type type, List<?> entries) {
        return Containers.checkedMap((MapType) type, entries);
    }

    @Scalar(
            value = "multimap_from_entries(array(row(K, V))) -> map(K, array(V))",
            safe = true,
            doc = "A map from each key to all its values.")
    public static List<?> multimap(Type type, List<?> entries) {
        return Containers.multimap(((MapType) type).key(), entries);
    }

    @Scalar(value = "map_entries(map(K, V)) -> array(row(K, V))", safe = true, doc = "The entries as key-value rows.")
    public static List<?> entries(List<?> map) {
        return map;
    }

    @Scalar(value = "map_keys(map(K, V)) -> array(K)", safe = true, doc = "The keys.")
    public static List<?> keys(List<List<?>> map) {
        return map.stream().map(entry -> entry.get(0)).toList();
    }

    @Scalar(value = "map_values(map(K, V)) -> array(V)", safe = true, doc = "The values, in the order of `map_keys`.")
    public static List<?> values(List<List<?>> map) {
        return map.stream().map(entry -> entry.get(1)).toList();
    }

    @Scalar(
            value = "map_concat(map(K, V)...) -> map(K, V)",
            doc = "The entries of all maps, with the last value of each key.")
    public static List<?> concat(Type type, List<List<?>> maps) {
        List<List<?>> entries = new ArrayList<>();
        for (Object grouped : multimap(type, Concatenation.arrays(maps))) {
            List<?> values = (List<?>) ((List<?>) grouped).get(1);
            entries.add(Arrays.asList(((List<?>) grouped).get(0), values.get(values.size() - 1)));
        }
        return entries;
    }
}
