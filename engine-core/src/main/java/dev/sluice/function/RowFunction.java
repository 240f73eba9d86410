package dev.sluice.function;

import dev.sluice.plan.expression.Expression;
import java.lang.reflect.Method;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A method that computes one row, and that generated loops call. It is not called where an argument is NULL: the result
 * is NULL there.
 *
 * <p>Its parameters are the bound values and then the arguments, each a {@code long}, {@code boolean}, {@code double},
 * {@code Int128}, {@code Slice} or {@code List} as its storage says, or an {@code Object} for any stored value. So is
 * its result, which may also be a {@code Long}, {@code Boolean} or {@code Double}, and may share bytes with an argument
 * or with a buffer that the next row overwrites.
 *
 * @param method static, or else called on the first bound value
 * @param bound values that are the same for all rows, such as a power of ten or a compiled pattern
 * @param nullable whether the method can return null
 * @param narrow the same function over the same arguments with a {@code long} for every {@code Int128}. It throws
 *     {@link ArithmeticException} if that does not suffice, and the page is then computed again by this one
 */
public record RowFunction(
        Method method,
        List<Object> bound,
        List<Expression> arguments,
        boolean nullable,
        @Nullable RowFunction narrow) implements ScalarImplementation {
    public RowFunction {
        bound = List.copyOf(bound);
        arguments = List.copyOf(arguments);
    }

    /** Whether calls belong within the brackets of {@link UserCode}. */
    public boolean callsUser() {
        return UserCode.Caller.class.isAssignableFrom(method.getDeclaringClass());
    }
}
