package dev.sluice.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The command as a process: where it takes SQL from, where it writes, and how it exits. */
@Timeout(60)
class CommandLineTest {
    @TempDir
    Path folder;

    private record Outcome(int status, String out, String errors) {}

    @Test
    void runsAScriptFromStandardInputAndPrintsOnlyData() throws Exception {
        assertThat(run(
                        "CREATE TABLE t AS SELECT 'é' x; SELECT * FROM t",
                        "--format",
                        "csv",
                        "--threads",
                        "1",
                        "--memory-limit",
                        "64MB"))
                .isEqualTo(new Outcome(0, "x\né\n", ""));
    }

    @Test
    void stopsAtTheFirstFailureAndPointsIntoTheFile() throws Exception {
        Path file = Files.writeString(
                folder.resolve("script.sql"),
                "\uFEFFSELECT 1 a;\r\nSELECT 2 b; SELECT '日本', nmae\r\nFROM (SELECT 1 name); SELECT 3 c;");
        assertThat(run("", "-f", file.toString(), "--format", "json"))
                .isEqualTo(new Outcome(1, "{\"a\":1}\n{\"b\":2}\n", """
            Error at line 2:26: Column nmae does not exist. Did you mean name?
              SELECT 2 b; SELECT '日本', nmae
                                         ^
            """));
    }

    @ParameterizedTest
    @ValueSource(strings = {"--format xml", "-f missing.sql", "-c x --memory-limit lots"})
    void wrongUsageExitsWith2(String arguments) throws Exception {
        Outcome outcome = run("", arguments.split(" "));
        assertThat(outcome.status()).isEqualTo(2);
        assertThat(outcome.errors())
                .contains(arguments.substring(arguments.lastIndexOf(' ') + 1))
                .doesNotContain("\tat ");
    }

    @Test
    void streamsIntoAPipeAndEndsWhenThatCloses() throws Exception {
        Process process = new ProcessBuilder(
                        Launch.command(folder, "-c", "SELECT 7 n FROM range(1000000000000)", "--format", "csv"))
                .start();
        try (BufferedReader out = process.inputReader()) {
            assertThat(out.lines().limit(2)).containsExactly("n", "7");
        }
        assertThat(process.getErrorStream()).isEmpty();
        assertThat(process.waitFor()).isZero();
    }

    private Outcome run(String input, String... arguments) throws Exception {
        Process process = new ProcessBuilder(Launch.command(folder, arguments))
                .redirectInput(Files.writeString(folder.resolve("input"), input).toFile())
                .start();
        String out = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Outcome(
                process.waitFor(), out, new String(process.getErrorStream().readAllBytes(), UTF_8));
    }
}
