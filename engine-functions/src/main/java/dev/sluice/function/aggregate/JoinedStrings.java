package dev.sluice.function.aggregate;

import dev.sluice.build.OutOfLine;
import dev.sluice.function.Accumulator;
import dev.sluice.spi.column.BytesColumn;
import dev.sluice.spi.column.BytesColumnBuilder;
import dev.sluice.spi.column.Column;
import dev.sluice.spi.column.ColumnBuilder;
import dev.sluice.spi.column.FlatColumn;
import dev.sluice.spi.column.LongColumn;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.column.RowColumn;
import dev.sluice.spi.column.Vectors;
import dev.sluice.spi.type.RowType;
import dev.sluice.spi.type.SimpleType;
import dev.sluice.spi.type.Type;
import dev.sluice.value.ByteOutput;
import dev.sluice.value.Cancellation;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** {@code listagg}. Each string follows its separator in a group's buffer, and the result leaves the first separator out. */
final class JoinedStrings implements Accumulator {
    /** The length of the first separator, and the buffer, which is NULL for a group without strings. */
    static final Type STATE = RowType.anonymous(List.of(SimpleType.BIGINT, SimpleType.VARBINARY));

    private static final int BUFFER_OBJECT_BYTES = 40;

    private final AtomicLong heldBytes = new AtomicLong();
    private @Nullable ByteOutput[] buffers = {};
    private long[] firstSeparators = {};

    @Override
    public void ensureGroups(int count) {
        if (count > buffers.length) {
            buffers = Arrays.copyOf(buffers, ColumnBuilder.grown(buffers.length, count));
            firstSeparators = Arrays.copyOf(firstSeparators, buffers.length);
        }
    }

    @Override
    @OutOfLine
    public void add(int[] groups, Page operands) {
        BytesColumn values = (BytesColumn) operands.column(0).flat();
        BytesColumn separators =
                operands.width() > 1 ? (BytesColumn) operands.column(1).flat() : null;
        for (int row = 0; row < values.size(); row++) {
            if (!values.isNull(row)) {
                int separator = separators == null || separators.isNull(row)
                        ? 0
                        : separators.lengths()[row];
                ByteOutput buffer = room(groups[row], separator, (long) separator + values.lengths()[row]);
                if (separators != null && separator > 0) {
                    buffer.write(separators.data(), separators.starts()[row], separator);
                }
                buffer.write(values.data(), values.starts()[row], values.lengths()[row]);
            }
        }
    }

    @Override
    @OutOfLine
    public void addStates(int[] groups, Column states) {
        List<FlatColumn> fields = ((RowColumn) states.flat()).fields();
        BytesColumn added = (BytesColumn) fields.get(1);
        for (int i = 0; i < added.size(); i++) {
            if (!added.isNull(i)) {
                room(groups[i], ((LongColumn) fields.get(0)).values()[i], added.lengths()[i])
                        .append(added.value(i));
            }
        }
    }

    @Override
    public Column states(int[] groups, int count) {
        return new RowColumn(
                List.of(
                        LongColumn.of(Vectors.gather(firstSeparators, groups, count, new long[count])),
                        texts(groups, count, true)),
                null,
                count);
    }

    @Override
    public Column results(int[] groups, int count) {
        return texts(groups, count, false);
    }

    @Override
    public long retainedBytes() {
        return Vectors.bytes(buffers.length, Integer.BYTES + Long.BYTES) + heldBytes.get();
    }

    /** The buffer of a group, with room for that many more bytes. */
    private ByteOutput room(int group, long separator, long length) {
        ByteOutput buffer = buffers[group];
        if (buffer == null) {
            buffer = new ByteOutput();
            buffers[group] = buffer;
            firstSeparators[group] = separator;
            heldBytes.addAndGet(BUFFER_OBJECT_BYTES + buffer.retainedBytes());
        }
        if (length > buffer.capacity() - buffer.size()) {
            Cancellation.check();
            long before = buffer.retainedBytes();
            buffer.reserve(length);
            heldBytes.addAndGet(buffer.retainedBytes() - before);
        }
        return buffer;
    }

    @OutOfLine
    private BytesColumn texts(int[] groups, int count, boolean whole) {
        long bytes = 0;
        for (int i = 0; i < count; i++) {
            ByteOutput buffer = buffers[groups[i]];
            bytes += buffer == null ? 0 : buffer.size();
        }
        BytesColumnBuilder texts = new BytesColumnBuilder(count);
        texts.reserveBytes(bytes);
        for (int i = 0; i < count; i++) {
            ByteOutput buffer = buffers[groups[i]];
            int start = whole ? 0 : (int) firstSeparators[groups[i]];
            texts.append(buffer == null ? null : buffer.toSlice().slice(start, buffer.size() - start));
        }
        return texts.build();
    }
}
