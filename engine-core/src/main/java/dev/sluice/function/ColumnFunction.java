package dev.sluice.function;

import dev.sluice.plan.expression.Expression;
import dev.sluice.spi.column.Column;
import dev.sluice.spi.column.Page;
import java.util.List;

/** A function of whole columns, NULLs included: the form for arrays, maps, rows and lambdas. */
public record ColumnFunction(List<Expression> arguments, Body body) implements ScalarImplementation {
    public ColumnFunction {
        arguments = List.copyOf(arguments);
    }

    /** The computation. Its result is valid until its next call, and for no longer than its arguments. */
    @FunctionalInterface
    public interface Body {
        /**
         * Computes the function for a page.
         *
         * @param values the arguments that are not lambdas, in order
         * @param lambdas the others, in order
         */
        Column apply(Page values, List<BoundLambda> lambdas);
    }

    /** A lambda with the columns that it captures. */
    @FunctionalInterface
    public interface BoundLambda {
        /**
         * Computes the body for many sets of parameters. The result is valid until the next call.
         *
         * @param rows for each set of parameters, the row of the call's page that it belongs to
         */
        Column apply(Page parameters, int[] rows);
    }
}
