package dev.sluice.encoder;

import static java.util.Objects.requireNonNull;

import dev.sluice.spi.column.Column;
import dev.sluice.spi.type.SimpleType;
import dev.sluice.spi.type.Type;
import java.io.Reader;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A mapping whose values have no members. */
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
    public final Loader loader(Type source) {
        if (source != SimpleType.UNKNOWN && !reads(source)) {
            throw path.mismatch(source, javaClass);
        }
        return stored -> stored == null ? null : load(source, stored);
    }

    @Override
    public final Function<Column, Reader> readers(Type source) {
        return source.equals(type) ? this::reader : Mapping.super.readers(source);
    }

    /** For a column of this mapping's own type. */
    Reader reader(Column column) {
        return row -> column.isNull(row) ? null : load(type, requireNonNull(column.get(row)));
    }
}
