package dev.sluice.function.aggregate;

import static dev.sluice.spi.type.SimpleType.BIGINT;
import static dev.sluice.spi.type.SimpleType.VARBINARY;

import dev.sluice.function.value.Bytes;
import dev.sluice.function.value.Failures;
import dev.sluice.spi.column.BytesColumn;
import dev.sluice.spi.column.FlatColumn;
import dev.sluice.spi.column.LongColumn;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.type.ArrayType;
import dev.sluice.spi.type.Int128;
import dev.sluice.spi.type.RowType;
import dev.sluice.spi.type.Slice;
import dev.sluice.spi.type.Slices;
import dev.sluice.spi.type.StoredValues;
import dev.sluice.spi.type.Type;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Estimates the number of distinct values. A small group keeps their hashes, and so is exact. A large one keeps, for each
 * bucket of hashes, the longest run of leading zeros, and uses Ertl's estimator, which needs no table of biases.
 */
record HyperLogLog(Type type) implements Fold<HyperLogLog.State> {
    private static final int DEFAULT_BITS = 12;
    private static final int MAX_BITS = 16;

    @Override
    public Type stateType() {
        return RowType.anonymous(List.of(BIGINT, new ArrayType(BIGINT), VARBINARY));
    }

    @Override
    public Type resultType() {
        return BIGINT;
    }

    @Override
    public State create() {
        return new State();
    }

    @Override
    public void add(State state, Page operands, int row) {
        Object value = operands.column(0).get(row);
        if (value != null) {
            if (state.bits == 0) {
                state.bits = operands.width() == 1
                        ? DEFAULT_BITS
                        : bitsFor(operands.column(1).get(row));
            }
            state.add(hash(type, value));
        }
    }

    /** Longs and strings are hashed where they lie, once their group is large. */
    @Override
    public long addAll(IntFunction<State> states, Page operands) {
        FlatColumn values = operands.column(0).flat();
        if (!(values instanceof LongColumn || values instanceof BytesColumn)) {
            return Fold.super.addAll(states, operands);
        }
        long growth = 0;
        for (int row = 0; row < values.size(); row++) {
            State state = states.apply(row);
            if (state.runs.length == 0) {
                growth -= retainedBytes(state);
                add(state, operands, row);
                growth += retainedBytes(state);
            } else if (!values.isNull(row)) {
                state.record(
                        values instanceof BytesColumn strings
                                ? hash(strings.data(), strings.starts()[row], strings.lengths()[row])
                                : mix(((LongColumn) values).values()[row]));
            }
        }
        return growth;
    }

    @Override
    public void merge(State state, Object saved) {
        List<?> parts = (List<?>) saved;
        int bits = ((Long) parts.get(0)).intValue();
        if (state.bits != 0 && state.bits != bits) {
            throw Failures.invalidArgument("The standard error of approx_distinct must be the same for all rows");
        }
        state.bits = bits;
        for (Object hash : (List<?>) parts.get(1)) {
            state.add((Long) hash);
        }
        Slice runs = (Slice) parts.get(2);
        for (int i = 0; i < runs.length(); i++) {
            state.raise(i, runs.getByte(i));
        }
    }

    @Override
    public @Nullable Object save(State state) {
        return state.bits == 0
                ? null
                : List.of(
                        (long) state.bits,
                        Arrays.stream(state.hashes, 0, state.count).boxed().toList(),
                        Slices.wrappedBuffer(state.runs));
    }

    @Override
    public Object result(State state) {
        if (state.runs.length == 0) {
            return (long) state.count;
        }
        double buckets = state.runs.length;
        double empty = 0;
        double sum = 0;
        for (byte run : state.runs) {
            empty += run == 0 ? 1 : 0;
            sum += run == 0 ? 0 : Math.scalb(1.0, -run);
        }
        double share = empty / buckets;
        sum += empty;
        for (double weight = buckets; share > 1e-30 && share < 1; weight *= 2) {
            share *= share;
            sum += share * weight;
        }
        return Math.round(buckets * buckets / (2 * Math.log(2) * sum));
    }

    @Override
    public long retainedBytes(State state) {
        return 64L + state.runs.length + (long) state.hashes.length * Long.BYTES;
    }

    private static int bitsFor(@Nullable Object standardError) {
        if (!(standardError instanceof Double error) || !(error >= 0.0040625 && error <= 0.26)) {
            throw Failures.invalidArgument("The standard error of approx_distinct must be from 0.0040625 to 0.26");
        }
        return Math.min(MAX_BITS, (int) Math.ceil(2 * Math.log(1.04 / error) / Math.log(2)));
    }

    private static long hash(Type type, @Nullable Object value) {
        if (value instanceof List<?> members) {
            List<?> canonical = StoredValues.canonical(type, members);
            long hash = members.size();
            for (int i = 0; i < canonical.size(); i++) {
                hash = mix(hash) + hash(StoredValues.memberType(type, i), canonical.get(i));
            }
            return mix(hash);
        }
        if (value instanceof Slice bytes) {
            return hash(bytes.byteArray(), bytes.byteArrayOffset(), bytes.length());
        }
        if (value instanceof Int128 wide) {
            return mix(mix(wide.high()) + wide.low());
        }
        return value == null
                ? 0
                : mix(value instanceof Double number ? StoredValues.orderedBits(number) : (Long) value);
    }

    private static long hash(byte[] data, int start, int length) {
        long hash = mix(length);
        int position = start;
        for (; position + Long.BYTES <= start + length; position += Long.BYTES) {
            hash = mix(hash ^ Bytes.longAt(data, position));
        }
        for (; position < start + length; position++) {
            hash = Long.rotateLeft(hash, Byte.SIZE) ^ (data[position] & 0xFF);
        }
        return mix(hash);
    }

    /** SplitMix64's step, after which every bit depends on every bit of the input. */
    private static long mix(long value) {
        long mixed = value + 0x9E37_79B9_7F4A_7C15L;
        mixed = (mixed ^ mixed >>> 30) * 0xBF58_476D_1CE4_E5B9L;
        mixed = (mixed ^ mixed >>> 27) * 0x94D0_49BB_1331_11EBL;
        return mixed ^ mixed >>> 31;
    }

    static final class State {
        private int bits;

        /** Sorted, and in use only while there are no runs. */
        private long[] hashes = new long[2];

        private int count;
        private byte[] runs = new byte[0];

        void add(long hash) {
            if (runs.length > 0 || count * Long.BYTES >= 1 << bits) {
                record(hash);
                return;
            }
            int place = ~Arrays.binarySearch(hashes, 0, count, hash);
            if (place >= 0) {
                hashes = count == hashes.length ? Arrays.copyOf(hashes, 2 * count) : hashes;
                System.arraycopy(hashes, place, hashes, place + 1, count++ - place);
                hashes[place] = hash;
            }
        }

        void raise(int bucket, int run) {
            if (runs.length == 0) {
                runs = new byte[1 << bits];
                for (; count > 0; count--) {
                    record(hashes[count - 1]);
                }
                hashes = new long[0];
            }
            runs[bucket] = (byte) Math.max(runs[bucket], run);
        }

        private void record(long hash) {
            raise((int) (hash >>> (Long.SIZE - bits)), Long.numberOfLeadingZeros(hash << bits) + 1);
        }
    }
}
