package dev.sluice.value;

import dev.sluice.build.OutOfLine;
import dev.sluice.spi.column.BytesColumn;
import dev.sluice.spi.column.ColumnBuilder;
import dev.sluice.spi.column.FlatColumn;
import dev.sluice.spi.column.Vectors;
import dev.sluice.spi.type.Slice;
import dev.sluice.spi.type.Slices;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.function.IntConsumer;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/** Bytes that grow, for one thread. Numbers of a fixed width are written with their lowest byte first. */
public final class ByteOutput extends OutputStream {
    private static final long EIGHT_DIGITS = 100_000_000;

    private byte[] data = new byte[64];
    private int size;

    /** The last {@link #column}, whose arrays the next one takes over. */
    private @Nullable BytesColumn ranges;

    public static Slice gzip(Slice bytes) throws IOException {
        ByteOutput compressed = new ByteOutput();
        try (OutputStream out = new GZIPOutputStream(compressed, 1 << 14)) {
            out.write(bytes.byteArray(), bytes.byteArrayOffset(), bytes.length());
        }
        return compressed.toSlice();
    }

    public int size() {
        return size;
    }

    public int capacity() {
        return data.length;
    }

    public long retainedBytes() {
        return Vectors.bytes(data.length, 1);
    }

    public void reset() {
        size = 0;
    }

    /** Drops the bytes from a position on. */
    public void truncate(int length) {
        size = length;
    }

    /** Starts anew, and makes a string of what an action appends for each row in which a column is not NULL. */
    @OutOfLine
    public BytesColumn column(FlatColumn rows, IntConsumer appender) {
        int count = rows.size();
        int[] starts = ranges == null || ranges.starts().length < count ? new int[count] : ranges.starts();
        int[] lengths = ranges == null || ranges.starts().length < count ? new int[count] : ranges.lengths();
        boolean[] nulls = rows.nulls();
        reset();
        for (int row = 0; row < count; row++) {
            starts[row] = size;
            lengths[row] = 0;
            if (nulls == null || !nulls[row]) {
                appender.accept(row);
                lengths[row] = size - starts[row];
                if (size > Sizes.PAGE_BYTES) {
                    Sizes.checkBatch(size);
                }
            }
        }
        ranges = new BytesColumn(data, starts, lengths, nulls, count);
        return ranges;
    }

    /** A view that is valid until the next change. */
    public Slice toSlice() {
        return Slices.wrappedBuffer(data, 0, size);
    }

    /** Makes room for that many more bytes, and gives the array, which the caller may fill before it calls {@link #advance}. */
    public byte[] reserve(long length) {
        if (length > data.length - size) {
            data = Arrays.copyOf(data, ColumnBuilder.grown(data.length, size + length, 1));
        }
        return data;
    }

    public void advance(int length) {
        size += length;
    }

    /** Replaces a byte that has been written. */
    void set(int position, int oneByte) {
        data[position] = (byte) oneByte;
    }

    public ByteOutput append(int oneByte) {
        reserve(1)[size++] = (byte) oneByte;
        return this;
    }

    public void append(Slice bytes) {
        write(bytes.byteArray(), bytes.byteArrayOffset(), bytes.length());
    }

    /** The lowest bytes of a long. */
    public void appendFixed(long value, int width) {
        Bytes.setLong(reserve(Long.BYTES), size, value);
        size += width;
    }

    /** A number that has at most that many digits, with zeros before it. */
    public ByteOutput appendDigits(long value, int digits) {
        if (digits > Long.BYTES) {
            long leading = value / EIGHT_DIGITS;
            return appendDigits(leading, digits - Long.BYTES).appendDigits(value - leading * EIGHT_DIGITS, Long.BYTES);
        }
        if (digits <= 2) {
            long tens = value * 103 >>> 10;
            appendFixed((tens | (value - tens * 10) << 8 | 0x3030) >>> Byte.SIZE * (2 - digits), digits);
            return this;
        }
        // Each step halves all groups of digits at once, dividing by a multiplication that is exact for such small
        // numbers.
        long fours = value / 10_000 | value % 10_000 << 32;
        long hundreds = fours * 10_486 >>> 20 & 0x7F_0000_007FL;
        long twos = hundreds | (fours - hundreds * 100) << 16;
        long tens = twos * 103 >>> 10 & 0x000F_000F_000F_000FL;
        long ones = tens | (twos - tens * 10) << 8;
        appendFixed((ones | Bytes.broadcast('0')) >>> Byte.SIZE * (Long.BYTES - digits), digits);
        return this;
    }

    /** A number that is not negative, with a point before that many of its digits, which is at most 18. */
    public void appendDecimal(long unscaled, int scale) {
        long whole = scale == 0 ? unscaled : unscaled / Decimals.powerOfTen(scale);
        // A bit is 1233/4096 of a digit, which gives their number or one less.
        int digits = (Long.SIZE - Long.numberOfLeadingZeros(whole)) * 1233 >>> 12;
        appendDigits(whole, digits + (int) ((Decimals.powerOfTen(digits) - 1 - (whole | 1)) >>> 63));
        if (scale > 0) {
            append('.').appendDigits(unscaled - whole * Decimals.powerOfTen(scale), scale);
        }
    }

    /** The lowest bytes of a long, up to four and the lowest first, in hexadecimal with the given digit for ten. */
    public ByteOutput appendHex(long bytes, int count, char ten) {
        // The halves of the bytes are spread over a word.
        long spread = ((bytes & 0xFFFF) | (bytes & 0xFFFF_0000L) << 16);
        spread = (spread | spread << 8) & 0x00FF_00FF_00FF_00FFL;
        long digits = (spread >>> 4 | spread << 8) & Bytes.broadcast(0x0F);
        long letters = (digits + Bytes.broadcast(6)) >>> 4 & Bytes.broadcast(1);
        appendFixed(digits + Bytes.broadcast('0') + letters * (ten - '0' - 10), 2 * count);
        return this;
    }

    @Override
    public void write(int oneByte) {
        append(oneByte);
    }

    @Override
    public void write(byte[] source, int offset, int length) {
        Vectors.append(source, offset, reserve(length), size, length);
        size += length;
    }
}
