package dev.sluice.jdbc.connection;

import dev.sluice.execution.Execution;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.time.Duration;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One run of a statement under JDBC's timeout. Any thread may cancel or close it. */
final class RunningStatement {
    private final Execution execution;
    private final long start = System.nanoTime();
    private final Duration timeout;

    /** @param timeout zero for none */
    RunningStatement(Execution execution, Duration timeout) {
        this.execution = timeout.isZero() ? execution : execution.withTimeout(timeout);
        this.timeout = timeout;
    }

    /** Plans the statement and starts it. A failure shows in {@link #await}. */
    void start() {
        execution.stream();
    }

    /** Waits for something of the execution. A failure ends the run. */
    <T extends @Nullable Object> T await(Function<Execution, T> part) throws SQLException {
        try {
            return part.apply(execution);
        } catch (SluiceException e) {
            close();
            boolean timedOut = e.code() == ErrorCode.CANCELLED
                    && !timeout.isZero()
                    && System.nanoTime() - start >= timeout.toNanos();
            throw timedOut ? new SQLTimeoutException(e.getMessage(), e.code().sqlState(), e) : Errors.of(e);
        }
    }

    void cancel() {
        execution.job().cancel("its JDBC statement was cancelled");
    }

    void close() {
        execution.close();
    }
}
