package dev.sluice.jdbc.connection;

import com.google.common.io.ByteStreams;
import dev.sluice.spi.ErrorCode;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Reads a parameter that is given as a stream, up to a length. */
final class Streams {
    private static final int BUFFER_SIZE = 8192;

    private Streams() {}

    static byte @Nullable [] bytes(@Nullable InputStream stream, long length) throws SQLException {
        Errors.checkNotNegative(length, "A length");
        try {
            return stream == null ? null : ByteStreams.limit(stream, length).readAllBytes();
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    static @Nullable String ascii(@Nullable InputStream stream, long length) throws SQLException {
        byte[] bytes = bytes(stream, length);
        return bytes == null ? null : new String(bytes, StandardCharsets.US_ASCII);
    }

    static @Nullable String text(@Nullable Reader reader, long length) throws SQLException {
        if (reader == null) {
            return null;
        }
        StringBuilder text = new StringBuilder();
        char[] buffer = new char[BUFFER_SIZE];
        try {
            int read = 0;
            while (read >= 0 && text.append(buffer, 0, read).length() < length) {
                read = reader.read(buffer, 0, (int) Math.min(BUFFER_SIZE, length - text.length()));
            }
        } catch (IOException e) {
            throw unreadable(e);
        }
        return text.toString();
    }

    private static SQLException unreadable(IOException cause) {
        return new SQLException(
                "Cannot read the parameter's stream: " + cause.getMessage(), ErrorCode.FILE_ERROR.sqlState(), cause);
    }
}
