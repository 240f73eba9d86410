package dev.sluice.build;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Spells out the {@code equals} and {@code hashCode} of records, with the same results. The JVM would assemble each from
 * method handles when it is first called, which takes milliseconds.
 */
final class RecordMethods {
    private static final Type OBJECTS = Type.getType(Objects.class);
    private static final Type OBJECT = Type.getType(Object.class);

    private RecordMethods() {}

    static void apply(ClassNode type) {
        for (MethodNode method : type.methods) {
            List<Handle> fields = comparedFields(method);
            if (fields != null) {
                method.instructions.clear();
                method.localVariables = null;
                GeneratorAdapter code = new GeneratorAdapter(method, method.access, method.name, method.desc);
                if (method.name.equals("equals")) {
                    writeEquals(code, Type.getObjectType(type.name), fields);
                } else {
                    writeHashCode(code, fields);
                }
            }
        }
    }

    /** The components of a record, if this is an {@code equals} or {@code hashCode} that the compiler gave it. */
    private static @Nullable List<Handle> comparedFields(MethodNode method) {
        for (AbstractInsnNode instruction : method.instructions) {
            if (instruction instanceof InvokeDynamicInsnNode call
                    && call.bsm.getOwner().equals("java/lang/runtime/ObjectMethods")
                    && !call.name.equals("toString")) {
                // The class and the names come first.
                return Arrays.stream(call.bsmArgs)
                        .skip(2)
                        .map(Handle.class::cast)
                        .toList();
            }
        }
        return null;
    }

    private static void writeEquals(GeneratorAdapter code, Type owner, List<Handle> fields) {
        Label same = new Label();
        Label different = new Label();
        code.loadThis();
        code.loadArg(0);
        code.ifCmp(OBJECT, GeneratorAdapter.EQ, same);
        code.loadArg(0);
        code.instanceOf(owner);
        code.ifZCmp(GeneratorAdapter.EQ, different);
        for (Handle field : fields) {
            code.loadThis();
            loadBoxed(code, field);
            code.loadArg(0);
            code.checkCast(owner);
            loadBoxed(code, field);
            code.invokeStatic(OBJECTS, Method.getMethod("boolean equals(Object, Object)"));
            code.ifZCmp(GeneratorAdapter.EQ, different);
        }
        answerAt(code, same, true);
        answerAt(code, different, false);
    }

    private static void answerAt(GeneratorAdapter code, Label label, boolean answer) {
        code.mark(label);
        code.visitFrame(Opcodes.F_NEW, 0, null, 0, null);
        code.push(answer);
        code.returnValue();
    }

    private static void writeHashCode(GeneratorAdapter code, List<Handle> fields) {
        code.push(0);
        for (Handle field : fields) {
            code.push(31);
            code.math(GeneratorAdapter.MUL, Type.INT_TYPE);
            code.loadThis();
            loadBoxed(code, field);
            code.invokeStatic(OBJECTS, Method.getMethod("int hashCode(Object)"));
            code.math(GeneratorAdapter.ADD, Type.INT_TYPE);
        }
        code.returnValue();
    }

    /** A box compares and hashes as a record's component must, and the JIT leaves it out. */
    private static void loadBoxed(GeneratorAdapter code, Handle field) {
        code.getField(Type.getObjectType(field.getOwner()), field.getName(), Type.getType(field.getDesc()));
        code.valueOf(Type.getType(field.getDesc()));
    }
}
