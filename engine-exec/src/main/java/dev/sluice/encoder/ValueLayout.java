package dev.sluice.encoder;

import com.google.common.base.Suppliers;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.column.Column;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.type.Field;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An object as the one column of its row. */
final class ValueLayout implements Layout {
    private final ValueEncoder encoder;
    private final FieldPath path;
    private final List<Field> schema;
    private final Supplier<Mapping.Loader> loader;

    ValueLayout(Mapping mapping, FieldPath path) {
        this.encoder = new ValueEncoder(mapping);
        this.path = path;
        this.schema = List.of(new Field("value", mapping.type()));
        this.loader = Suppliers.memoize(() -> mapping.loader(mapping.type()));
    }

    @Override
    public List<Field> schema() {
        return schema;
    }

    @Override
    public Page encode(@Nullable Object[] objects, @Nullable Page spare) {
        return new Page(objects.length, encoder.encode(objects));
    }

    @Override
    public Function<Page, @Nullable Object[]> decoder(List<Field> columns) {
        if (columns.size() != 1) {
            throw path.error(
                    ErrorCode.TYPE_MISMATCH, "is one value, and cannot be read from " + columns.size() + " columns");
        }
        Function<Column, @Nullable Object[]> decoder =
                encoder.decoder(columns.get(0).type());
        return page -> decoder.apply(page.column(0));
    }

    @Override
    public void write(@Nullable Object object, BinaryWriter row) {
        encoder.mapping.write(object, row, 0);
    }

    @Override
    public @Nullable Object read(BinaryBlock row) {
        return loader.get().load(row.stored(0, schema.get(0).type()));
    }
}
