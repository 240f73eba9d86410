package dev.sluice.encoder;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.column.BytesColumn;
import dev.sluice.spi.column.BytesColumnBuilder;
import dev.sluice.spi.column.Column;
import dev.sluice.spi.column.ColumnBuilder;
import dev.sluice.spi.column.DictionaryColumn;
import dev.sluice.spi.column.FlatColumn;
import dev.sluice.spi.type.SimpleType;
import dev.sluice.spi.type.Slice;
import dev.sluice.spi.type.Slices;
import dev.sluice.spi.type.Type;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetEncoder;
import org.jspecify.annotations.Nullable;

/** {@code String}. One with half of a surrogate pair is refused, because UTF-8 cannot hold it. */
final class StringMapping extends ScalarMapping {
    private static final int GATHERED_CHARS = 2048;

    StringMapping(FieldPath path) {
        super(String.class, SimpleType.VARCHAR, path);
    }

    @Override
    public FlatColumn encode(@Nullable Object[] values) {
        FlatColumn ascii = encodeAscii(values);
        if (ascii != null) {
            return ascii;
        }
        BytesColumnBuilder column = new BytesColumnBuilder(values.length);
        for (Object value : values) {
            if (value == null) {
                column.appendNull();
            } else {
                byte[] bytes = utf8((String) value);
                column.appendBytes(bytes, 0, bytes.length);
            }
        }
        return column.build();
    }

    /** Gathers the chars of many strings and narrows them in one call, unless one of them is not ASCII. */
    private static @Nullable FlatColumn encodeAscii(@Nullable Object[] values) {
        int[] starts = new int[values.length];
        int[] lengths = new int[values.length];
        long total = 0;
        int longest = 0;
        for (int i = 0; i < values.length; i++) {
            starts[i] = (int) total;
            lengths[i] = values[i] instanceof String text ? text.length() : 0;
            total += lengths[i];
            longest = Math.max(longest, lengths[i]);
        }
        ByteBuffer bytes = ByteBuffer.allocate(ColumnBuilder.grown(0, total));
        char[] chars = new char[Math.max(longest, (int) Math.min(total, GATHERED_CHARS))];
        CharsetEncoder ascii = US_ASCII.newEncoder();
        for (int next = 0; next < values.length; ) {
            int used = 0;
            for (; next < values.length && lengths[next] <= chars.length - used; used += lengths[next++]) {
                if (values[next] instanceof String text) {
                    text.getChars(0, lengths[next], chars, used);
                }
            }
            if (ascii.reset()
                    .encode(CharBuffer.wrap(chars, 0, used), bytes, true)
                    .isError()) {
                return null;
            }
        }
        return new BytesColumn(bytes.array(), starts, lengths, Batches.nulls(values), values.length);
    }

    @Override
    public void write(@Nullable Object value, BinaryWriter row, int field) {
        if (!(value instanceof String text && row.putAscii(field, text))) {
            super.write(value, row, field);
        }
    }

    private byte[] utf8(String text) {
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
    @Nullable
    Object[] decode(Type source, Column column) {
        @Nullable Object[] values = new Object[column.size()];
        if (column instanceof DictionaryColumn coded && coded.dictionary().size() <= values.length) {
            @Nullable Object[] entries = decode(source, coded.dictionary());
            for (int i = 0; i < values.length; i++) {
                values[i] = entries[coded.ids()[i]];
            }
            return values;
        }
        BytesColumn bytes = (BytesColumn) column.flat();
        for (int i = 0; i < values.length; i++) {
            values[i] = bytes.isNull(i) ? null : new String(bytes.data(), bytes.starts()[i], bytes.lengths()[i], UTF_8);
        }
        return values;
    }
}
