package dev.sluice.cli;

import dev.sluice.Engine;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Option;

/** The options of the two forms that listen. */
final class NetworkOptions {
    @Option(
            names = "--host",
            paramLabel = "HOST",
            description = "The address to listen on (default: loopback). Any other needs TLS.")
    private String host = "127.0.0.1";

    @ArgGroup(exclusive = false, heading = "TLS:%n")
    private @Nullable TlsFiles tls;

    @SuppressWarnings("NullAway.Init") // picocli sets the required ones.
    private static final class TlsFiles {
        @Option(
                names = "--tls-certificate",
                paramLabel = "PEM",
                required = true,
                description = "This process's certificate chain.")
        Path certificate;

        @Option(names = "--tls-key", paramLabel = "PEM", required = true, description = "Its unencrypted PKCS #8 key.")
        Path key;

        @Option(
                names = "--tls-trust",
                paramLabel = "PEM",
                description = "The certificates to trust in other processes (default: the JVM's).")
        @Nullable
        Path trusted;
    }

    Engine.Builder listen(Engine.Builder builder, int port) {
        if (tls != null && tls.trusted != null) {
            builder.tls(tls.certificate, tls.key, tls.trusted);
        } else if (tls != null) {
            builder.tls(tls.certificate, tls.key);
        }
        return builder.listen(host, port);
    }

    /** A secret or a token, without the line break that editors and {@code echo} add. */
    static String readSecret(Path file) {
        return Main.read(file).replace("\uFEFF", "").strip();
    }
}
