package dev.sluice.encoder;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.column.BytesColumn;
import dev.sluice.spi.column.Column;
import dev.sluice.spi.column.DictionaryColumn;
import dev.sluice.spi.column.FlatColumn;
import dev.sluice.spi.type.SimpleType;
import dev.sluice.spi.type.Slice;
import dev.sluice.spi.type.Slices;
import dev.sluice.spi.type.Type;
import java.io.Reader;
import java.io.Writer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** {@code String}. One with half of a surrogate pair is refused, because UTF-8 cannot hold it. */
final class StringMapping extends ScalarMapping {
    StringMapping(FieldPath path) {
        super(String.class, SimpleType.VARCHAR, path);
    }

    @Override
    public Writer writer(int rows, @Nullable FlatColumn spare) {
        return new TextWriter(this, rows, (BytesColumn) spare);
    }

    @Override
    public void write(@Nullable Object value, BinaryWriter row, int field) {
        if (!(value instanceof String text && row.putAscii(field, text))) {
            super.write(value, row, field);
        }
    }

    byte[] utf8(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        // Half of a pair is encoded as a question mark.
        for (byte unit : bytes) {
            if (unit == '?') {
                if (!new String(bytes, UTF_8).equals(text)) {
                    throw path.error(ErrorCode.INVALID_ARGUMENT, "has half of a surrogate pair, which is not text");
                }
                break;
            }
        }
        return bytes;
    }

    @Override
    Object store(Object value) {
        return Slices.wrappedBuffer(utf8((String) value));
    }

    @Override
    Object load(Type source, Object stored) {
        return ((Slice) stored).toStringUtf8();
    }

    @Override
    Reader reader(Column column) {
        if (column instanceof DictionaryColumn coded && coded.dictionary().size() <= column.size()) {
            @Nullable Object[] entries = new Object[coded.dictionary().size()];
            Arrays.setAll(entries, reader(coded.dictionary())::read);
            return row -> entries[coded.ids()[row]];
        }
        BytesColumn bytes = (BytesColumn) column.flat();
        return row ->
                bytes.isNull(row) ? null : new String(bytes.data(), bytes.starts()[row], bytes.lengths()[row], UTF_8);
    }
}
