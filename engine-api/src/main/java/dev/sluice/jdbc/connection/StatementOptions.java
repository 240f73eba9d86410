package dev.sluice.jdbc.connection;

import com.google.common.primitives.Ints;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The options of a statement, and the overloads that differ only in what they say about keys or the size of a count. */
abstract class StatementOptions extends SelfWrapper implements Statement {
    private long maxRows;
    private int timeoutSeconds;
    private int fetchSize;
    private boolean poolable;
    private boolean closeOnCompletion;

    @Override
    public long getLargeMaxRows() {
        return maxRows;
    }

    @Override
    public void setLargeMaxRows(long rows) throws SQLException {
        Errors.checkNotNegative(rows, "The most rows");
        maxRows = rows;
    }

    @Override
    public int getMaxRows() {
        return Ints.saturatedCast(maxRows);
    }

    @Override
    public void setMaxRows(int rows) throws SQLException {
        setLargeMaxRows(rows);
    }

    @Override
    public int getQueryTimeout() {
        return timeoutSeconds;
    }

    @Override
    public void setQueryTimeout(int seconds) throws SQLException {
        Errors.checkNotNegative(seconds, "The timeout");
        timeoutSeconds = seconds;
    }

    @Override
    public int getFetchSize() {
        return fetchSize;
    }

    /** A hint that changes nothing: results always stream, a page at a time. */
    @Override
    public void setFetchSize(int rows) throws SQLException {
        Errors.checkNotNegative(rows, "The fetch size");
        fetchSize = rows;
    }

    @Override
    public int getMaxFieldSize() {
        return 0;
    }

    @Override
    public void setMaxFieldSize(int bytes) throws SQLException {
        if (bytes != 0) {
            throw Errors.unsupported("Cutting values short");
        }
    }

    @Override
    public int getFetchDirection() {
        return ResultSet.FETCH_FORWARD;
    }

    @Override
    public void setFetchDirection(int direction) {}

    @Override
    public void setEscapeProcessing(boolean enabled) {}

    @Override
    public void setCursorName(String name) throws SQLException {
        throw Errors.unsupported("A named cursor");
    }

    @Override
    public boolean isPoolable() {
        return poolable;
    }

    @Override
    public void setPoolable(boolean poolable) {
        this.poolable = poolable;
    }

    @Override
    public void closeOnCompletion() {
        closeOnCompletion = true;
    }

    @Override
    public boolean isCloseOnCompletion() {
        return closeOnCompletion;
    }

    @Override
    public int getResultSetType() {
        return ResultSet.TYPE_FORWARD_ONLY;
    }

    @Override
    public int getResultSetConcurrency() {
        return ResultSet.CONCUR_READ_ONLY;
    }

    @Override
    public int getResultSetHoldability() {
        return ResultSet.HOLD_CURSORS_OVER_COMMIT;
    }

    @Override
    public @Nullable SQLWarning getWarnings() {
        return null;
    }

    @Override
    public void clearWarnings() {}

    @Override
    public int getUpdateCount() throws SQLException {
        return Ints.saturatedCast(getLargeUpdateCount());
    }

    @Override
    public boolean getMoreResults(int current) throws SQLException {
        if (current == KEEP_CURRENT_RESULT) {
            throw Errors.unsupported("Keeping a result open on the same statement");
        }
        return getMoreResults();
    }

    @Override
    public int[] executeBatch() throws SQLException {
        return Arrays.stream(executeLargeBatch()).mapToInt(Ints::saturatedCast).toArray();
    }

    @Override
    public int executeUpdate(String sql) throws SQLException {
        return Ints.saturatedCast(executeLargeUpdate(sql));
    }

    @Override
    public int executeUpdate(String sql, int generatedKeys) throws SQLException {
        return executeUpdate(sql);
    }

    @Override
    public int executeUpdate(String sql, int[] keyColumns) throws SQLException {
        return executeUpdate(sql);
    }

    @Override
    public int executeUpdate(String sql, String[] keyColumns) throws SQLException {
        return executeUpdate(sql);
    }

    @Override
    public long executeLargeUpdate(String sql, int generatedKeys) throws SQLException {
        return executeLargeUpdate(sql);
    }

    @Override
    public long executeLargeUpdate(String sql, int[] keyColumns) throws SQLException {
        return executeLargeUpdate(sql);
    }

    @Override
    public long executeLargeUpdate(String sql, String[] keyColumns) throws SQLException {
        return executeLargeUpdate(sql);
    }

    @Override
    public boolean execute(String sql, int generatedKeys) throws SQLException {
        return execute(sql);
    }

    @Override
    public boolean execute(String sql, int[] keyColumns) throws SQLException {
        return execute(sql);
    }

    @Override
    public boolean execute(String sql, String[] keyColumns) throws SQLException {
        return execute(sql);
    }
}
