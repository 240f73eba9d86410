/**
 * Keys as numbers. Grouping, joining and de-duplicating all turn the keys of a page into dense ids here, in a table that
 * picks its own form from the values that it meets.
 */
@NullMarked
@OutOfLine
package dev.sluice.operator.key;

import dev.sluice.build.OutOfLine;
import org.jspecify.annotations.NullMarked;
