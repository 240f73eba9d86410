/**
 * Pages that an operator keeps for later: in memory while there is room, and on disk when there is not.
 */
@NullMarked
@OutOfLine
package dev.sluice.operator.spill;

import dev.sluice.build.OutOfLine;
import org.jspecify.annotations.NullMarked;
