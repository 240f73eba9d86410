package dev.sluice.jdbc.connection;

import java.io.InputStream;
import java.io.Reader;
import java.math.BigDecimal;
import java.net.URL;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.NClob;
import java.sql.PreparedStatement;
import java.sql.Ref;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLXML;
import java.sql.Time;
import java.sql.Timestamp;
import org.jspecify.annotations.Nullable;

/** Answers each typed setter of {@link PreparedStatement} with {@code setObject}. */
abstract class TypedSetters extends SluiceStatement implements PreparedStatement {
    TypedSetters(SluiceConnection connection) {
        super(connection);
    }

    @Override
    public abstract void setObject(int index, @Nullable Object value) throws SQLException;

    @Override
    public void setBoolean(int index, boolean value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setByte(int index, byte value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setShort(int index, short value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setInt(int index, int value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setLong(int index, long value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setFloat(int index, float value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setDouble(int index, double value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setBigDecimal(int index, @Nullable BigDecimal value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setString(int index, @Nullable String value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setBytes(int index, byte @Nullable [] value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setDate(int index, @Nullable Date value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setTime(int index, @Nullable Time value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setTimestamp(int index, @Nullable Timestamp value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setAsciiStream(int index, @Nullable InputStream value, int length) throws SQLException {
        setObject(index, Streams.ascii(value, length));
    }

    @Deprecated
    @Override
    public void setUnicodeStream(int index, InputStream value, int length) throws SQLException {
        throw Errors.unsupported("setUnicodeStream");
    }

    @Override
    public void setBinaryStream(int index, @Nullable InputStream value, int length) throws SQLException {
        setObject(index, Streams.bytes(value, length));
    }

    @Override
    public void setCharacterStream(int index, @Nullable Reader value, int length) throws SQLException {
        setObject(index, Streams.text(value, length));
    }

    @Override
    public void setRef(int index, Ref value) throws SQLException {
        throw Errors.unsupported("setRef");
    }

    @Override
    public void setBlob(int index, Blob value) throws SQLException {
        throw Errors.unsupported("setBlob");
    }

    @Override
    public void setClob(int index, Clob value) throws SQLException {
        throw Errors.unsupported("setClob");
    }

    @Override
    public void setArray(int index, @Nullable Array value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setURL(int index, URL value) throws SQLException {
        throw Errors.unsupported("setURL");
    }

    @Override
    public void setRowId(int index, RowId value) throws SQLException {
        throw Errors.unsupported("setRowId");
    }

    @Override
    public void setNString(int index, @Nullable String value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setNCharacterStream(int index, @Nullable Reader value, long length) throws SQLException {
        setObject(index, Streams.text(value, length));
    }

    @Override
    public void setNClob(int index, NClob value) throws SQLException {
        throw Errors.unsupported("setNClob");
    }

    @Override
    public void setClob(int index, @Nullable Reader value, long length) throws SQLException {
        setObject(index, Streams.text(value, length));
    }

    @Override
    public void setBlob(int index, @Nullable InputStream value, long length) throws SQLException {
        setObject(index, Streams.bytes(value, length));
    }

    @Override
    public void setNClob(int index, @Nullable Reader value, long length) throws SQLException {
        setObject(index, Streams.text(value, length));
    }

    @Override
    public void setSQLXML(int index, SQLXML value) throws SQLException {
        throw Errors.unsupported("setSQLXML");
    }

    @Override
    public void setAsciiStream(int index, @Nullable InputStream value, long length) throws SQLException {
        setObject(index, Streams.ascii(value, length));
    }

    @Override
    public void setBinaryStream(int index, @Nullable InputStream value, long length) throws SQLException {
        setObject(index, Streams.bytes(value, length));
    }

    @Override
    public void setCharacterStream(int index, @Nullable Reader value, long length) throws SQLException {
        setObject(index, Streams.text(value, length));
    }

    @Override
    public void setAsciiStream(int index, @Nullable InputStream value) throws SQLException {
        setObject(index, Streams.ascii(value, Long.MAX_VALUE));
    }

    @Override
    public void setBinaryStream(int index, @Nullable InputStream value) throws SQLException {
        setObject(index, Streams.bytes(value, Long.MAX_VALUE));
    }

    @Override
    public void setCharacterStream(int index, @Nullable Reader value) throws SQLException {
        setObject(index, Streams.text(value, Long.MAX_VALUE));
    }

    @Override
    public void setNCharacterStream(int index, @Nullable Reader value) throws SQLException {
        setObject(index, Streams.text(value, Long.MAX_VALUE));
    }

    @Override
    public void setClob(int index, @Nullable Reader value) throws SQLException {
        setObject(index, Streams.text(value, Long.MAX_VALUE));
    }

    @Override
    public void setBlob(int index, @Nullable InputStream value) throws SQLException {
        setObject(index, Streams.bytes(value, Long.MAX_VALUE));
    }

    @Override
    public void setNClob(int index, @Nullable Reader value) throws SQLException {
        setObject(index, Streams.text(value, Long.MAX_VALUE));
    }
}
