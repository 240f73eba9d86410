package dev.sluice.operator.window;

import dev.sluice.driver.Agenda;
import dev.sluice.driver.Source;
import dev.sluice.spi.column.Column;

/** One call of a window, over one bucket of rows. It is asked for each page in turn. */
@FunctionalInterface
interface WindowFunction {
    /** The results for a page, valid until the next call. */
    Column compute(Position position);

    /** The steps to take before the first page. */
    default Source.Reader prepare() {
        return new Agenda();
    }

    default long retainedBytes() {
        return 0;
    }
}
