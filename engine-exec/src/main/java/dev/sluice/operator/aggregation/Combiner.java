package dev.sluice.operator.aggregation;

import dev.sluice.build.OutOfLine;
import dev.sluice.driver.StepSequence;
import dev.sluice.memory.Reservation;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.connector.PageSink;

/**
 * Goes before the partitions of one thread's rows. All rows of a key meet in one partition, on which only one thread can work, so
 * keys that make up much of the input, as NULL often does, are first combined in a small table. Rows and states stay in order.
 */
final class Combiner implements PageSink {
    private static final int MAX_GROUPS = 4096;
    private static final long MAX_BYTES = 4 << 20;

    /** Combining pays if one of so many rows repeats a key of its table. */
    private static final int ROWS_PER_REPEAT = 3;

    private static final int PAGES_BETWEEN_TRIES = 127;

    private final AggregationSpec spec;
    private final PageSink rows;
    private final PageSink states;
    private final Reservation memory;
    private final long maxBytes;
    private GroupTable table;
    private long combinedRows;
    private int pagesUntilTry;

    /** @param maxBytes the thread's share of memory for a table. Passing one on copies it, which nothing reserves */
    Combiner(AggregationSpec spec, PartitionedGroups partitions, long maxBytes) {
        this.maxBytes = Math.min(MAX_BYTES, maxBytes);
        this.spec = spec;
        this.rows = partitions.newPartitioner(false);
        this.states = partitions.newPartitioner(true);
        this.memory = spec.context().newReservation();
        this.table = spec.newTable();
    }

    @Override
    @OutOfLine
    public void append(Page page) {
        if (table.wouldSwell(page)) {
            passOn();
        }
        if (pagesUntilTry > 0) {
            rows.append(page);
            if (--pagesUntilTry == 0) {
                rows.finish();
            }
            return;
        }
        table.add(page, false);
        combinedRows += page.size();
        long bytes = table.retainedBytes();
        if (table.size() >= MAX_GROUPS || bytes > maxBytes || !memory.tryResize(bytes)) {
            passOn();
        }
    }

    /** More pages may follow. */
    @Override
    public void finish() {
        passOn();
        states.finish();
        rows.finish();
    }

    private void passOn() {
        boolean paid = (combinedRows - table.size()) * ROWS_PER_REPEAT >= combinedRows;
        new StepSequence()
                .thenDrain(() -> table.read(spec.context().pageSize(), true), states::append)
                .runAll();
        table = spec.newTable();
        combinedRows = 0;
        memory.close();
        if (!paid) {
            states.finish();
            pagesUntilTry = PAGES_BETWEEN_TRIES;
        }
    }
}
