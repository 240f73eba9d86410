package dev.sluice;

import java.lang.reflect.ParameterizedType;

/**
 * A generic type with its arguments, which a {@code Class} cannot carry: {@code new JavaType<Pair<String, Long>>() {}}.
 *
 * @param <T> the type
 */
@SuppressWarnings("unused") // The type argument is read by reflection.
public abstract class JavaType<T> {
    protected JavaType() {}

    final java.lang.reflect.Type type() {
        if (getClass().getGenericSuperclass() instanceof ParameterizedType parent
                && parent.getRawType() == JavaType.class) {
            return parent.getActualTypeArguments()[0];
        }
        throw new IllegalArgumentException(
                "Extend JavaType directly and with a type argument, as in new JavaType<List<String>>() {}");
    }
}
