package dev.sluice.cli;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The command line that starts {@link Main} in a new JVM. */
final class Launch {
    private Launch() {}

    /** The command with one more entry at the end of its class path. */
    static List<String> withClassPath(List<String> command, Path entry) {
        List<String> changed = new ArrayList<>(command);
        int classPath = command.indexOf("-cp") + 1;
        changed.set(classPath, command.get(classPath) + File.pathSeparator + entry.toAbsolutePath());
        return changed;
    }

    static boolean isOnPath(String program) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .anyMatch(folder -> Files.isExecutable(Path.of(folder, program)));
    }

    static List<String> command(Path home, String... arguments) {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        return Stream.concat(
                        Stream.of(
                                java,
                                "-XX:TieredStopAtLevel=1",
                                "-Xmx256m",
                                "-Duser.home=" + home,
                                "-cp",
                                System.getProperty("java.class.path"),
                                Main.class.getName()),
                        Stream.of(arguments))
                .toList();
    }
}
