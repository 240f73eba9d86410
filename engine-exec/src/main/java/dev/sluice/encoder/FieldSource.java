package dev.sluice.encoder;

import org.jspecify.annotations.Nullable;

/** Gives the fields of objects to generated code, in the forms that a {@link FieldSink} takes. */
public interface FieldSource {
    long getLong(int field, int row);

    double getDouble(int field, int row);

    @Nullable
    Object getObject(int field, int row);
}
