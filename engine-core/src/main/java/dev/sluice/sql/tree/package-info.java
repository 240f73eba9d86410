/**
 * Syntax trees: what a statement says, before any name in it is looked up. The parser reduces alternative spellings to
 * one form, so {@code x::int} and {@code CAST(x AS int)} are the same tree.
 */
@NullMarked
package dev.sluice.sql.tree;

import org.jspecify.annotations.NullMarked;
