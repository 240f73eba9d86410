package dev.sluice.encoder;

import com.google.common.reflect.TypeToken;
import dev.sluice.spi.Decimal;
import dev.sluice.spi.column.Column;
import dev.sluice.spi.column.FlatColumn;
import dev.sluice.spi.type.DecimalType;
import dev.sluice.spi.type.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The values of one Java type, null among them, as one column. A record is a column of rows. */
public final class ValueEncoder {
    private final Mapping mapping;
    private final Mapping.Decoder decoder;

    /** @param name of the values in error messages */
    public ValueEncoder(java.lang.reflect.Type type, @Nullable Decimal decimal, String name) {
        mapping = new Mappings(List.of())
                .of(
                        TypeToken.of(type),
                        decimal == null ? null : new DecimalType(decimal.precision(), decimal.scale()),
                        new FieldPath(name));
        decoder = mapping.decoder(mapping.type());
    }

    public Type type() {
        return mapping.type();
    }

    public FlatColumn encode(@Nullable Object[] values) {
        return mapping.encode(values).flat();
    }

    public @Nullable Object[] decode(Column column) {
        return decoder.decode(column);
    }
}
