package dev.sluice.jdbc.connection;

import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLSyntaxErrorException;

/** Words the engine's failures, and the driver's own, as the exceptions of JDBC. */
public final class Errors {
    private Errors() {}

    /** Work that fails with the engine's unchecked exception. */
    interface Work<T> {
        T run() throws SQLException;
    }

    static <T> T checked(Work<T> work) throws SQLException {
        try {
            return work.run();
        } catch (SluiceException e) {
            throw of(e);
        }
    }

    /** The subclass that JDBC has for the class of the failure's SQLState. */
    public static SQLException of(SluiceException failure) {
        String state = failure.code().sqlState();
        String message = failure.getMessage();

        return switch (state.substring(0, 2)) {
            case "0A" -> new SQLFeatureNotSupportedException(message, state, failure);
            case "22" -> new SQLDataException(message, state, failure);
            case "42" -> new SQLSyntaxErrorException(message, state, failure);
            default -> new SQLException(message, state, failure);
        };
    }

    public static SQLFeatureNotSupportedException unsupported(String what) {
        return new SQLFeatureNotSupportedException(what + " is not supported", ErrorCode.NOT_SUPPORTED.sqlState());
    }

    static SQLException misuse(String message) {
        return new SQLException(message, "HY000");
    }

    static SQLException noSuch(String what, int index, int count) {
        return new SQLException("There is no " + what + " " + index + ": they go from 1 to " + count, "07009");
    }

    static SQLException connectionClosed() {
        return new SQLNonTransientConnectionException("The connection is closed", "08003");
    }

    static void checkNotNegative(long value, String what) throws SQLException {
        if (value < 0) {
            throw misuse(what + " cannot be negative");
        }
    }
}
