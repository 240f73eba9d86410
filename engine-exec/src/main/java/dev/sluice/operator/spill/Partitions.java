package dev.sluice.operator.spill;

import dev.sluice.driver.OperatorContext;
import dev.sluice.memory.Reservation;
import dev.sluice.operator.key.Buckets;
import dev.sluice.operator.key.Hashing;
import dev.sluice.operator.spill.PageKeeper.KeptPage;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.column.PageBuilder;
import dev.sluice.spi.connector.PageSink;
import dev.sluice.spi.type.Type;
import dev.sluice.vector.PageGatherer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Rows dealt out by the hash of their key, so that each partition can be handled alone. */
public final class Partitions {
    public static final int COUNT = 32;
    /** Partitions that are still too large are dealt out again, up to so many times. */
    public static final int MAX_LEVEL = 3;

    private static final long MAX_PAGE_BYTES = 256 << 10;

    private final OperatorContext context;
    private final PageKeeper keeper;
    private final List<Type> types;
    private final int[] keyChannels;
    private final List<Type> keyTypes = new ArrayList<>();
    private final int level;
    /** Guarded by this. */
    private final List<List<KeptPage>> pages = new ArrayList<>();

    public Partitions(OperatorContext context, PageKeeper keeper, List<Type> types, int[] keyChannels, int level) {
        this.context = context;
        this.keeper = keeper;
        this.types = types;
        this.keyChannels = keyChannels;
        this.level = level;
        for (int channel : keyChannels) {
            keyTypes.add(types.get(channel));
        }
        for (int i = 0; i < COUNT; i++) {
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
        return new Writer();
    }

    private synchronized void add(int partition, KeptPage page) {
        pages.get(partition).add(page);
    }

    private final class Writer implements PageSink {
        private final PageBuilder[] pending = new PageBuilder[COUNT];
        private final long[] pendingBytes = new long[COUNT];
        private final long pageBytes =
                Math.min(MAX_PAGE_BYTES, context.task().memory().grant() / COUNT);
        private final PageGatherer gatherer = PageGatherer.ofWidth(types.size());
        private final Buckets buckets = new Buckets(COUNT);
        private final Reservation memory = context.newReservation();

        Writer() {
            Arrays.setAll(pending, partition -> new PageBuilder(types, 0));
        }

        @Override
        public void append(Page page) {
            // The level is the seed, and differs from the one that sent these rows to this worker.
            buckets.deal(Hashing.hashRows(page.select(keyChannels), keyTypes, -1L - level));
            long retained = 0;
            for (int partition = 0; partition < COUNT; partition++) {
                if (buckets.size(partition) > 0) {
                    Page part = gatherer.gather(page, buckets.rows(partition), buckets.size(partition));
                    pending[partition].appendAll(part);
                    pendingBytes[partition] += part.logicalBytes();
                }
                if (pendingBytes[partition] >= pageBytes || pending[partition].size() >= context.pageSize()) {
                    flush(partition);
                }
                retained += pending[partition].build().retainedBytes();
            }
            memory.resize(retained);
        }

        @Override
        public void finish() {
            for (int partition = 0; partition < COUNT; partition++) {
                flush(partition);
            }
            memory.close();
        }

        private void flush(int partition) {
            if (pending[partition].size() > 0) {
                add(partition, keeper.keep(pending[partition].build()));
                pending[partition].reset();
                pendingBytes[partition] = 0;
            }
        }
    }
}
