package dev.sluice.function.value;

import dev.sluice.spi.column.ColumnBuilder;
import dev.sluice.spi.type.Slice;
import dev.sluice.spi.type.Slices;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.zip.GZIPOutputStream;

/** Bytes that grow, for one thread. Numbers of a fixed width are written with their lowest byte first. */
public final class OutputBuffer extends OutputStream {
    private static final int MAX_DIGITS = 19;

    private byte[] data = new byte[64];
    private int size;

    public static Slice gzip(Slice bytes) throws IOException {
        OutputBuffer compressed = new OutputBuffer();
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

    public void reset() {
        size = 0;
    }

    /** A view that is valid until the next change. */
    public Slice toSlice() {
        return Slices.wrappedBuffer(data, 0, size);
    }

    /** Makes room for that many more bytes, and gives the array, which the caller may fill before it calls {@link #advance}. */
    public byte[] reserve(long length) {
        if (length > data.length - size) {
            data = Arrays.copyOf(data, ColumnBuilder.grown(data.length, size + length));
        }
        return data;
    }

    public void advance(int length) {
        size += length;
    }

    public OutputBuffer append(int oneByte) {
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
    public OutputBuffer appendDigits(long value, int digits) {
        byte[] target = reserve(digits);
        long rest = value;
        for (int i = size + digits - 1; i >= size; i--) {
            long tens = rest / 10;
            target[i] = (byte) ('0' + (rest - tens * 10));
            rest = tens;
        }
        size += digits;
        return this;
    }

    /** A number that is not negative, with a point before that many of its digits. */
    public void appendDecimal(long unscaled, int scale) {
        int digits = scale + 1;
        while (digits < MAX_DIGITS && unscaled >= Decimals.powerOfTen(digits)) {
            digits++;
        }
        appendDigits(unscaled, digits);
        if (scale > 0) {
            byte[] target = reserve(1);
            for (int i = size; i > size - scale; i--) {
                target[i] = target[i - 1];
            }
            target[size++ - scale] = '.';
        }
    }

    @Override
    public void write(int oneByte) {
        append(oneByte);
    }

    @Override
    public void write(byte[] source, int offset, int length) {
        System.arraycopy(source, offset, reserve(length), size, length);
        size += length;
    }
}
