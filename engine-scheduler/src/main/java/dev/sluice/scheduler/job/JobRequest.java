package dev.sluice.scheduler.job;

import dev.sluice.scheduler.RunSettings;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What a session says of a job that it starts.
 *
 * @param timeout from the job's creation to its end, or null for none
 */
public record JobRequest(
        String sql,
        @Nullable JobGroup group,
        @Nullable String description,
        @Nullable Duration timeout,
        RunSettings settings) {}
