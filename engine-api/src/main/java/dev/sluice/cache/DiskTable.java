package dev.sluice.cache;

import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import dev.sluice.memory.SpillFile;
import dev.sluice.memory.SpillSpace;
import dev.sluice.protocol.PageCodec;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.column.Column;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.column.PageBuilder;
import dev.sluice.spi.connector.ColumnStatistics;
import dev.sluice.spi.connector.PageSink;
import dev.sluice.spi.connector.PageSource;
import dev.sluice.spi.connector.ScanRequest;
import dev.sluice.spi.connector.Split;
import dev.sluice.spi.connector.Table;
import dev.sluice.spi.connector.TableStatistics;
import dev.sluice.spi.type.Field;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;

/** Pages in a spill file, with a block for each column, so that a scan reads only the columns that it needs. */
final class DiskTable implements Table, AutoCloseable {
    private static final int PAGE_ROWS = 4096;
    private static final int PAGES_PER_SPLIT = 24;
    private static final long PAGE_BYTES = 4 << 20;

    private final List<Field> columns;
    private final SpillFile file;
    private final LongAdder bytes = new LongAdder();
    private final LongAdder rows = new LongAdder();
    private final List<StoredPage> pages = Collections.synchronizedList(new ArrayList<>());
    private final Map<Integer, ColumnStatistics> statistics;
    private volatile boolean damaged;

    private record StoredPage(int size, List<SpillFile.Block> blocks) {}

    /** An empty table, which is filled through its sinks before anyone reads it. */
    DiskTable(List<Field> columns, Map<Integer, ColumnStatistics> statistics, SpillSpace space) {
        this.columns = columns;
        this.statistics = statistics;
        this.file = space.newFile(bytes::add);
    }

    PageSink newSink() {
        PageBuilder pending = new PageBuilder(Field.types(columns), 0);
        return new PageSink() {
            private long pendingBytes;

            @Override
            public void append(Page page) {
                pending.appendAll(page);
                pendingBytes += page.logicalBytes();
                if (pending.size() >= PAGE_ROWS || pendingBytes >= PAGE_BYTES) {
                    finish();
                }
            }

            @Override
            public void finish() {
                write(pending.build());
                pending.reset();
                pendingBytes = 0;
            }
        };
    }

    private void write(Page page) {
        if (page.size() > 0) {
            List<SpillFile.Block> blocks = new ArrayList<>();
            for (int channel = 0; channel < page.width(); channel++) {
                blocks.add(file.append(ByteBuffer.wrap(PageCodec.encode(page.select(channel)))));
            }
            pages.add(new StoredPage(page.size(), blocks));
            rows.add(page.size());
        }
    }

    long bytes() {
        return bytes.sum();
    }

    boolean isDamaged() {
        return damaged;
    }

    @Override
    public List<Field> columns() {
        return columns;
    }

    @Override
    public TableStatistics statistics() {
        return new TableStatistics(rows.doubleValue(), statistics);
    }

    @Override
    public List<Split> splits(ScanRequest request) {
        return Lists.partition(pages, PAGES_PER_SPLIT).stream()
                .<Split>map(PageRun::new)
                .toList();
    }

    @Override
    public void close() {
        file.close();
    }

    private Column read(SpillFile.Block block) {
        try {
            return PageCodec.decode(file.read(block)).column(0);
        } catch (SluiceException | IllegalArgumentException e) {
            damaged = true;
            throw new SluiceException(
                    ErrorCode.CACHE_DAMAGED,
                    "Cached data on disk is damaged. It is computed anew when the statement is run again",
                    e);
        }
    }

    private final class PageRun implements Split {
        private final List<StoredPage> run;

        PageRun(List<StoredPage> run) {
            this.run = run;
        }

        @Override
        public PageSource open(ScanRequest request) {
            return PageSource.of(
                    Iterators.transform(
                            run.iterator(),
                            page -> new Page(
                                    page.size(),
                                    request.columns().stream()
                                            .map(column -> read(page.blocks().get(column)))
                                            .toList())),
                    request);
        }

        @Override
        public long weight() {
            return run.stream().mapToLong(StoredPage::size).sum();
        }
    }
}
