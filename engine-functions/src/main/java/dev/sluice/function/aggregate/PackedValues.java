package dev.sluice.function.aggregate;

import dev.sluice.build.OutOfLine;
import dev.sluice.spi.column.ArrayColumn;
import dev.sluice.spi.column.ArrayColumnBuilder;
import dev.sluice.spi.column.BytesColumn;
import dev.sluice.spi.column.BytesColumnBuilder;
import dev.sluice.spi.column.ColumnBuilder;
import dev.sluice.spi.column.DoubleColumn;
import dev.sluice.spi.column.DoubleColumnBuilder;
import dev.sluice.spi.column.FlatColumn;
import dev.sluice.spi.column.Int128Column;
import dev.sluice.spi.column.Int128ColumnBuilder;
import dev.sluice.spi.column.LongColumn;
import dev.sluice.spi.column.LongColumnBuilder;
import dev.sluice.spi.column.RowColumn;
import dev.sluice.spi.column.RowColumnBuilder;
import dev.sluice.spi.type.Field;
import dev.sluice.spi.type.RowType;
import dev.sluice.spi.type.Slice;
import dev.sluice.spi.type.StoredValues;
import dev.sluice.spi.type.Type;
import dev.sluice.value.ByteOutput;
import dev.sluice.value.Bytes;
import java.util.List;

/**
 * Values of any type one after another in bytes. Each starts with a header, which is 0 for NULL, and otherwise one more
 * than its number of bytes or elements if it has any. A header takes one byte, or five from 255 on.
 */
final class PackedValues {
    static final int NUMBER_BYTES = 1 + Long.BYTES;

    private static final int LONG_HEADER = 0xFF;

    private byte[] data = {};
    private int position;

    static void write(ByteOutput out, FlatColumn column, int row) {
        if (column.isNull(row)) {
            out.append(0);
        } else if (column instanceof LongColumn || column instanceof DoubleColumn) {
            out.advance(writeNumber(out.reserve(NUMBER_BYTES), out.size(), column, row));
        } else if (column instanceof BytesColumn strings) {
            writeLength(out, strings.lengths()[row]);
            out.write(strings.data(), strings.starts()[row], strings.lengths()[row]);
        } else if (column instanceof Int128Column wide) {
            out.append(1).appendFixed(wide.high(row), Long.BYTES);
            out.appendFixed(wide.lows()[row], Long.BYTES);
        } else if (column instanceof RowColumn rows) {
            out.append(1);
            for (int i = 0; i < rows.fields().size(); i++) {
                write(out, rows.fields().get(i), row);
            }
        } else {
            ArrayColumn arrays = (ArrayColumn) column;
            writeLength(out, arrays.length(row));
            for (int i = 0; i < arrays.length(row); i++) {
                write(out, arrays.elements(), arrays.starts()[row] + i);
            }
        }
    }

    /** Writes a long, a double or NULL where there is room for {@link #NUMBER_BYTES}, and gives its length. */
    static int writeNumber(byte[] target, int position, FlatColumn numbers, int row) {
        boolean missing = numbers.isNull(row);
        target[position] = (byte) (missing ? 0 : 1);
        Bytes.setLong(
                target,
                position + 1,
                numbers instanceof LongColumn longs
                        ? longs.values()[row]
                        : Double.doubleToRawLongBits(((DoubleColumn) numbers).values()[row]));
        return missing ? 1 : NUMBER_BYTES;
    }

    @OutOfLine
    static void writeAll(ByteOutput out, FlatColumn column) {
        if (column instanceof LongColumn || column instanceof DoubleColumn) {
            byte[] target = out.reserve((long) column.size() * NUMBER_BYTES);
            int end = out.size();
            for (int row = 0; row < column.size(); row++) {
                end += writeNumber(target, end, column, row);
            }
            out.advance(end - out.size());
        } else {
            for (int row = 0; row < column.size(); row++) {
                write(out, column, row);
            }
        }
    }

    /** Appends that many values to a column of their type. */
    void read(Slice values, int count, Type type, ColumnBuilder column) {
        data = values.byteArray();
        position = values.byteArrayOffset();
        if (column instanceof LongColumnBuilder || column instanceof DoubleColumnBuilder) {
            readNumbers(count, column);
            return;
        }
        for (int i = 0; i < count; i++) {
            read(type, column);
        }
    }

    @OutOfLine
    private void readNumbers(int count, ColumnBuilder column) {
        byte[] source = data;
        for (int i = 0, at = position; i < count; i++) {
            if (source[at++] == 0) {
                column.appendNull();
            } else {
                appendNumber(column, Bytes.longAt(source, at));
                at += Long.BYTES;
            }
        }
    }

    private static void appendNumber(ColumnBuilder column, long bits) {
        if (column instanceof LongColumnBuilder longs) {
            longs.appendLong(bits);
        } else {
            ((DoubleColumnBuilder) column).appendDouble(Double.longBitsToDouble(bits));
        }
    }

    private static void writeLength(ByteOutput out, int length) {
        if (length + 1 < LONG_HEADER) {
            out.append(length + 1);
        } else {
            out.append(LONG_HEADER).appendFixed(length + 1L, Integer.BYTES);
        }
    }

    private void read(Type type, ColumnBuilder column) {
        int header = data[position++] & 0xFF;
        if (header == LONG_HEADER) {
            header = Bytes.intAt(data, position);
            position += Integer.BYTES;
        }
        if (header == 0) {
            column.appendNull();
        } else if (column instanceof LongColumnBuilder || column instanceof DoubleColumnBuilder) {
            appendNumber(column, word());
        } else if (column instanceof BytesColumnBuilder strings) {
            strings.appendBytes(data, position, header - 1);
            position += header - 1;
        } else if (column instanceof Int128ColumnBuilder wide) {
            wide.appendInt128(word(), word());
        } else if (column instanceof RowColumnBuilder rows) {
            List<Field> fields = ((RowType) type).fields();
            for (int i = 0; i < fields.size(); i++) {
                read(fields.get(i).type(), rows.field(i));
            }
            rows.endRow();
        } else {
            ArrayColumnBuilder arrays = (ArrayColumnBuilder) column;
            Type element = StoredValues.memberType(type, 0);
            for (int i = 1; i < header; i++) {
                read(element, arrays.elements());
            }
            arrays.endArray();
        }
    }

    private long word() {
        position += Long.BYTES;
        return Bytes.longAt(data, position - Long.BYTES);
    }
}
