package dev.sluice.encoder;

import org.jspecify.annotations.Nullable;

/** Takes the fields of objects from generated code. Integers and booleans come as longs, and floats as doubles. */
public interface FieldSink {
    void putLong(int field, int row, long value);

    void putDouble(int field, int row, double value);

    void putObject(int field, int row, @Nullable Object value);
}
