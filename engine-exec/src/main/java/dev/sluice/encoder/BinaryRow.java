package dev.sluice.encoder;

import dev.sluice.spi.type.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A binary row, read in place: by users as a view, and by generated code as the fields of an object. */
final class BinaryRow extends StoredRowView implements FieldSource {
    private final Mapping[] fields;
    private final BinaryBlock block;

    BinaryRow(List<Field> schema, Mapping[] fields, byte[] bytes) {
        super(schema);
        this.fields = fields;
        this.block = new BinaryBlock(bytes, 0, bytes.length, fields.length);
    }

    @Override
    public boolean isNull(int index) {
        return block.isNull(index);
    }

    @Override
    long storedLong(int index) {
        return block.slot(index);
    }

    @Override
    double storedDouble(int index) {
        return Double.longBitsToDouble(block.slot(index));
    }

    @Override
    @Nullable
    Object stored(int index) {
        return block.stored(index, type(index));
    }

    @Override
    public long getLong(int field, int row) {
        if (block.isNull(field)) {
            PrimitiveMapping primitive = (PrimitiveMapping) fields[field];
            throw primitive.path().nullInPrimitive(primitive.javaClass());
        }
        return block.slot(field);
    }

    @Override
    public double getDouble(int field, int row) {
        return Double.longBitsToDouble(getLong(field, row));
    }

    @Override
    public @Nullable Object getObject(int field, int row) {
        return fields[field].fromStored(stored(field));
    }
}
