/** A worker on the network: the endpoints through which it gets tasks and gives pages, and its heartbeat. */
@NullMarked
package dev.sluice.worker.http;

import org.jspecify.annotations.NullMarked;
