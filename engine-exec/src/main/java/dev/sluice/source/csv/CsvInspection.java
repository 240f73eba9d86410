package dev.sluice.source.csv;

import static dev.sluice.spi.type.SimpleType.UNKNOWN;
import static dev.sluice.spi.type.SimpleType.VARCHAR;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.function.value.Bytes;
import dev.sluice.function.value.Utf8;
import dev.sluice.source.file.DataFile;
import dev.sluice.source.file.FileColumns;
import dev.sluice.source.file.FileLayout;
import dev.sluice.source.file.FileOptions;
import dev.sluice.source.text.BadRows;
import dev.sluice.source.text.ColumnProfile;
import dev.sluice.source.text.Pieces;
import dev.sluice.source.text.Spelling;
import dev.sluice.source.text.TextInput;
import dev.sluice.source.text.TextLayout;
import dev.sluice.source.text.TextValues;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.column.ColumnBuilder;
import dev.sluice.spi.type.Field;
import dev.sluice.spi.type.Type;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The pass over a whole file that checks its rows, types its columns and cuts it into pieces. */
final class CsvInspection {
    private final FileOptions options;
    private final CsvRecords records;
    private final Pieces pieces;
    private final BadRows badRows;
    private final boolean padRows;
    private final boolean skipEmptyRows;

    private final List<String> names = new ArrayList<>();
    private final List<ColumnProfile> profiles = new ArrayList<>();

    /** The types that the options give, by column. */
    private final Map<Integer, GivenType> given = new TreeMap<>();

    private boolean lastUnnamed;

    private CsvInspection(CsvRecords records, TextInput text, FileOptions options) {
        this.options = options;
        this.records = records;
        pieces = new Pieces(text.pieceBytes());
        badRows = new BadRows(options);
        padRows = options.flag("pad_rows", false);
        skipEmptyRows = options.flag("skip_empty_rows", false);
    }

    static FileLayout inspect(DataFile file, FileOptions given) throws IOException {
        TextInput text = new TextInput(file, given);
        FileOptions options = Sniffer.complete(text, given);
        try (InputStream input = text.open(0)) {
            CsvInspection inspection = new CsvInspection(
                    new CsvRecords(input, Dialect.of(options), 0, Long.MAX_VALUE, file.size()), text, options);
            inspection.readAll();
            return inspection.badRows.orElse(inspection.layout(file), file);
        }
    }

    /** Whether a record is no row. In a file of one column, an empty line is a NULL. */
    static boolean isPassedOver(CsvRecords records, int width, boolean skipEmptyRows) {
        return (width > 1 && records.isBlank()) || (skipEmptyRows && isEmptyFrom(records, 0));
    }

    private static boolean isEmptyFrom(CsvRecords records, int first) {
        for (int field = first; field < records.fieldCount; field++) {
            if (CsvRecords.trimmedStart(records.data, records.starts[field], records.ends[field])
                    < records.ends[field]) {
                return false;
            }
        }
        return true;
    }

    private void readAll() throws IOException {
        records.skipLines(options.count("skip", 0));
        boolean header = options.flag("header", true);
        boolean more = records.next();
        while (more
                && (header
                        ? isEmptyFrom(records, 0)
                        : records.isBlank() && Dialect.of(options).separator() != 0)) {
            more = records.next();
        }
        if (more) {
            defineColumns(header);
        }
        for (more = more && (!header || records.next()); more; more = records.next()) {
            if (!isPassedOver(records, names.size(), skipEmptyRows)) {
                addRow();
            }
        }
    }

    private void defineColumns(boolean header) throws IOException {
        List<String> chosen = options.list("names");
        if (chosen.size() > records.fieldCount) {
            throw options.invalid("names", "at most " + records.fieldCount + " names");
        }
        if (header && firstUndecodedField() > 0) {
            throw new IOException(
                    "line " + records.line() + ", column " + firstUndecodedField() + ": " + TextInput.notText(UTF_8));
        }
        List<String> written = new ArrayList<>(chosen);
        for (int field = chosen.size(); field < records.fieldCount; field++) {
            written.add(header ? records.bytes(field).toStringUtf8().strip() : "");
        }
        lastUnnamed = written.size() > 1 && written.get(written.size() - 1).isEmpty();
        names.addAll(FileColumns.distinctNames(written));
        String decimal = options.choice("decimal", "", ".", ",");
        String dateOrder = options.choice("date_order", "", "dmy", "mdy");
        names.forEach(name -> profiles.add(ColumnProfile.ofCells(decimal, dateOrder)));
        List<Field> untyped =
                names.stream().map(name -> new Field(name, UNKNOWN)).toList();
        for (Field field : options.fields("types")) {
            int column = FileColumns.indexOf(untyped, field.name());
            if (column < 0 || field.type().isNested()) {
                throw options.invalid("types", "plain types for some of the columns " + names);
            }
            Spelling spelling = new Spelling(decimal.equals(","), dateOrder.equals("mdy"));
            given.put(
                    column,
                    new GivenType(
                            field.type(),
                            spelling,
                            new TextValues(field.type(), spelling),
                            ColumnBuilder.of(field.type(), 1)));
        }
    }

    private void addRow() throws IOException {
        if (!isGood()) {
            pieces.skipRow(records.offset());
            return;
        }
        pieces.addRow(records.offset());
        byte[] data = records.data;
        for (int field = 0; field < profiles.size(); field++) {
            ColumnProfile profile = profiles.get(field);
            if (!profile.isText() && !records.isNull(field)) {
                int start = CsvRecords.trimmedStart(data, records.starts[field], records.ends[field]);
                int end = CsvRecords.trimmedEnd(data, start, records.ends[field]);
                if (start < end) {
                    profile.add(data, start, end);
                }
            }
        }
    }

    private boolean isGood() throws IOException {
        int width = names.size();
        int undecoded = firstUndecodedField();
        if (undecoded > 0) {
            return reject(undecoded, TextInput.notText(UTF_8));
        }
        if (records.strayField > 0) {
            return reject(
                    records.strayField,
                    "text follows the closing quote; if quotes are escaped or mean nothing, give escape => '\\' or quote => ''");
        }
        if (records.fieldCount < width ? !padRows : !isEmptyFrom(records, width)) {
            return reject(
                    Math.min(records.fieldCount, width) + 1,
                    "the row has " + records.fieldCount + " fields, but the first has " + width
                            + " (the options separator, skip and pad_rows may help)");
        }
        return given.isEmpty() || fitsGivenTypes();
    }

    private boolean fitsGivenTypes() throws IOException {
        for (Map.Entry<Integer, GivenType> entry : given.entrySet()) {
            int field = entry.getKey();
            GivenType column = entry.getValue();
            try {
                if (column.type != VARCHAR && !records.isNull(field)) {
                    column.trial.reset();
                    CsvSource.append(
                            column.values, column.trial, records.data, records.starts[field], records.ends[field]);
                }
            } catch (SluiceException e) {
                return reject(field + 1, e.reason());
            }
        }
        return true;
    }

    /** From 1, or 0 if all are text. Zeros are valid UTF-8, but at the start of a file they are a sign of UTF-16. */
    private int firstUndecodedField() {
        for (int field = records.isPlainAscii() ? records.fieldCount : 0; field < records.fieldCount; field++) {
            boolean zeros = names.isEmpty()
                    && Bytes.find(records.data, records.starts[field], records.ends[field], 0) < records.ends[field];
            if (zeros || !Utf8.isWellFormed(records.data, records.starts[field], records.ends[field])) {
                return field + 1;
            }
        }
        return 0;
    }

    private boolean reject(int column, String reason) throws IOException {
        badRows.add(records.line(), column, reason);
        return false;
    }

    private FileLayout layout(DataFile file) throws IOException {
        settleDecimalMarks();
        List<Field> columns = new ArrayList<>();
        StringBuilder spellings = new StringBuilder();
        for (int i = 0; i < names.size(); i++) {
            ColumnProfile profile = profiles.get(i);
            GivenType chosen = given.get(i);
            Type type = chosen != null ? chosen.type : options.flag("all_text", false) ? VARCHAR : profile.type();
            if (chosen != null && type != VARCHAR && (profile.isAmbiguousNumber() || profile.isAmbiguousDate())) {
                throw new IOException("column " + names.get(i) + " can be read in two ways: give "
                        + (profile.isAmbiguousDate() ? "date_order => 'dmy' or 'mdy'" : "decimal => '.' or ','"));
            }
            spellings.append((chosen == null ? profile.spelling() : chosen.spelling).code());
            // A separator at the end of every line makes no column.
            if (!(lastUnnamed && i == names.size() - 1 && profile.type() == UNKNOWN)) {
                columns.add(new Field(names.get(i), type));
            }
        }
        FileOptions findings = options.with(CsvSource.SPELLINGS, spellings);
        return new TextLayout(columns, pieces.finish(records.endOffset()), findings, CsvSource.reader(file, findings));
    }

    /**
     * Decides for columns such as 1.234 by the file's other columns. Failing those, a point is a decimal point, except
     * between semicolons, which files use because their decimal mark is the comma.
     */
    private void settleDecimalMarks() {
        boolean comma = profiles.stream().anyMatch(profile -> profile.provesDecimalMark(true));
        boolean point = profiles.stream().anyMatch(profile -> profile.provesDecimalMark(false));
        byte separator = Dialect.of(options).separator();
        for (int i = 0; i < profiles.size(); i++) {
            ColumnProfile profile = profiles.get(i);
            boolean usualPoint = profile.hasFractionAfterPoint() && (separator == ',' || (!comma && separator != ';'));
            if (profile.isAmbiguousNumber() && (usualPoint || (comma != point && !given.containsKey(i)))) {
                profile.assumeDecimalMark(comma && !usualPoint);
            }
        }
    }

    /** @param trial takes each value, to see whether it converts */
    private record GivenType(Type type, Spelling spelling, TextValues values, ColumnBuilder trial) {}
}
