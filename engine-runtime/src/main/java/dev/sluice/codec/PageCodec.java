package dev.sluice.codec;

import static com.google.common.base.Preconditions.checkArgument;

import dev.sluice.spi.column.ArrayColumn;
import dev.sluice.spi.column.BytesColumn;
import dev.sluice.spi.column.ColumnBuilder;
import dev.sluice.spi.column.DoubleColumn;
import dev.sluice.spi.column.FlatColumn;
import dev.sluice.spi.column.Int128Column;
import dev.sluice.spi.column.LargeArrays;
import dev.sluice.spi.column.LongColumn;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.column.RowColumn;
import dev.sluice.spi.column.Vectors;
import dev.sluice.value.Bytes;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32C;

/**
 * The binary form of a page: a CRC-32C of the rest, the numbers of rows and columns, and then each column as a tag, a
 * null mask and its values, all little-endian. Dictionaries and constants are written flat.
 */
@SuppressWarnings("ByteBufferBackingArray") // Every buffer here wraps a whole array.
public final class PageCodec {
    private static final byte LONG = 0;
    private static final byte DOUBLE = 1;
    private static final byte INT128 = 2;
    private static final byte BYTES = 3;
    private static final byte ARRAY = 4;
    private static final byte ROW = 5;
    private static final int MAX_DEPTH = 1000;

    private PageCodec() {}

    public static byte[] encode(Page page) {
        Encoder encoder = new Encoder(page.size() * page.width());
        encoder.room(3 * Integer.BYTES).putInt(0).putInt(page.size()).putInt(page.width());
        for (int channel = 0; channel < page.width(); channel++) {
            encoder.writeColumn(page.column(channel).flat(), page.size());
        }
        ByteBuffer out = encoder.out;
        out.putInt(0, checksum(out.array(), out.position()));
        // The buffer stays beside its copy.
        LargeArrays.claim((long) out.capacity() + out.position());
        return Arrays.copyOf(out.array(), out.position());
    }

    /**
     * The page, whose strings share the given array.
     *
     * @throws IllegalArgumentException if the bytes are damaged
     */
    public static Page decode(byte[] bytes) {
        checkArgument(isIntact(bytes), "A page fails its checksum");
        ByteBuffer in = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).position(Integer.BYTES);
        try {
            int size = in.getInt();
            checkArgument(size >= 0, "A page has a negative size");
            Page page = new Page(size, readColumns(in, size, 0));
            checkArgument(!in.hasRemaining(), "A page has bytes beyond its columns");
            return page;
        } catch (BufferUnderflowException e) {
            throw new IllegalArgumentException("A page ends too early", e);
        }
    }

    /** Whether the bytes match their checksum. */
    public static boolean isIntact(byte[] bytes) {
        return bytes.length >= Integer.BYTES
                && ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt() == checksum(bytes, bytes.length);
    }

    private static int checksum(byte[] bytes, int end) {
        CRC32C checksum = new CRC32C();
        checksum.update(bytes, Integer.BYTES, end - Integer.BYTES);
        return (int) checksum.getValue();
    }

    private static List<FlatColumn> readColumns(ByteBuffer in, int size, int depth) {
        int count = available(in, in.getInt(), 1);
        List<FlatColumn> columns = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            columns.add(readColumn(in, size, depth));
        }
        return columns;
    }

    private static FlatColumn readColumn(ByteBuffer in, int size, int depth) {
        checkArgument(depth < MAX_DEPTH, "A page is nested too deeply");
        byte tag = in.get();
        boolean[] nulls = in.get() == 0 ? null : readMask(in, size);
        return switch (tag) {
            case LONG -> new LongColumn(readLongs(in, size), nulls, size);
            case DOUBLE -> {
                double[] values = new double[available(in, size, Double.BYTES)];
                in.asDoubleBuffer().get(values);
                skip(in, size * Double.BYTES);
                yield new DoubleColumn(values, nulls, size);
            }
            case INT128 ->
                new Int128Column(in.get() == 0 ? null : readLongs(in, size), readLongs(in, size), nulls, size);
            case BYTES -> {
                int[] lengths = readInts(in, size);
                int[] starts = new int[size];
                in.position(layOut(lengths, in.position(), in.limit(), starts));
                yield new BytesColumn(in.array(), starts, lengths, nulls, size);
            }
            case ARRAY -> {
                int[] lengths = readInts(in, size);
                int[] starts = new int[size];
                int elements = layOut(lengths, 0, Integer.MAX_VALUE, starts);
                yield new ArrayColumn(readColumn(in, elements, depth + 1), starts, lengths, nulls, size);
            }
            case ROW -> new RowColumn(readColumns(in, size, depth + 1), nulls, size);
            default -> throw new IllegalArgumentException("A page has a column of the unknown kind " + tag);
        };
    }

    /** Puts ranges one after another, and gives the end of the last. */
    private static int layOut(int[] lengths, int start, int limit, int[] starts) {
        int position = start;
        for (int i = 0; i < lengths.length; i++) {
            checkArgument(lengths[i] >= 0 && lengths[i] <= limit - position, "A page has a value beyond its end");
            starts[i] = position;
            position += lengths[i];
        }
        return position;
    }

    private static boolean[] readMask(ByteBuffer in, int size) {
        boolean[] mask = new boolean[available(in, size, 1)];
        for (int i = 0; i < size; i++) {
            mask[i] = in.get() != 0;
        }
        return mask;
    }

    private static long[] readLongs(ByteBuffer in, int size) {
        if (in.get() == Integer.BYTES) {
            long[] values = new long[available(in, size, Integer.BYTES)];
            byte[] bytes = in.array();
            int start = in.position();
            for (int i = 0; i < size; i++) {
                values[i] = Bytes.intAt(bytes, start + i * Integer.BYTES);
            }
            skip(in, size * Integer.BYTES);
            return values;
        }
        long[] values = new long[available(in, size, Long.BYTES)];
        in.asLongBuffer().get(values);
        skip(in, size * Long.BYTES);
        return values;
    }

    private static int[] readInts(ByteBuffer in, int size) {
        int[] values = new int[available(in, size, Integer.BYTES)];
        in.asIntBuffer().get(values);
        skip(in, size * Integer.BYTES);
        return values;
    }

    /** Checks a count before anything of that size is allocated. */
    private static int available(ByteBuffer in, int count, int bytesEach) {
        checkArgument(count >= 0 && count <= in.remaining() / bytesEach, "A page ends too early");
        return count;
    }

    private static void skip(ByteBuffer buffer, int bytes) {
        buffer.position(buffer.position() + bytes);
    }

    private static final class Encoder {
        private ByteBuffer out;

        Encoder(int values) {
            out = ByteBuffer.allocate(64 + Math.min(values, 1 << 20) * Integer.BYTES)
                    .order(ByteOrder.LITTLE_ENDIAN);
        }

        void writeColumn(FlatColumn column, int size) {
            if (column instanceof LongColumn longs) {
                writeHead(LONG, column, size);
                writeLongs(longs.values(), size);
            } else if (column instanceof DoubleColumn doubles) {
                writeHead(DOUBLE, column, size);
                room((long) size * Double.BYTES).asDoubleBuffer().put(doubles.values(), 0, size);
                skip(out, size * Double.BYTES);
            } else if (column instanceof Int128Column wide) {
                writeHead(INT128, column, size);
                long[] highs = wide.highs();
                room(1).put((byte) (highs == null ? 0 : 1));
                if (highs != null) {
                    writeLongs(highs, size);
                }
                writeLongs(wide.lows(), size);
            } else if (column instanceof BytesColumn bytes) {
                writeHead(BYTES, column, size);
                writeBytes(bytes, size);
            } else if (column instanceof ArrayColumn array) {
                writeHead(ARRAY, column, size);
                ArrayColumn packed = new ArrayColumn(
                                array.elements(), array.starts(), array.lengths(), array.nulls(), size)
                        .packed();
                writeInts(packed.lengths(), size);
                writeColumn(packed.elements(), packed.elements().size());
            } else {
                writeHead(ROW, column, size);
                List<FlatColumn> fields = ((RowColumn) column).fields();
                room(Integer.BYTES).putInt(fields.size());
                fields.forEach(field -> writeColumn(field, size));
            }
        }

        private void writeHead(byte tag, FlatColumn column, int size) {
            boolean masked = Vectors.any(column.nulls(), size);
            room(2L + size).put(tag).put((byte) (masked ? 1 : 0));
            for (int i = 0; masked && i < size; i++) {
                out.put((byte) (column.isNull(i) ? 1 : 0));
            }
        }

        /** Keys, dates and money mostly fit in half the bytes. */
        private void writeLongs(long[] values, int size) {
            boolean narrow = fitInts(values, size);
            room(1).put((byte) (narrow ? Integer.BYTES : Long.BYTES));
            if (narrow) {
                byte[] target = room((long) size * Integer.BYTES).array();
                int start = out.position();
                for (int i = 0; i < size; i++) {
                    Bytes.setInt(target, start + i * Integer.BYTES, (int) values[i]);
                }
                skip(out, size * Integer.BYTES);
            } else {
                room((long) size * Long.BYTES).asLongBuffer().put(values, 0, size);
                skip(out, size * Long.BYTES);
            }
        }

        private static boolean fitInts(long[] values, int size) {
            long offsets = 0;
            for (int i = 0; i < size; i++) {
                offsets |= values[i] - Integer.MIN_VALUE;
            }
            return offsets >>> Integer.SIZE == 0;
        }

        private void writeInts(int[] values, int size) {
            room((long) size * Integer.BYTES).asIntBuffer().put(values, 0, size);
            skip(out, size * Integer.BYTES);
        }

        private void writeBytes(BytesColumn column, int size) {
            writeInts(column.lengths(), size);
            byte[] target = room(column.totalLength()).array();
            int position = out.position();
            for (int i = 0; i < size; i++) {
                System.arraycopy(column.data(), column.starts()[i], target, position, column.lengths()[i]);
                position += column.lengths()[i];
            }
            out.position(position);
        }

        ByteBuffer room(long bytes) {
            if (bytes > out.remaining()) {
                int position = out.position();
                byte[] grown = Arrays.copyOf(out.array(), ColumnBuilder.grown(out.capacity(), position + bytes, 1));
                out = ByteBuffer.wrap(grown).order(ByteOrder.LITTLE_ENDIAN).position(position);
            }
            return out;
        }
    }
}
