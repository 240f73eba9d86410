package dev.sluice.encoder;

import dev.sluice.spi.column.Column;
import dev.sluice.spi.column.ConstantColumn;
import dev.sluice.spi.column.FlatColumn;
import dev.sluice.spi.type.Type;
import org.jspecify.annotations.Nullable;

/** How the values of one Java type, at one place in an encoded type, are held in a column. */
interface Mapping {
    Type type();

    /** A column in new memory. */
    FlatColumn encode(@Nullable Object[] values);

    /** @throws SluiceException if no value of that type can become one of this Java type */
    Decoder decoder(Type source);

    /** Whether the values at hand decide the type, as they do for a decimal that has no annotation. */
    default boolean fitsToData() {
        return false;
    }

    default Mapping fittedTo(@Nullable Object[] values) {
        return this;
    }

    /** The stored form of one value. */
    default @Nullable Object toStored(@Nullable Object value) {
        return encode(new Object[] {value}).get(0);
    }

    /** Writes one value as a field of a binary row. */
    default void write(@Nullable Object value, BinaryWriter row, int field) {
        row.putStored(field, type(), toStored(value));
    }

    default @Nullable Object fromStored(@Nullable Object stored) {
        return decoder(type()).decode(ConstantColumn.of(type(), stored, 1))[0];
    }

    /** Makes objects that share no memory with the column. */
    @FunctionalInterface
    interface Decoder {
        @Nullable
        Object[] decode(Column column);
    }
}
