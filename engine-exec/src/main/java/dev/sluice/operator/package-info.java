/**
 * The operators that keep little or no state. Joins, aggregation, sorting, windows and scans have packages of their own.
 */
@NullMarked
@OutOfLine
package dev.sluice.operator;

import dev.sluice.build.OutOfLine;
import org.jspecify.annotations.NullMarked;
