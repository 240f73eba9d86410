package dev.sluice.operator.scan;

import dev.sluice.operator.key.BloomFilter;
import dev.sluice.spi.connector.LongFilter;
import org.jspecify.annotations.Nullable;

/**
 * What a join knows about the keys of its build side. A probe row whose key is NULL or fails it has no match.
 *
 * @param bloom narrows a filter that is only a range
 */
public record KeyFilter(LongFilter values, @Nullable BloomFilter bloom) {}
