package dev.sluice.spi.connector;

import dev.sluice.spi.column.BytesColumn;
import dev.sluice.spi.column.Column;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.column.Selection;
import org.jspecify.annotations.Nullable;

/**
 * Rows that a source has found but need not have decoded. The engine reads the columns of its filters first, and the
 * others only for the rows that are left, if there are any. Columns are named by their index in the table.
 */
public interface SourcePage {
    int size();

    /** Starts a selection with the rows that exist. That is all of them, unless the source keeps deleted rows in place. */
    default void select(Selection rows) {
        rows.reset(size());
    }

    /**
     * The selected rows of a column. A column may be read again with fewer rows, which ends the life of the earlier
     * result.
     */
    Column read(int column, Selection rows);

    /**
     * Drops the rows whose value in a column of longs is NULL or outside the filter, if this source can do so without
     * reading the column. For strings with a {@link #dictionary}, the filter is of positions in that, and a NULL passes
     * if its entry does.
     *
     * @return false if the rows are unchanged, and the engine has to test them
     */
    default boolean filter(int column, LongFilter filter, Selection rows) {
        return false;
    }

    /** The dictionary of a column of strings, if {@link #filter} can test them. It should be one object for many pages. */
    default @Nullable BytesColumn dictionary(int column) {
        return null;
    }

    /** Rows that are decoded already, with the columns of the request in its order. */
    static SourcePage of(Page page, ScanRequest request) {
        return new SourcePage() {
            @Override
            public int size() {
                return page.size();
            }

            @Override
            public Column read(int column, Selection rows) {
                Column whole = page.column(request.columns().indexOf(column));
                return rows.isAll() ? whole : whole.gather(rows.positions(), rows.count());
            }
        };
    }
}
