package dev.sluice.worker;

import dev.sluice.codec.PageCodec;
import dev.sluice.driver.Driver;
import dev.sluice.driver.OperatorStatistics;
import dev.sluice.driver.Pipeline;
import dev.sluice.driver.Sink;
import dev.sluice.driver.Source;
import dev.sluice.driver.SplitQueue;
import dev.sluice.driver.TaskContext;
import dev.sluice.driver.TaskSettings;
import dev.sluice.io.BlockingReads;
import dev.sluice.memory.MemoryAccount;
import dev.sluice.memory.Reservation;
import dev.sluice.operator.scan.ScanSource;
import dev.sluice.plan.RemoteSource;
import dev.sluice.protocol.CacheWriteSpec;
import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.PageBufferClient;
import dev.sluice.protocol.ResultSinks;
import dev.sluice.protocol.RetainedResult;
import dev.sluice.protocol.SplitBatch;
import dev.sluice.protocol.TableWriteSpec;
import dev.sluice.protocol.TaskOptions;
import dev.sluice.protocol.TaskSpec;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.connector.Domain;
import dev.sluice.spi.connector.PageSink;
import dev.sluice.spi.job.OperatorInfo;
import dev.sluice.spi.job.Usage;
import dev.sluice.task.LocalPlanner;
import dev.sluice.task.TaskPlan;
import dev.sluice.worker.cache.CacheSink;
import dev.sluice.worker.exchange.ExchangeClient;
import dev.sluice.worker.exchange.ExchangeSink;
import dev.sluice.worker.exchange.ExchangeSource;
import dev.sluice.worker.exchange.MergeSource;
import dev.sluice.worker.exchange.OutputCopy;
import dev.sluice.worker.exchange.RetainedOutput;
import dev.sluice.worker.executor.TaskShare;
import dev.sluice.worker.executor.Work;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The running part of a task. Its first slice plans the fragment. After that it gives drivers to the executor as their
 * pipelines become ready, and frees the operators' state when the last driver has been closed.
 *
 * <p>Drivers that do not scan start at once. Scan drivers are admitted: a few for every task, more while the worker has
 * room, and none while the output buffer is full. A blocked one does not count, so none can wait for one that is cached out.
 */
final class TaskWork {
    private static final CompletableFuture<Void> NOW = CompletableFuture.completedFuture(null);
    private static final int SCANS_PER_THREAD = 4;

    /**
     * Each driver has about 2 MB of pages and buffers that no budget counts. Once those of the JVM take a quarter of the
     * heap, a pipeline gets only the one driver that it needs.
     */
    private static final long MAX_DRIVERS = Runtime.getRuntime().maxMemory() / 4 / (2 << 20);

    private static final AtomicInteger DRIVERS = new AtomicInteger();

    private final Task task;
    private final Worker worker;
    private final TaskSpec spec;
    private final @Nullable ResultSinks result;
    private final TaskContext context;
    private final long bufferBytes;
    private final TaskShare share;
    private final BlockingReads blockingReads;
    private final TaskSplits splits;
    private final Map<Source, ExchangeClient> exchanges = new HashMap<>();

    private volatile @Nullable TaskPlan plan;
    private volatile @Nullable ExchangeSink exchangeSink;
    private volatile @Nullable CacheSink cacheSink;
    private volatile @Nullable TableWriteSink tableSink;

    /** What the output last told a driver to wait for. */
    private volatile CompletableFuture<?> outputRoom = NOW;

    // Guarded by this.
    private final Set<Pipeline> scans = new LinkedHashSet<>();
    private CompletableFuture<?> awaitedRoom = NOW;
    private int activeScans;
    private boolean stopped;

    /** The drivers that have not been closed, counting the planning as one. */
    private int open = 1;

    TaskWork(
            Task task,
            Worker worker,
            TaskSpec spec,
            List<SplitBatch> firstSplits,
            @Nullable ResultSinks result,
            MemoryAccount account,
            long bufferBytes) {
        TaskOptions options = spec.options();
        WorkerResources resources = worker.resources;
        TaskSettings settings = new TaskSettings(resources.threads(), options.pageSize(), options.forceSpill());
        this.task = task;
        this.worker = worker;
        this.spec = spec;
        this.result = result;
        this.bufferBytes = bufferBytes;
        this.context = new TaskContext(
                resources.functions(), spec.context(), spec.parameters(), settings, account, resources.spillSpace());
        this.share = new TaskShare(options.tenant(), options.interruptOnCancel());
        this.blockingReads = new BlockingReads(resources.io(), options.interruptOnCancel());
        this.splits = new TaskSplits(blockingReads::adapt);
        splits.add(firstSplits);
    }

    void start() {
        TaskSpec.Original original = spec.original();
        worker.executor.submit(share, original == null ? new LocalPlanning() : new Copying(original));
    }

    CompletableFuture<Map<Integer, Domain>> dynamicDomains(int scan) {
        return splits.dynamicDomains(scan);
    }

    void addSplits(List<SplitBatch> batches) {
        splits.add(batches);
        admitScans();
    }

    /** Has every driver closed. With a reason, those in the midst of a page are told to give up too. */
    void stop(@Nullable SluiceException reason) {
        boolean idle;
        synchronized (this) {
            if (stopped && reason == null) {
                return;
            }
            idle = open == 0 && !stopped;
            stopped = true;
            scans.clear();
        }
        if (reason != null) {
            context.cancel(reason);
            blockingReads.cancel();
        }
        worker.executor.cancel(share);
        // Only now, or user code that heeds the interrupt would be called for its next row and wait again.
        if (reason != null) {
            worker.executor.interrupt(share);
        }
        if (idle) {
            release();
        }
    }

    Usage usage() {
        TaskPlan planned = plan;
        List<OperatorInfo> operators = new ArrayList<>();
        long scanned = 0;
        if (planned != null) {
            Iterator<OperatorStatistics> statistics = planned.statistics().iterator();
            spec.fragment().root().forEach(node -> {
                OperatorStatistics next = statistics.next();
                operators.add(new OperatorInfo(
                        node.getClass().getSimpleName(),
                        next.rows(),
                        next.nanos(),
                        next.peakMemory(),
                        next.spilledBytes()));
            });
            for (SplitQueue queue : planned.splits().values()) {
                scanned += queue.finishedWeight();
            }
        }
        return new Usage(share.scheduledNanos(), scanned, task.output().totalBytes(), operators);
    }

    Map<Integer, Long> finishedWeights() {
        return splits.finishedWeights();
    }

    RetainedResult retainedResult() {
        if (spec.original() != null) {
            return spec.original().result();
        }
        ExchangeSink sink = exchangeSink;
        if (spec.fragment().output().kind() == Fragment.Kind.GATHER && task.output() instanceof RetainedOutput output) {
            return new RetainedResult(0, List.of(), output.wholeIfSmall());
        }
        return sink == null ? new RetainedResult(0, List.of()) : sink.retainedResult();
    }

    private TaskPlan planFragment() {
        Sink sink = result == null ? null : result::open;
        CacheWriteSpec cacheWrite = spec.fragment().output().cacheWrite();
        TableWriteSpec tableWrite = spec.fragment().output().tableWrite();
        if (cacheWrite != null) {
            CacheSink opened = new CacheSink(
                    worker.cache(),
                    cacheWrite,
                    task.id(),
                    spec.fragment().root().outputs());
            context.onClose(opened::close);
            cacheSink = opened;
            sink = opened;
        } else if (tableWrite != null) {
            TableWriteSink opened = new TableWriteSink(
                    worker.catalog().connector(tableWrite.catalog()).restoreWriter(tableWrite.writer(), writerPart()),
                    tableWrite.checks(),
                    worker.resources.io());
            context.onClose(opened::close);
            tableSink = opened;
            sink = opened;
        } else if (sink == null) {
            exchangeSink = new ExchangeSink(spec, task.output(), newReservation("an exchange"), bufferBytes);
            sink = exchangeSink;
        }
        Sink output = sink;
        TaskPlan planned = LocalPlanner.plan(
                spec.fragment().root(),
                context,
                this::openExchange,
                () -> new WatchedSink(output.open()),
                result == null ? 0 : result.partRows());
        splits.attach(planned.splits());
        plan = planned;
        return planned;
    }

    /** Two runs of one partition must not write files of the same name. */
    private int writerPart() {
        return task.id().partition() + (spec.retained() ? task.id().attempt() * TaskSpec.MAX_PARTITIONS : 0);
    }

    private Source openExchange(RemoteSource node) {
        Fragment.Input input = spec.fragment().input(node);
        TaskSpec.Read read = spec.read(task.id(), input);
        List<PageBufferClient> clients = new ArrayList<>();
        spec.sources(task.id(), input)
                .forEach((id, producer) -> clients.add(worker.bufferClient(producer, id, read, spec.retained())));
        ExchangeClient exchange = startReading(clients);
        Source source = input.order().isEmpty()
                ? new ExchangeSource(exchange, input.sequential())
                : new MergeSource(exchange, node.outputs(), input.order());
        exchanges.put(source, exchange);
        return source;
    }

    private ExchangeClient startReading(List<PageBufferClient> clients) {
        ExchangeClient exchange = new ExchangeClient(clients, bufferBytes, newReservation("an exchange"), task::fail);
        context.onClose(exchange::close);
        exchange.start();
        return exchange;
    }

    private void produced() {
        stop(null);
        task.produced();
    }

    private Reservation newReservation(String holder) {
        Reservation reservation = context.memory().newReservation(holder);
        context.onClose(reservation::close);
        return reservation;
    }

    private void run(TaskPlan planned) {
        planned.finished().thenCompose(done -> sendWriteResult()).whenComplete((done, failure) -> {
            if (failure == null) {
                produced();
            } else {
                task.fail(failure);
            }
        });
        for (Pipeline pipeline : planned.pipelines()) {
            ExchangeClient exchange = exchanges.get(pipeline.source());
            if (exchange != null) {
                // A satisfied LIMIT stops the stages below it while the rest of this task goes on.
                pipeline.finished().thenRun(exchange::close);
            }
            pipeline.ready().thenRun(() -> startDrivers(pipeline)).exceptionally(failure -> {
                task.fail(failure);
                return null;
            });
        }
    }

    private CompletableFuture<Void> sendWriteResult() {
        CacheSink cached = cacheSink;
        if (cached != null) {
            send(cached.commit(worker.location()));
        }
        TableWriteSink written = tableSink;
        return written == null ? NOW : written.finish().thenAccept(this::send);
    }

    private void send(Page writeResult) {
        task.output().add(PageCodec.encode(writeResult), 0, 1);
    }

    private synchronized void startDrivers(Pipeline pipeline) {
        if (pipeline.source() instanceof ScanSource) {
            scans.add(pipeline);
            admitScans();
        } else {
            boolean added = true;
            while (added) {
                added = addDriver(pipeline, false);
            }
        }
    }

    private synchronized void admitScans() {
        for (Iterator<Pipeline> waiting = scans.iterator(); waiting.hasNext() && hasRoomForScan(); ) {
            Pipeline pipeline = waiting.next();
            boolean added = true;
            while (added && hasRoomForScan()) {
                added = addDriver(pipeline, true);
            }
            if (pipeline.finished().isDone()) {
                waiting.remove();
            }
        }
    }

    private boolean hasRoomForScan() {
        int threads = worker.threads();
        boolean guaranteed = activeScans < Math.min(threads, Math.max(2, threads / 2));
        boolean spare = activeScans < threads && worker.activeScans.get() < SCANS_PER_THREAD * threads;
        return (guaranteed || spare) && !isOutputFull();
    }

    private boolean isOutputFull() {
        CompletableFuture<?> room = outputRoom;
        if (!room.isDone() && room != awaitedRoom) {
            awaitedRoom = room;
            room.thenRun(this::admitScans);
        }
        return !room.isDone();
    }

    private boolean addDriver(Pipeline pipeline, boolean scan) {
        Driver driver = stopped || (DRIVERS.get() >= MAX_DRIVERS && pipeline.hasDriver()) ? null : pipeline.addDriver();
        if (driver != null) {
            DriverWork work = new DriverWork(driver, scan);
            work.setActive(true);
            worker.executor.submit(share, work);
            open++;
            DRIVERS.incrementAndGet();
        }
        return driver != null;
    }

    /** Whatever fails here fails the task, and the driver counts as closed all the same, or the job would never end. */
    private void closed(@Nullable Throwable failure, Runnable lastStep) {
        try {
            try {
                lastStep.run();
            } finally {
                if (failure != null) {
                    task.fail(failure);
                }
            }
            afterSlice();
            admitScans();
        } catch (Throwable e) {
            task.fail(e);
        } finally {
            if (wasLastOpen()) {
                release();
            }
        }
    }

    private synchronized boolean wasLastOpen() {
        return --open == 0 && stopped;
    }

    private void afterSlice() {
        ExchangeSink sink = exchangeSink;
        if (sink != null) {
            sink.flush();
        }
        if (result == null && splits.wantsMore()) {
            task.announceChange();
        }
    }

    private void release() {
        try {
            context.close();
        } finally {
            task.workEnded();
        }
    }

    /** Planning generates code, so it is charged to the task like any other work. */
    private final class LocalPlanning implements Work {
        private @Nullable TaskPlan planned;

        @Override
        public CompletableFuture<?> process(BooleanSupplier shouldYield) {
            planned = planFragment();
            return NOW;
        }

        @Override
        public boolean isFinished() {
            return planned != null;
        }

        /** The first drivers are added here, where this thread can go on to one of them without waking another. */
        @Override
        public void close(@Nullable Throwable failure) {
            closed(failure, () -> {
                if (planned != null) {
                    run(planned);
                }
            });
        }
    }

    /** In place of the planning and the drivers, for a task that copies another's output. */
    private final class Copying implements Work {
        private final TaskSpec.Original original;
        private @Nullable OutputCopy copy;
        private boolean whole;
        private boolean closed;

        Copying(TaskSpec.Original original) {
            this.original = original;
        }

        @Override
        public CompletableFuture<?> process(BooleanSupplier shouldYield) {
            if (copy == null) {
                List<Long> sizes = original.result().partitionBytes();
                TaskSpec.Read all = TaskSpec.Read.of(0, Math.max(1, sizes.size()));
                PageBufferClient pages = worker.bufferClient(original.producer(), task.id(), all, true);
                copy = new OutputCopy(startReading(List.of(pages)), sizes, task.output());
            }
            CompletableFuture<?> more = copy.advance(shouldYield);
            whole = more == null;
            return more == null ? NOW : more;
        }

        @Override
        public boolean isFinished() {
            return whole;
        }

        @Override
        public void close(@Nullable Throwable failure) {
            if (!closed) {
                closed = true;
                closed(failure, whole ? TaskWork.this::produced : () -> {});
            }
        }
    }

    private final class WatchedSink implements PageSink {
        private final PageSink sink;

        WatchedSink(PageSink sink) {
            this.sink = sink;
        }

        @Override
        public void append(Page page) {
            sink.append(page);
        }

        @Override
        public void startPart(int number) {
            sink.startPart(number);
        }

        @Override
        public CompletableFuture<?> ready() {
            CompletableFuture<?> room = sink.ready();
            if (!room.isDone()) {
                outputRoom = room;
            }
            return room;
        }

        @Override
        public void limitRetainedBytes(long bytes) {
            sink.limitRetainedBytes(bytes);
        }

        @Override
        public long retainedBytes() {
            return sink.retainedBytes();
        }

        @Override
        public void finish() {
            sink.finish();
        }
    }

    private final class DriverWork implements Work {
        private final Driver driver;
        private final boolean scan;
        /** Made beforehand, since closing has to work when the heap is full. */
        private final Runnable closeDriver;

        private boolean active;
        private boolean closed;

        DriverWork(Driver driver, boolean scan) {
            this.driver = driver;
            this.scan = scan;
            this.closeDriver = driver::close;
        }

        @Override
        public CompletableFuture<?> process(BooleanSupplier shouldYield) {
            setActive(true);
            CompletableFuture<?> blocked = driver.process(shouldYield);
            if (!driver.isFinished()) {
                setActive(blocked.isDone());
                admitScans();
                afterSlice();
            }
            return blocked;
        }

        @Override
        public boolean isFinished() {
            return driver.isFinished();
        }

        @Override
        public void close(@Nullable Throwable failure) {
            if (!closed) {
                closed = true;
                DRIVERS.decrementAndGet();
                setActive(false);
                closed(failure, closeDriver);
            }
        }

        void setActive(boolean now) {
            if (scan && now != active) {
                active = now;
                worker.activeScans.addAndGet(now ? 1 : -1);
                synchronized (TaskWork.this) {
                    activeScans += now ? 1 : -1;
                }
            }
        }
    }
}
