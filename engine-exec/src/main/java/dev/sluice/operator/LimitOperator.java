package dev.sluice.operator;

import dev.sluice.driver.MappingOperator;
import dev.sluice.driver.Operator;
import dev.sluice.spi.column.Page;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/** Skips some rows and keeps the next. The drivers of one limit count rows together. */
public final class LimitOperator extends MappingOperator {
    private final AtomicLong seen;
    private final long start;
    private final long end;

    private LimitOperator(AtomicLong seen, long start, long end) {
        this.seen = seen;
        this.start = start;
        this.end = end;
    }

    public static Supplier<Operator> factory(long offset, long count) {
        AtomicLong seen = new AtomicLong();
        long end = count > Long.MAX_VALUE - offset ? Long.MAX_VALUE : offset + count;
        return () -> new LimitOperator(seen, offset, end);
    }

    @Override
    public boolean isSatisfied() {
        return seen.get() >= end || start == end;
    }

    @Override
    protected Page map(Page page) {
        long first = seen.getAndAdd(page.size());
        long from = Math.max(start, first);
        long to = Math.min(end, first + page.size());
        return from >= to ? Page.EMPTY : page.region((int) (from - first), (int) (to - from));
    }
}
