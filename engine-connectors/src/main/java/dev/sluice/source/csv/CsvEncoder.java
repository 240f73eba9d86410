package dev.sluice.source.csv;

import static dev.sluice.spi.type.SimpleType.JSON;
import static dev.sluice.spi.type.SimpleType.VARCHAR;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.source.file.FileOptions;
import dev.sluice.source.text.NullWords;
import dev.sluice.source.text.TextEncoder;
import dev.sluice.spi.column.BytesColumn;
import dev.sluice.spi.column.FlatColumn;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.type.Field;
import dev.sluice.spi.type.SimpleType;
import dev.sluice.spi.type.Slice;
import dev.sluice.spi.type.Slices;
import dev.sluice.spi.type.Type;
import dev.sluice.value.ByteOutput;
import dev.sluice.value.Coercions;
import dev.sluice.value.JsonPrinter;
import dev.sluice.value.QuickText;
import dev.sluice.value.ValuePrinter;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;

/**
 * Writes CSV in which NULL is an empty field and the empty string is quoted. Nested values are written as JSON. It also
 * quotes whatever would make a reader guess wrongly.
 */
final class CsvEncoder extends TextEncoder {
    /** By byte. All usual separators are quoted, so that no reader's guess can fall on them. */
    private static final boolean[] SPECIAL = new boolean[256];

    private static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(UTF_8);

    static {
        for (byte special : new byte[] {',', ';', '\t', '|', '"', '\n', '\r'}) {
            SPECIAL[special] = true;
        }
    }

    private final List<Field> columns;
    private final byte separator;
    private final boolean header;
    private final boolean spreadsheet;
    private final Slice nullText;

    /** Whether no number, date or timestamp can need quotes. */
    private final boolean plainNumbers;

    CsvEncoder(List<Field> columns, FileOptions options) {
        super(options);
        this.columns = columns;
        Dialect dialect = Dialect.of(options);
        separator = dialect.separator();
        nullText = dialect.nullText();
        plainNumbers = nullText.length() == 0 && separator != ' ' && separator != ':';
        header = options.flag("header", true);
        spreadsheet = options.flag("spreadsheet", false);
        if (separator == 0
                || Character.isLetterOrDigit(separator)
                || separator == '-'
                || separator == '.'
                || separator == '+') {
            throw options.invalid("separator", "a character that is no part of a number or date");
        }
        if (hasSpecial(nullText, separator)) {
            throw options.invalid("null_text", "free of separators, quotes and line breaks");
        }
    }

    /** Whether a text would be read as something else without quotes, wherever it stands. */
    static boolean needsQuotes(Slice text, byte separator) {
        int length = text.length();
        if (length == 0) {
            return true;
        }
        byte[] data = text.byteArray();
        int start = text.byteArrayOffset();
        return data[start] == ' '
                || data[start] == '#'
                || data[start + length - 1] == ' '
                || hasSpecial(text, separator)
                || NullWords.contains(data, start, start + length);
    }

    @Override
    protected void appendHeader(ByteOutput out) {
        if (spreadsheet) {
            // Without the mark, spreadsheets read UTF-8 in the local encoding.
            out.append(Slices.wrappedBuffer(BYTE_ORDER_MARK));
        }
        for (int i = 0; header && i < columns.size(); i++) {
            String name = columns.get(i).name();
            Slice text = Slices.utf8Slice(name);
            boolean misleading =
                    CellKind.of(name) != CellKind.WORD || !name.equals(name.strip()) || name.startsWith("\uFEFF");

            appendText(out, text, spreadsheet && SpreadsheetText.isConverted(text), misleading);
            out.append(i + 1 < columns.size() ? separator : '\n');
        }
    }

    @Override
    protected void appendRows(ByteOutput out, Page page) {
        FlatColumn[] values = new FlatColumn[page.width()];
        Arrays.setAll(values, i -> page.column(i).flat());
        Type[] types = Field.types(columns).toArray(new Type[0]);
        ByteOutput printed = new ByteOutput();
        for (int row = 0; row < page.size(); row++) {
            int start = out.size();
            if (appendRow(out, printed, types, values, row, false)) {
                out.advance(start - out.size());
                appendRow(out, printed, types, values, row, true);
            }
        }
    }

    /** Tells whether a field has lines that look like rows. Quoting its neighbours shows a reader that its quotes are meant. */
    private boolean appendRow(
            ByteOutput out, ByteOutput printed, Type[] types, FlatColumn[] values, int row, boolean allQuoted) {
        boolean rowLike = false;
        for (int i = 0; i < values.length; i++) {
            rowLike |= appendValue(out, printed, types[i], values[i], row, allQuoted);
            out.append(i + 1 < values.length ? separator : '\n');
        }
        return rowLike;
    }

    private boolean appendValue(
            ByteOutput out, ByteOutput printed, Type type, FlatColumn column, int row, boolean quoted) {
        if (column.isNull(row)) {
            out.append(nullText);
        } else if (type == VARCHAR || type == JSON) {
            Slice text = ((BytesColumn) column).value(row);
            return appendText(out, text, spreadsheet && SpreadsheetText.isConverted(text), quoted);
        } else if (quoted || !(plainNumbers && QuickText.append(out, type, column, row))) {
            printed.reset();
            if (type.isNested()) {
                JsonPrinter.append(printed, type, column, row, ZoneOffset.UTC);
            } else {
                ValuePrinter.append(printed, type, column, row, ZoneOffset.UTC);
            }
            Slice text = printed.toSlice();
            boolean guarded = spreadsheet
                    && (type == SimpleType.VARBINARY
                            ? SpreadsheetText.isConverted(text)
                            : SpreadsheetText.isFormula(text)
                                    && !(Coercions.isNumber(type)
                                            && Character.isDigit(text.getByte(text.length() - 1))));
            return appendText(out, text, guarded, quoted);
        }
        return false;
    }

    /**
     * @param guarded whether it gets the apostrophe that keeps it text in a spreadsheet
     * @return whether it has a line break, and separators enough for a row
     */
    private boolean appendText(ByteOutput out, Slice text, boolean guarded, boolean quoted) {
        if (!guarded && !quoted && !needsQuotes(text, separator) && !text.equals(nullText)) {
            out.append(text);
            return false;
        }
        out.append('"');
        if (guarded) {
            out.append('\'');
        }
        boolean broken = false;
        int fields = 1;
        for (int i = 0; i < text.length(); i++) {
            byte next = text.getByte(i);
            if (next == '"') {
                out.append('"');
            }
            broken |= next == '\n' || next == '\r';
            fields += next == separator ? 1 : 0;
            out.append(next);
        }
        out.append('"');
        return broken && fields >= columns.size();
    }

    private static boolean hasSpecial(Slice text, byte separator) {
        byte[] data = text.byteArray();
        boolean found = false;
        for (int i = text.byteArrayOffset(); i < text.byteArrayOffset() + text.length(); i++) {
            found |= SPECIAL[data[i] & 0xFF] || data[i] == separator;
        }
        return found;
    }
}
