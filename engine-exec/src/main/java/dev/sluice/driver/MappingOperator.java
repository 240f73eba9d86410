package dev.sluice.driver;

import dev.sluice.spi.column.Page;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** An operator that makes one page out of each page. */
public abstract class MappingOperator implements Operator {
    private @Nullable Page input;

    public static Operator of(UnaryOperator<Page> mapping) {
        return new MappingOperator() {
            @Override
            protected Page map(Page page) {
                return mapping.apply(page);
            }
        };
    }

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
