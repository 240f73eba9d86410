/** The conversions between types. {@link dev.sluice.function.cast.Casts} picks the method for a pair of them. */
@NullMarked
package dev.sluice.function.cast;

import org.jspecify.annotations.NullMarked;
