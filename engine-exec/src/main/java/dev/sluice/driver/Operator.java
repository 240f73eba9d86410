package dev.sluice.driver;

import dev.sluice.spi.column.Page;
import org.jspecify.annotations.Nullable;

/**
 * A step in the middle of a pipeline. One driver owns it, so one thread calls it at a time.
 *
 * <p>The driver gives it a page, and then takes pages from it until it has none. Only then is the page's producer asked
 * for more, so the input stays valid throughout, and the output may share its columns.
 *
 * <p>Each call does about one page's worth of work and never waits. Between calls the driver checks for cancellation
 * and gives up its thread, so an operator in the midst of long work returns an empty page.
 */
public interface Operator {
    /** Takes a page that is not empty. */
    void add(Page page);

    /** The next output, valid until the next call, or null when the input is used up. */
    @Nullable
    Page next();

    /** Whether no further input can cause any output, as when a limit is reached. */
    default boolean isSatisfied() {
        return false;
    }

    /** Says that no more input comes. It is not called if the task fails. */
    default void finish() {}
}
