/** Peers whose libraries only a Maven profile brings. The default build leaves this package out. */
@NullMarked
package dev.sluice.bench.peer;

import org.jspecify.annotations.NullMarked;
