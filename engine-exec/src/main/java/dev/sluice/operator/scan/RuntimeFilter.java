package dev.sluice.operator.scan;

import dev.sluice.plan.expression.Variable;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A filter that a join offers to the scans below its probe side.
 *
 * @param column the one that holds the join's key
 * @param steady whether a scan has to apply it to all rows or none, because half a group would give a wrong aggregate
 */
public record RuntimeFilter(Variable column, Offer keys, boolean steady) {
    /** One key of one join. */
    public interface Offer {
        /** Tells the join that a scan wants the filter, and gives a future for when it is there. */
        CompletableFuture<?> accept();

        /** The filter, or null if there is none to be had. */
        @Nullable
        KeyFilter filter();
    }

    /** The same filter for another column with the same values. */
    public RuntimeFilter on(Variable other) {
        return new RuntimeFilter(other, keys, steady);
    }

    public RuntimeFilter steadied() {
        return new RuntimeFilter(column, keys, true);
    }
}
