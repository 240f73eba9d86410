import dev.sluice.spi.jit.OutOfLine;
import dev.sluice.spi.jit.PerRow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** The build step behind {@link OutOfLine}: starts those methods of a folder of classes with instructions that do nothing. */
final class PadMethods {
    private PadMethods() {}

    public static void main(String[] arguments) throws IOException {
        try (Stream<Path> files = Files.walk(Path.of(arguments[0]))) {
            for (Path file :
                    files.filter(path -> path.toString().endsWith(".class")).toList()) {
                pad(file);
            }
        }
    }

    private static void pad(Path file) throws IOException {
        Path packageInfo = file.resolveSibling("package-info.class");
        boolean allLoops = Files.exists(packageInfo) && has(read(packageInfo).invisibleAnnotations, OutOfLine.class);
        ClassNode type = read(file);
        boolean changed = false;
        for (MethodNode method : type.methods) {
            boolean wanted = has(method.invisibleAnnotations, OutOfLine.class)
                    || (allLoops && loops(method.instructions) && !has(method.invisibleAnnotations, PerRow.class));
            if (wanted && method.instructions.getFirst().getOpcode() != Opcodes.NOP) {
                for (int i = 0; i < OutOfLine.PADDING_BYTES; i++) {
                    method.instructions.insert(new InsnNode(Opcodes.NOP));
                }
                changed = true;
            }
        }
        if (changed) {
            ClassWriter writer = new ClassWriter(0);
            type.accept(writer);
            Files.write(file, writer.toByteArray());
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

    private static boolean has(List<AnnotationNode> annotations, Class<?> wanted) {
        return annotations != null
                && annotations.stream().anyMatch(found -> found.desc.equals(Type.getDescriptor(wanted)));
    }

    private static ClassNode read(Path file) throws IOException {
        ClassNode type = new ClassNode();
        new ClassReader(Files.readAllBytes(file)).accept(type, 0);
        return type;
    }
}
