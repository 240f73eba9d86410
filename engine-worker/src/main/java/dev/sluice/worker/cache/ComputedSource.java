package dev.sluice.worker.cache;

import static java.util.Objects.requireNonNull;

import dev.sluice.columnar.MemoryTable;
import dev.sluice.columnar.TableAppender;
import dev.sluice.driver.Driver;
import dev.sluice.driver.SplitQueue;
import dev.sluice.driver.TaskContext;
import dev.sluice.driver.TaskSettings;
import dev.sluice.memory.Reservation;
import dev.sluice.plan.expression.Variables;
import dev.sluice.protocol.PartitionLineage;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.connector.PageSink;
import dev.sluice.spi.connector.PageSource;
import dev.sluice.spi.connector.ScanRequest;
import dev.sluice.spi.connector.SourcePage;
import dev.sluice.spi.connector.Split;
import dev.sluice.task.LocalPlanner;
import dev.sluice.task.TaskPlan;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Computes a partition, a step of its plan for each page that is asked for. The rows go to the reader and are also
 * stored. If they are all read and they fit, the cache keeps them.
 */
final class ComputedSource implements PageSource {
    private final PartitionCache cache;
    private final PartitionLineage lineage;
    private final ScanRequest request;
    private final int[] requestedColumns;
    private final TaskContext context;
    private final Driver driver;

    private @Nullable Store store;
    private @Nullable Page latest;
    private CompletableFuture<?> ready = CompletableFuture.completedFuture(null);

    private record Store(Reservation memory, TableAppender appender, PageSink sink) {}

    ComputedSource(PartitionCache cache, PartitionLineage lineage, Split source, ScanRequest request) {
        this.cache = cache;
        this.lineage = lineage;
        this.request = request;
        requestedColumns =
                request.columns().stream().mapToInt(Integer::intValue).toArray();
        MemoryTable empty = MemoryTable.empty(Variables.fields(lineage.plan().outputs()));
        Reservation memory = cache.storage.newReservation("cached data");
        TableAppender appender = new TableAppender(empty, memory);
        store = new Store(memory, appender, appender.newSink());

        TaskSettings settings = new TaskSettings(1, request.pageSize(), false);
        context = new TaskContext(
                cache.functions,
                lineage.context(),
                List.of(),
                settings,
                cache.budget.jobAccount(Long.MAX_VALUE),
                cache.spillSpace);
        TaskPlan plan = LocalPlanner.plan(
                lineage.plan(),
                context,
                exchange -> {
                    throw new IllegalArgumentException("A partition reads no exchange");
                },
                () -> page -> latest = page,
                0);
        SplitQueue splits = plan.splits().values().iterator().next();
        splits.add(List.of(source));
        splits.noMoreSplits();
        driver = requireNonNull(plan.pipelines().get(0).addDriver());
    }

    @Override
    public @Nullable SourcePage next() {
        latest = null;
        ready = driver.process(() -> true);
        Page page = latest;
        if (page != null) {
            whileItFits(kept -> kept.sink().append(page));
            return SourcePage.of(page.select(requestedColumns), request);
        }
        if (!driver.isFinished()) {
            return SourcePage.of(new Page(0), request);
        }
        whileItFits(this::keep);
        return null;
    }

    @Override
    public CompletableFuture<?> ready() {
        return ready;
    }

    @Override
    public void close() {
        discard();
        driver.close();
        context.close();
        context.memory().close();
    }

    private void keep(Store kept) {
        kept.sink().finish();
        MemoryTable rows = kept.appender().finish();
        kept.memory().resize(rows.retainedBytes());
        cache.keep(lineage, rows, kept.memory());
        store = null;
    }

    /** A partition that does not fit is still read, and is computed again the next time. */
    private void whileItFits(Consumer<Store> step) {
        try {
            if (store != null) {
                step.accept(store);
            }
        } catch (SluiceException e) {
            if (e.code() != ErrorCode.OUT_OF_MEMORY) {
                throw e;
            }
            discard();
        }
    }

    private void discard() {
        if (store != null) {
            store.memory().close();
            store = null;
        }
    }
}
