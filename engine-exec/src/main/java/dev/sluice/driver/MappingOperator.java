package dev.sluice.driver;

import dev.sluice.spi.column.Page;
import org.jspecify.annotations.Nullable;

/** An operator that makes one page out of each page. */
public abstract class MappingOperator implements Operator {
    private @Nullable Page input;

    protected abstract Page map(Page page);

    @Override
    public final void add(Page page) {
        input = page;
    }

    @Override
    public final @Nullable Page next() {
        Page page = input;
        input = null;
        return page == null ? null : map(page);
    }
}
