package dev.sluice.function.registry;

import dev.sluice.function.FunctionDefinition;
import dev.sluice.function.scalar.Arithmetic;
import java.util.List;

/** The groups of built-in functions, with their names. Further names of a function follow its own, after {@code =}. */
enum Family {
    ARITHMETIC("$add $subtract $multiply $divide $modulus $negate");

    private final String names;

    Family(String names) {
        this.names = names;
    }

    String names() {
        return names;
    }

    /** The definitions of that name, and perhaps others. */
    List<FunctionDefinition> define(String name) {
        return Arithmetic.define(name);
    }
}
