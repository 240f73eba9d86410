package dev.sluice.function;

import static java.util.Objects.requireNonNull;

import dev.sluice.plan.expression.Expression;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Makes {@link RowFunction}s of public methods, which it finds by their names. */
public final class Methods {
    private static final ClassValue<Map<String, Method>> BY_NAME = new ClassValue<>() {
        @Override
        protected Map<String, Method> computeValue(Class<?> owner) {
            Map<String, Method> methods = new HashMap<>();
            for (Method method : owner.getDeclaredMethods()) {
                if (Modifier.isPublic(method.getModifiers())) {
                    methods.put(method.getName(), method);
                }
            }
            return methods;
        }
    };

    private Methods() {}

    /** The one public method of that name. */
    public static Method find(Class<?> owner, String name) {
        return requireNonNull(BY_NAME.get(owner).get(name), name);
    }

    /** The method whose name has {@code Wide} added, or else the same one. */
    static Method wideForm(Method method) {
        return BY_NAME.get(method.getDeclaringClass())
                .getOrDefault(method.getName().concat("Wide"), method);
    }

    /** A static method that never returns null. */
    public static RowFunction of(Class<?> owner, String name, List<Expression> arguments, Object... bound) {
        return new RowFunction(find(owner, name), List.of(bound), arguments, false, null);
    }

    /** A method of an object that never returns null. */
    public static RowFunction on(Object receiver, String name, List<Expression> arguments) {
        return of(receiver.getClass(), name, arguments, receiver);
    }

    /** A function of 128-bit values together with its form for values that fit longs. */
    public static RowFunction withNarrow(RowFunction wide, RowFunction narrow) {
        return new RowFunction(wide.method(), wide.bound(), wide.arguments(), wide.nullable(), narrow);
    }
}
