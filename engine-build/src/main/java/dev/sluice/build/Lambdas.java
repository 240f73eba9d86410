package dev.sluice.build;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Writes the class of each lambda, which the JVM would generate when it first meets it. One small query meets two hundred.
 * The few whose values need converting, as from {@code long} to {@code Long}, are left to the JVM.
 */
final class Lambdas {
    private static final String INFIX = "$$Lambda";
    private static final String FACTORY = "of";
    private static final Type OBJECT = Type.getType(Object.class);

    private final InvokeDynamicInsnNode site;
    private final Type[] captured;

    /** The interface's method, erased. */
    private final Type declared;

    private final Handle target;

    /** The same, with the types that the lambda has. */
    private final Type instantiated;

    private Lambdas(InvokeDynamicInsnNode site) {
        this.site = site;
        this.captured = Type.getArgumentTypes(site.desc);
        this.declared = (Type) site.bsmArgs[0];
        this.target = (Handle) site.bsmArgs[1];
        this.instantiated = (Type) site.bsmArgs[2];
    }

    /** Adds the classes to the others. They join the nest of the given one, since they call its private methods. */
    static void apply(ClassNode type, Map<String, ClassNode> classes) {
        ClassNode host = type.nestHostClass == null ? type : requireNonNull(classes.get(type.nestHostClass));
        int count = 0;
        for (MethodNode method : type.methods) {
            for (AbstractInsnNode instruction : method.instructions.toArray()) {
                if (instruction instanceof InvokeDynamicInsnNode site
                        && site.bsm.getName().equals("metafactory")
                        && new Lambdas(site).needsOnlyCasts()) {
                    ClassNode lambda = new Lambdas(site).write(type.name + INFIX + ++count, host);
                    classes.put(lambda.name, lambda);
                    method.instructions.set(
                            site, new MethodInsnNode(Opcodes.INVOKESTATIC, lambda.name, FACTORY, site.desc));
                }
            }
        }
    }

    static boolean isLambda(ClassNode type) {
        return type.name.contains(INFIX);
    }

    /** Whether a class was written for a lambda of a source file that has been compiled again or removed since. */
    static boolean isLeftOver(ClassNode type, Map<String, ClassNode> classes) {
        if (!isLambda(type)) {
            return false;
        }
        ClassNode host = classes.get(type.nestHostClass);
        return host == null || host.nestMembers == null || !host.nestMembers.contains(type.name);
    }

    private boolean needsOnlyCasts() {
        List<Type> wanted = new ArrayList<>(List.of(Type.getArgumentTypes(target.getDesc())));
        if (target.getTag() != Opcodes.H_INVOKESTATIC && !constructs()) {
            wanted.add(0, Type.getObjectType(target.getOwner()));
        }
        Type[] given = declared.getArgumentTypes();
        for (int i = 0; i < given.length; i++) {
            if (!areAlike(given[i], wanted.get(captured.length + i))) {
                return false;
            }
        }
        return declared.getReturnType().equals(Type.VOID_TYPE) || areAlike(result(), declared.getReturnType());
    }

    private ClassNode write(String name, ClassNode host) {
        ClassNode lambda = new ClassNode();
        String[] contract = {Type.getReturnType(site.desc).getInternalName()};
        lambda.visit(
                host.version,
                Opcodes.ACC_FINAL | Opcodes.ACC_SYNTHETIC,
                name,
                null,
                OBJECT.getInternalName(),
                contract);
        lambda.visitNestHost(host.name);
        if (host.nestMembers == null || !host.nestMembers.contains(name)) {
            host.visitNestMember(name);
        }
        writeCreation(lambda, Type.getObjectType(name));
        writeCall(lambda, Type.getObjectType(name));
        return lambda;
    }

    private void writeCreation(ClassNode lambda, Type self) {
        Method constructor = new Method("<init>", Type.VOID_TYPE, captured);
        GeneratorAdapter code = new GeneratorAdapter(Opcodes.ACC_PRIVATE, constructor, null, null, lambda);
        code.loadThis();
        code.invokeConstructor(OBJECT, Method.getMethod("void <init>()"));
        for (int i = 0; i < captured.length; i++) {
            lambda.visitField(
                    Opcodes.ACC_PRIVATE | Opcodes.ACC_FINAL, field(i), captured[i].getDescriptor(), null, null);
            code.loadThis();
            code.loadArg(i);
            code.putField(self, field(i), captured[i]);
        }
        code.returnValue();

        code = new GeneratorAdapter(Opcodes.ACC_STATIC, new Method(FACTORY, site.desc), null, null, lambda);
        code.newInstance(self);
        code.dup();
        code.loadArgs();
        code.invokeConstructor(self, constructor);
        code.returnValue();
    }

    private void writeCall(ClassNode lambda, Type self) {
        GeneratorAdapter code = new GeneratorAdapter(
                Opcodes.ACC_PUBLIC, new Method(site.name, declared.getDescriptor()), null, null, lambda);
        if (constructs()) {
            code.newInstance(result());
            code.dup();
        }
        for (int i = 0; i < captured.length; i++) {
            code.loadThis();
            code.getField(self, field(i), captured[i]);
        }
        for (int i = 0; i < declared.getArgumentCount(); i++) {
            code.loadArg(i);
            cast(code, declared.getArgumentTypes()[i], instantiated.getArgumentTypes()[i]);
        }
        int opcode =
                switch (target.getTag()) {
                    case Opcodes.H_INVOKESTATIC -> Opcodes.INVOKESTATIC;
                    case Opcodes.H_NEWINVOKESPECIAL -> Opcodes.INVOKESPECIAL;
                    default -> target.isInterface() ? Opcodes.INVOKEINTERFACE : Opcodes.INVOKEVIRTUAL;
                };
        code.visitMethodInsn(opcode, target.getOwner(), target.getName(), target.getDesc(), target.isInterface());
        cast(code, result(), declared.getReturnType());
        code.returnValue();
    }

    private boolean constructs() {
        return target.getTag() == Opcodes.H_NEWINVOKESPECIAL;
    }

    private Type result() {
        return constructs() ? Type.getObjectType(target.getOwner()) : Type.getReturnType(target.getDesc());
    }

    private static void cast(GeneratorAdapter code, Type from, Type to) {
        if (isReference(to) && !to.equals(from)) {
            code.checkCast(to);
        }
    }

    private static boolean areAlike(Type first, Type second) {
        return first.equals(second) || (isReference(first) && isReference(second));
    }

    private static boolean isReference(Type type) {
        return type.getSort() == Type.OBJECT || type.getSort() == Type.ARRAY;
    }

    private static String field(int index) {
        return "captured" + index;
    }
}
