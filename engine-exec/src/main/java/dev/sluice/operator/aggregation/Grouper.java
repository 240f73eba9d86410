package dev.sluice.operator.aggregation;

import static java.util.Objects.requireNonNull;

import dev.sluice.build.OutOfLine;
import dev.sluice.driver.ProcessorCaches;
import dev.sluice.driver.StepSequence;
import dev.sluice.driver.TaskContext;
import dev.sluice.memory.Reservation;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.connector.PageSink;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Groups the pages of one thread: in a table of its own for as long as that is best, and then in shared partitions. */
final class Grouper {
    /** A smaller table fits any cache, so small queries need not ask for the sizes. */
    private static final long SMALL_BYTES = 512 << 10;

    /** A table doubles before it can reserve that, so those of all threads stay within a small share of the memory. */
    private static final int TABLES_PER_LIMIT = 8;

    /** Doubling a larger table would hold up a cancel. */
    private static final int MAX_GROUPS = 2_000_000;

    private final AggregationSpec spec;
    private final boolean takesStates;
    private final @Nullable Supplier<PartitionedGroups> overflow;
    private final Reservation memory;
    private final long maxBytes;
    private @Nullable GroupTable table;
    private @Nullable PageSink partitioner;
    private long rows;

    /** Without an overflow, the groups have to stay in the table. */
    Grouper(
            AggregationSpec spec,
            GroupTable table,
            boolean takesStates,
            @Nullable Supplier<PartitionedGroups> overflow) {
        this.spec = spec;
        this.table = table;
        this.takesStates = takesStates;
        this.overflow = overflow;
        TaskContext task = spec.context().task();
        this.maxBytes = task.memory().capacity() / TABLES_PER_LIMIT / task.threads();
        this.memory = spec.context().newReservation();
    }

    GroupTable table() {
        return requireNonNull(table);
    }

    /** The rows that its own table has taken. */
    long rows() {
        return rows;
    }

    boolean hasOverflowed() {
        return partitioner != null;
    }

    @OutOfLine
    void add(Page page) {
        if (partitioner == null && overflow != null && table().wouldSwell(page)) {
            overflow().runAll();
        }
        if (partitioner != null) {
            partitioner.append(page);
            return;
        }
        table().add(page, takesStates);
        rows += page.size();
        long bytes = table().retainedBytes();
        if (overflow != null
                && (bytes > maxBytes || table().size() > MAX_GROUPS || outgrowsCache(table().hashedBytes(bytes)))) {
            overflow().runAll();
        } else {
            reserve(bytes);
        }
    }

    /** Nearly every row then misses the cache, which costs more than partitioning the rows first. */
    private boolean outgrowsCache(long hashedBytes) {
        return hashedBytes > SMALL_BYTES
                && hashedBytes
                        > ProcessorCaches.bytesPerThread(spec.context().task().threads());
    }

    /** Reserves the table's memory, or else overflows. */
    void reserve() {
        reserve(table().retainedBytes());
    }

    private void reserve(long bytes) {
        if (overflow == null) {
            memory.resize(bytes);
        } else if (!memory.tryResize(bytes)) {
            overflow().runAll();
        }
    }

    /** The steps that move the table's groups to the partitions, where all later pages go too. */
    StepSequence overflow() {
        if (partitioner != null) {
            return new StepSequence();
        }
        PartitionedGroups partitions = requireNonNull(overflow).get();
        PageSink states = partitions.newPartitioner(true);
        partitioner = takesStates ? partitions.newPartitioner(true) : new Combiner(spec, partitions, maxBytes);
        return new StepSequence()
                .thenDrain(() -> table().read(spec.context().pageSize(), true), page -> {
                    spec.context().task().checkCancelled();
                    states.append(page);
                })
                .then(() -> {
                    release();
                    states.finish();
                });
    }

    /** Passes on whatever waits to be partitioned. More pages may follow. */
    void flush() {
        if (partitioner != null) {
            partitioner.finish();
        }
    }

    void release() {
        table = null;
        memory.close();
    }
}
