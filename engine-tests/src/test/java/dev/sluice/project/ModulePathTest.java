package dev.sluice.project;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An application that is a module, on the plain jars. */
class ModulePathTest {
    private static final Pattern NEEDED = Pattern.compile(
            "engine-(?!test|build).*|(guava|failureaccess|jspecify|netty|asm|re2j|aircompressor|tpch|dec|jackson-[a-z]+(?=-2))-.*");

    private static final String MAIN = """
            package shop;

            import dev.sluice.*;
            import java.sql.*;
            import java.util.List;

            public class Main {
                public record Item(String name, long price) {}

                public static void main(String[] folder) throws SQLException {
                    try (Engine engine = Engine.builder().localWorkers(1).start()) {
                        Session session = engine.session();
                        session.register("items", List.of(new Item("crème", 2), new Item("tea", 3)), Item.class);
                        for (String format : List.of("parquet", "csv", "json")) {
                            String file = "'" + folder[0] + "/items." + format + "'";
                            session.execute("COPY items TO " + file);
                            System.out.println(session.sql("SELECT upper(max(name)) AS name, sum(price * length(name)) AS price FROM " + file
                                    + " WHERE regexp_like(name, '^[ct]')").as(Item.class).collect());
                        }
                    }
                    try (Connection connection = DriverManager.getConnection("jdbc:sluice:")) {
                        ResultSet rows = connection.createStatement().executeQuery("SELECT max(length(n_comment)) > 0 FROM tpch.tiny.nation");
                        System.out.println(rows.next() && rows.getBoolean(1));
                    }
                }
            }""";

    @TempDir
    Path folder;

    private String jars;

    @BeforeEach
    void findJars() {
        jars = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry ->
                        NEEDED.matcher(Path.of(entry).getFileName().toString()).matches())
                .collect(Collectors.joining(File.pathSeparator));
        assumeTrue(jars.contains("engine-api"), "The jars are made in Maven's package phase");
    }

    @Test
    void runsWithNoFlagsAndPrintsNoWarning() throws Exception {
        assertThat(compile(MAIN)).isEmpty();
        Process java = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "--module-path",
                        jars + File.pathSeparator + folder.resolve("classes"),
                        "--module",
                        "shop/shop.Main",
                        folder.toString())
                .redirectErrorStream(true)
                .start();
        String total = "[Item[name=TEA, price=19]]";
        assertThat(java.inputReader()
                        .lines()
                        .filter(line -> !line.contains("Membership") && !line.startsWith("INFO: Worker")))
                .containsExactly(total, total, total, "true");
    }

    @Test
    void internalPackagesAreHidden() throws IOException {
        assertThat(compile("package shop; class Main { dev.sluice.execution.Execution hidden; }"))
                .contains("not visible");
    }

    /** Gives what the compiler said. */
    private String compile(String main) throws IOException {
        ByteArrayOutputStream messages = new ByteArrayOutputStream();
        ToolProvider.getSystemJavaCompiler()
                .run(
                        null,
                        messages,
                        messages,
                        "-encoding",
                        "UTF-8",
                        "--module-path",
                        jars,
                        "-d",
                        folder.resolve("classes").toString(),
                        Files.writeString(
                                        folder.resolve("module-info.java"),
                                        "module shop { requires dev.sluice; opens shop; }")
                                .toString(),
                        Files.writeString(folder.resolve("Main.java"), main).toString());
        return messages.toString(UTF_8);
    }
}
