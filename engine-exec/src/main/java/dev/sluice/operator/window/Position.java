package dev.sluice.operator.window;

import dev.sluice.driver.Source;
import dev.sluice.driver.StepSequence;
import dev.sluice.spi.column.LongColumn;
import dev.sluice.spi.column.Page;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;

/** The page of sorted rows for which the window functions are being computed. */
record Position(Page page, int firstRow, Spans partitions, Spans peers) {
    int count() {
        return page.size();
    }

    /** A column of BIGINTs. */
    LongColumn longs(int channel) {
        return (LongColumn) page.column(channel).flat();
    }

    /** For one thread: makes a page of each position that it takes. The cursor counts the rows that any thread has taken. */
    static Source.Reader reader(SortedRows rows, AtomicLong cursor, Function<Position, Page> step) {
        Spans partitions = new Spans(rows.partitionStarts(), Math.min(rows.size(), rows.pageSize()));
        Spans peers = new Spans(rows.peerStarts(), Math.min(rows.size(), rows.pageSize()));
        return StepSequence.ranges(rows.size(), rows.pageSize(), cursor, (firstRow, count) -> {
            partitions.moveTo(firstRow, count);
            peers.moveTo(firstRow, count);
            return step.apply(new Position(rows.pageOf(firstRow), firstRow, partitions, peers));
        });
    }
}
