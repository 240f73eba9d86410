package dev.sluice.operator.scan;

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
 */
public record KeyFilter(LongFilter values, @Nullable BloomFilter bloom) {
    /** The range of the keys, for a column of longs or doubles. */
    Domain domain(Type type) {
        if (type.storage() == Storage.LONG) {
            return new Domain(type, values.low(), values.high(), false);
        }
        return new Domain(
                type,
                values.low() == Long.MIN_VALUE ? null : StoredValues.fromOrderedBits(values.low()),
                values.high() == Long.MAX_VALUE ? null : StoredValues.fromOrderedBits(values.high()),
                false);
    }
}
