package dev.sluice.function.cast;

import dev.sluice.function.ColumnFunction;
import dev.sluice.function.Sizes;
import dev.sluice.function.value.OutputBuffer;
import dev.sluice.function.value.QuickText;
import dev.sluice.function.value.ValueText;
import dev.sluice.spi.column.BytesColumn;
import dev.sluice.spi.column.Column;
import dev.sluice.spi.column.FlatColumn;
import dev.sluice.spi.column.LongColumn;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.type.Slices;
import dev.sluice.spi.type.Type;
import java.time.ZoneId;
import java.util.List;

/** Makes a string of each value of a page, in one reused buffer. */
public abstract class TextPrinter implements ColumnFunction.Body {
    private final OutputBuffer text = new OutputBuffer();

    /** The cast to VARCHAR. */
    static TextPrinter of(Type type, ZoneId zone) {
        return new TextPrinter() {
            @Override
            protected void print(OutputBuffer out, FlatColumn values, int row) {
                if (!(values instanceof LongColumn longs && QuickText.append(out, type, longs.values()[row]))) {
                    out.append(Slices.utf8Slice(ValueText.format(type, values.get(row), zone)));
                }
            }
        };
    }

    /** Appends the text for a value that is not NULL. */
    protected abstract void print(OutputBuffer out, FlatColumn values, int row);

    @Override
    public final Column apply(Page page, List<ColumnFunction.BoundLambda> lambdas) {
        FlatColumn values = page.column(0).flat();
        int[] starts = new int[values.size()];
        int[] lengths = new int[values.size()];
        text.reset();
        for (int row = 0; row < starts.length; row++) {
            starts[row] = text.size();
            if (!values.isNull(row)) {
                print(text, values, row);
                Sizes.checkBatch(text.size());
            }
            lengths[row] = text.size() - starts[row];
        }
        return new BytesColumn(text.toSlice().byteArray(), starts, lengths, values.nulls(), starts.length);
    }
}
