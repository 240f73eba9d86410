/**
 * Turns SQL text into syntax trees. {@link dev.sluice.sql.Parser} is the way in. Behind it is one recursive-descent
 * parser for each construct, all reading from one stream of tokens. None of them backtracks, so time is linear in the
 * length of the text, and the first token that does not fit is the one that an error names.
 */
@NullMarked
package dev.sluice.sql;

import org.jspecify.annotations.NullMarked;
