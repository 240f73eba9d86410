/**
 * Rewrites the analyzer's plan into one that workers can run, and run fast. {@link dev.sluice.optimizer.Optimizer} lists
 * the passes in their order.
 *
 * <p>Three things hold for every pass. Statistics choose a plan and never decide an answer. A call that is not
 * deterministic is neither repeated nor moved to other rows. And nothing that can fail is computed for a row which an
 * earlier condition removes.
 */
@NullMarked
package dev.sluice.optimizer;

import org.jspecify.annotations.NullMarked;
