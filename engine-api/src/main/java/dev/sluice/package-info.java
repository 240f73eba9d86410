/**
 * Sluice's API. Start an {@link dev.sluice.Engine}, take a {@link dev.sluice.Session} from it, and run SQL through that.
 * Rows, errors, types and what extends the engine are in {@code dev.sluice.spi} and below.
 */
@NullMarked
package dev.sluice;

import org.jspecify.annotations.NullMarked;
