package dev.sluice.operator.scan;

import com.google.common.primitives.Longs;
import dev.sluice.operator.key.BloomFilter;
import dev.sluice.spi.connector.Domain;
import dev.sluice.spi.connector.LongFilter;
import dev.sluice.spi.type.Storage;
import dev.sluice.spi.type.StoredValues;
import dev.sluice.spi.type.Type;
import org.jspecify.annotations.Nullable;

/**
 * The keys that are of use to a join or a top-N, where a double stands as its ordered bits. NULL never is.
 *
 * @param bloom narrows a filter that is only a range
 * @param few every key in ascending order, if there are so few that a source can look each one up
 */
public record KeyFilter(LongFilter values, @Nullable BloomFilter bloom, long @Nullable [] few) {
    /** A filter of a range, or of the members of a bitmap. */
    public KeyFilter(LongFilter values) {
        this(values, null, null);
    }

    /** Whether a column of that type can have a range as its filter. */
    public static boolean suits(Type type) {
        return type.storage() == Storage.LONG || type.storage() == Storage.DOUBLE;
    }

    /** The keys if they are few, and else their range. */
    Domain domain(Type type) {
        if (few != null) {
            return Domain.of(type, Longs.asList(few));
        }
        return new Domain(
                type,
                values.low() == Long.MIN_VALUE ? null : stored(type, values.low()),
                values.high() == Long.MAX_VALUE ? null : stored(type, values.high()),
                false);
    }

    private static Object stored(Type type, long key) {
        return type.storage() == Storage.LONG ? (Object) key : (Object) StoredValues.fromOrderedBits(key);
    }
}
