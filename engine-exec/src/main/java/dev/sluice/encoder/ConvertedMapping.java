package dev.sluice.encoder;

import dev.sluice.spi.column.FlatColumn;
import dev.sluice.spi.type.Type;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A type that is held as another, such as an enum as its name.
 *
 * @param empty what NULL is read as
 */
record ConvertedMapping(
        Mapping inner,
        Function<Object, @Nullable Object> toInner,
        Function<Object, Object> fromInner,
        @Nullable Object empty,
        FieldPath path)
        implements Mapping {
    static <T, U> Mapping of(
            Class<T> outerClass,
            Class<U> innerClass,
            Mapping inner,
            Function<T, U> to,
            Function<U, T> from,
            FieldPath path) {
        return new ConvertedMapping(
                inner,
                value -> to.apply(outerClass.cast(value)),
                value -> from.apply(innerClass.cast(value)),
                null,
                path);
    }

    @Override
    public Type type() {
        return inner.type();
    }

    @Override
    public FlatColumn encode(@Nullable Object[] values) {
        return inner.encode(innerValues(values));
    }

    @Override
    public Decoder decoder(Type source) {
        Decoder decoder = inner.decoder(source);
        return column -> {
            @Nullable Object[] values = decoder.decode(column);
            for (int i = 0; i < values.length; i++) {
                values[i] = outer(values[i]);
            }
            return values;
        };
    }

    @Override
    public boolean fitsToData() {
        return inner.fitsToData();
    }

    @Override
    public Mapping fittedTo(@Nullable Object[] values) {
        return new ConvertedMapping(inner.fittedTo(innerValues(values)), toInner, fromInner, empty, path);
    }

    @Override
    public @Nullable Object toStored(@Nullable Object value) {
        return inner.toStored(inner(value));
    }

    @Override
    public @Nullable Object fromStored(@Nullable Object stored) {
        return outer(inner.fromStored(stored));
    }

    private @Nullable Object[] innerValues(@Nullable Object[] values) {
        @Nullable Object[] converted = new Object[values.length];
        for (int i = 0; i < values.length; i++) {
            converted[i] = inner(values[i]);
        }
        return converted;
    }

    private @Nullable Object inner(@Nullable Object value) {
        try {
            return value == null ? null : toInner.apply(value);
        } catch (RuntimeException e) {
            throw path.failed(e);
        }
    }

    private @Nullable Object outer(@Nullable Object value) {
        try {
            return value == null ? empty : fromInner.apply(value);
        } catch (RuntimeException e) {
            throw path.failed(e);
        }
    }
}
