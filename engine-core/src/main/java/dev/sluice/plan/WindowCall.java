package dev.sluice.plan;

import dev.sluice.plan.expression.Variable;

/**
 * A call of a window function, or of an aggregate function over a frame.
 *
 * <p>The window functions are {@code row_number}, {@code rank}, {@code dense_rank} and {@code ntile(n)}, which give a
 * BIGINT; {@code percent_rank} and {@code cume_dist}, which give a DOUBLE; and {@code lag(x, offset, default)}, {@code
 * lead(x, offset, default)}, {@code first_value(x)}, {@code last_value(x)} and {@code nth_value(x, n)}, which give the
 * type of {@code x}. Offsets and counts are BIGINTs, and {@code lag} and {@code lead} may lack their last arguments.
 */
public record WindowCall(AggregateCall call, Frame frame, boolean ignoreNulls) {
    public Variable output() {
        return call.output();
    }

    /** Whether the call is known to give a result for any rows. An offset or a count may be out of range. */
    public boolean neverFails() {
        return frame.start().offset() == null
                && frame.end().offset() == null
                && (call.arguments().isEmpty() || call.neverFails());
    }
}
