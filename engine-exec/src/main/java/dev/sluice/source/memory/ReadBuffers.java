package dev.sluice.source.memory;

import dev.sluice.spi.column.BytesColumn;
import dev.sluice.spi.connector.LongFilter;
import dev.sluice.vector.DoubleBuffer;
import dev.sluice.vector.Gatherer;
import dev.sluice.vector.IntBuffer;
import dev.sluice.vector.LongBuffer;
import dev.sluice.vector.MaskBuffer;
import org.jspecify.annotations.Nullable;

/** The scratch arrays with which one scan reads one column. */
final class ReadBuffers {
    final IntBuffer ints = new IntBuffer();
    final IntBuffer lengths = new IntBuffer();
    final LongBuffer longs = new LongBuffer();
    final IntBuffer positions = new IntBuffer();
    final DoubleBuffer doubles = new DoubleBuffer();
    final MaskBuffer mask = new MaskBuffer();
    final Gatherer gatherer = new Gatherer();
    private @Nullable FlagWindow window;

    /** The column's dictionary in the version of the table that is being read. */
    final BytesColumn dictionary;

    ReadBuffers(BytesColumn dictionary) {
        this.dictionary = dictionary;
    }

    /** A window of a filter that covers a range of values. */
    FlagWindow window(LongFilter filter, long min, long max) {
        if (window == null || !window.serves(filter, min, max)) {
            window = FlagWindow.around(filter, min, max);
        }
        return window;
    }
}
