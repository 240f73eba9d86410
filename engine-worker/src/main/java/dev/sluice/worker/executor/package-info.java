/**
 * Shares a fixed number of threads among any number of drivers. A driver runs for a short slice, then goes back to the
 * {@link dev.sluice.worker.executor.MultilevelSplitQueue}, which favours the tasks that have had the least time.
 */
@NullMarked
package dev.sluice.worker.executor;

import org.jspecify.annotations.NullMarked;
