/**
 * Gives a syntax tree its meaning: resolves names, checks and coerces types, and writes a plan in the order that the
 * query states. {@link dev.sluice.analyzer.Analyzer} is the way in, and each construct has a file of its own.
 *
 * <p>An expression is read once. Where it holds something that takes a plan node to compute (an aggregate, a window
 * function or a subquery), it gets a variable in that place, and the node that defines the variable is laid down when
 * the whole {@code SELECT} block has been read.
 */
@NullMarked
package dev.sluice.analyzer;

import org.jspecify.annotations.NullMarked;
