/**
 * Cached partitions. A partition is what a plan of filters and projections makes of one split. Its recipe travels with
 * every request to read it, so a worker that has never had it, or has evicted it, simply computes it.
 */
@NullMarked
package dev.sluice.worker.cache;

import org.jspecify.annotations.NullMarked;
