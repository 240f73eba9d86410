package dev.sluice.protocol;

import dev.sluice.spi.connector.PageSink;
import dev.sluice.spi.connector.TableWriter;

/** Where the drivers of a job's last task put their rows. */
@FunctionalInterface
public interface ResultSinks {
    /** A sink for one more driver. */
    PageSink open();

    /** See {@link TableWriter#partRows}. */
    default int partRows() {
        return 0;
    }
}
