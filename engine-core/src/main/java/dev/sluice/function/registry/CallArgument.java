package dev.sluice.function.registry;

import dev.sluice.plan.expression.Expression;
import dev.sluice.plan.expression.Lambda;
import dev.sluice.spi.type.Type;
import java.util.List;

/** An argument of a call that may have lambdas. */
public sealed interface CallArgument {
    /** An argument that has its type already. */
    record Value(Expression expression) implements CallArgument {}

    /**
     * A lambda, which can be analyzed only once the other arguments have given its parameters their types.
     *
     * @param analyze called again if the lambda's own result widens its parameters, as in {@code reduce}
     */
    record Function(int arity, java.util.function.Function<List<Type>, Lambda> analyze) implements CallArgument {}
}
