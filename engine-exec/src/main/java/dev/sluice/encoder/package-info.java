/**
 * Java objects as columns and as binary rows. A Java type becomes a tree of {@link dev.sluice.encoder.Mapping}s, each of
 * which converts one value in either direction. A record or bean has a serializer and a deserializer, which are
 * expression trees over its accessors and the mappings of its fields. They are compiled as SQL expressions are, so no
 * row meets reflection.
 */
@NullMarked
package dev.sluice.encoder;

import org.jspecify.annotations.NullMarked;
