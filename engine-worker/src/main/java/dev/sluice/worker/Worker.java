package dev.sluice.worker;

import static java.util.Objects.requireNonNull;

import dev.sluice.catalog.Catalog;
import dev.sluice.memory.MemoryBudget;
import dev.sluice.protocol.EmbeddedHost;
import dev.sluice.protocol.PageBufferClient;
import dev.sluice.protocol.ResultSinks;
import dev.sluice.protocol.SplitBatch;
import dev.sluice.protocol.TaskHandle;
import dev.sluice.protocol.TaskId;
import dev.sluice.protocol.TaskOptions;
import dev.sluice.protocol.TaskSpec;
import dev.sluice.protocol.TaskStatus;
import dev.sluice.protocol.WorkerLoad;
import dev.sluice.protocol.WorkerUnreachableException;
import dev.sluice.worker.cache.PartitionCache;
import dev.sluice.worker.exchange.FailoverClient;
import dev.sluice.worker.exchange.RetainedOutput;
import dev.sluice.worker.executor.DriverExecutor;
import dev.sluice.worker.executor.OneStepWork;
import dev.sluice.worker.executor.TaskShare;
import java.net.URI;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Runs tasks on a fixed number of threads. */
public final class Worker implements EmbeddedHost, AutoCloseable {
    /** Enough for late requests to have been given up by those who sent them. */
    private static final int REMEMBERED_TASKS = 4096;

    final WorkerResources resources;
    final DriverExecutor executor;
    final JobAccounts accounts;

    /** The scan drivers of all tasks that are running or ready to. */
    final AtomicInteger activeScans = new AtomicInteger();

    private final URI location;
    private final TaskShare backgroundWork = new TaskShare();
    private volatile @Nullable RemoteBuffers remoteBuffers;
    private volatile @Nullable PartitionCache cache;
    private volatile @Nullable Catalog catalog;

    // Guarded by this.
    private final Map<TaskId, Task> tasks = new HashMap<>();
    private final Map<TaskId, Task> ended = new LinkedHashMap<>();
    private boolean closed;

    /** Opens output buffers in other processes. */
    @FunctionalInterface
    public interface RemoteBuffers {
        PageBufferClient open(URI worker, TaskId task, TaskSpec.Read read, boolean retained);
    }

    /** Starts the threads, whose names begin with {@code name}. */
    public Worker(String name, URI location, WorkerResources resources) {
        this.location = location;
        this.resources = resources;
        this.executor = new DriverExecutor(name, resources.threads(), System::nanoTime);
        this.accounts = new JobAccounts(resources.memory(), resources.spillSpace());
    }

    /** Makes this worker part of a cluster. */
    public void connect(RemoteBuffers buffers) {
        remoteBuffers = buffers;
    }

    /** Lets tasks leave their rows in a cache. */
    public void keepIn(PartitionCache partitions) {
        cache = partitions;
    }

    /** Lets tasks write their rows through the connectors of a catalog. */
    public void writeTo(Catalog connectors) {
        catalog = connectors;
    }

    Catalog catalog() {
        return requireNonNull(catalog, "This worker has no connectors");
    }

    PartitionCache cache() {
        return requireNonNull(cache, "This worker has no cache");
    }

    @Override
    public URI location() {
        return location;
    }

    @Override
    public int threads() {
        return resources.threads();
    }

    @Override
    public TaskHandle start(TaskId id, TaskSpec spec, List<SplitBatch> splits, Consumer<TaskStatus> listener) {
        return task(id).start(spec, splits, null, listener);
    }

    @Override
    public TaskHandle startRoot(
            TaskId id, TaskSpec spec, List<SplitBatch> splits, ResultSinks sinks, Consumer<TaskStatus> listener) {
        return task(id).start(spec, splits, sinks, listener);
    }

    @Override
    public ResultMemory resultMemory(String job, TaskOptions options) {
        return accounts.forResult(job, options);
    }

    @Override
    public CompletableFuture<?> whenRoom() {
        return resources.memory().whenRoom();
    }

    @Override
    public WorkerLoad load() {
        DriverExecutor.Load load = executor.load();
        MemoryBudget memory = resources.memory();
        return new WorkerLoad(
                threads(),
                load.busyThreads(),
                load.waitingByLevel(),
                liveTasks().size(),
                memory.reserved(),
                memory.reservedByJobs(),
                memory.limit());
    }

    @Override
    public void dropJobs(Predicate<String> isEnded) {
        for (Task task : liveTasks()) {
            if (isEnded.test(task.id().job())) {
                task.cancel();
            }
        }
    }

    /** Runs about a millisecond of work that belongs to no task. All such work shares one account, so they soon yield to queries. */
    public void runInBackground(Runnable step) {
        executor.submit(backgroundWork, new OneStepWork(step));
    }

    /** The jobs of which this worker holds tasks. */
    public Set<String> jobs() {
        return liveTasks().stream().map(task -> task.id().job()).collect(Collectors.toSet());
    }

    /** Fails every task, in a way that has its job run again elsewhere. */
    public void abandonTasks(String reason) {
        for (Task task : liveTasks()) {
            task.fail(WorkerUnreachableException.failure(location, reason));
        }
    }

    /**
     * The task with this id. Messages come in any order, so whichever mentions a task first creates it, and one that has
     * ended is remembered so that a late message cannot revive it.
     */
    public Task task(TaskId id) {
        Task task;
        boolean tooLate;
        synchronized (this) {
            task = find(id);
            if (task == null) {
                task = new Task(id, this);
                tasks.put(id, task);
            }
            tooLate = closed;
        }
        if (tooLate) {
            task.fail(WorkerUnreachableException.failure(location, "it is shutting down"));
        }
        return task;
    }

    /** The task with this id, if it has been mentioned and not been forgotten. */
    public synchronized @Nullable Task find(TaskId id) {
        Task task = tasks.get(id);
        return task != null ? task : ended.get(id);
    }

    @Override
    public void close() {
        synchronized (this) {
            closed = true;
        }
        abandonTasks("it is shutting down");
        executor.close();
    }

    /**
     * Some adjacent partitions of a retained output. That is complete before anybody asks for it, so if it is not here, as after
     * a restart, it is gone.
     */
    public PageBufferClient retainedPages(TaskId id, int firstPartition, int partitions) {
        Task task = find(id);
        return task != null && task.output() instanceof RetainedOutput output
                ? output.bufferClient(firstPartition, partitions)
                : PageBufferClient.gone();
    }

    PageBufferClient bufferClient(TaskSpec.Producer producer, TaskId task, TaskSpec.Read read, boolean retained) {
        if (producer.pages() != null) {
            return PageBufferClient.of(producer.pages());
        }
        TaskSpec.Producer spare = producer.spare();
        PageBufferClient first = open(producer, task, read, retained);
        if (spare == null) {
            return first;
        }
        PageBufferClient second = open(spare, task, read, retained);
        return spare.worker().equals(location) ? new FailoverClient(second, first) : new FailoverClient(first, second);
    }

    private PageBufferClient open(TaskSpec.Producer producer, TaskId partition, TaskSpec.Read read, boolean retained) {
        TaskId task = new TaskId(partition.job(), partition.stage(), partition.partition(), producer.attempt());
        if (!producer.worker().equals(location)) {
            return requireNonNull(remoteBuffers).open(producer.worker(), task, read, retained);
        }
        return retained
                ? retainedPages(task, read.firstPartition(), read.partitions())
                : task(task).output().bufferClient(read.firstPartition());
    }

    synchronized void retire(Task task) {
        tasks.remove(task.id());
        // No message ever mentions the task that gives the result.
        if (task.id().stage() != 0) {
            ended.put(task.id(), task);
            if (ended.size() > REMEMBERED_TASKS) {
                ended.remove(ended.keySet().iterator().next());
            }
        }
    }

    private synchronized List<Task> liveTasks() {
        return List.copyOf(tasks.values());
    }
}
