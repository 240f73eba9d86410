package dev.sluice.codegen;

import dev.sluice.codegen.Code.Value;
import dev.sluice.spi.column.BytesColumn;
import dev.sluice.spi.column.Column;
import dev.sluice.spi.column.ColumnBuilder;
import dev.sluice.spi.column.Int128Column;
import dev.sluice.spi.type.Int128;
import dev.sluice.spi.type.Slice;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Writes the kernel of a shape. For {@code a * (1 - b)} that is, in effect:
 *
 * <pre>{@code
 * long[] a = (long[]) inputs[0];
 * long one = (Long) inputs[1];
 * long[] b = (long[]) inputs[2];
 * for (int i = 0; i < count; i++) {
 *     if (skipped == null || !skipped[i]) {
 *         output[i] = multiply(a[i], subtract(one, b[i]));
 *     }
 * }
 * }</pre>
 */
public final class KernelGenerator {
    private static final Method RUN =
            Code.method(Kernel.class, "run", Object[].class, boolean[].class, int.class, Object.class);

    private final Code code;
    private int nextInput;

    private KernelGenerator(Code code) {
        this.code = code;
    }

    public static Kernel kernel(Shape.Invocation shape) {
        return ClassCache.get(shape, Kernel.class, () -> new ClassBuilder<>(
                        Kernel.class, "Kernel_" + shape.method().getName())
                .implement(RUN, code -> new KernelGenerator(code).writeLoop(shape))
                .instantiate());
    }

    private void writeLoop(Shape.Invocation shape) {
        Class<?> result = shape.method().getReturnType();
        UnaryOperator<Value> row = prepare(shape, result);
        Value output = code.local(
                code.convert(code.parameter(3), result.isPrimitive() ? arrayOf(result) : ColumnBuilder.class));
        code.repeat(code.parameter(2), index -> {
            if (result.isPrimitive()) {
                code.ifMarked(
                        code.parameter(1), index, () -> {}, () -> code.setElement(output, index, row.apply(index)));
            } else {
                code.ifMarked(
                        code.parameter(1),
                        index,
                        () -> code.run(code.call(Code.method(ColumnBuilder.class, "appendNull"), output)),
                        () -> code.run(code.call(Results.appender(result), output, row.apply(index))));
            }
        });
    }

    /** Loads a shape's inputs into variables, ahead of the loop, and gives its value for the index of a row. */
    private UnaryOperator<Value> prepare(Shape shape, Class<?> wanted) {
        if (shape instanceof Shape.Invocation invocation) {
            List<Class<?>> types = Code.operandTypes(invocation.method());
            List<UnaryOperator<Value>> operands = new ArrayList<>();
            for (int i = 0; i < types.size(); i++) {
                operands.add(prepare(invocation.operands().get(i), types.get(i)));
            }
            return index -> {
                List<Value> values = new ArrayList<>();
                operands.forEach(operand -> values.add(operand.apply(index)));
                Value value = code.call(invocation.method(), values);
                // A boolean's stored value is a Long.
                return value.type() == boolean.class && !wanted.isPrimitive() ? code.convert(value, long.class) : value;
            };
        }
        if (shape == Shape.Leaf.SCALAR) {
            Value scalar = input(wanted);
            return index -> scalar;
        }
        if (wanted.isPrimitive()) {
            Value array = input(arrayOf(wanted));
            return index -> code.element(array, index);
        }
        Method reader = wanted == Slice.class
                ? Code.method(BytesColumn.class, "value", int.class)
                : wanted == Int128.class
                        ? Code.method(Int128Column.class, "value", int.class)
                        : Code.method(Column.class, "get", int.class);
        Value column = input(reader.getDeclaringClass());
        return index -> code.call(reader, column, index);
    }

    private Value input(Class<?> type) {
        return code.local(code.convert(code.element(code.parameter(0), code.constant(nextInput++)), type));
    }

    private static Class<?> arrayOf(Class<?> primitive) {
        return primitive == double.class ? double[].class : long[].class;
    }
}
