package dev.sluice.bench.replay;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import dev.sluice.Engine;
import dev.sluice.bench.replay.IdealCores.Outcome;
import dev.sluice.catalog.Catalog;
import dev.sluice.catalog.Namespace;
import dev.sluice.cluster.simulation.Simulation;
import dev.sluice.driver.Pipeline;
import dev.sluice.driver.SplitQueue;
import dev.sluice.driver.TaskContext;
import dev.sluice.driver.TaskSettings;
import dev.sluice.function.library.BuiltIns;
import dev.sluice.function.registry.FunctionRegistry;
import dev.sluice.memory.MemoryAccount;
import dev.sluice.memory.MemoryBudget;
import dev.sluice.memory.SpillSpace;
import dev.sluice.plan.PlanNode;
import dev.sluice.plan.TableScan;
import dev.sluice.scheduler.Executable;
import dev.sluice.spi.connector.PageSink;
import dev.sluice.spi.connector.ScanRequest;
import dev.sluice.statement.Statements;
import dev.sluice.task.LocalPlanner;
import dev.sluice.task.TaskPlan;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Queries over memory tables, on one ideal core and on many. It is made by a {@link LockLoggingLoader}, and so takes only the JDK's types. */
public final class Replay implements Runnable {
    private static final FunctionRegistry FUNCTIONS = new FunctionRegistry(BuiltIns.LIBRARY, List.of());
    private static final int SHOWN_LOSSES = 3;

    private final List<String> setup;
    private final Map<String, String> queries;
    private final int cores;
    private final int passes;
    private final long jobMemory;

    public Replay(List<String> setup, Map<String, String> queries, int cores, int passes, long jobMemory) {
        this.jobMemory = jobMemory;
        this.setup = setup;
        this.queries = queries;
        this.cores = cores;
        this.passes = passes;
    }

    /** Runs the statements that make the tables, and prints a line for each query. */
    public static void print(List<String> setup, Map<String, String> queries, int cores, int passes, long jobMemory)
            throws ReflectiveOperationException {
        ClassLoader loader = new LockLoggingLoader();
        Thread.currentThread().setContextClassLoader(loader);
        loader.loadClass(Replay.class.getName())
                .asSubclass(Runnable.class)
                .getConstructor(List.class, Map.class, int.class, int.class, long.class)
                .newInstance(setup, queries, cores, passes, jobMemory)
                .run();
    }

    @Override
    public void run() {
        try (Engine engine = Engine.start()) {
            setup.forEach(engine.session()::execute);
            Catalog catalog = catalogOf(engine);
            Map<String, Executable> plans = new LinkedHashMap<>();
            queries.forEach((name, sql) -> plans.put(name, Simulation.plan(sql, catalog, Namespace.DEFAULT)));
            Map<String, Outcome> one = new HashMap<>();
            Map<String, Outcome> many = new HashMap<>();
            BinaryOperator<Outcome> faster = BinaryOperator.minBy(Comparator.comparingLong(Outcome::elapsed));
            for (int pass = 0; pass < passes; pass++) {
                plans.forEach((name, query) -> {
                    LongAdder difference = new LongAdder();
                    one.merge(name, replay(query, 1, page -> difference.add(page.size())), faster);
                    many.merge(name, replay(query, cores, page -> difference.add(-page.size())), faster);
                    checkState(difference.sum() == 0, "%s gives another number of rows on many cores", name);
                });
            }
            System.out.printf(
                    Locale.ROOT,
                    "%-18s %9s %9s %7s %5s  %s%n",
                    "ms",
                    "1 core",
                    cores + " cores",
                    "gain",
                    "CPU",
                    "lost most to");
            DoubleSummaryStatistics logs = new DoubleSummaryStatistics();
            plans.keySet()
                    .forEach(name -> logs.accept(Math.log(
                            printLine(name, requireNonNull(one.get(name)).elapsed(), requireNonNull(many.get(name))))));
            System.out.printf(
                    Locale.ROOT,
                    "Geometric mean %.1f, least %.1f; in total %.1f%n",
                    Math.exp(logs.getAverage()),
                    Math.exp(logs.getMin()),
                    (double) total(one) / total(many));
        }
    }

    private static long total(Map<String, Outcome> outcomes) {
        return outcomes.values().stream().mapToLong(Outcome::elapsed).sum();
    }

    /** Gives the gain over one core. */
    private static double printLine(String name, long serial, Outcome best) {
        String losses = best.losses().entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .limit(SHOWN_LOSSES)
                .map(loss -> String.format(Locale.ROOT, "%s %.1f", loss.getKey(), loss.getValue() / 1e6))
                .collect(Collectors.joining(", "));
        double gain = (double) serial / best.elapsed();
        System.out.printf(
                Locale.ROOT,
                "%-18s %9.1f %9.1f %7.1f %5.2f  %s%n",
                name,
                serial / 1e6,
                best.elapsed() / 1e6,
                gain,
                (double) best.cpu() / serial,
                losses);
        return gain;
    }

    private Outcome replay(Executable query, int threads, PageSink result) {
        TaskSettings settings = new TaskSettings(threads, ScanRequest.DEFAULT_PAGE_SIZE, false);
        try (MemoryAccount memory = new MemoryBudget().jobAccount(jobMemory);
                TaskContext task =
                        new TaskContext(FUNCTIONS, query.context(), List.of(), settings, memory, new SpillSpace())) {
            return new IdealCores(threads)
                    .run(() -> plan(query, task, result), (plan, pipeline) -> describe(query.plan(), plan, pipeline));
        }
    }

    private static TaskPlan plan(Executable query, TaskContext task, PageSink result) {
        TaskPlan plan = LocalPlanner.plan(
                query.plan(),
                task,
                source -> {
                    throw new IllegalStateException("The plan has not been cut");
                },
                () -> result,
                0);
        query.plan().forEach(node -> {
            if (node instanceof TableScan scan) {
                SplitQueue queue = requireNonNull(plan.splits().get(scan.id()));
                queue.add(query.snapshot()
                        .table(scan.table())
                        .splits(scan.request(
                                task.bindings().bind(scan.filter()),
                                task.settings().pageSize())));
                queue.noMoreSplits();
            }
        });
        return plan;
    }

    /** The nodes at its two ends, each with its number from the top of the plan. */
    private static String describe(PlanNode root, TaskPlan plan, Pipeline pipeline) {
        List<String> nodes = new ArrayList<>();
        root.forEach(node -> nodes.add(node.getClass().getSimpleName() + nodes.size()));
        return Stream.of(-1, Integer.MAX_VALUE)
                .map(end -> plan.statistics().indexOf(pipeline.statistics(end)))
                .map(node -> node < 0 ? "" : nodes.get(node))
                .distinct()
                .collect(Collectors.joining(">"));
    }

    /** No public method gives an engine's tables without running a statement on its own threads. */
    private static Catalog catalogOf(Engine engine) {
        try {
            java.lang.reflect.Field statements = Engine.class.getDeclaredField("statements");
            statements.setAccessible(true);
            return ((Statements) statements.get(engine)).catalog();
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
