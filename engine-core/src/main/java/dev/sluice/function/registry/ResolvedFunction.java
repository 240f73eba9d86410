package dev.sluice.function.registry;

import dev.sluice.spi.type.Type;
import java.util.List;

/**
 * The overload that takes some arguments.
 *
 * @param name the function's own name, where the call used another
 * @param argumentTypes to which the arguments have to be coerced
 */
public record ResolvedFunction(String name, List<Type> argumentTypes, Type resultType) {
    public ResolvedFunction {
        argumentTypes = List.copyOf(argumentTypes);
    }
}
