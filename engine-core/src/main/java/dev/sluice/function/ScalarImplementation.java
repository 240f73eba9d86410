package dev.sluice.function;

import dev.sluice.plan.expression.Expression;
import java.util.List;

/** How one call is computed. It serves one thread, so it may keep buffers and caches. */
public sealed interface ScalarImplementation permits RowFunction, ColumnFunction {
    /** The expressions whose values it takes: those of the call, less any that it has worked in. */
    List<Expression> arguments();
}
