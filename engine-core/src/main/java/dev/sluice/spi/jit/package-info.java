/**
 * Hints for the JVM's compiler, which the build applies to the engine's own classes.
 */
@NullMarked
package dev.sluice.spi.jit;

import org.jspecify.annotations.NullMarked;
