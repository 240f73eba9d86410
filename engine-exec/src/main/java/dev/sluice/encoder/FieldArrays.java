package dev.sluice.encoder;

import org.jspecify.annotations.Nullable;

/** The fields of a batch of objects, as an array each. Of a field's three arrays, the one of its kind is set. */
final class FieldArrays implements FieldSink, FieldSource {
    final long[][] longs;
    final double[][] doubles;
    final @Nullable Object[][] objects;

    FieldArrays(int fields) {
        longs = new long[fields][];
        doubles = new double[fields][];
        objects = new Object[fields][];
    }

    @Override
    public void putLong(int field, int row, long value) {
        longs[field][row] = value;
    }

    @Override
    public void putDouble(int field, int row, double value) {
        doubles[field][row] = value;
    }

    @Override
    public void putObject(int field, int row, @Nullable Object value) {
        objects[field][row] = value;
    }

    @Override
    public long getLong(int field, int row) {
        return longs[field][row];
    }

    @Override
    public double getDouble(int field, int row) {
        return doubles[field][row];
    }

    @Override
    public @Nullable Object getObject(int field, int row) {
        return objects[field][row];
    }
}
