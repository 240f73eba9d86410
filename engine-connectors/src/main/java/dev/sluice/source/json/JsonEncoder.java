package dev.sluice.source.json;

import dev.sluice.source.file.FileOptions;
import dev.sluice.source.text.TextEncoder;
import dev.sluice.spi.column.FlatColumn;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.type.Field;
import dev.sluice.spi.type.Slice;
import dev.sluice.spi.type.Slices;
import dev.sluice.spi.type.Type;
import dev.sluice.value.ArrayColumns;
import dev.sluice.value.ByteOutput;
import dev.sluice.value.JsonPrinter;
import java.time.ZoneOffset;
import java.util.List;

/** Writes each row as an object on a line of its own. */
final class JsonEncoder extends TextEncoder {
    private final Type[] types;

    /** For each column its name and colon, after the brace or comma that goes before them. */
    private final Slice[] keys;

    JsonEncoder(List<Field> columns, FileOptions options) {
        super(options);
        types = Field.types(columns).toArray(new Type[0]);
        keys = new Slice[types.length];
        for (int i = 0; i < keys.length; i++) {
            ByteOutput key = new ByteOutput().append(i == 0 ? '{' : ',');
            JsonPrinter.appendString(key, Slices.utf8Slice(columns.get(i).name()));
            keys[i] = key.append(':').toSlice();
        }
    }

    @Override
    protected void appendRows(ByteOutput out, Page page) {
        List<FlatColumn> values = ArrayColumns.asRows(page).fields();
        // The printer limits the size of its whole output, which here should be one value.
        ByteOutput nested = new ByteOutput();
        for (int row = 0; row < page.size(); row++) {
            for (int i = 0; i < types.length; i++) {
                out.append(keys[i]);
                if (types[i].isNested()) {
                    nested.reset();
                    JsonPrinter.append(nested, types[i], values.get(i), row, ZoneOffset.UTC);
                    out.append(nested.toSlice());
                } else {
                    JsonPrinter.append(out, types[i], values.get(i), row, ZoneOffset.UTC);
                }
            }
            out.append('}').append('\n');
        }
    }
}
