package dev.sluice.build;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Starts each method that is to stay {@link OutOfLine} with instructions that do nothing. */
final class Padding {
    /** HotSpot inlines no method with more than so many bytes of code. */
    static final int BYTES = 325;

    private Padding() {}

    static void apply(ClassNode type, @Nullable ClassNode packageInfo) {
        boolean allLoops = packageInfo != null && has(packageInfo.invisibleAnnotations, OutOfLine.class);
        for (MethodNode method : type.methods) {
            boolean wanted = has(method.invisibleAnnotations, OutOfLine.class)
                    || (allLoops && loops(method.instructions) && !has(method.invisibleAnnotations, PerRow.class));
            if (wanted
                    && method.instructions.size() > 0
                    && method.instructions.getFirst().getOpcode() != Opcodes.NOP) {
                for (int i = 0; i < BYTES; i++) {
                    method.instructions.insert(new InsnNode(Opcodes.NOP));
                }
            }
        }
    }

    private static boolean loops(InsnList code) {
        for (AbstractInsnNode instruction : code) {
            if (instruction instanceof JumpInsnNode jump && code.indexOf(jump.label) < code.indexOf(jump)) {
                return true;
            }
        }
        return false;
    }

    private static boolean has(@Nullable List<AnnotationNode> annotations, Class<?> wanted) {
        return annotations != null
                && annotations.stream().anyMatch(found -> found.desc.equals(Type.getDescriptor(wanted)));
    }
}
