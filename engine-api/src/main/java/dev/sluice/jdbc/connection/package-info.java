/**
 * Connections, statements and result sets over a session. Values go between JDBC's getters and the engine's columns with
 * no row in between. This package is internal: applications see it only through the interfaces of {@code java.sql}.
 */
@NullMarked
package dev.sluice.jdbc.connection;

import org.jspecify.annotations.NullMarked;
