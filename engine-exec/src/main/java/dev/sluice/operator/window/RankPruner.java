package dev.sluice.operator.window;

import dev.sluice.build.PerRow;
import dev.sluice.driver.MappingOperator;
import dev.sluice.driver.OperatorContext;
import dev.sluice.memory.Reservation;
import dev.sluice.operator.key.KeyTable;
import dev.sluice.operator.sort.RowOrder;
import dev.sluice.plan.Window;
import dev.sluice.plan.expression.Variable;
import dev.sluice.plan.expression.Variables;
import dev.sluice.spi.column.ColumnBuilder;
import dev.sluice.spi.column.ConstantColumn;
import dev.sluice.spi.column.FlatColumn;
import dev.sluice.spi.column.LongColumn;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.column.Vectors;
import dev.sluice.spi.type.SimpleType;
import dev.sluice.vector.IntBuffer;
import dev.sluice.vector.LongBuffer;
import dev.sluice.vector.PageGatherer;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Goes before a window of which only the first few ranks of each partition are kept. It drops a row once it has seen
 * that many with a better first key in the row's partition, so most rows are never sorted.
 */
public final class RankPruner extends MappingOperator {
    /** Each partition takes a long for each rank. */
    public static final int MAX_RANKS = 128;

    private final int ranks;
    private final int[] partitionChannels;
    private final RowOrder.Key key;
    private final PageGatherer gatherer;
    private final Reservation memory;
    private final IntBuffer selectedBuffer = new IntBuffer();
    private final LongBuffer bits = new LongBuffer();
    /** Null once memory has been refused. */
    private @Nullable KeyTable partitions;
    /** For each partition, its best keys so far, the worst of them first. A smaller one is better. */
    private long[] best = {};

    public RankPruner(OperatorContext context, Window window, List<Variable> layout, int ranks) {
        this.ranks = ranks;
        this.partitionChannels = Variables.channels(layout, window.partitionBy());
        this.key = RowOrder.of(window.orderBy(), layout).keys().get(0);
        this.gatherer = PageGatherer.ofWidth(layout.size());
        this.memory = context.newReservation();
        this.partitions = new KeyTable(
                window.partitionBy().isEmpty() ? List.of(SimpleType.BIGINT) : Variables.types(window.partitionBy()));
    }

    @Override
    protected Page map(Page page) {
        FlatColumn keys = page.column(key.channel()).flat();
        if (partitions == null || !LongBuffer.canOrder(keys)) {
            return page;
        }
        int[] ids = partitions.add(
                partitionChannels.length == 0
                        ? new Page(page.size(), new ConstantColumn(LongColumn.of(0), page.size()))
                        : page.select(partitionChannels));
        if (!makeRoom(partitions)) {
            partitions = null;
            best = new long[0];
            memory.close();
            return page;
        }
        long[] values = bits.ordered(keys).values();
        long flip = key.descending() ? -1 : 0;
        long forNull = key.nullsFirst() ? Long.MIN_VALUE : Long.MAX_VALUE;
        int[] selected = selectedBuffer.take(page.size());
        int kept = 0;
        for (int row = 0; row < page.size(); row++) {
            long value = keys.isNull(row) ? forNull : values[row] ^ flip;
            if (value <= best[ids[row] * ranks]) {
                insert(ids[row] * ranks, value);
                selected[kept++] = row;
            }
        }
        return gatherer.filter(page, selected, kept);
    }

    @Override
    public void finish() {
        memory.close();
    }

    private boolean makeRoom(KeyTable table) {
        long needed = (long) table.size() * ranks;
        if (needed > 1 << 28 || !memory.tryResize(table.retainedBytes() + 2 * Vectors.bytes(needed, Long.BYTES))) {
            return false;
        }
        int known = best.length;
        if (needed > known) {
            best = Arrays.copyOf(best, ColumnBuilder.grown(known, needed));
            Arrays.fill(best, known, best.length, Long.MAX_VALUE);
        }
        return true;
    }

    /** Replaces a partition's worst key. */
    @PerRow
    private void insert(int first, long value) {
        int place = first;
        for (; place + 1 < first + ranks && best[place + 1] > value; place++) {
            best[place] = best[place + 1];
        }
        best[place] = value;
    }
}
