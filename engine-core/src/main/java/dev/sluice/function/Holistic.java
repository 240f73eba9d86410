package dev.sluice.function;

import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate whose state is all of its values. Merging such states for each frame of a window would take quadratic time,
 * so a window keeps the values of one frame in order as that slides, and reads the result from them. NULLs never count.
 */
public sealed interface Holistic {
    /** A result that depends on how often each value occurs. */
    enum Frequency implements Holistic {
        DISTINCT_COUNT,
        /** Of values that are equally frequent, the smallest. */
        MODE
    }

    /** A result that another aggregate, whose state is small and ignores order, computes from the distinct values. */
    record OfDistinct(AggregateImplementation plain) implements Holistic {}

    /** A result that is picked from the sorted values. */
    @FunctionalInterface
    non-sealed interface OrderStatistic extends Holistic {
        /**
         * The stored result for at least one value.
         *
         * @param settings the stored arguments after the first
         * @param ascending gives the value of a rank, from 0 on
         */
        @Nullable
        Object pick(List<?> settings, int count, IntFunction<@Nullable Object> ascending);
    }
}
