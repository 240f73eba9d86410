/**
 * The built-in aggregate and window functions. The common ones keep their groups in primitive arrays and run a short loop
 * for each page. The others are a {@link dev.sluice.function.aggregate.Fold}, with an object for each group.
 */
@NullMarked
package dev.sluice.function.aggregate;

import org.jspecify.annotations.NullMarked;
