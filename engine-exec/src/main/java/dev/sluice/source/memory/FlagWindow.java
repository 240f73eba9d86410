package dev.sluice.source.memory;

import static java.util.Objects.requireNonNull;

import com.google.common.math.LongMath;
import dev.sluice.spi.connector.LongFilter;

/**
 * A part of a filter's bitmap with a byte for each value, which is faster to look up than a bit.
 *
 * @param flags 1 for each value from {@code first} on that passes. Their number is a power of two
 */
record FlagWindow(LongFilter filter, long first, byte[] flags) {
    /** A wider window would not stay in the processor's cache. */
    static final int MAX_WIDTH = 1 << 19;

    /** A window for a range of at most {@link #MAX_WIDTH} values, with some room, since the next chunk's may be alike. */
    static FlagWindow around(LongFilter filter, long min, long max) {
        int width = (int) (max - min) + 1;
        byte[] flags = new byte[Integer.highestOneBit(width + width / 16) * 2];
        long first = LongMath.saturatedSubtract(min, (flags.length - width) / 2);
        long[] members = requireNonNull(filter.members());
        long from = Math.max(first, filter.low()) - filter.low();
        long to = Math.min(LongMath.saturatedAdd(first, flags.length - 1), filter.high()) - filter.low();
        for (int word = (int) (from >>> 6); word <= to >>> 6; word++) {
            for (long bits = members[word]; bits != 0; bits &= bits - 1) {
                long bit = 64L * word + Long.numberOfTrailingZeros(bits);
                if (bit >= from && bit <= to) {
                    flags[(int) (filter.low() + bit - first)] = 1;
                }
            }
        }
        return new FlagWindow(filter, first, flags);
    }

    boolean serves(LongFilter other, long min, long max) {
        return filter == other && min >= first && Long.compareUnsigned(max - first, flags.length) < 0;
    }
}
