package dev.sluice.driver;

import dev.sluice.spi.connector.PageSink;

/** Where the pages of one or more pipelines go. Their drivers share it. */
@FunctionalInterface
public interface Sink {
    /** A sink for one more driver, which finishes it unless the task fails. */
    PageSink open();
}
