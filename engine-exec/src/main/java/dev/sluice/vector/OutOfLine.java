package dev.sluice.vector;

import dev.sluice.spi.SluiceException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Calls code in a way that the JIT does not inline, for a few nanoseconds a call.
 *
 * <p>Left alone, it compiles a driver and all its operators as one method. That takes most of a second, during which no
 * other loop is compiled, and starts over whenever a query takes a new branch anywhere. So the calls that hand a whole
 * page to another part go through here.
 */
public final class OutOfLine {
    // Not final, because the JIT inlines through a handle that is a constant.
    private static MethodHandle get = find(Supplier.class, "get", Object.class);
    private static MethodHandle run = find(Runnable.class, "run", void.class);

    private OutOfLine() {}

    @SuppressWarnings("unchecked")
    public static <T extends @Nullable Object> T call(Supplier<T> work) {
        try {
            return (T) (Object) get.invokeExact(work);
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    public static void run(Runnable work) {
        try {
            run.invokeExact(work);
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    private static RuntimeException unchecked(Throwable failure) {
        if (failure instanceof Error error) {
            throw error;
        }
        return failure instanceof RuntimeException known ? known : SluiceException.of(failure);
    }

    private static MethodHandle find(Class<?> owner, String name, Class<?> result) {
        try {
            return MethodHandles.publicLookup().findVirtual(owner, name, MethodType.methodType(result));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Cannot find " + name, e);
        }
    }
}
