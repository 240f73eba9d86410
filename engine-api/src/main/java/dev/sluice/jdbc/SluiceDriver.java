package dev.sluice.jdbc;

import dev.sluice.jdbc.connection.Errors;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.Version;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLNonTransientConnectionException;
import java.util.Properties;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Opens connections to engines in this JVM.
 *
 * <ul>
 *   <li>{@code jdbc:sluice:} starts an engine that ends with the connection.
 *   <li>{@code jdbc:sluice:mem:NAME} shares an engine among the connections of that name, until the last closes.
 * </ul>
 *
 * Options of the engine and settings of the session follow a question mark, as in {@code
 * jdbc:sluice:?threads=4&memory_limit=512MB&time_zone=Europe/Paris}, or are given as properties.
 */
public final class SluiceDriver implements Driver {
    static {
        try {
            DriverManager.registerDriver(new SluiceDriver());
        } catch (SQLException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    /** Applications need not make one, as {@link DriverManager} does. */
    public SluiceDriver() {}

    @Override
    public @Nullable Connection connect(String url, @Nullable Properties properties) throws SQLException {
        if (!acceptsURL(url)) {
            return null;
        }
        try {
            ConnectionUrl parsed = ConnectionUrl.parse(url, properties == null ? new Properties() : properties);
            return SharedEngines.connect(parsed);
        } catch (SluiceException | IllegalArgumentException e) {
            throw new SQLNonTransientConnectionException(e.getMessage(), "08001", e);
        }
    }

    @Override
    public boolean acceptsURL(String url) {
        return url.startsWith(ConnectionUrl.PREFIX);
    }

    @Override
    public DriverPropertyInfo[] getPropertyInfo(String url, @Nullable Properties properties) {
        return ConnectionUrl.names().stream()
                .map(name -> new DriverPropertyInfo(name, properties == null ? null : properties.getProperty(name)))
                .toArray(DriverPropertyInfo[]::new);
    }

    @Override
    public int getMajorVersion() {
        return Version.major();
    }

    @Override
    public int getMinorVersion() {
        return Version.minor();
    }

    /** Compliance would need transactions. */
    @Override
    public boolean jdbcCompliant() {
        return false;
    }

    @Override
    public Logger getParentLogger() throws SQLFeatureNotSupportedException {
        throw Errors.unsupported("java.util.logging");
    }
}
