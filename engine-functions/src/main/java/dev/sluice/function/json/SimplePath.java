package dev.sluice.function.json;

import static java.util.Objects.requireNonNull;

import dev.sluice.function.json.JsonFunctions.Skimmed;
import dev.sluice.spi.type.Slice;
import dev.sluice.value.JsonCursor;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A path of SQL/JSON that has only keys and indexes, and so can be followed through plain text without making a tree. */
final class SimplePath {
    private static final byte[][] NO_KEYS = {};

    private final List<Step> steps;
    private final byte[][] keys;

    /** @param key null for an element of an array */
    record Step(@Nullable Slice key, long index) {}

    SimplePath(List<Step> steps) {
        this.steps = List.copyOf(steps);
        keys = steps.stream().anyMatch(step -> step.key() == null)
                ? NO_KEYS
                : steps.stream()
                        .map(step -> requireNonNull(step.key()).getBytes())
                        .toArray(byte[][]::new);
    }

    /** The keys, for {@link PlainJson#check}. There are none if the path has an index. */
    byte[][] keys() {
        return keys;
    }

    /** Moves to the value. Where an array may stand for its elements or a value for an array, a tree has to decide. */
    Skimmed follow(JsonCursor cursor) {
        try {
            for (int i = 0; i < steps.size(); i++) {
                Slice key = steps.get(i).key();
                if ((cursor.peek() == '[') != (key == null)) {
                    return Skimmed.UNDECIDED;
                }
                if (!(key == null ? cursor.enter(steps.get(i).index()) : cursor.enter(key))) {
                    return Skimmed.MISSING;
                }
            }
            return Skimmed.FOUND;
        } catch (IOException e) {
            return Skimmed.UNDECIDED;
        }
    }
}
