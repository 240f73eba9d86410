package dev.sluice.plan;

import dev.sluice.plan.expression.Variable;
import dev.sluice.plan.expression.Variables;
import dev.sluice.spi.type.DecimalType;
import dev.sluice.spi.type.SimpleType;
import dev.sluice.spi.type.Type;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A call of an aggregate function.
 *
 * @param filter a boolean column: only the rows where it is true count
 * @param state in a final aggregation, the input column that holds the partial states. The other columns then only give
 *     their types
 */
public record AggregateCall(
        Variable output,
        String function,
        List<Variable> arguments,
        boolean distinct,
        @Nullable Variable filter,
        List<SortKey> orderBy,
        @Nullable Variable state) {
    /** With six digits to spare, a sum overflows only after a million values that are all as large as can be. */
    private static final int MAX_SAFE_PRECISION = 32;

    public AggregateCall {
        arguments = List.copyOf(arguments);
        orderBy = List.copyOf(orderBy);
    }

    /** A plain call. {@code count(*)} is {@code count} without arguments. */
    public static AggregateCall of(Variable output, String function, List<Variable> arguments) {
        return new AggregateCall(output, function, arguments, false, null, List.of(), null);
    }

    /** Whether the call is known to give a result for any rows. */
    public boolean neverFails() {
        return switch (function) {
            case "count", "min", "max" -> arguments.size() <= 1;
            case "sum", "avg" -> sumsSafely(arguments.get(0).type());
            default -> false;
        };
    }

    /** Whether a sum of some of the values cannot overflow or be rounded where the whole sum would not. */
    private static boolean sumsSafely(Type type) {
        if (type instanceof DecimalType decimal) {
            return decimal.precision() <= MAX_SAFE_PRECISION;
        }
        return type == SimpleType.DOUBLE || (SimpleType.isInteger(type) && type != SimpleType.BIGINT);
    }

    public AggregateCall withOutput(Variable other) {
        return new AggregateCall(other, function, arguments, distinct, filter, orderBy, state);
    }

    /** The columns that the function's accumulator takes: the arguments, and then those to order by. */
    public List<Variable> operands() {
        List<Variable> operands = new ArrayList<>(arguments);
        for (SortKey key : orderBy) {
            operands.add(key.column());
        }
        return operands;
    }

    /** The input columns that the call reads. */
    public List<Variable> inputs() {
        if (state != null) {
            return List.of(state);
        }
        return filter == null ? operands() : Variables.concat(operands(), List.of(filter));
    }
}
