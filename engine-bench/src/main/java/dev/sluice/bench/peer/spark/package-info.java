/** Spark as a peer. Only the Maven profile {@code spark} builds this package. */
@NullMarked
package dev.sluice.bench.peer.spark;

import org.jspecify.annotations.NullMarked;
