package dev.sluice.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.Engine;
import dev.sluice.Plugin;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class ServerCommandTest {
    @TempDir
    Path home;

    @Test
    void trinosCommandLineWorksWithThePrintedToken() throws Exception {
        try (Daemon server = new Daemon(home, "server", "--port", "0", "--threads", "1")) {
            String script = """
                    USE tpch.tiny;
                    CREATE TABLE memory.default.t AS SELECT n_nationkey k, n_name FROM nation;
                    PREPARE named FROM SELECT n_name, ARRAY[k] FROM memory.default.t WHERE k = ?;
                    EXECUTE named USING 7;
                    SELECT if(range = 0, INTERVAL '1.000999' SECOND) FROM range(200000) ORDER BY range;
                    SHOW FUNCTIONS;
                    SELECT nope FROM region;""";
            Process cli = new ProcessBuilder(
                            Path.of(System.getProperty("java.home"), "bin", "java")
                                    .toString(),
                            "-XX:TieredStopAtLevel=1",
                            "-Duser.home=" + home,
                            "-jar",
                            "target/trino-cli.jar",
                            "--server=" + server.uri(),
                            "--extra-credential=token=" + server.printed("token "),
                            "--execute=" + script)
                    .redirectErrorStream(true)
                    .start();

            assertThat(new String(cli.getInputStream().readAllBytes(), UTF_8))
                    .contains(
                            "CREATE TABLE: 25 rows",
                            "\"GERMANY\",\"[7]\"",
                            "Intervals were cut to milliseconds",
                            "\"substring\"",
                            "line 1:8: Column nope does not exist");
            assertThat(cli.waitFor()).isEqualTo(1);
        }
    }

    @Test
    void aWorkerLoadsFunctionsFromItsClassPath() throws Exception {
        Files.writeString(
                Files.createDirectories(home.resolve("META-INF/services")).resolve(Plugin.class.getName()),
                ProcessId.class.getName());
        Path secret = Files.writeString(home.resolve("secret"), "right\n");
        Engine.Builder builder = Engine.builder().listen("127.0.0.1", 0).secret("right");
        new ProcessId().configure(builder);
        try (Engine engine = builder.start();
                Daemon worker = new Daemon(
                        home, "worker", "--coordinator", engine.uri().toString(), "--secret-file", secret.toString())) {
            engine.awaitWorkers(1, Duration.ofMinutes(1));

            assertThat(engine.session()
                            .sql("SELECT process_id(range) FROM range(1)")
                            .first()
                            .getLong(0))
                    .isEqualTo(worker.id());
        }
    }

    public static final class ProcessId implements Plugin {
        @Override
        public void configure(Engine.Builder builder) {
            builder.function("process_id", Long.class, Long.class, row -> ProcessHandle.current()
                    .pid());
        }
    }

    @Test
    void aQueryWithoutWorkersLoadsNeitherNettyNorJackson() throws Exception {
        List<String> command =
                new ArrayList<>(Launch.command(home, "-c", "SELECT range % 3, count(*) FROM range(1000) GROUP BY 1"));
        command.add(1, "-verbose:class");

        String loaded =
                new String(new ProcessBuilder(command).start().getInputStream().readAllBytes(), UTF_8);

        assertThat(loaded.lines().map(line -> line.replaceAll(" source: .*", "")))
                .anyMatch(line -> line.endsWith("dev.sluice.worker.TaskWork"))
                .noneMatch(line -> line.contains("io.netty") || line.contains("com.fasterxml"));
    }

    @Test
    void aWorkerWithTheWrongSecretSaysSoAndExits() throws Exception {
        Path secret = Files.writeString(home.resolve("secret"), "wrong\n");
        try (Engine engine = Engine.builder().listen("127.0.0.1", 0).start();
                Daemon worker = new Daemon(
                        home, "worker", "--coordinator", engine.uri().toString(), "--secret-file", secret.toString())) {
            assertThat(worker.printed("Error: ")).contains("does not prove this cluster's secret");
            assertThat(worker.awaitExit()).isEqualTo(1);
        }
    }
}
