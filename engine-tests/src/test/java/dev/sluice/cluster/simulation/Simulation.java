package dev.sluice.cluster.simulation;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.sluice.analyzer.Analysis;
import dev.sluice.analyzer.Analyzer;
import dev.sluice.cache.PlanRequest;
import dev.sluice.catalog.Catalog;
import dev.sluice.catalog.Namespace;
import dev.sluice.catalog.Snapshot;
import dev.sluice.function.QueryContext;
import dev.sluice.function.library.BuiltIns;
import dev.sluice.function.registry.FunctionRegistry;
import dev.sluice.hash.Hashing;
import dev.sluice.optimizer.Optimizer;
import dev.sluice.optimizer.support.OptimizerContext;
import dev.sluice.plan.Join;
import dev.sluice.plan.PlanNode;
import dev.sluice.plan.PortableCode;
import dev.sluice.plan.RemoteSource;
import dev.sluice.plan.TableScan;
import dev.sluice.protocol.EmbeddedHost;
import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.TaskHost;
import dev.sluice.protocol.TaskId;
import dev.sluice.protocol.TaskOptions;
import dev.sluice.protocol.TenantShare;
import dev.sluice.protocol.WorkerUnreachableException;
import dev.sluice.scheduler.Attempt;
import dev.sluice.scheduler.Coordinator;
import dev.sluice.scheduler.ExchangeForm;
import dev.sluice.scheduler.Executable;
import dev.sluice.scheduler.RunSettings;
import dev.sluice.scheduler.ScanSplits;
import dev.sluice.scheduler.SchedulerClock;
import dev.sluice.scheduler.Workers;
import dev.sluice.scheduler.fragment.Strategy;
import dev.sluice.source.tpch.TpchConnector;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.connector.Split;
import dev.sluice.sql.Parser;
import dev.sluice.sql.tree.Statement;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** One job of the real scheduler on fake workers. The same seed and script give the same history. */
public final class Simulation implements Workers {
    private static final int ROWS_PER_SPLIT = 3;
    private static final FunctionRegistry FUNCTIONS = new FunctionRegistry(BuiltIns.LIBRARY, List.of());

    final ManualClock clock = new ManualClock();
    final List<FakeWorker> workers = new ArrayList<>();
    final Random random;

    /** Whether two runs of a task give each consumer other rows, as with a key of {@code random()}. */
    boolean erratic;

    /** Whether the first partition of each hash exchange is said to be much the largest, unless its rows are a build side. */
    boolean skewed;

    /** The stages whose partitions are said to be tiny. */
    IntPredicate small = stage -> false;

    /** By stage, how many times longer than usual a task takes besides its scans. */
    IntUnaryOperator heaviness = stage -> 1;

    private final Executable executable;
    private final RunSettings settings;
    private final Coordinator coordinator =
            new Coordinator(new FakeWorker.Embedded(this), this, false, FUNCTIONS, Runnable::run);
    private final Map<TaskId, FakeTask> tasks = new LinkedHashMap<>();
    private final Map<TaskId, CompletableFuture<Void>> outputs = new HashMap<>();
    private final Map<Integer, Multiset<Long>> expected = new HashMap<>();
    private final Set<URI> avoided = new HashSet<>();
    private final AtomicInteger attemptNumbers = new AtomicInteger();
    private final List<Runnable> watchers = new ArrayList<>();
    private Attempt attempt;
    private boolean delivered;
    private long requests;
    private long coordinatorNanos;

    /**
     * What a job has cost.
     *
     * @param requests from the coordinator to workers, without the polls that bring no news
     * @param coordinatorTime really spent in the scheduler, with what the fake workers do at once when they are called
     */
    public record Cost(int tasks, long requests, Duration coordinatorTime, Duration simulatedTime) {}

    public Simulation(Executable executable, ExchangeForm form, int workerCount, long seed) {
        this.executable = executable;
        this.settings = new RunSettings(
                new TaskOptions(1024, Long.MAX_VALUE, false, false, TenantShare.APPLICATION),
                Strategy.JoinDistribution.AUTOMATIC,
                form);
        this.random = new Random(seed);
        IntStream.range(0, workerCount).forEach(number -> addWorker());
    }

    /** Plans a query over a schema of the catalog {@code tpch}, of which no row will be made. */
    public static Executable plan(String sql, String schema) {
        return plan(sql, new Catalog(List.of(new TpchConnector())), Namespace.DEFAULT.using("tpch", schema));
    }

    /** Plans a query outside any engine. */
    public static Executable plan(String sql, Catalog catalog, Namespace namespace) {
        Snapshot snapshot = catalog.snapshot(true);
        QueryContext query = new QueryContext(ZoneOffset.UTC, Instant.EPOCH);
        Statement.Read read = (Statement.Read) Parser.parseStatement(sql).statement();
        Analysis analysis = new Analyzer(snapshot, namespace, FUNCTIONS, query, List.of()).query(read.query());
        OptimizerContext context =
                new PlanRequest(snapshot, FUNCTIONS, query, List.of(), true).optimizerContext(analysis.variables());
        return new Executable(
                Optimizer.finish(Optimizer.lower(analysis.plan(), context), context), List.of(), snapshot, query, null);
    }

    /** Starts an attempt, without the workers that have ended earlier ones. */
    public Simulation start() {
        ScanSplits splits = coordinator.listSplits(executable, 1024, () -> {});
        inCoordinator(() -> attempt = coordinator.prepare(
                "job",
                attemptNumbers::getAndIncrement,
                executable,
                splits,
                settings,
                Set.copyOf(avoided),
                Optional::empty));
        expected.clear();
        attempt.fragments().forEach(fragment -> expected.put(fragment.id(), expectedRows(fragment)));
        delivered = false;
        inCoordinator(() -> attempt.start(() -> page -> {}));
        return this;
    }

    /** Runs the job to its end, and checks that the result had each row once and that no task is left. */
    public Cost finish() {
        clock.runUntil(attempt.idle()::isDone);
        checkState(attempt.settled().isDone(), "An idle attempt has settled");
        checkState(
                tasks.values().stream().allMatch(task -> task.status().state().isDone()), "A task is left");
        SluiceException failure = attempt.failure();
        if (failure == null) {
            checkState(delivered, "There was no result");
            return new Cost(
                    tasks.size(), requests, Duration.ofNanos(coordinatorNanos), Duration.ofNanos(clock.nanos()));
        }
        if (!(failure.getCause() instanceof WorkerUnreachableException lost)) {
            throw failure;
        }
        avoided.add(lost.worker());
        return start().finish();
    }

    @Override
    public List<TaskHost> able(PlanNode plan, Set<String> catalogs) {
        return workers.stream()
                .filter(worker -> !worker.dropped && !worker.draining)
                .map(TaskHost.class::cast)
                .toList();
    }

    @Override
    public Set<TaskHost> draining() {
        return workers.stream()
                .filter(worker -> worker.draining && !worker.dropped)
                .collect(Collectors.toSet());
    }

    @Override
    public Runnable watch(Runnable listener) {
        watchers.add(listener);
        return () -> watchers.remove(listener);
    }

    @Override
    public void askAboutCode(PlanNode plan) {}

    @Override
    public String whyCannotRun(List<TaskHost> hosts, PortableCode code) {
        return "";
    }

    @Override
    public SchedulerClock clock() {
        return clock;
    }

    Attempt attempt() {
        return attempt;
    }

    boolean isSkewed(int stage) {
        return skewed
                && attempt.fragments().stream().noneMatch(fragment -> fragment.root()
                        .anyMatch(node -> node instanceof Join join
                                && join.right() instanceof RemoteSource build
                                && fragment.input(build).stage() == stage));
    }

    FakeWorker addWorker() {
        FakeWorker worker = new FakeWorker(this, URI.create("worker-" + workers.size()));
        workers.add(worker);
        announceChange();
        return worker;
    }

    void drain(FakeWorker worker) {
        worker.draining = true;
        announceChange();
    }

    private void announceChange() {
        List.copyOf(watchers).forEach(this::inCoordinator);
    }

    /** In the order of their start. */
    List<FakeTask> tasks() {
        return List.copyOf(tasks.values());
    }

    FakeTask task(TaskId id) {
        return tasks.get(id);
    }

    void register(FakeTask task) {
        checkState(tasks.put(task.id, task) == null, "The id %s was used twice", task.id);
        checkState(!task.worker.dropped, "%s was given to a worker that had been dropped", task.id);
    }

    CompletableFuture<Void> produced(TaskId id) {
        return outputs.computeIfAbsent(id, key -> new CompletableFuture<>());
    }

    /** Mostly a few milliseconds, and now and then long enough for a request to have been lost and sent again. */
    long delay() {
        return random.nextInt(random.nextInt(50) == 0 ? 2_000_000_000 : 5_000_000);
    }

    void send(Runnable message) {
        clock.schedule(message, delay());
    }

    void countRequests(FakeWorker to, int count) {
        requests += to instanceof EmbeddedHost ? 0 : count;
    }

    void inCoordinator(Runnable step) {
        long start = System.nanoTime();
        step.run();
        coordinatorNanos += System.nanoTime() - start;
    }

    void deliver(List<Long> rows) {
        checkState(!delivered, "The result was delivered twice");
        delivered = true;
        checkWhole(0, rows);
    }

    void checkWhole(int stage, List<Long> rows) {
        checkState(
                HashMultiset.create(rows).equals(expected.get(stage)),
                "Rows of stage %s are missing or repeated",
                stage);
    }

    static List<Long> rowsOf(int scan, Split split) {
        long name = Hashing.combine(scan, split.portableForm().orElseThrow().hashCode());
        return LongStream.range(0, ROWS_PER_SPLIT)
                .mapToObj(row -> Hashing.combine(name, row))
                .toList();
    }

    private Multiset<Long> expectedRows(Fragment fragment) {
        Multiset<Long> rows = HashMultiset.create();
        fragment.root().forEach(node -> {
            if (node instanceof TableScan scan) {
                executable
                        .snapshot()
                        .table(scan.table())
                        .splits(scan.request(scan.filter(), 1024))
                        .forEach(split -> rows.addAll(rowsOf(scan.id(), split)));
            }
        });
        for (Fragment.Input input : fragment.inputs()) {
            if (attempt.fragments().get(input.stage() - 1).output().kind() != Fragment.Kind.BROADCAST) {
                rows.addAll(expected.get(input.stage()));
            }
        }
        return rows;
    }
}
