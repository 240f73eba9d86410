package dev.sluice.source.memory;

import dev.sluice.spi.column.BytesColumn;
import dev.sluice.spi.column.Selection;
import dev.sluice.vector.DoubleBuffer;
import dev.sluice.vector.Gatherer;
import dev.sluice.vector.IntBuffer;
import dev.sluice.vector.LongBuffer;
import dev.sluice.vector.MaskBuffer;

/** The scratch arrays with which one scan reads one column. */
final class ReadBuffers {
    final IntBuffer ints = new IntBuffer();
    final IntBuffer lengths = new IntBuffer();
    final LongBuffer longs = new LongBuffer();

    final DoubleBuffer doubles = new DoubleBuffer();
    final MaskBuffer mask = new MaskBuffer();
    final Gatherer gatherer = new Gatherer();
    final FlagWindow window = new FlagWindow();
    private final IntBuffer positions = new IntBuffer();

    /** The column's dictionary in the version of the table that is being read. */
    final BytesColumn dictionary;

    ReadBuffers(BytesColumn dictionary) {
        this.dictionary = dictionary;
    }

    /** The selected rows, counted from the start of their chunk. */
    int[] positions(int first, Selection rows) {
        int[] selected = rows.positions();
        int[] moved = positions.take(rows.count());
        for (int i = 0; i < rows.count(); i++) {
            moved[i] = first + selected[i];
        }
        return moved;
    }
}
