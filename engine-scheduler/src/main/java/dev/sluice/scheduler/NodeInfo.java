package dev.sluice.scheduler;

import dev.sluice.protocol.WorkerLoad;

/**
 * A worker as people see it.
 *
 * @param name its URL, or {@code application}
 * @param coordinator whether it is the one inside the application
 * @param state {@code active} or {@code draining}
 * @param load as of its latest heartbeat
 */
public record NodeInfo(String name, boolean coordinator, String state, WorkerLoad load) {}
