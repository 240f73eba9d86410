package dev.sluice.encoder;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.sluice.spi.column.BytesColumn;
import dev.sluice.spi.column.ColumnBuilder;
import dev.sluice.spi.column.FlatColumn;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetEncoder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Writes a column of strings. While they are ASCII, it gathers the chars of many and narrows them in one call, which
 * takes half the time of encoding each by itself.
 */
final class TextWriter implements Mapping.Writer {
    private static final int GATHERED_CHARS = 1024;

    /** The first strings say little about a million others. */
    private static final int MAX_GUESSED_BYTES = 1 << 20;

    private final StringMapping mapping;
    private final CharsetEncoder ascii = US_ASCII.newEncoder();
    private final int rows;
    private final int[] starts;
    private final int[] lengths;
    private boolean @Nullable [] nulls;
    private byte[] bytes;
    private int used;

    // The chars of the rows from firstGathered on, whose starts and lengths take them to be ASCII.
    private char[] chars = new char[GATHERED_CHARS];
    private int gathered;
    private int firstGathered;

    TextWriter(StringMapping mapping, int rows, @Nullable BytesColumn spare) {
        this.mapping = mapping;
        this.rows = rows;
        starts = spare == null ? new int[rows] : spare.starts();
        lengths = spare == null ? new int[rows] : spare.lengths();
        bytes = spare == null ? new byte[0] : spare.data();
    }

    @Override
    public void write(int row, @Nullable Object value) {
        if (value == null) {
            nulls = Mapping.Writer.withNull(nulls, row, rows);
            starts[row] = 0;
            lengths[row] = 0;
            return;
        }
        String text = (String) value;
        int length = text.length();
        if (length > chars.length - gathered && !makeRoom(row, text)) {
            return;
        }
        text.getChars(0, length, chars, gathered);
        starts[row] = used + gathered;
        lengths[row] = length;
        gathered += length;
    }

    @Override
    public FlatColumn finish() {
        narrow(rows);
        // The column may be kept for long, so a poor guess at its size must not be.
        byte[] data = used < bytes.length - bytes.length / 4 ? Arrays.copyOf(bytes, used) : bytes;
        return new BytesColumn(data, starts, lengths, nulls, rows);
    }

    /** False if the text cannot be gathered, and so has been written. */
    private boolean makeRoom(int row, String text) {
        narrow(row);
        if (text.length() <= chars.length) {
            return true;
        }
        append(row, text);
        firstGathered = row + 1;
        return false;
    }

    private void narrow(int end) {
        if (gathered > 0) {
            reserve(gathered, end);
            ByteBuffer target = ByteBuffer.wrap(bytes, used, gathered);
            if (ascii.reset()
                    .encode(CharBuffer.wrap(chars, 0, gathered), target, true)
                    .isError()) {
                stopGathering(end);
            } else {
                used += gathered;
            }
        }
        gathered = 0;
        firstGathered = end;
    }

    private void stopGathering(int end) {
        for (int row = firstGathered, start = 0; row < end; row++) {
            String text = new String(chars, start, lengths[row]);
            start += text.length();
            append(row, text);
        }
        chars = new char[0];
    }

    private void append(int row, String text) {
        byte[] utf8 = mapping.utf8(text);
        reserve(utf8.length, row + 1);
        System.arraycopy(utf8, 0, bytes, used, utf8.length);
        starts[row] = used;
        lengths[row] = utf8.length;
        used += utf8.length;
    }

    /** Expects the other rows to be a little longer than those so far, if these are short enough to go by. */
    private void reserve(int more, int rowsSoFar) {
        long needed = (long) used + more;
        if (needed > bytes.length) {
            long rest =
                    needed <= GATHERED_CHARS ? Math.min(needed * (rows - rowsSoFar) / rowsSoFar, MAX_GUESSED_BYTES) : 0;
            bytes = Arrays.copyOf(bytes, ColumnBuilder.grown(bytes.length, needed + rest + rest / 16));
        }
    }
}
