package dev.sluice.operator.scan;

import dev.sluice.operator.key.BloomFilter;
import dev.sluice.spi.connector.LongFilter;
import org.jspecify.annotations.Nullable;

/**
 * The keys that are of use to a join or a top-N, where a double stands as its ordered bits. NULL never is.
 *
 * @param bloom narrows a filter that is only a range
 */
public record KeyFilter(LongFilter values, @Nullable BloomFilter bloom) {}
