package dev.sluice.function;

import java.time.Instant;
import java.time.ZoneId;

/**
 * What is fixed for one run of a statement, on every worker.
 *
 * @param zone the {@code time_zone} setting
 * @param now what {@code now()} gives
 */
public record QueryContext(ZoneId zone, Instant now) {}
