/** Benchmarks that time Sluice beside its peers, in one run and on the same data, and check the answers. */
@NullMarked
package dev.sluice.bench;

import org.jspecify.annotations.NullMarked;
