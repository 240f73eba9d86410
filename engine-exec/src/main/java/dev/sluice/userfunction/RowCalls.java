package dev.sluice.userfunction;

import dev.sluice.function.Cancellation;
import dev.sluice.function.UserCode;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.column.Column;
import dev.sluice.spi.column.FlatColumn;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.column.Vectors;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Calls a user's code for each row of some arrays. Reading the arguments, the call and storing the result are one method
 * handle, which the JVM compiles into direct calls.
 */
final class RowCalls {
    private final String function;

    /** Takes the arrays and a row. */
    private final MethodHandle step;

    /** @param arrays the classes of the arrays that hold the target's arguments, and then its result if it has one */
    RowCalls(String function, MethodHandle target, List<Class<?>> arrays) {
        this.function = function;
        int arity = target.type().parameterCount();
        List<Class<?>> elements =
                arrays.stream().<Class<?>>map(Class::getComponentType).toList();
        Class<?> result = arrays.size() > arity ? elements.get(arity) : void.class;
        MethodHandle call = MethodHandles.explicitCastArguments(
                target.asFixedArity(), MethodType.methodType(result, elements.subList(0, arity)));
        for (int i = arity - 1; i >= 0; i--) {
            call = MethodHandles.collectArguments(
                    call, i, accessor(MethodHandles.arrayElementGetter(arrays.get(i)), i));
        }
        if (result != void.class) {
            call = MethodHandles.collectArguments(
                    accessor(MethodHandles.arrayElementSetter(arrays.get(arity)), arity), 2, call);
        }
        int[] order = IntStream.range(0, call.type().parameterCount())
                .map(index -> index % 2)
                .toArray();
        step = MethodHandles.permuteArguments(
                call, MethodType.methodType(void.class, Object[].class, int.class), order);
    }

    /** The rows in which no column is NULL. */
    static int[] completeRows(Page page) {
        int[] rows = Vectors.sequence(0, page.size());
        for (int i = 0; i < page.width(); i++) {
            Column column = page.column(i);
            if (!(column instanceof FlatColumn flat) || flat.nulls() != null) {
                rows = Arrays.stream(rows).filter(row -> !column.isNull(row)).toArray();
            }
        }
        return rows;
    }

    void run(int size, Object... arrays) {
        UserCode.enter();
        try {
            for (int row = 0; row < size; row++) {
                Cancellation.check();
                step.invokeExact(arrays, row);
            }
        } catch (SluiceException e) {
            throw e;
        } catch (Throwable e) {
            throw new SluiceException(ErrorCode.FUNCTION_FAILED, "Function " + function + " failed: " + e, e);
        } finally {
            UserCode.exit();
        }
    }

    /** Makes a getter or setter take all the arrays in place of the one at that index. */
    private static MethodHandle accessor(MethodHandle ofOneArray, int index) {
        MethodHandle array = MethodHandles.insertArguments(MethodHandles.arrayElementGetter(Object[].class), 1, index);
        return MethodHandles.filterArguments(
                ofOneArray,
                0,
                array.asType(MethodType.methodType(ofOneArray.type().parameterType(0), Object[].class)));
    }
}
