package dev.sluice.operator;

import dev.sluice.driver.MappingOperator;
import dev.sluice.expression.Program;
import dev.sluice.spi.column.Page;
import dev.sluice.vector.IntBuffer;
import dev.sluice.vector.PageGatherer;

/** Keeps the rows that pass a predicate, and of them the columns that are still needed. */
public final class FilterOperator extends MappingOperator {
    private final Program predicate;
    private final PageGatherer output;
    private final IntBuffer buffer = new IntBuffer();

    public FilterOperator(Program predicate, int[] outputChannels) {
        this.predicate = predicate;
        this.output = new PageGatherer(outputChannels);
    }

    @Override
    protected Page map(Page page) {
        int[] selected = buffer.take(page.size());
        int count = predicate.select(page, selected);
        return count == 0 ? Page.EMPTY : output.filter(page, selected, count);
    }
}
