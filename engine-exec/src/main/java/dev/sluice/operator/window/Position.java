package dev.sluice.operator.window;

import dev.sluice.spi.column.LongColumn;
import dev.sluice.spi.column.Page;

/** The page of sorted rows for which the window functions are being computed. */
record Position(Page page, int firstRow, Spans partitions, Spans peers) {
    int count() {
        return page.size();
    }

    /** A column of BIGINTs. */
    LongColumn longs(int channel) {
        return (LongColumn) page.column(channel).flat();
    }
}
