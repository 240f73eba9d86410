package dev.sluice.codegen;

import java.lang.reflect.Method;
import java.util.List;

/** What a kernel computes, without its data. */
public sealed interface Shape {
    /** An input of a kernel. Its type is that of the parameter which takes it. */
    enum Leaf implements Shape {
        COLUMN,
        SCALAR
    }

    /** A call, with a shape for each of {@link Code#operandTypes}. */
    record Invocation(Method method, List<Shape> operands) implements Shape {}
}
