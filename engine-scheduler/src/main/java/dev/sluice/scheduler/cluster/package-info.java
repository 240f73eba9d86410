/** The coordinator's side of the network: which workers there are, and the tasks that it has started on them. */
@NullMarked
package dev.sluice.scheduler.cluster;

import org.jspecify.annotations.NullMarked;
