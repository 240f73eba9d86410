/**
 * The JDBC driver for an engine inside the application. It registers itself: {@code jdbc:sluice:} opens a private engine,
 * and {@code jdbc:sluice:mem:NAME} shares one by name.
 */
@NullMarked
package dev.sluice.jdbc;

import org.jspecify.annotations.NullMarked;
