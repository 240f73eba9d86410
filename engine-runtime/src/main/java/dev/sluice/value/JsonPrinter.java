package dev.sluice.value;

import static dev.sluice.spi.type.SimpleType.BOOLEAN;
import static dev.sluice.spi.type.SimpleType.JSON;
import static dev.sluice.spi.type.SimpleType.VARCHAR;
import static java.util.Objects.requireNonNull;

import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.column.ArrayColumn;
import dev.sluice.spi.column.BytesColumn;
import dev.sluice.spi.column.DoubleColumn;
import dev.sluice.spi.column.FlatColumn;
import dev.sluice.spi.column.LongColumn;
import dev.sluice.spi.column.RowColumn;
import dev.sluice.spi.type.ArrayType;
import dev.sluice.spi.type.MapType;
import dev.sluice.spi.type.RowType;
import dev.sluice.spi.type.SimpleType;
import dev.sluice.spi.type.Slice;
import dev.sluice.spi.type.Slices;
import dev.sluice.spi.type.Type;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;

/** A column's values as the JSON that {@link JsonText#write} gives, without boxing. */
public final class JsonPrinter {
    private static final Slice NULL = Slices.utf8Slice("null");

    private JsonPrinter() {}

    /** Appends the key of an object, and its colon. */
    public static void appendKey(ByteOutput out, Type type, FlatColumn keys, int row, ZoneId zone) {
        if (keys.isNull(row)) {
            throw new SluiceException(ErrorCode.NULL_NOT_ALLOWED, "The key of a JSON object cannot be NULL");
        }
        appendString(
                out,
                type == VARCHAR
                        ? ((BytesColumn) keys).value(row)
                        : Slices.utf8Slice(ValueText.format(type, requireNonNull(keys.get(row)), zone)));
        out.append(':');
    }

    public static void append(ByteOutput out, Type type, FlatColumn column, int row, ZoneId zone) {
        if (column.isNull(row)) {
            out.append(NULL);
        } else if (type == SimpleType.BIGINT || type == SimpleType.INTEGER) {
            QuickText.appendNumber(out, ((LongColumn) column).values()[row], 0);
        } else if (type == VARCHAR) {
            appendString(out, ((BytesColumn) column).value(row));
        } else if (type == JSON) {
            out.append(((BytesColumn) column).value(row));
        } else if (type.isNested()) {
            appendNested(out, type, column, row, zone);
        } else if (type == BOOLEAN
                || (Coercions.isNumber(type)
                        && !(column instanceof DoubleColumn doubles && !Double.isFinite(doubles.values()[row])))) {
            ValuePrinter.append(out, type, column, row, zone);
        } else {
            // The text of no other type needs an escape.
            ValuePrinter.append(out.append('"'), type, column, row, zone);
            out.append('"');
        }
    }

    private static void appendNested(ByteOutput out, Type type, FlatColumn column, int row, ZoneId zone) {
        boolean object = type instanceof MapType
                || (type instanceof RowType fields
                        && !fields.fields().get(0).name().isEmpty());
        int count = column instanceof ArrayColumn arrays
                ? arrays.length(row)
                : ((RowType) type).fields().size();
        out.append(object ? '{' : '[');
        for (int i = 0; i < count; i++) {
            if (i > 0) {
                out.append(',');
            }
            if (type instanceof RowType fields) {
                if (object) {
                    appendString(out, Slices.utf8Slice(fields.fields().get(i).name()));
                    out.append(':');
                }
                append(
                        out,
                        fields.fields().get(i).type(),
                        ((RowColumn) column).fields().get(i),
                        row,
                        zone);
            } else {
                appendMember(
                        out, type, ((ArrayColumn) column).elements(), ((ArrayColumn) column).starts()[row] + i, zone);
            }
        }
        Sizes.checkBatch(out.append(object ? '}' : ']').size());
    }

    private static void appendMember(ByteOutput out, Type type, FlatColumn members, int position, ZoneId zone) {
        if (type instanceof MapType map) {
            List<FlatColumn> entries = ((RowColumn) members).fields();
            appendKey(out, map.key(), entries.get(0), position, zone);
            append(out, map.value(), entries.get(1), position, zone);
        } else {
            append(out, ((ArrayType) type).element(), members, position, zone);
        }
    }

    public static void appendString(ByteOutput out, Slice text) {
        int end = text.byteArrayOffset() + text.length();
        if (PlainJson.endOfText(text.byteArray(), text.byteArrayOffset(), end) == end) {
            out.append('"').append(text);
            out.append('"');
        } else {
            out.append(JsonText.of(VARCHAR, text, ZoneOffset.UTC));
        }
    }
}
