package dev.sluice.userfunction;

import dev.sluice.function.ColumnFunction;
import dev.sluice.function.FunctionDefinition;
import dev.sluice.function.Signature;
import dev.sluice.spi.column.Column;
import dev.sluice.spi.column.ConstantColumn;
import dev.sluice.spi.column.FlatColumn;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.column.Vectors;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** A user's scalar function, computed for a page. It keeps nothing between pages, so all threads share it. */
final class UserScalar implements ColumnFunction.Body {
    private final List<Slot> parameters;
    private final Slot result;
    private final boolean calledOnNull;
    private final RowCalls calls;

    UserScalar(String name, MethodHandle target, List<Slot> parameters, Slot result, boolean calledOnNull) {
        if (calledOnNull
                && parameters.stream()
                        .anyMatch(parameter -> parameter.javaClass().isPrimitive())) {
            throw new IllegalArgumentException(name + " is called on NULL, so it cannot have a primitive parameter");
        }
        this.parameters = parameters;
        this.result = result;
        this.calledOnNull = calledOnNull;
        calls = new RowCalls(
                name,
                target,
                Stream.concat(parameters.stream(), Stream.of(result))
                        .<Class<?>>map(Slot::arrayClass)
                        .toList());
    }

    FunctionDefinition define(String name, String description) {
        return FunctionDefinition.scalar(
                Signature.of(name, Slot.types(parameters), result.type()),
                description,
                (call, context) -> new ColumnFunction(call.arguments(), this));
    }

    @Override
    public Column apply(Page values, List<ColumnFunction.BoundLambda> lambdas) {
        int size = values.size();
        int[] rows = calledOnNull ? Vectors.sequence(0, size) : RowCalls.completeRows(values);
        if (rows.length == size || rows.length == 0) {
            return rows.length == 0 ? ConstantColumn.of(result.type(), null, size) : compute(values);
        }
        FlatColumn computed = compute(values.gather(rows, rows.length));
        int[] positions = new int[size];
        boolean[] nulls = new boolean[size];
        Arrays.fill(nulls, true);
        for (int i = 0; i < rows.length; i++) {
            positions[rows[i]] = i;
            nulls[rows[i]] = computed.isNull(i);
        }
        return computed.gather(positions, size).withNulls(nulls);
    }

    private FlatColumn compute(Page values) {
        Object[] arrays = new Object[parameters.size() + 1];
        for (int i = 0; i < parameters.size(); i++) {
            arrays[i] = parameters.get(i).toArray(values.column(i));
        }
        arrays[parameters.size()] = result.newArray(values.size());
        calls.run(values.size(), arrays);
        return result.toColumn(arrays[parameters.size()]);
    }
}
