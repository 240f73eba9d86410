package dev.sluice.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.collect.Maps;
import dev.sluice.jobs.Eventually;
import dev.sluice.tpc.DuckDb;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** An {@code s3:} path, through AWS's file system provider, against SeaweedFS on loopback. */
@Tag("long")
@Timeout(120)
class ObjectStorageTest {
    private static final String IDENTITIES = """
            {"identities": [{"name": "test", "actions": ["Admin", "Read", "List", "Write"],
              "credentials": [{"accessKey": "test-key", "secretKey": "test-secret"}]}]}""";

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final AtomicLong downloaded = new AtomicLong();

    @TempDir
    Path home;

    @Test
    void aQueryFetchesOnlyTheRangesThatItNeeds() throws Exception {
        assumeTrue(Launch.isOnPath("weed"), "SeaweedFS's weed is not on the path");
        Path file = home.resolve("numbers.parquet");
        try (DuckDb duckDb = new DuckDb()) {
            duckDb.execute("COPY (SELECT range id, md5(range::VARCHAR) note FROM range(1000000)) TO '" + file + "'");
        }
        Map<String, Integer> ports = freePorts("master", "volume", "filer", "s3");
        Process storage = startStorage(ports);
        try (ServerSocket counter = countDownloads(ports.get("s3.port"))) {
            upload(file, "http://127.0.0.1:" + ports.get("filer.port") + "/buckets/data/numbers/part-0.parquet");
            Eventually.until("the S3 port is open", () -> isOpen(ports.get("s3.port")));

            assertThat(query(counter, "SELECT sum(id) FROM 's3://data/numbers/part-0.parquet' WHERE id < 1000"))
                    .endsWith("499500");
            assertThat(downloaded.get()).isBetween(1L, Files.size(file) / 10);

            assertThat(query(counter, "SELECT count(DISTINCT note) FROM 's3://data/numbers/*.parquet'"))
                    .endsWith("1000000");
        } finally {
            storage.destroyForcibly().waitFor();
            threads.shutdownNow();
        }
    }

    private Process startStorage(Map<String, Integer> ports) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                "weed",
                "server",
                "-dir=" + home,
                "-ip=127.0.0.1",
                "-ip.bind=127.0.0.1",
                "-master.telemetry=false",
                "-s3",
                "-s3.port.iceberg=0",
                "-s3.config=" + Files.writeString(home.resolve("identities.json"), IDENTITIES)));
        ports.forEach((option, port) -> command.add("-" + option + "=" + port));
        return new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(home.resolve("weed.log").toFile())
                .start();
    }

    /** The endpoint, the region and the keys are all given, so the provider looks nowhere else for them. */
    private String query(ServerSocket endpoint, String sql) throws IOException, InterruptedException {
        List<String> command = Launch.withClassPath(
                Launch.command(home, "--format", "csv", "-c", sql), Path.of("target/s3-provider.jar"));
        command.add(1, "-Ds3.spi.client.custom-headers.enabled=true");
        Path errors = home.resolve("errors.log");
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(errors.toFile());
        builder.environment().clear();
        builder.environment()
                .putAll(Map.of(
                        "AWS_ENDPOINT_URL", "http://127.0.0.1:" + endpoint.getLocalPort(),
                        "AWS_REGION", "us-east-1",
                        "AWS_ACCESS_KEY_ID", "test-key",
                        "AWS_SECRET_ACCESS_KEY", "test-secret",
                        "AWS_EC2_METADATA_DISABLED", "true",
                        "S3_SPI_FORCE_PATH_STYLE", "true",
                        "S3_SPI_READ_MAX_FRAGMENT_SIZE", "262144",
                        "S3_SPI_READ_MAX_FRAGMENT_NUMBER", "2"));
        Process sluice = builder.start();
        String output = new String(sluice.getInputStream().readAllBytes(), UTF_8);
        assertThat(sluice.waitFor()).as(Files.readString(errors)).isZero();
        return output.strip();
    }

    /** The storage refuses files until its parts have found each other. */
    private static void upload(Path file, String url) throws IOException {
        HttpClient client = HttpClient.newHttpClient();
        HttpRequest request = HttpRequest.newBuilder(URI.create(url))
                .PUT(HttpRequest.BodyPublishers.ofFile(file))
                .build();
        Eventually.until("the file is stored", () -> client.sendAsync(request, HttpResponse.BodyHandlers.discarding())
                .handle((response, failure) -> failure == null && response.statusCode() == 201)
                .join());
    }

    /** Passes connections on to a port, and counts the bytes that come back. */
    private ServerSocket countDownloads(int port) throws IOException {
        ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
        threads.submit(() -> {
            while (true) {
                Socket client = listener.accept();
                Socket server = new Socket(InetAddress.getLoopbackAddress(), port);
                threads.submit(() -> copy(client, server, new AtomicLong()));
                threads.submit(() -> copy(server, client, downloaded));
            }
        });
        return listener;
    }

    private static Void copy(Socket from, Socket to, AtomicLong count) throws IOException {
        try (to) {
            byte[] buffer = new byte[1 << 16];
            for (int read; (read = from.getInputStream().read(buffer)) > 0; count.addAndGet(read)) {
                to.getOutputStream().write(buffer, 0, read);
            }
            return null;
        }
    }

    private static boolean isOpen(int port) {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            return socket.isConnected();
        } catch (IOException e) {
            return false;
        }
    }

    private static Map<String, Integer> freePorts(String... parts) throws IOException {
        Map<String, ServerSocket> sockets = new HashMap<>();
        for (String part : parts) {
            for (String option : List.of(".port", ".port.grpc")) {
                sockets.put(part + option, new ServerSocket(0, 1, InetAddress.getLoopbackAddress()));
            }
        }
        for (ServerSocket socket : sockets.values()) {
            socket.close();
        }
        return Maps.transformValues(sockets, ServerSocket::getLocalPort);
    }
}
