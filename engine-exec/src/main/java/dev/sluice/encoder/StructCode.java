package dev.sluice.encoder;

import org.jspecify.annotations.Nullable;

/** The generated loops for one record or bean. */
public interface StructCode {
    /** Takes objects apart. None of them is null. */
    void split(@Nullable Object[] objects, int count, FieldSink fields);

    /** Makes objects. */
    void assemble(FieldSource fields, int count, @Nullable Object[] objects);
}
