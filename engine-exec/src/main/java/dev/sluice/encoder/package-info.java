/**
 * Java objects as columns and as binary rows. A Java type becomes a tree of {@link dev.sluice.encoder.Mapping}s, each of
 * which converts a whole batch in either direction. Records and beans are taken apart and put together by generated
 * loops, so no row meets reflection.
 */
@NullMarked
package dev.sluice.encoder;

import org.jspecify.annotations.NullMarked;
