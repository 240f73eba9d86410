/**
 * Typed scalar expressions. Names are resolved and arguments coerced: the two sides of a comparison, the branches of a
 * CASE and the arguments of a call have exactly the types that their node needs.
 */
@NullMarked
package dev.sluice.plan.expression;

import org.jspecify.annotations.NullMarked;
