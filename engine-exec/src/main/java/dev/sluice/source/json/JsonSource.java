package dev.sluice.source.json;

import static dev.sluice.spi.type.SimpleType.VARCHAR;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.sluice.function.value.Failures;
import dev.sluice.function.value.JsonText;
import dev.sluice.function.value.ValueText;
import dev.sluice.source.file.DataFile;
import dev.sluice.source.file.FileColumns;
import dev.sluice.source.file.FileOptions;
import dev.sluice.source.file.PieceReader;
import dev.sluice.source.file.PieceReader.ColumnRead;
import dev.sluice.source.file.PieceReader.Piece;
import dev.sluice.source.text.BadRows;
import dev.sluice.source.text.Spelling;
import dev.sluice.source.text.TextInput;
import dev.sluice.source.text.TextValues;
import dev.sluice.spi.column.ArrayColumnBuilder;
import dev.sluice.spi.column.BytesColumnBuilder;
import dev.sluice.spi.column.ColumnBuilder;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.column.RowColumnBuilder;
import dev.sluice.spi.connector.PageSource;
import dev.sluice.spi.connector.SourcePage;
import dev.sluice.spi.type.ArrayType;
import dev.sluice.spi.type.Field;
import dev.sluice.spi.type.MapType;
import dev.sluice.spi.type.RowType;
import dev.sluice.spi.type.Type;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The rows of a piece that has been checked. Keys that the query does not need are passed over. */
final class JsonSource implements PageSource {
    /** The finding that the rows are the elements of one array. */
    static final String IN_ARRAY = "in_array";

    /** The finding that offsets count only the good lines. */
    static final String FILTERED = "filtered";

    private static final long MAX_PAGE_BYTES = 4 << 20;

    private final JsonTokens tokens;
    private final JsonParser parser;
    private final RowColumnBuilder rows;
    private final Members members;
    private final int pageSize;
    private long left;

    private JsonSource(InputStream input, long rowCount, List<ColumnRead> reads, int pageSize) throws IOException {
        tokens = new JsonTokens(input);
        parser = tokens.parser;
        RowType type = new RowType(
                reads.stream().map(read -> new Field(read.name(), read.type())).toList());
        rows = new RowColumnBuilder(type, (int) Math.min(pageSize, rowCount));
        members = new Members(type, rows);
        this.pageSize = pageSize;
        left = rowCount;
    }

    static PieceReader reader(DataFile file, FileOptions findings) {
        return (piece, reads, pageSize) -> {
            JsonSource source = new JsonSource(open(file, findings, piece), piece.rows(), reads, pageSize);
            if (findings.flag(IN_ARRAY, false)) {
                source.parser.nextToken();
            }
            return source;
        };
    }

    private static InputStream open(DataFile file, FileOptions findings, Piece piece) throws IOException {
        TextInput text = new TextInput(file, findings);
        if (findings.flag(FILTERED, false)) {
            return new GoodLines(text.open(0), new BadRows(findings));
        }
        // With a bracket before it, any stretch of an array's elements is the start of an array.
        InputStream input = text.open(piece.start());
        return findings.flag(IN_ARRAY, false)
                ? new java.io.SequenceInputStream(new ByteArrayInputStream(new byte[] {'['}), input)
                : input;
    }

    @Override
    public @Nullable SourcePage next() {
        rows.reset();
        long start = parser.currentLocation().getByteOffset();
        try {
            for (;
                    left > 0
                            && rows.size() < pageSize
                            && parser.currentLocation().getByteOffset() - start < MAX_PAGE_BYTES;
                    left--) {
                if (parser.nextToken() == JsonToken.START_OBJECT) {
                    members.readObject();
                } else {
                    members.readMember(JsonTokens.VALUE);
                    members.endRow();
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return rows.size() == 0
                ? null
                : PieceReader.decoded(new Page(rows.size(), rows.build().fields()));
    }

    @Override
    public long retainedBytes() {
        return rows.retainedBytes();
    }

    @Override
    public void close() {
        TextInput.close(parser);
    }

    private ValueReader reader(Type type, ColumnBuilder column) {
        ValueReader present;
        if (type instanceof RowType row) {
            Members fields = new Members(row, (RowColumnBuilder) column);
            present = () -> expect(JsonToken.START_OBJECT, type, fields::readObject);
        } else if (column instanceof ArrayColumnBuilder arrays) {
            ValueReader element = type instanceof MapType map
                    ? entryReader(map, (RowColumnBuilder) arrays.elements())
                    : reader(((ArrayType) type).element(), arrays.elements());
            present =
                    () -> expect(type instanceof MapType ? JsonToken.START_OBJECT : JsonToken.START_ARRAY, type, () -> {
                        while (!parser.nextValue().isStructEnd()) {
                            element.read();
                        }
                        arrays.endArray();
                    });
        } else {
            TextValues values = new TextValues(type, Spelling.STANDARD);
            present = type == VARCHAR
                    ? () -> readString((BytesColumnBuilder) column)
                    : () -> readScalar(type, values, column);
        }
        return () -> {
            if (parser.hasToken(JsonToken.VALUE_NULL)) {
                column.appendNull();
            } else {
                present.read();
            }
        };
    }

    private ValueReader entryReader(MapType type, RowColumnBuilder entries) {
        ValueReader value = reader(type.value(), entries.field(1));
        return () -> {
            entries.field(0).append(ValueText.parse(type.key(), parser.currentName(), ZoneOffset.UTC));
            value.read();
            entries.endRow();
        };
    }

    private void readString(BytesColumnBuilder column) throws IOException {
        if (parser.currentToken().isStructStart()) {
            column.appendBytes(JsonText.compact(parser));
        } else {
            int length = tokens.readText();
            column.appendBytes(tokens.text, 0, length);
        }
    }

    private void readScalar(Type type, TextValues values, ColumnBuilder column) throws IOException {
        int length = parser.currentToken().isStructStart() ? 0 : tokens.readText();
        if (length == 0) {
            throw Failures.invalidText(parser.getText(), type);
        }
        values.append(column, tokens.text, 0, length);
    }

    private void expect(JsonToken start, Type type, ValueReader reader) throws IOException {
        if (!parser.hasToken(start)) {
            throw Failures.invalidText(parser.getText(), type);
        }
        reader.read();
    }

    /** Appends the value at the parser to a column. */
    private interface ValueReader {
        void read() throws IOException;
    }

    /** Reads objects into rows. */
    private final class Members {
        private final RowType type;
        private final RowColumnBuilder builder;
        private final Map<String, ValueReader> readersByKey = new HashMap<>();

        Members(RowType type, RowColumnBuilder builder) {
            this.type = type;
            this.builder = builder;
        }

        void readObject() throws IOException {
            for (String key; (key = parser.nextFieldName()) != null; ) {
                parser.nextToken();
                readMember(key);
            }
            endRow();
        }

        void readMember(String key) throws IOException {
            ValueReader reader = readersByKey.get(key);
            if (reader == null) {
                int index = FileColumns.indexOf(type.fields(), JsonTokens.fieldName(key));
                reader = index < 0
                        ? parser::skipChildren
                        : reader(type.fields().get(index).type(), builder.field(index));
                readersByKey.put(key, reader);
            }
            reader.read();
        }

        void endRow() throws IOException {
            for (int i = 0; i < type.fields().size(); i++) {
                if (builder.field(i).size() == builder.size()) {
                    builder.field(i).appendNull();
                } else if (builder.field(i).size() > builder.size() + 1) {
                    throw new IOException(
                            "an object has the key " + type.fields().get(i).name() + " twice");
                }
            }
            builder.endRow();
        }
    }
}
