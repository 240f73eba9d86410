/**
 * Relational plans: immutable trees that hold only names, types and values. The analyzer writes them, the optimizer
 * rewrites them, and workers run their fragments.
 */
@NullMarked
package dev.sluice.plan;

import org.jspecify.annotations.NullMarked;
