package dev.sluice.encoder;

import dev.sluice.spi.column.Column;
import dev.sluice.spi.column.ColumnBuilder;
import dev.sluice.spi.column.FlatColumn;
import dev.sluice.spi.type.SimpleType;
import dev.sluice.spi.type.Type;
import org.jspecify.annotations.Nullable;

/** A mapping that converts each value by itself. */
abstract class ScalarMapping implements Mapping {
    final Class<?> javaClass;
    final Type type;
    final FieldPath path;

    ScalarMapping(Class<?> javaClass, Type type, FieldPath path) {
        this.javaClass = javaClass;
        this.type = type;
        this.path = path;
    }

    abstract Object store(Object value);

    abstract Object load(Type source, Object stored);

    boolean reads(Type source) {
        return source.equals(type);
    }

    @Override
    public final Type type() {
        return type;
    }

    @Override
    public final @Nullable Object toStored(@Nullable Object value) {
        return value == null ? null : store(value);
    }

    @Override
    public final @Nullable Object fromStored(@Nullable Object stored) {
        return stored == null ? null : load(type, stored);
    }

    @Override
    public FlatColumn encode(@Nullable Object[] values) {
        ColumnBuilder column = ColumnBuilder.of(type, values.length);
        for (Object value : values) {
            column.append(toStored(value));
        }
        return column.build();
    }

    @Override
    public final Decoder decoder(Type source) {
        if (source == SimpleType.UNKNOWN) {
            return column -> new Object[column.size()];
        }
        if (!reads(source)) {
            throw path.mismatch(source, javaClass);
        }
        return column -> decode(source, column);
    }

    @Nullable
    Object[] decode(Type source, Column column) {
        @Nullable Object[] values = new Object[column.size()];
        for (int i = 0; i < values.length; i++) {
            Object stored = column.get(i);
            values[i] = stored == null ? null : load(source, stored);
        }
        return values;
    }
}
