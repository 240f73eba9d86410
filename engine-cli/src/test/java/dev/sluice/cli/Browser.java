package dev.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sluice.cluster.Http;
import dev.sluice.jobs.Eventually;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Headless Chromium, driven through the WebDriver protocol by the {@code chromedriver} on the path. */
final class Browser implements AutoCloseable {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Pattern PORT = Pattern.compile("started successfully on port (\\d+)");

    private final Process driver;
    private final String session;

    Browser(Path profile) throws IOException {
        driver = new ProcessBuilder("chromedriver", "--port=0")
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        String port = driver.inputReader()
                .lines()
                .map(PORT::matcher)
                .filter(Matcher::find)
                .findFirst()
                .orElseThrow()
                .group(1);
        List<String> flags = new ArrayList<>(List.of(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--window-size=1440,850",
                "--user-data-dir=" + profile));
        if (System.getProperty("user.name").equals("root")) {
            flags.add("--no-sandbox");
        }
        String sessions = "http://127.0.0.1:" + port + "/session";
        Object capabilities = Map.of("alwaysMatch", Map.of("goog:chromeOptions", Map.of("args", flags)));
        session = sessions + "/"
                + call("POST", sessions, Map.of("capabilities", capabilities))
                        .get("sessionId")
                        .asText();
    }

    void open(String url) {
        call("POST", session + "/url", Map.of("url", url));
    }

    /** The visible text of all the elements that a selector finds. */
    String text(String selector) {
        String script =
                "return [...document.querySelectorAll(arguments[0])].filter(e => e.checkVisibility()).map(e => e.innerText).join('|')";
        return call("POST", session + "/execute/sync", Map.of("script", script, "args", List.of(selector)))
                .asText();
    }

    void awaitText(String selector, String text) {
        Eventually.until(selector + " shows " + text, () -> text(selector).contains(text));
    }

    void click(String selector) {
        call("POST", element(selector) + "/click", Map.of());
    }

    void type(String selector, String text) {
        call("POST", element(selector) + "/clear", Map.of());
        call("POST", element(selector) + "/value", Map.of("text", text));
    }

    String title() {
        return call("GET", session + "/title", Map.of()).asText();
    }

    void screenshot(Path file) throws IOException {
        Files.write(
                file,
                Base64.getDecoder()
                        .decode(call("GET", session + "/screenshot", Map.of()).asText()));
    }

    @Override
    public void close() {
        try {
            call("DELETE", session, Map.of());
        } finally {
            driver.destroy();
        }
    }

    private String element(String selector) {
        JsonNode found = call("POST", session + "/element", Map.of("using", "css selector", "value", selector));
        return session + "/element/" + found.elements().next().asText();
    }

    private static JsonNode call(String method, String url, Object body) {
        try {
            var response = Http.send(method, url, method.equals("POST") ? JSON.writeValueAsString(body) : "");
            assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
            return JSON.readTree(response.body()).get("value");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
