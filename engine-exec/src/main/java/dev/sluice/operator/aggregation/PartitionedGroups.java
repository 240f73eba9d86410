package dev.sluice.operator.aggregation;

import com.google.common.base.Suppliers;
import dev.sluice.driver.Agenda;
import dev.sluice.driver.Source;
import dev.sluice.memory.Reservation;
import dev.sluice.operator.spill.Dealer;
import dev.sluice.operator.spill.PageKeeper;
import dev.sluice.operator.spill.PageKeeper.KeptPage;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.connector.PageSink;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Groups in partitions that all drivers share, each with a table of its own under its own lock. When memory is refused,
 * the partition that asked for it writes its states to disk and starts afresh.
 */
final class PartitionedGroups implements AutoCloseable {
    private final AggregationSpec spec;
    private final int level;
    private final Reservation memory;
    private final PageKeeper keeper;
    private final List<Partition> partitions = new ArrayList<>();

    PartitionedGroups(AggregationSpec spec, int level) {
        this.spec = spec;
        this.level = level;
        this.memory = spec.context().newReservation();
        this.keeper = new PageKeeper(spec.context());
        keeper.spill();
        for (int i = 0; i < Dealer.PARTITIONS; i++) {
            partitions.add(new Partition());
        }
    }

    /** For one thread: takes pages of states, or of rows. */
    PageSink newDealer(boolean states) {
        return new Dealer(
                spec.context(),
                states ? spec.stateTypes() : spec.inputTypes(),
                spec.keyChannels(),
                level,
                (partition, page) -> partitions.get(partition).add(page, states));
    }

    /** The work that gives the groups. Partitions that are whole come first, and leave their memory to the others. */
    List<Supplier<Source.Reader>> output() {
        List<Supplier<Source.Reader>> work = new ArrayList<>();
        for (Partition partition : partitions) {
            work.add(partition.isWhole() ? 0 : work.size(), partition::read);
        }
        return work;
    }

    @Override
    public void close() {
        memory.close();
        keeper.close();
    }

    /** Its fields are guarded by its lock. */
    private final class Partition {
        private final List<KeptPage> spilled = new ArrayList<>();
        private @Nullable GroupTable table;
        private long reserved;

        synchronized void add(Page page, boolean states) {
            spec.context().task().checkCancelled();
            GroupTable groups = table == null ? spec.newTable() : table;
            groups.add(page, states);
            long bytes = groups.retainedBytes();
            if (!(level == 0 && spec.context().forceSpill()) && memory.tryAdd(bytes - reserved)) {
                table = groups;
                reserved = bytes;
            } else {
                new Agenda()
                        .thenDrain(
                                () -> groups.read(spec.context().pageSize(), true),
                                part -> spilled.add(keeper.keep(part)))
                        .runAll();
                release();
            }
        }

        synchronized boolean isWhole() {
            return spilled.isEmpty();
        }

        synchronized Source.Reader read() {
            GroupTable groups = table == null ? spec.newTable() : table;
            if (isWhole()) {
                return new Agenda().thenRead(() -> results(groups)).then(this::release);
            }
            release();
            Supplier<PartitionedGroups> finer = Suppliers.memoize(() -> new PartitionedGroups(spec, level + 1));
            Grouper grouper = new Grouper(spec, groups, true, level < Dealer.MAX_LEVEL ? finer : null);
            return new Agenda()
                    .thenEach(spilled, page -> grouper.add(page.take()))
                    .then(grouper::flush)
                    .thenRead(() -> grouper.hasOverflowed()
                            ? new Agenda()
                                    .thenReadEach(new ArrayDeque<>(finer.get().output()), Supplier::get)
                                    .then(finer.get()::close)
                            : results(grouper.table()))
                    .then(grouper::release);
        }

        private Source.Reader results(GroupTable groups) {
            return groups.read(spec.context().pageSize(), spec.outputsStates());
        }

        private synchronized void release() {
            table = null;
            memory.add(-reserved);
            reserved = 0;
        }
    }
}
