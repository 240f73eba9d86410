package dev.sluice.driver;

import dev.sluice.build.OutOfLine;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.connector.PageSink;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One instance of a pipeline. It runs on one thread at a time, and never blocks that thread. */
public final class Driver implements AutoCloseable {
    private static final CompletableFuture<Void> RUNNABLE = CompletableFuture.completedFuture(null);

    private final Pipeline pipeline;
    private final TaskContext task;
    private @Nullable Parts parts;
    /** The operator to take the next page from, or -1 for the source. All after it have used up their input. */
    private int level = -1;

    private volatile boolean finished;
    private boolean closed;

    private record Parts(Source.Reader reader, List<Operator> operators, List<PageSplitter> splitters, PageSink sink) {}

    Driver(Pipeline pipeline, TaskContext task) {
        this.pipeline = pipeline;
        this.task = task;
    }

    /**
     * Works until it finishes, has to wait, or is told to yield. It asks after each step of about a page.
     *
     * @return a future that is done when there is more to do
     * @throws SluiceException if the task fails or was cancelled
     */
    @OutOfLine
    public CompletableFuture<?> process(BooleanSupplier shouldYield) {
        task.checkCancelled();
        if (parts == null) {
            parts = open();
        }
        while (!finished) {
            CompletableFuture<?> blocked = parts.sink().ready();
            if (blocked.isDone()) {
                blocked = step(parts);
            }
            if (!blocked.isDone()) {
                parts.reader().pause();
                return blocked;
            }
            if (shouldYield.getAsBoolean()) {
                return RUNNABLE;
            }
            task.checkCancelled();
        }
        return RUNNABLE;
    }

    public boolean isFinished() {
        return finished;
    }

    /** Frees what the driver holds. Its pipeline finishes only once every driver has finished and been closed. */
    @Override
    public void close() {
        if (closed) {
            return;
        }
        closed = true;
        if (parts != null) {
            Source.Reader reader = parts.reader();
            // The operators go first, since a driver that has run out of memory needs some to report that.
            parts = null;
            reader.close();
        }
        if (finished) {
            pipeline.driverFinished();
        }
    }

    /** Takes one page from the last step that has any, and carries it as far towards the sink as it goes. */
    @OutOfLine
    private CompletableFuture<?> step(Parts parts) {
        List<Operator> operators = parts.operators();
        long time = System.nanoTime();
        while (true) {
            if (level < 0 && anySatisfied(operators)) {
                return finish(parts);
            }
            Page page = nextPage(parts);
            if (page == null && level >= 0) {
                level--;
                continue;
            }
            time = pipeline.statistics(level).record(page == null ? 0 : page.size(), time);
            if (page == null) {
                CompletableFuture<?> more = parts.reader().more();
                return more == null ? finish(parts) : more;
            }
            if (page.size() == 0) {
                return RUNNABLE;
            }
            if (level == operators.size() - 1) {
                parts.sink().append(page);
                pipeline.statistics(level + 1).record(0, time);
                return RUNNABLE;
            }
            Operator consumer = operators.get(++level);
            if (consumer.isSatisfied()) {
                return finish(parts);
            }
            consumer.add(page);
        }
    }

    private Parts open() {
        List<Operator> operators = pipeline.openOperators();
        List<PageSplitter> splitters = new ArrayList<>();
        for (int producer = 0; producer <= operators.size(); producer++) {
            splitters.add(new PageSplitter());
        }
        PageSink sink = pipeline.sink().open();
        return new Parts(pipeline.source().openFor(sink), operators, splitters, sink);
    }

    private @Nullable Page nextPage(Parts parts) {
        PageSplitter splitter = parts.splitters().get(level + 1);
        if (splitter.hasNext()) {
            return splitter.next();
        }
        Page page =
                level < 0 ? parts.reader().next() : parts.operators().get(level).next();
        return page == null ? null : splitter.first(page);
    }

    private static boolean anySatisfied(List<Operator> operators) {
        for (int i = 0; i < operators.size(); i++) {
            if (operators.get(i).isSatisfied()) {
                return true;
            }
        }
        return false;
    }

    private CompletableFuture<?> finish(Parts parts) {
        long time = System.nanoTime();
        parts.operators().forEach(Operator::finish);
        parts.sink().finish();
        pipeline.statistics(parts.operators().size()).record(0, time);
        finished = true;
        return RUNNABLE;
    }
}
