package dev.sluice.userfunction;

import dev.sluice.encoder.ValueEncoder;
import dev.sluice.function.FunctionDefinition;
import dev.sluice.spi.Decimal;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.function.AggregateFunction;
import dev.sluice.spi.function.ScalarFunction;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Defines functions from annotated classes and from lambdas. What cannot be one is refused at once, with the reason. */
public final class UserFunctions {
    private static final MethodHandles.Lookup LOOKUP = MethodHandles.lookup();

    private UserFunctions() {}

    /**
     * The functions that a class declares.
     *
     * @param receiver for methods that are not static
     */
    public static List<FunctionDefinition> annotatedIn(Class<?> owner, @Nullable Object receiver) {
        List<FunctionDefinition> definitions = new ArrayList<>();
        try {
            for (Method method : owner.getDeclaredMethods()) {
                if (method.isAnnotationPresent(ScalarFunction.class) && !method.isBridge()) {
                    definitions.add(scalar(method, receiver));
                }
            }
            if (owner.isAnnotationPresent(AggregateFunction.class)) {
                definitions.add(aggregate(owner));
            }
        } catch (ReflectiveOperationException | SluiceException e) {
            throw new IllegalArgumentException(
                    "Cannot make a function of " + owner.getName() + ": " + e.getMessage(), e);
        }
        if (definitions.isEmpty()) {
            throw new IllegalArgumentException(
                    owner.getName() + " has no @ScalarFunction method, and is no @AggregateFunction");
        }
        definitions.sort(
                Comparator.comparing(definition -> definition.signature().toString()));
        return definitions;
    }

    /** A {@link Function} or {@link BiFunction} with the classes of its parameters and its result. */
    public static FunctionDefinition lambda(String name, Object function, List<Class<?>> parameters, Class<?> result) {
        MethodHandle apply = method(parameters.size() == 1 ? Function.class : BiFunction.class, "apply")
                .bindTo(function);
        List<Slot> slots = parameters.stream().map(type -> Slot.of(type, name)).toList();
        MethodHandle typed = apply.asType(MethodType.methodType(result, parameters));
        return new UserScalar(name, typed, slots, Slot.of(result, name), false).define(checkedName(name), "");
    }

    /** An aggregate that combines values two at a time, and is NULL where there are none. */
    public static <T> FunctionDefinition reduction(String name, Class<T> type, BinaryOperator<T> combine) {
        Supplier<Reduction<T>> create = () -> new Reduction<>(combine);
        Slot value = Slot.of(MethodType.methodType(type).wrap().returnType(), name);
        UserAggregate.Steps steps = new UserAggregate.Steps(
                method(Supplier.class, "get").bindTo(create),
                method(Reduction.class, "add"),
                method(Reduction.class, "merge"),
                method(Reduction.class, "result"));
        try {
            UserAggregate.StateField field = new UserAggregate.StateField(
                    accessible(Reduction.class.getDeclaredField("value")), value.encoder());
            return new UserAggregate(checkedName(name), steps, List.of(value), value, List.of(field)).define("");
        } catch (NoSuchFieldException e) {
            throw SluiceException.of(e);
        }
    }

    private static FunctionDefinition scalar(Method method, @Nullable Object receiver) {
        ScalarFunction annotation = method.getAnnotation(ScalarFunction.class);
        String name = checkedName(annotation.value().isEmpty() ? method.getName() : annotation.value());
        boolean isStatic = Modifier.isStatic(method.getModifiers());
        if (!isStatic && receiver == null) {
            throw new IllegalArgumentException(
                    method.getName() + " is not static, so register an instance of its class");
        }
        FunctionDefinition definition = new UserScalar(
                        name,
                        isStatic ? handle(method) : handle(method).bindTo(receiver),
                        Slot.parametersOf(method, name),
                        Slot.resultOf(method, name),
                        annotation.calledOnNull())
                .define(name, annotation.description());
        return annotation.deterministic() ? definition : definition.nondeterministic();
    }

    private static FunctionDefinition aggregate(Class<?> state) throws ReflectiveOperationException {
        AggregateFunction annotation = state.getAnnotation(AggregateFunction.class);
        String name = checkedName(annotation.value());
        Method add = onlyMethod(state, "add");
        Method result = state.getDeclaredMethod("result");
        List<UserAggregate.StateField> fields = new ArrayList<>();
        for (Class<?> owner = state; owner != null; owner = owner.getSuperclass()) {
            for (java.lang.reflect.Field field : owner.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers()) && !Modifier.isTransient(field.getModifiers())) {
                    fields.add(new UserAggregate.StateField(
                            accessible(field),
                            new ValueEncoder(
                                    field.getGenericType(),
                                    field.getAnnotation(Decimal.class),
                                    name + "." + field.getName())));
                }
            }
        }
        // Every worker has to see the fields in the same order, which reflection does not promise.
        fields.sort(Comparator.comparing(field -> field.field().getName()));
        UserAggregate.Steps steps = new UserAggregate.Steps(
                LOOKUP.unreflectConstructor(accessible(state.getDeclaredConstructor())),
                handle(add),
                handle(state.getDeclaredMethod("merge", state)),
                handle(result));
        return new UserAggregate(name, steps, Slot.parametersOf(add, name), Slot.resultOf(result, name), fields)
                .define(annotation.description());
    }

    private static String checkedName(String name) {
        if (!name.matches("[\\p{L}_][\\p{L}\\p{N}_]*")) {
            throw new IllegalArgumentException(
                    "A function's name is made of letters, digits and underscores, unlike '" + name + "'");
        }
        return name.toLowerCase(Locale.ROOT);
    }

    private static MethodHandle method(Class<?> owner, String name) {
        return handle(onlyMethod(owner, name));
    }

    private static Method onlyMethod(Class<?> owner, String name) {
        List<Method> found = Arrays.stream(owner.getDeclaredMethods())
                .filter(method -> method.getName().equals(name) && !method.isBridge())
                .toList();
        if (found.size() != 1) {
            throw new IllegalArgumentException(owner.getName() + " needs exactly one method named " + name);
        }
        return found.get(0);
    }

    private static MethodHandle handle(Method method) {
        try {
            return LOOKUP.unreflect(accessible(method));
        } catch (IllegalAccessException e) {
            throw SluiceException.of(e);
        }
    }

    private static <T extends AccessibleObject> T accessible(T member) {
        member.setAccessible(true);
        return member;
    }

    /** The state of a {@link #reduction}. */
    static final class Reduction<T> {
        private final BinaryOperator<T> combine;
        private @Nullable T value;

        Reduction(BinaryOperator<T> combine) {
            this.combine = combine;
        }

        void add(@Nullable T added) {
            value = value == null ? added : added == null ? value : combine.apply(value, added);
        }

        void merge(Reduction<T> later) {
            add(later.value);
        }

        @Nullable
        T result() {
            return value;
        }
    }
}
