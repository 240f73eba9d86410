package dev.sluice.encoder;

import com.google.common.primitives.Primitives;
import java.util.function.Function;

/** A user's way to hold a class as another one, which the encoders know. */
public record Conversion<T, U>(Class<T> type, Class<U> heldAs, Function<T, U> to, Function<U, T> from) {
    Mapping over(Mapping inner, FieldPath path) {
        return ConvertedMapping.of(Primitives.wrap(type), Primitives.wrap(heldAs), inner, to, from, path);
    }
}
