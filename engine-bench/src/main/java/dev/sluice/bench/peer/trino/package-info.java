/** Trino as a peer. Only the Maven profile {@code trino} builds this package, and it needs JDK 25. */
@NullMarked
package dev.sluice.bench.peer.trino;

import org.jspecify.annotations.NullMarked;
