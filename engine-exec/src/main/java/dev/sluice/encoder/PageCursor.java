package dev.sluice.encoder;

import static com.google.common.base.Preconditions.checkState;

import dev.sluice.spi.RowCursor;
import dev.sluice.spi.column.DoubleColumn;
import dev.sluice.spi.column.FlatColumn;
import dev.sluice.spi.column.LongColumn;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.type.Field;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A cursor over the pages of a result. */
public final class PageCursor extends StoredRowView implements RowCursor {
    private final Supplier<@Nullable Page> pages;
    private final Runnable closer;
    private final FlatColumn[] columns;
    private int size;
    private int row;

    /** @param pages gives null at the end */
    public PageCursor(List<Field> schema, Supplier<@Nullable Page> pages, Runnable closer) {
        super(schema);
        this.pages = pages;
        this.closer = closer;
        this.columns = new FlatColumn[schema.size()];
    }

    @Override
    public boolean next() {
        row++;
        while (row >= size) {
            size = 0;
            row = 0;
            Page page = pages.get();
            if (page == null) {
                return false;
            }
            Arrays.setAll(columns, channel -> page.column(channel).flat());
            size = page.size();
        }
        return true;
    }

    private FlatColumn column(int index) {
        checkState(row < size, "The cursor is not on a row");
        return columns[index];
    }

    @Override
    public boolean isNull(int index) {
        return column(index).isNull(row);
    }

    @Override
    long storedLong(int index) {
        return ((LongColumn) columns[index]).values()[row];
    }

    @Override
    double storedDouble(int index) {
        return ((DoubleColumn) columns[index]).values()[row];
    }

    @Override
    @Nullable
    Object stored(int index) {
        return column(index).get(row);
    }

    @Override
    public void close() {
        size = 0;
        closer.run();
    }
}
