package dev.sluice.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A server or a worker in a JVM of its own. */
final class Daemon implements AutoCloseable {
    private static final String READY = "listening on ";

    private final Process process;
    private final BufferedReader output;
    private final List<String> lines = new ArrayList<>();

    /** The home folder is on its class path too. */
    Daemon(Path home, String... arguments) throws IOException {
        process = new ProcessBuilder(Launch.withClassPath(Launch.command(home, arguments), home))
                .redirectErrorStream(true)
                .start();
        output = process.inputReader(UTF_8);
    }

    /** Waits for the line that starts so, and gives the rest of it. */
    String printed(String prefix) throws IOException {
        while (lines.stream().noneMatch(line -> line.startsWith(prefix))) {
            String line = output.readLine();
            assertThat(line).as("the process ended after %s", lines).isNotNull();
            lines.add(line);
        }
        return lines.stream()
                .filter(line -> line.startsWith(prefix))
                .findFirst()
                .orElseThrow()
                .substring(prefix.length());
    }

    URI uri() throws IOException {
        return URI.create(printed(READY));
    }

    /** Sends a signal such as {@code TERM} or {@code STOP}. */
    void signal(String name) throws IOException, InterruptedException {
        assertThat(new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid())
                        .start()
                        .waitFor())
                .isZero();
    }

    long id() {
        return process.pid();
    }

    int awaitExit() throws InterruptedException {
        return process.waitFor();
    }

    boolean isAlive() {
        return process.isAlive();
    }

    /** Kills it without warning. */
    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
