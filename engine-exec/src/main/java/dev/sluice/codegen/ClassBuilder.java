package dev.sluice.codegen;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.V17;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/** Writes a hidden class that implements one interface. */
public final class ClassBuilder<T> {
    private static final String OBJECT = "java/lang/Object";

    private final Class<T> contract;
    private final ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
    /** The method handles that the code calls. They become class data, which the JIT takes for constants. */
    private final List<MethodHandle> handles = new ArrayList<>();

    /** The name shows in profiles and stack traces. */
    public ClassBuilder(Class<T> contract, String name) {
        this.contract = contract;
        String internalName = "dev/sluice/codegen/" + name;
        writer.visit(
                V17, ACC_PUBLIC | ACC_FINAL, internalName, null, OBJECT, new String[] {Type.getInternalName(contract)});
        MethodVisitor constructor = writer.visitMethod(ACC_PUBLIC, "<init>", "()V", null, null);
        constructor.visitVarInsn(ALOAD, 0);
        constructor.visitMethodInsn(INVOKESPECIAL, OBJECT, "<init>", "()V", false);
        constructor.visitInsn(RETURN);
        constructor.visitMaxs(0, 0);
    }

    /** Implements a void method of the interface. */
    public ClassBuilder<T> implement(Method method, Consumer<Code> body) {
        return declare(method.getName(), MethodType.methodType(void.class, method.getParameterTypes()), code -> {
            body.accept(code);
            return new Code.Value(void.class, () -> {});
        });
    }

    /** Adds a public method, whose body gives its result. */
    ClassBuilder<T> declare(String name, MethodType signature, Function<Code, Code.Value> body) {
        MethodVisitor visitor = writer.visitMethod(ACC_PUBLIC, name, signature.toMethodDescriptorString(), null, null);
        Code code = new Code(visitor, signature.parameterList(), handles);
        code.convert(body.apply(code), signature.returnType()).emit().run();
        visitor.visitInsn(Type.getType(signature.returnType()).getOpcode(IRETURN));
        visitor.visitMaxs(0, 0);
        return this;
    }

    public T instantiate() {
        try {
            Class<?> defined = MethodHandles.lookup()
                    .defineHiddenClassWithClassData(writer.toByteArray(), List.copyOf(handles), true)
                    .lookupClass();
            return contract.cast(defined.getConstructor().newInstance());
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Cannot define a generated class", e);
        }
    }
}
