package dev.sluice.encoder;

import dev.sluice.spi.column.Page;
import dev.sluice.spi.type.Field;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** How the objects of an encoder are spread over the columns of a page or of a binary row. */
interface Layout {
    List<Field> schema();

    /** The spare, if there is one, has at least as many rows. */
    Page encode(@Nullable Object[] objects, @Nullable Page spare);

    /** See {@link RowEncoder#decoder}. */
    Function<Page, @Nullable Object[]> decoder(List<Field> columns);

    void write(@Nullable Object object, BinaryWriter row);

    @Nullable
    Object read(BinaryBlock row);
}
