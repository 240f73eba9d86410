package dev.sluice.columnar;

import dev.sluice.build.OutOfLine;
import dev.sluice.spi.column.BytesColumn;
import dev.sluice.spi.column.Column;
import dev.sluice.spi.column.Selection;
import dev.sluice.spi.connector.Domain;
import dev.sluice.spi.type.Slice;
import dev.sluice.spi.type.Slices;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Strings one after another. Row {@code i} ends where row {@code i + 1} starts.
 *
 * @param least with {@code greatest}, where those values lie in the data. Both are empty if every row is NULL
 */
record PackedStrings(Slabs.Piece data, PackedInts bounds, boolean @Nullable [] nulls, Span least, Span greatest)
        implements StoredColumn {
    record Span(int start, int length) {}

    /** The column comes from a builder, so its values have no gaps between them. */
    static PackedStrings of(BytesColumn column, Slabs room) {
        int[] bounds = Arrays.copyOf(column.starts(), column.size() + 1);
        int length = (int) column.totalLength();
        bounds[column.size()] = length;
        Slabs.Piece data = room.take(length);
        System.arraycopy(column.data(), 0, data.array(), data.start(), length);
        boolean[] nulls = column.nulls();
        Span[] extremes = extremes(column);
        return new PackedStrings(
                data,
                PackedInts.pack(bounds, bounds.length, length, room),
                nulls == null ? null : Arrays.copyOf(nulls, column.size()),
                extremes[0],
                extremes[1]);
    }

    @OutOfLine
    private static Span[] extremes(BytesColumn column) {
        int least = -1;
        int greatest = -1;
        for (int row = 0; row < column.size(); row++) {
            if (column.isNull(row)) {
                continue;
            }
            if (least < 0) {
                least = greatest = row;
            } else if (column.compare(row, column, greatest) > 0) {
                greatest = row;
            } else if (column.compare(row, column, least) < 0) {
                least = row;
            }
        }
        return new Span[] {span(column, least), span(column, greatest)};
    }

    private static Span span(BytesColumn column, int row) {
        return row < 0 ? new Span(0, 0) : new Span(column.starts()[row], column.lengths()[row]);
    }

    @Override
    public boolean mayOverlap(Domain domain) {
        return domain.overlaps(value(least), value(greatest), nulls != null);
    }

    private Slice value(Span span) {
        return Slices.wrappedBuffer(data.array(), data.start() + span.start, span.length);
    }

    @Override
    @OutOfLine
    public Column read(int first, Selection rows, ReadBuffers buffers) {
        int count = rows.count();
        int[] starts = bounds.read(first, rows, buffers.ints);
        int[] lengths = bounds.read(first + 1, rows, buffers.lengths);
        int base = data.start();
        for (int i = 0; i < count; i++) {
            lengths[i] -= starts[i];
            starts[i] += base;
        }
        return new BytesColumn(data.array(), starts, lengths, buffers.nulls(nulls, first, rows), count);
    }

    @Override
    public long retainedBytes() {
        return data.retainedBytes() + bounds.retainedBytes() + (nulls == null ? 0 : nulls.length);
    }
}
