package dev.sluice.operator.spill;

import dev.sluice.driver.OperatorContext;
import dev.sluice.operator.spill.PageKeeper.KeptPage;
import dev.sluice.spi.connector.PageSink;
import dev.sluice.spi.type.Type;
import java.util.ArrayList;
import java.util.List;

/** Rows kept by the hash of their key, so that each partition can be handled alone. */
public final class Partitions {
    private final OperatorContext context;
    private final PageKeeper keeper;
    private final List<Type> types;
    private final int[] keyChannels;
    private final int level;
    /** Guarded by this. */
    private final List<List<KeptPage>> pages = new ArrayList<>();

    public Partitions(OperatorContext context, PageKeeper keeper, List<Type> types, int[] keyChannels, int level) {
        this.context = context;
        this.keeper = keeper;
        this.types = types;
        this.keyChannels = keyChannels;
        this.level = level;
        for (int i = 0; i < Dealer.PARTITIONS; i++) {
            pages.add(new ArrayList<>());
        }
    }

    public int level() {
        return level;
    }

    /** Empty partitions for the rows of one of these. */
    public Partitions nextLevel() {
        return new Partitions(context, keeper, types, keyChannels, level + 1);
    }

    /** The pages of a partition, once all writers have finished. */
    public synchronized List<KeptPage> pages(int partition) {
        return pages.get(partition);
    }

    /** A writer for one thread. */
    public PageSink newWriter() {
        return new Dealer(context, types, keyChannels, level, (partition, page) -> add(partition, keeper.keep(page)));
    }

    private synchronized void add(int partition, KeptPage page) {
        pages.get(partition).add(page);
    }
}
