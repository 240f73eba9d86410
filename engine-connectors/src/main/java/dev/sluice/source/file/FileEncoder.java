package dev.sluice.source.file;

import dev.sluice.spi.column.Page;
import dev.sluice.spi.type.Slice;
import java.io.IOException;
import java.util.function.LongConsumer;

/** Makes the bytes of one file: a header, batches of rows that many threads encode, and a footer. */
public interface FileEncoder {
    Slice header() throws IOException;

    Batch newBatch();

    /** How many adjacent rows of a sorted result one thread should encode. They end their batch. */
    int partRows();

    /** After all batches. */
    Slice footer();

    /** Rows that one thread collects, and that go into the file together. */
    interface Batch {
        void add(Page page) throws IOException;

        boolean isFull();

        long retainedBytes();

        /** Leaves the batch empty. */
        void writeTo(Appender file) throws IOException;
    }

    /** The end of a file. */
    interface Appender {
        /** @param placed is told where the bytes start, in the order of the file and by one thread at a time. That may be after the batch has taken other rows */
        void append(Slice bytes, LongConsumer placed) throws IOException;
    }
}
