/**
 * Jobs: every statement runs as one. This package names and remembers them, admits them a few at a time, cancels them,
 * runs them again when a worker is lost, and delivers their rows.
 */
@NullMarked
package dev.sluice.scheduler.job;

import org.jspecify.annotations.NullMarked;
