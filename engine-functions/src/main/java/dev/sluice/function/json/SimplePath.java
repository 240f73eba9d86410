package dev.sluice.function.json;

import static java.util.Objects.requireNonNull;

import dev.sluice.function.json.JsonFunctions.Skimmed;
import dev.sluice.spi.type.Slice;
import dev.sluice.value.JsonCursor;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A path of SQL/JSON that has only keys, indexes and {@code [*]}, and so can be followed through plain text without making a tree. */
final class SimplePath {
    private static final byte[][] NO_KEYS = {};

    private final List<Step> steps;
    private final byte[][] keys;
    private final boolean single;

    /** @param key null for an element of an array */
    record Step(@Nullable Slice key, long index) {
        static final Step EACH_ELEMENT = new Step(null, -1);
    }

    SimplePath(List<Step> steps) {
        this.steps = List.copyOf(steps);
        single = !steps.contains(Step.EACH_ELEMENT);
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

    /** Whether it finds one value at most. */
    boolean isSingle() {
        return single;
    }

    /** Moves to the one value. Where an array may stand for its elements or a value for an array, a tree has to decide. */
    Skimmed follow(JsonCursor cursor) {
        return follow(cursor, 0, steps.size());
    }

    /** Adds the text of each value that it finds in plain JSON, or gives false if a tree has to decide. */
    boolean findAll(JsonCursor cursor, boolean strict, List<Slice> found) {
        return findAll(cursor, 0, strict, found);
    }

    private boolean findAll(JsonCursor cursor, int first, boolean strict, List<Slice> found) {
        int wildcard = first;
        while (wildcard < steps.size() && steps.get(wildcard).index() >= 0) {
            wildcard++;
        }
        Skimmed skimmed = follow(cursor, first, wildcard);
        if (skimmed != Skimmed.FOUND) {
            return skimmed == Skimmed.MISSING && !strict;
        }
        if (wildcard == steps.size()) {
            return found.add(cursor.value());
        }
        if (cursor.peek() != '[') {
            return false;
        }
        JsonCursor inner = new JsonCursor();
        for (int separator = '['; cursor.accept(separator) && cursor.peek() != ']'; separator = ',') {
            if (!findAll(inner.reset(cursor.value()), wildcard + 1, strict, found)) {
                return false;
            }
        }
        return true;
    }

    private Skimmed follow(JsonCursor cursor, int first, int end) {
        try {
            for (int i = first; i < end; i++) {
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
