package dev.sluice.testkit;

import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.sluice.Engine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/**
 * Makes JUnit tests of {@link SqlFile}s.
 *
 * <pre>
 * &#64;TestFactory
 * Stream&lt;DynamicTest&gt; sql() throws IOException {
 *     return SqlFiles.tests(Path.of("src/test/sql"));
 * }
 * </pre>
 */
public final class SqlFiles {
    private SqlFiles() {}

    /** A test for each {@code .sql} file in or below a folder, under each {@link SqlSetup}, on an engine of its own. */
    public static Stream<DynamicTest> tests(Path folder) throws IOException {
        return tests(folder, Engine::builder, SqlSetup.values());
    }

    /** As {@link #tests(Path)}, for engines that have the application's functions or connectors, and the given setups. */
    public static Stream<DynamicTest> tests(Path folder, Supplier<Engine.Builder> engines, SqlSetup... setups)
            throws IOException {
        List<Path> files;
        try (Stream<Path> all = Files.walk(folder)) {
            files = all.filter(file -> file.toString().endsWith(".sql"))
                    .sorted()
                    .toList();
        }
        if (files.isEmpty()) {
            throw new IllegalArgumentException("There is no .sql file in " + folder);
        }
        return Arrays.stream(setups).flatMap(setup -> files.stream()
                .map(file -> dynamicTest(file.getFileName() + " " + setup, file.toUri(), () -> {
                    try (Engine engine = setup.start(engines.get());
                            Connection connection = setup.connect(engine)) {
                        SqlFile.read(file).run(connection);
                    }
                })));
    }
}
