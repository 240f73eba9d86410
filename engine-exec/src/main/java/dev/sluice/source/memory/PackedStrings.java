package dev.sluice.source.memory;

import dev.sluice.spi.column.BytesColumn;
import dev.sluice.spi.column.Column;
import dev.sluice.spi.column.Selection;
import dev.sluice.spi.column.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Strings one after another, in an array for each segment of rows. Smaller arrays leave the collector less waste. */
record PackedStrings(List<Segment> segments) implements StoredColumn {
    /** Row {@code i} ends where row {@code i + 1} starts. */
    record Segment(byte[] data, Offsets bounds, boolean @Nullable [] nulls) {}

    /** The column comes from a builder, so its values have no gaps between them. */
    static PackedStrings of(BytesColumn column) {
        List<Segment> segments = new ArrayList<>();
        boolean[] nulls = column.nulls();
        for (int from = 0; from < column.size(); from += Chunk.SEGMENT_ROWS) {
            int to = Math.min(column.size(), from + Chunk.SEGMENT_ROWS);
            int base = column.starts()[from];
            int[] bounds = new int[to - from + 1];
            for (int row = from; row < to; row++) {
                bounds[row - from + 1] = column.starts()[row] + column.lengths()[row] - base;
            }
            int length = bounds[to - from];
            segments.add(new Segment(
                    Arrays.copyOfRange(column.data(), base, base + length),
                    Offsets.pack(bounds, bounds.length, length),
                    nulls == null ? null : Arrays.copyOfRange(nulls, from, to)));
        }
        return new PackedStrings(segments);
    }

    @Override
    public Column read(int first, Selection rows, ReadBuffers buffers) {
        Segment segment = segments.get(first / Chunk.SEGMENT_ROWS);
        int offset = first % Chunk.SEGMENT_ROWS;
        int count = rows.count();
        int[] starts = segment.bounds().read(offset, rows, buffers.ints);
        int[] lengths = segment.bounds().read(offset + 1, rows, buffers.lengths);
        for (int i = 0; i < count; i++) {
            lengths[i] -= starts[i];
        }
        boolean[] nulls = segment.nulls();
        boolean[] mask = null;
        if (nulls != null) {
            int[] positions = rows.positions();
            mask = buffers.mask.take(count);
            for (int i = 0; i < count; i++) {
                mask[i] = nulls[offset + positions[i]];
            }
        }
        return new BytesColumn(segment.data(), starts, lengths, mask, count);
    }

    @Override
    public long retainedBytes() {
        long bytes = 0;
        for (Segment segment : segments) {
            bytes += Vectors.bytes(segment.data().length, 1)
                    + segment.bounds().retainedBytes()
                    + (segment.nulls() == null ? 0 : segment.nulls().length);
        }
        return bytes;
    }
}
