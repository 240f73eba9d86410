/**
 * The functions of SQL: their names and types for the analyzer, and their implementations for constant folding and for
 * workers.
 */
@NullMarked
package dev.sluice.function;

import org.jspecify.annotations.NullMarked;
