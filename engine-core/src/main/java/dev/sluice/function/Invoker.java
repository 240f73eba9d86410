package dev.sluice.function;

import dev.sluice.spi.SluiceException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Calls a {@link RowFunction} on boxed stored values, where generating code would not pay. It serves one thread. */
public final class Invoker {
    private final Method method;
    private final boolean callsUser;
    private final @Nullable Object receiver;
    private final Class<?>[] parameterTypes;
    private final @Nullable Object[] parameters;

    public Invoker(RowFunction function) {
        method = function.method();
        callsUser = function.callsUser();
        List<Object> bound = function.bound();
        boolean isStatic = Modifier.isStatic(method.getModifiers());
        receiver = isStatic ? null : bound.get(0);
        parameterTypes = method.getParameterTypes();
        parameters = Arrays.copyOf(bound.subList(isStatic ? 0 : 1, bound.size()).toArray(), parameterTypes.length);
    }

    public @Nullable Object invoke(@Nullable Object... arguments) {
        int first = parameters.length - arguments.length;
        for (int i = 0; i < arguments.length; i++) {
            parameters[first + i] = parameterTypes[first + i] == boolean.class && arguments[i] instanceof Long flag
                    ? (Object) (flag != 0)
                    : arguments[i];
        }
        if (callsUser) {
            UserCode.enter();
        }
        try {
            Object result = method.invoke(receiver, parameters);
            return result instanceof Boolean flag ? (Object) (flag ? 1L : 0L) : result;
        } catch (InvocationTargetException e) {
            throw SluiceException.of(e.getTargetException());
        } catch (IllegalAccessException e) {
            throw SluiceException.of(e);
        } finally {
            if (callsUser) {
                UserCode.exit();
            }
        }
    }
}
