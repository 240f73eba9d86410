package dev.sluice.operator.sort;

import dev.sluice.operator.scan.DynamicFilter;
import dev.sluice.operator.scan.KeyFilter;
import dev.sluice.plan.SortKey;
import dev.sluice.spi.connector.LongFilter;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The worst first key that can still be among the rows of a top-N. Its drivers tighten it, and scans below it use it. */
public final class TopNDynamicFilter implements DynamicFilter.Offer {
    private final boolean descending;
    private volatile @Nullable KeyFilter filter;

    public TopNDynamicFilter(boolean descending) {
        this.descending = descending;
    }

    /** Whether a first key is one that can have a bound. */
    public static boolean suits(SortKey key) {
        return !key.nullsFirst() && KeyFilter.suits(key.column().type());
    }

    @Override
    public CompletableFuture<?> accept() {
        return CompletableFuture.completedFuture(null);
    }

    @Override
    public @Nullable KeyFilter filter() {
        return filter;
    }

    @Override
    public boolean seeksLargest() {
        return descending;
    }

    synchronized void tighten(LongFilter range) {
        KeyFilter known = filter;
        if (known == null
                || range.low() > known.values().low()
                || range.high() < known.values().high()) {
            filter = new KeyFilter(range);
        }
    }
}
