/**
 * Reads tables. Filters run on a source's own form where it can, cheapest and most selective first, and other columns are
 * decoded only for the rows that are left.
 */
@NullMarked
@OutOfLine
package dev.sluice.operator.scan;

import dev.sluice.build.OutOfLine;
import org.jspecify.annotations.NullMarked;
