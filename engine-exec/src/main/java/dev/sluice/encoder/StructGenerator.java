package dev.sluice.encoder;

import dev.sluice.codegen.ClassBuilder;
import dev.sluice.codegen.Code;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;

/** Writes the {@link StructCode} of a class. It reaches the class through method handles, which the JIT inlines. */
final class StructGenerator {
    private static final Method SPLIT =
            Code.method(StructCode.class, "split", Object[].class, int.class, FieldSink.class);
    private static final Method ASSEMBLE =
            Code.method(StructCode.class, "assemble", FieldSource.class, int.class, Object[].class);

    private final Constructor<?> constructor;
    private final List<Struct.Property> properties;

    private StructGenerator(Constructor<?> constructor, List<Struct.Property> properties) {
        this.constructor = constructor;
        this.properties = properties;
    }

    static StructCode generate(Constructor<?> constructor, List<Struct.Property> properties) {
        StructGenerator generator = new StructGenerator(constructor, properties);
        return new ClassBuilder<>(StructCode.class, "Struct")
                .implement(SPLIT, generator::split)
                .implement(ASSEMBLE, generator::assemble)
                .instantiate();
    }

    private void split(Code code) {
        code.repeat(code.parameter(1), row -> {
            Code.Value object = code.local(code.element(code.parameter(0), row));
            for (int field = 0; field < properties.size(); field++) {
                Class<?> carrier = properties.get(field).carrier();
                MethodHandle getter =
                        handle(properties.get(field).getter(), MethodType.methodType(carrier, Object.class));
                Method put = Code.method(FieldSink.class, "put" + suffix(carrier), int.class, int.class, carrier);
                code.run(code.call(
                        put, code.parameter(2), code.constant(field), row, code.invoke(getter, List.of(object))));
            }
        });
    }

    private void assemble(Code code) {
        code.repeat(code.parameter(1), row -> {
            List<Code.Value> values = new ArrayList<>();
            for (int field = 0; field < properties.size(); field++) {
                Method get = Code.method(
                        FieldSource.class, "get" + suffix(properties.get(field).carrier()), int.class, int.class);
                values.add(code.call(get, code.parameter(0), code.constant(field), row));
            }
            List<Code.Value> arguments = values.subList(0, constructor.getParameterCount());
            MethodType signature = MethodType.methodType(
                    Object.class,
                    arguments.stream().<Class<?>>map(Code.Value::type).toList());
            Code.Value object = code.local(code.invoke(handle(constructor, signature), arguments));
            for (int field = 0; field < properties.size(); field++) {
                Method setter = properties.get(field).setter();
                if (setter != null) {
                    MethodType set = MethodType.methodType(
                            void.class, Object.class, values.get(field).type());
                    code.run(code.invoke(handle(setter, set), List.of(object, values.get(field))));
                }
            }
            code.setElement(code.parameter(2), row, object);
        });
    }

    private static String suffix(Class<?> carrier) {
        return carrier == long.class ? "Long" : carrier == double.class ? "Double" : "Object";
    }

    /** Narrowing is a plain cast here: ranges are checked a column at a time. */
    private static MethodHandle handle(java.lang.reflect.Executable member, MethodType signature) {
        try {
            MethodHandle handle = member instanceof Method method
                    ? MethodHandles.lookup().unreflect(method)
                    : MethodHandles.lookup().unreflectConstructor((Constructor<?>) member);
            return MethodHandles.explicitCastArguments(handle.asFixedArity(), signature);
        } catch (IllegalAccessException e) {
            throw new IllegalArgumentException("it cannot be reached", e);
        }
    }
}
