package dev.sluice.operator.scan;

import static java.util.Objects.requireNonNull;

import dev.sluice.build.OutOfLine;
import dev.sluice.driver.OperatorContext;
import dev.sluice.driver.Source;
import dev.sluice.driver.SplitQueue;
import dev.sluice.memory.Reservation;
import dev.sluice.memory.ScanGate;
import dev.sluice.plan.TableScan;
import dev.sluice.plan.expression.Expression;
import dev.sluice.plan.expression.Variable;
import dev.sluice.spi.column.Column;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.column.Selection;
import dev.sluice.spi.connector.Domain;
import dev.sluice.spi.connector.PageSource;
import dev.sluice.spi.connector.ScanRequest;
import dev.sluice.spi.connector.SourcePage;
import dev.sluice.spi.connector.Split;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The rows of a table scan. Each driver takes one split after another, and keeps its filters and buffers across them. */
public final class ScanSource implements Source {
    /** When filters drop most rows, sources are asked for up to this many pages at once, so that pages leave full. */
    private static final int MAX_PAGES_AT_ONCE = 4;
    /** Until a split has shown what it takes, so many are thought to fill the memory. */
    private static final int FIRST_SPLITS_PER_LIMIT = 16;

    private final OperatorContext context;
    private final TableScan scan;
    private final Expression predicate;
    private final ScanRequest fixedRequest;
    private final List<DynamicFilter> dynamicFilters;
    private final int[] outputColumns;
    private final SplitQueue splits = new SplitQueue();

    /** Null until a split reads ahead. */
    private volatile @Nullable ReadAhead readAhead;

    /** The outputs are those of the scan's that anything above it reads. */
    public ScanSource(
            OperatorContext context, TableScan scan, List<Variable> outputs, List<DynamicFilter> dynamicFilters) {
        this.context = context;
        this.scan = scan;
        this.predicate = context.task().bindings().bind(scan.filter());
        this.fixedRequest = scan.request(predicate, context.pageSize());
        this.dynamicFilters = dynamicFilters;
        this.outputColumns = new int[outputs.size()];
        Arrays.setAll(outputColumns, channel -> scan.columnOf(outputs.get(channel)));
        for (DynamicFilter offered : dynamicFilters) {
            if (offered.keys().seeksLargest()) {
                splits.startWithLast();
            }
        }
    }

    public SplitQueue splits() {
        return splits;
    }

    @Override
    public int parallelism() {
        return splits.parallelism();
    }

    @Override
    public Reader open() {
        splits.scanStarted(this::dynamicDomains);
        return new ScanReader();
    }

    /** The keys of the joins and top-Ns above, as they are now. */
    @OutOfLine
    private Map<Integer, Domain> dynamicDomains() {
        Map<Integer, Domain> domains = new HashMap<>();
        for (DynamicFilter offered : dynamicFilters) {
            KeyFilter filter = offered.keys().filter();
            if (filter != null) {
                domains.merge(
                        scan.columnOf(offered.column()),
                        filter.domain(offered.column().type()),
                        Domain::intersect);
            }
        }
        return domains;
    }

    private synchronized ReadAhead sharedReadAhead() {
        ReadAhead shared = readAhead;
        if (shared == null) {
            shared = new ReadAhead(splits, context);
            readAhead = shared;
        }
        return shared;
    }

    private boolean hasOpenedAhead() {
        ReadAhead shared = readAhead;
        return shared != null && !shared.isEmpty();
    }

    private final class ScanReader implements Reader {
        private final ScanFilter filter =
                new ScanFilter(scan, predicate, dynamicFilters, context.task().bindings());

        private final Selection rows = new Selection();
        private final Reservation memory = context.newReservation();
        private @Nullable Split split;
        private @Nullable PageSource source;
        private @Nullable PageSource previous;
        private @Nullable ReadAhead ahead;
        private final ScanGate gate = context.task().memory().scanGate();
        /** While the gate keeps the next split out, a future for when to ask again. */
        private @Nullable CompletableFuture<?> admission;
        /** Whether the gate counts this reader. */
        private boolean advancing;

        private final @Nullable KeyFilter[] lastFilters = new KeyFilter[dynamicFilters.size()];
        private @Nullable ScanRequest lastRequest;
        private long rowsRead;
        private long rowsKept;

        @Override
        @OutOfLine
        public @Nullable Page next() {
            PageSource current = source == null ? startSplit() : source;
            if (current == null || !current.ready().isDone()) {
                return null;
            }
            if (!advancing) {
                gate.resume();
                advancing = true;
            }
            SourcePage page = current.next();
            if (page == null) {
                endSplit();
                return Page.EMPTY;
            }
            Page output = read(page);
            memory.resize(current.retainedBytes());
            return output;
        }

        @Override
        public @Nullable CompletableFuture<?> more() {
            if (source != null || admission != null) {
                return source != null ? source.ready() : admission;
            }
            // A split moves from the queue to the read-ahead, so they are asked in that order.
            CompletableFuture<?> queued = splits.more();
            return hasOpenedAhead() ? CompletableFuture.completedFuture(null) : queued;
        }

        @Override
        public void pause() {
            if (advancing) {
                advancing = false;
                gate.leave();
            }
        }

        @Override
        public void close() {
            try (memory) {
                endSplit();
            } finally {
                if (ahead != null) {
                    ahead.leave();
                    ahead = null;
                }
            }
        }

        /** Opens the next split, if there is one and memory allows it. */
        @OutOfLine
        private @Nullable PageSource startSplit() {
            long expected = rowsRead == 0 ? context.task().memory().capacity() / FIRST_SPLITS_PER_LIMIT : memory.peak();
            boolean gated = expected > 0 && (splits.hasWaiting() || hasOpenedAhead());
            admission = gated ? gate.tryEnter(expected - memory.bytes()) : null;
            if (admission != null) {
                previous = null;
                memory.close();
                return null;
            }
            advancing = gated;
            ReadAhead.Opened opened = readAhead == null ? null : ahead().take();
            split = opened != null ? opened.split() : splits.poll();
            if (split == null) {
                pause();
                return null;
            }
            int pages =
                    Integer.highestOneBit((int) Math.max(1, Math.min(MAX_PAGES_AT_ONCE, rowsRead / (rowsKept + 1))));
            ScanRequest request = request(pages * context.pageSize());
            PageSource next = opened == null ? null : opened.source();
            if (next == null) {
                next = previous == null ? split.open(request) : split.openAfter(previous, request);
            }
            source = next;
            if (next.readsAhead()) {
                memory.resize(next.retainedBytes());
                next.ready();
                ahead().fill(request);
            }
            return next;
        }

        private ReadAhead ahead() {
            if (ahead == null) {
                ahead = sharedReadAhead();
                ahead.join();
            }
            return ahead;
        }

        /** That of the split before, unless a filter has tightened or the pages should have another size. */
        private ScanRequest request(int pageSize) {
            boolean same = true;
            for (int i = 0; i < lastFilters.length; i++) {
                KeyFilter offered = dynamicFilters.get(i).keys().filter();
                same &= offered == lastFilters[i];
                lastFilters[i] = offered;
            }
            if (lastRequest == null || !same) {
                lastRequest = fixedRequest.narrowedTo(dynamicDomains());
            }
            if (lastRequest.pageSize() != pageSize) {
                lastRequest = lastRequest.withPageSize(pageSize);
            }
            return lastRequest;
        }

        @OutOfLine
        private Page read(SourcePage page) {
            page.select(rows);
            filter.apply(page, rows);
            rowsRead += page.size();
            rowsKept += rows.count();
            if (rows.count() == 0) {
                return Page.EMPTY;
            }
            Column[] columns = new Column[outputColumns.length];
            for (int i = 0; i < columns.length; i++) {
                columns[i] = page.read(outputColumns[i], rows);
            }
            return new Page(rows.count(), columns);
        }

        @OutOfLine
        private void endSplit() {
            pause();
            if (source != null) {
                previous = source;
                source = null;
                previous.close();
                splits.finished(requireNonNull(split));
            }
        }
    }
}
