package dev.sluice.encoder;

import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.type.Int128;
import dev.sluice.spi.type.RowType;
import dev.sluice.spi.type.Slices;
import dev.sluice.spi.type.Storage;
import dev.sluice.spi.type.StoredValues;
import dev.sluice.spi.type.Type;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads the members of a binary row, or of an array or row inside one.
 *
 * <p>A block is a bit for each member that is NULL, padded to whole bytes, then eight little-endian bytes for each member,
 * then the contents of those that need more. The slot of such a member holds their offset from the start of the block in
 * its high half, and their length in its low half. The contents of an array are its length in eight bytes and a block.
 */
public final class BinaryBlock {
    static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private final byte[] bytes;
    private final int start;
    private final int end;
    private final int count;

    BinaryBlock(byte[] bytes, int start, int end, long count) {
        check(count >= 0 && count <= (end - start) / Long.BYTES && headerSize((int) count) <= end - start);
        this.bytes = bytes;
        this.start = start;
        this.end = end;
        this.count = (int) count;
    }

    static int headerSize(int count) {
        return slotOffset(count, count);
    }

    static int slotOffset(int count, int index) {
        return (count + 7 >>> 3) + index * Long.BYTES;
    }

    boolean isNull(int index) {
        return (bytes[start + (Objects.checkIndex(index, count) >>> 3)] >>> (index & 7) & 1) != 0;
    }

    long slot(int index) {
        return (long) LONGS.get(bytes, start + slotOffset(count, index));
    }

    /** The slot of a member that cannot be NULL. */
    public long slot(int index, Supplier<SluiceException> ifNull) {
        if (isNull(index)) {
            throw ifNull.get();
        }
        return slot(index);
    }

    public @Nullable Object stored(int index, Type type) {
        if (isNull(index)) {
            return null;
        }
        long slot = slot(index);
        return switch (type.storage()) {
            case LONG -> slot;
            case DOUBLE -> Double.longBitsToDouble(slot);
            case BYTES -> Slices.wrappedBuffer(bytes, contentStart(slot), (int) slot);
            case INT128 -> {
                check((int) slot == 2 * Long.BYTES);
                int at = contentStart(slot);
                yield new Int128((long) LONGS.get(bytes, at + Long.BYTES), (long) LONGS.get(bytes, at));
            }
            case ROW -> {
                int at = contentStart(slot);
                yield new BinaryBlock(
                                bytes,
                                at,
                                at + (int) slot,
                                ((RowType) type).fields().size())
                        .members(type);
            }
            case ARRAY -> {
                check((int) slot >= Long.BYTES);
                int at = contentStart(slot);
                yield new BinaryBlock(bytes, at + Long.BYTES, at + (int) slot, (long) LONGS.get(bytes, at))
                        .members(type);
            }
        };
    }

    private List<@Nullable Object> members(Type type) {
        List<@Nullable Object> members = new ArrayList<>(count);
        long contents = 0;
        for (int index = 0; index < count; index++) {
            Type member = StoredValues.memberType(type, index);
            boolean inSlot = isNull(index) || member.storage() == Storage.LONG || member.storage() == Storage.DOUBLE;
            // Members that overlap would let a few bytes stand for a huge value.
            contents += inSlot ? 0 : (int) slot(index);
            check(contents <= end - start);
            members.add(stored(index, member));
        }
        return members;
    }

    private int contentStart(long slot) {
        long offset = slot >>> Integer.SIZE;
        check((int) slot >= 0 && offset >= headerSize(count) && offset + (int) slot <= end - start);
        return start + (int) offset;
    }

    private static void check(boolean wellFormed) {
        if (!wellFormed) {
            throw new SluiceException(ErrorCode.INVALID_ARGUMENT, "The bytes are not a binary row of this schema");
        }
    }
}
