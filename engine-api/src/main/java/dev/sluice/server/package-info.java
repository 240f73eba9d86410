/**
 * The engine as a server for remote clients. It speaks Trino's client protocol, so Trino's JDBC driver and command line
 * connect unchanged: a statement is posted, and its state and rows are then fetched from one {@code nextUri} after another.
 */
@NullMarked
package dev.sluice.server;

import org.jspecify.annotations.NullMarked;
