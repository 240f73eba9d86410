package dev.sluice.codegen;

import static com.google.common.base.Preconditions.checkArgument;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Writes the body of a method out of typed values, and puts in the casts and boxing that Java would. */
public final class Code {
    private static final Handle CLASS_DATA_AT = new Handle(
            Opcodes.H_INVOKESTATIC,
            "java/lang/invoke/MethodHandles",
            "classDataAt",
            "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Class;I)Ljava/lang/Object;",
            false);

    private final MethodVisitor out;
    private final List<MethodHandle> handles;
    private final List<Value> parameters = new ArrayList<>();
    private int nextSlot = 1;

    /** An expression. Using it writes the code that computes it, so one that is used twice goes through {@link #local}. */
    public record Value(Class<?> type, Runnable emit) {}

    Code(MethodVisitor out, Method method, List<MethodHandle> handles) {
        this.out = out;
        this.handles = handles;
        for (Class<?> type : method.getParameterTypes()) {
            parameters.add(slot(type, allocate(type)));
        }
    }

    /** The public method of a class with that name and those parameters. */
    public static Method method(Class<?> owner, String name, Class<?>... parameterTypes) {
        try {
            return owner.getMethod(name, parameterTypes);
        } catch (NoSuchMethodException e) {
            throw new LinkageError("No method " + name + " in " + owner, e);
        }
    }

    /** What a call of a method takes: its receiver, unless it is static, and then its parameters. */
    public static List<Class<?>> operandTypes(Method method) {
        List<Class<?>> types = new ArrayList<>(Arrays.asList(method.getParameterTypes()));
        if (!Modifier.isStatic(method.getModifiers())) {
            types.add(0, method.getDeclaringClass());
        }
        return types;
    }

    public Value parameter(int index) {
        return parameters.get(index);
    }

    public Value constant(int value) {
        return new Value(int.class, () -> out.visitLdcInsn(value));
    }

    /** Computes a value now, and keeps it in a variable. */
    public Value local(Value value) {
        int slot = allocate(value.type());
        value.emit().run();
        out.visitVarInsn(opcode(value.type(), Opcodes.ISTORE), slot);
        return slot(value.type(), slot);
    }

    public Value element(Value array, Value index) {
        Class<?> type = array.type().getComponentType();
        return new Value(type, () -> {
            array.emit().run();
            index.emit().run();
            out.visitInsn(opcode(type, Opcodes.IALOAD));
        });
    }

    public void setElement(Value array, Value index, Value value) {
        Class<?> type = array.type().getComponentType();
        array.emit().run();
        index.emit().run();
        convert(value, type).emit().run();
        out.visitInsn(opcode(type, Opcodes.IASTORE));
    }

    /** Calls a method, through a handle if generated code cannot name it: it may be private, or from a child loader. */
    public Value call(Method method, List<Value> operands) {
        List<Class<?>> types = operandTypes(method);
        Class<?> result = canName(method.getReturnType()) ? method.getReturnType() : Object.class;
        boolean direct = Modifier.isPublic(method.getModifiers())
                && canName(method.getDeclaringClass())
                && result == method.getReturnType();
        for (Class<?> type : types) {
            direct &= canName(type);
        }
        return direct ? callDirectly(method, types, operands) : callThroughHandle(method, types, operands, result);
    }

    public Value call(Method method, Value... operands) {
        return call(method, List.of(operands));
    }

    /** Computes a value that is void. */
    public void run(Value statement) {
        statement.emit().run();
    }

    /** A value as another type: boxed, unboxed, cast, or between a boolean and a long of 0 or 1. */
    public Value convert(Value value, Class<?> target) {
        Class<?> source = value.type();
        if (target.isAssignableFrom(source) || !canName(target)) {
            return value;
        }
        if (source.isPrimitive() && target.isPrimitive()) {
            checkArgument(
                    Set.of(source, target).equals(Set.of(long.class, boolean.class)),
                    "Cannot make %s a %s",
                    source,
                    target);
            return then(value, target, () -> out.visitInsn(target == long.class ? Opcodes.I2L : Opcodes.L2I));
        }
        if (source.isPrimitive()) {
            return call(method(boxOf(source), "valueOf", source), value);
        }
        if (target.isPrimitive()) {
            return call(method(boxOf(target), target.getName() + "Value"), value);
        }
        return then(value, target, () -> out.visitTypeInsn(Opcodes.CHECKCAST, Type.getInternalName(target)));
    }

    /** A counted loop from 0. */
    public void repeat(Value count, Consumer<Value> body) {
        int counter = nextSlot;
        Value index = local(constant(0));
        Label test = new Label();
        Label end = new Label();
        out.visitLabel(test);
        index.emit().run();
        count.emit().run();
        out.visitJumpInsn(Opcodes.IF_ICMPGE, end);
        body.accept(index);
        out.visitIincInsn(counter, 1);
        out.visitJumpInsn(Opcodes.GOTO, test);
        out.visitLabel(end);
    }

    /** Runs one of two blocks, by whether a mask, which may be absent, marks an index. */
    public void ifMarked(Value mask, Value index, Runnable marked, Runnable unmarked) {
        Label otherwise = new Label();
        Label end = new Label();
        mask.emit().run();
        out.visitJumpInsn(Opcodes.IFNULL, otherwise);
        element(mask, index).emit().run();
        out.visitJumpInsn(Opcodes.IFEQ, otherwise);
        marked.run();
        out.visitJumpInsn(Opcodes.GOTO, end);
        out.visitLabel(otherwise);
        unmarked.run();
        out.visitLabel(end);
    }

    private Value callDirectly(Method method, List<Class<?>> types, List<Value> operands) {
        Class<?> owner = method.getDeclaringClass();
        int opcode = Modifier.isStatic(method.getModifiers())
                ? Opcodes.INVOKESTATIC
                : owner.isInterface() ? Opcodes.INVOKEINTERFACE : Opcodes.INVOKEVIRTUAL;
        return new Value(method.getReturnType(), () -> {
            emitAll(operands, types);
            out.visitMethodInsn(
                    opcode,
                    Type.getInternalName(owner),
                    method.getName(),
                    Type.getMethodDescriptor(method),
                    owner.isInterface());
        });
    }

    private Value callThroughHandle(Method method, List<Class<?>> types, List<Value> operands, Class<?> result) {
        types.replaceAll(type -> canName(type) ? type : Object.class);
        try {
            method.setAccessible(true);
            return invoke(
                    MethodHandles.lookup().unreflect(method).asType(MethodType.methodType(result, types)), operands);
        } catch (IllegalAccessException e) {
            throw new LinkageError("Cannot reach " + method, e);
        }
    }

    /** Calls a handle whose type has only classes that generated code can name. */
    public Value invoke(MethodHandle target, List<Value> operands) {
        handles.add(target);
        MethodType signature = target.type();
        ConstantDynamic handle =
                new ConstantDynamic("_", Type.getDescriptor(MethodHandle.class), CLASS_DATA_AT, handles.size() - 1);
        return new Value(signature.returnType(), () -> {
            out.visitLdcInsn(handle);
            emitAll(operands, signature.parameterList());
            out.visitMethodInsn(
                    Opcodes.INVOKEVIRTUAL,
                    Type.getInternalName(MethodHandle.class),
                    "invokeExact",
                    signature.toMethodDescriptorString(),
                    false);
        });
    }

    private void emitAll(List<Value> operands, List<Class<?>> types) {
        for (int i = 0; i < types.size(); i++) {
            convert(operands.get(i), types.get(i)).emit().run();
        }
    }

    private static Value then(Value value, Class<?> type, Runnable instruction) {
        return new Value(type, () -> {
            value.emit().run();
            instruction.run();
        });
    }

    private Value slot(Class<?> type, int slot) {
        return new Value(type, () -> out.visitVarInsn(opcode(type, Opcodes.ILOAD), slot));
    }

    private int allocate(Class<?> type) {
        int slot = nextSlot;
        nextSlot += Type.getType(type).getSize();
        return slot;
    }

    private static int opcode(Class<?> type, int intOpcode) {
        return Type.getType(type).getOpcode(intOpcode);
    }

    private static Class<?> boxOf(Class<?> primitive) {
        return MethodType.methodType(primitive).wrap().returnType();
    }

    private static boolean canName(Class<?> type) {
        if (type.isArray()) {
            return canName(type.getComponentType());
        }
        ClassLoader loader = type.getClassLoader();
        return type.isPrimitive()
                || (Modifier.isPublic(type.getModifiers())
                        && (loader == null || loader == Code.class.getClassLoader()));
    }
}
