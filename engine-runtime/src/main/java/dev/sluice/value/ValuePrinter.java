package dev.sluice.value;

import dev.sluice.spi.column.ArrayColumn;
import dev.sluice.spi.column.BytesColumn;
import dev.sluice.spi.column.FlatColumn;
import dev.sluice.spi.column.LongColumn;
import dev.sluice.spi.column.RowColumn;
import dev.sluice.spi.type.ArrayType;
import dev.sluice.spi.type.Field;
import dev.sluice.spi.type.MapType;
import dev.sluice.spi.type.RowType;
import dev.sluice.spi.type.SimpleType;
import dev.sluice.spi.type.Slices;
import dev.sluice.spi.type.Type;
import java.time.ZoneId;
import java.util.List;

/** The text of a column's values, written as bytes. */
public final class ValuePrinter {
    private ValuePrinter() {}

    /** Appends what {@link ValueText#format} gives, mostly without boxing. */
    public static void append(ByteOutput out, Type type, FlatColumn column, int row, ZoneId zone) {
        if ((type == SimpleType.BIGINT || type == SimpleType.INTEGER)
                && column instanceof LongColumn longs
                && !longs.isNull(row)) {
            QuickText.appendNumber(out, longs.values()[row], 0);
        } else if (column.isNull(row) || (type != SimpleType.VARCHAR && !type.isNested())) {
            if (column.isNull(row) || !QuickText.append(out, type, column, row)) {
                out.append(Slices.utf8Slice(ValueText.format(type, column.get(row), zone)));
            }
        } else if (column instanceof BytesColumn strings) {
            out.write(strings.data(), strings.starts()[row], strings.lengths()[row]);
        } else if (type instanceof RowType fields) {
            appendRow(out, fields, (RowColumn) column, row, zone);
        } else {
            appendMembers(out, type, (ArrayColumn) column, row, zone);
        }
    }

    private static void appendRow(ByteOutput out, RowType type, RowColumn rows, int row, ZoneId zone) {
        out.append('{');
        for (int i = 0; i < type.fields().size(); i++) {
            Field field = type.fields().get(i);
            if (i > 0) {
                out.append(',').append(' ');
            }
            if (!field.name().isEmpty()) {
                out.append(Slices.utf8Slice(field.name()));
                out.append('=');
            }
            append(out, field.type(), rows.fields().get(i), row, zone);
        }
        out.append('}');
    }

    private static void appendMembers(ByteOutput out, Type type, ArrayColumn arrays, int row, ZoneId zone) {
        out.append(type instanceof MapType ? '{' : '[');
        for (int start = arrays.starts()[row], i = start; i < start + arrays.lengths()[row]; i++) {
            if (i > start) {
                out.append(',').append(' ');
            }
            if (type instanceof MapType map) {
                List<FlatColumn> entries = ((RowColumn) arrays.elements()).fields();
                append(out, map.key(), entries.get(0), i, zone);
                append(out.append('='), map.value(), entries.get(1), i, zone);
            } else {
                append(out, ((ArrayType) type).element(), arrays.elements(), i, zone);
            }
        }
        Sizes.checkBatch(out.append(type instanceof MapType ? '}' : ']').size());
    }
}
