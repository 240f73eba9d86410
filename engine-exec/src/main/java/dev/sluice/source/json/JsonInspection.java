package dev.sluice.source.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.sluice.source.file.DataFile;
import dev.sluice.source.file.FileColumns;
import dev.sluice.source.file.FileLayout;
import dev.sluice.source.file.FileOptions;
import dev.sluice.source.file.PieceReader;
import dev.sluice.source.text.BadRows;
import dev.sluice.source.text.Pieces;
import dev.sluice.source.text.TextInput;
import dev.sluice.source.text.TextLayout;
import dev.sluice.spi.type.Field;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The pass over a whole file that checks its syntax, types its columns and cuts it into pieces. */
final class JsonInspection {
    private static final long MAX_ROW_BYTES =
            Math.min(512L << 20, Runtime.getRuntime().maxMemory() / 16);

    private JsonInspection() {}

    static FileLayout inspect(DataFile file, FileOptions options) throws IOException {
        FileLayout layout = inspect(file, options, !BadRows.areTolerated(options) || startsWithArray(file, options));
        return layout != null ? layout : requireNonNull(inspect(file, options, false));
    }

    /** What is wrong, without Jackson's description of its source. */
    static String reason(JsonProcessingException failure) {
        String message = String.valueOf(failure.getOriginalMessage());
        boolean undecoded = message.contains("UTF-8")
                || message.contains("code 0)")
                || message.contains("code 255")
                || message.contains("code 254");
        return undecoded
                ? TextInput.notText(UTF_8)
                : message.replaceFirst("(?s) \\((for|start marker).*\\[Source.*", "");
    }

    private static boolean startsWithArray(DataFile file, FileOptions options) throws IOException {
        try (InputStream input = new TextInput(file, options).open(0)) {
            return new String(input.readNBytes(1024), ISO_8859_1).stripLeading().startsWith("[");
        }
    }

    /**
     * @param asItIs whether bad lines are left in, and an array at the start is taken to hold the rows
     * @return null if that array turns out to be only the first of the rows
     */
    private static @Nullable FileLayout inspect(DataFile file, FileOptions options, boolean asItIs) throws IOException {
        TextInput text = new TextInput(file, options);
        BadRows badRows = new BadRows(options);
        boolean filtered = !asItIs && BadRows.areTolerated(options);
        Pieces pieces = new Pieces(filtered ? Long.MAX_VALUE : text.pieceBytes());
        Shape rows = new Shape("", new AtomicInteger());
        try (InputStream input = filtered ? new GoodLines(text.open(0), badRows) : text.open(0)) {
            JsonTokens tokens = new JsonTokens(input);
            JsonParser parser = tokens.parser;
            try {
                boolean inArray = parser.nextToken() == JsonToken.START_ARRAY && asItIs;
                for (JsonToken token = inArray ? parser.nextToken() : parser.currentToken();
                        token != null && token != JsonToken.END_ARRAY;
                        token = parser.nextToken()) {
                    pieces.addRow(parser.currentTokenLocation().getByteOffset());
                    rows.addRow(tokens);
                }
                if (inArray && parser.nextToken() != null) {
                    return null;
                }
                List<PieceReader.Piece> cut =
                        pieces.finish(parser.currentLocation().getByteOffset());
                if (pieces.longestRow() > MAX_ROW_BYTES) {
                    throw new IOException("a row is longer than " + (MAX_ROW_BYTES >> 20) + " MB");
                }
                FileOptions findings = options.with(JsonSource.LONGEST_ROW, pieces.longestRow())
                        .with(JsonSource.FILTERED, filtered);
                return badRows.orElse(
                        new TextLayout(columns(rows, options), cut, findings, JsonSource.reader(file, findings)), file);
            } catch (JsonProcessingException e) {
                throw new IOException(
                        "line " + parser.currentLocation().getLineNr() + ", column "
                                + parser.currentLocation().getColumnNr() + ": " + reason(e),
                        e);
            }
        }
    }

    /** A column that the option names and the file lacks is NULL. */
    private static List<Field> columns(Shape rows, FileOptions options) {
        List<Field> columns = new ArrayList<>(rows.fields());
        for (Field given : options.fields("types")) {
            int index = FileColumns.indexOf(columns, given.name());
            if (index < 0) {
                columns.add(given);
            } else {
                columns.set(index, new Field(columns.get(index).name(), given.type()));
            }
        }
        return columns;
    }
}
