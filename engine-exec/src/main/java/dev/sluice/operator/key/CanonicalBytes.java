package dev.sluice.operator.key;

import dev.sluice.spi.column.BytesColumn;
import dev.sluice.spi.column.FlatColumn;
import dev.sluice.spi.type.Int128;
import dev.sluice.spi.type.StoredValues;
import dev.sluice.spi.type.Type;
import io.airlift.slice.DynamicSliceOutput;
import io.airlift.slice.Slice;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes arrays, maps and rows as bytes that are equal exactly when the values are not distinct. */
final class CanonicalBytes {
    private final DynamicSliceOutput output = new DynamicSliceOutput(256);

    private CanonicalBytes() {}

    /** The bytes of each value. Strings are their own. */
    static BytesColumn of(Type type, FlatColumn column) {
        if (column instanceof BytesColumn bytes) {
            return bytes;
        }
        CanonicalBytes writer = new CanonicalBytes();
        int[] starts = new int[column.size()];
        int[] lengths = new int[column.size()];
        for (int i = 0; i < column.size(); i++) {
            starts[i] = writer.output.size();
            writer.write(type, column.get(i));
            lengths[i] = writer.output.size() - starts[i];
        }
        return new BytesColumn(
                writer.output.getUnderlyingSlice().byteArray(), starts, lengths, column.nulls(), column.size());
    }

    private void write(Type type, @Nullable Object value) {
        output.writeBoolean(value == null);
        if (value instanceof Long number) {
            output.writeLong(number);
        } else if (value instanceof Double number) {
            output.writeLong(StoredValues.orderedBits(number));
        } else if (value instanceof Int128 number) {
            output.appendLong(number.high()).appendLong(number.low());
        } else if (value instanceof Slice bytes) {
            output.appendInt(bytes.length()).appendBytes(bytes);
        } else if (value instanceof List<?> list) {
            List<?> members = StoredValues.canonical(type, list);
            output.writeInt(members.size());
            for (int i = 0; i < members.size(); i++) {
                write(StoredValues.memberType(type, i), members.get(i));
            }
        }
    }
}
