package dev.sluice.codegen;

import org.jspecify.annotations.Nullable;

/** A generated loop that computes a tree of calls for each row of a page. */
public interface Kernel {
    /**
     * Computes a page.
     *
     * @param inputs one for each leaf of the shape, from the left: a {@code long[]} or {@code double[]} for a column
     *     that a primitive parameter takes, a flat column for any other, and a boxed value for a scalar
     * @param skipped the rows whose result is NULL because an input is
     * @param output a {@code long[]} or {@code double[]} for a primitive result, and otherwise a column builder
     */
    void run(Object[] inputs, boolean @Nullable [] skipped, int count, Object output);
}
