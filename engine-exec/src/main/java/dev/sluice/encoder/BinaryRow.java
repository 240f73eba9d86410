package dev.sluice.encoder;

import dev.sluice.spi.type.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A binary row, read in place. */
final class BinaryRow extends StoredRowView {
    private final BinaryBlock block;

    BinaryRow(List<Field> schema, BinaryBlock block) {
        super(schema);
        this.block = block;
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
}
