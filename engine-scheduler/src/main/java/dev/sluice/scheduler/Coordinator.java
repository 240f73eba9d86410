package dev.sluice.scheduler;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import dev.sluice.function.Implementations;
import dev.sluice.function.ParameterBindings;
import dev.sluice.optimizer.stats.Estimator;
import dev.sluice.plan.JavaStep;
import dev.sluice.plan.PortableCode;
import dev.sluice.protocol.EmbeddedHost;
import dev.sluice.protocol.StateMachine;
import dev.sluice.protocol.TableWriteSpec;
import dev.sluice.protocol.TaskHost;
import dev.sluice.protocol.TaskId;
import dev.sluice.scheduler.fragment.Fragmenter;
import dev.sluice.scheduler.fragment.PlannedStage;
import dev.sluice.scheduler.fragment.Strategy;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.IntFunction;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Turns a plan into an attempt, on the workers that there are at that moment. */
public final class Coordinator {
    /** Each stage has tasks and buffers on all workers, so a plan with more would starve other jobs. It runs in the application. */
    private static final int MAX_STAGES = 200;

    private final EmbeddedHost embedded;
    private final @Nullable Workers workers;
    private final boolean spread;
    private final Implementations functions;
    private final Executor io;

    /**
     * Makes a coordinator.
     *
     * @param workers null for an engine that can have none
     * @param spread see {@link Strategy#spread}
     */
    public Coordinator(
            EmbeddedHost embedded, @Nullable Workers workers, boolean spread, Implementations functions, Executor io) {
        this.io = io;
        this.embedded = embedded;
        this.workers = workers;
        this.spread = spread;
        this.functions = functions;
    }

    public EmbeddedHost embedded() {
        return embedded;
    }

    public Repeatability repeatability() {
        return new Repeatability(functions);
    }

    /** The pool for calls that block. */
    public Executor io() {
        return io;
    }

    /** Asks the connectors, which may read files' footers, so this is for the thread that plans. */
    public ScanSplits listSplits(Executable executable, int pageSize, Runnable checkCancelled) {
        if (workers != null) {
            workers.askAboutCode(executable.plan());
        }
        return new ScanSplits(
                executable,
                new ParameterBindings(functions, executable.context(), executable.parameters()),
                pageSize,
                checkCancelled);
    }

    /** The parts in which workers can run a plan, if there are workers and it has such parts. */
    public Optional<CompletableFuture<ScanBatches>> divide(Executable executable, ScanSplits splits, StateMachine job) {
        List<TaskHost> remote =
                workers == null ? List.of() : able(workers, executable, splits.portableCatalogs(), Set.of());
        return remote.isEmpty()
                ? Optional.empty()
                : ScanBatches.of(
                        executable.plan(),
                        splits,
                        repeatability()::isRepeatable,
                        remote.stream().mapToInt(TaskHost::threads).sum(),
                        job);
    }

    /**
     * An attempt that has not been started.
     *
     * @param attemptNumbers gives numbers that the job has not used
     * @param avoided workers that have failed this job
     * @param tableWrite how workers could write the result themselves
     */
    public Attempt prepare(
            String job,
            IntSupplier attemptNumbers,
            Executable executable,
            ScanSplits splits,
            RunSettings settings,
            Set<URI> avoided,
            Supplier<Optional<TableWriteSpec>> tableWrite) {
        AttemptBuilder builder = new AttemptBuilder(
                new TaskId(job, 0, 0, attemptNumbers.getAsInt()), executable, splits, settings.tasks(), embedded);
        List<TaskHost> remote =
                workers == null ? List.of() : able(workers, executable, splits.portableCatalogs(), avoided);
        if (workers == null
                || remote.isEmpty()
                || splits.all().stream().noneMatch(listing -> spread || listing.isPortable())) {
            return builder.inApplication();
        }
        Workers cluster = workers;
        Supplier<Optional<TableWriteSpec>> write = Suppliers.memoize(
                () -> tableWrite.get().filter(spec -> cluster.able(executable.plan(), Set.of(spec.catalog()))
                        .containsAll(remote)));
        IntFunction<List<PlannedStage>> cutInto = partitions -> Fragmenter.cut(
                executable.plan(),
                strategy(cluster, remote, partitions, executable, splits, settings),
                executable.cacheWrite(),
                write);
        List<PlannedStage> stages = cutInto.apply(remote.size());
        if (stages.size() == 1 || stages.size() > MAX_STAGES) {
            return builder.inApplication();
        }
        ExchangePolicy policy = new ExchangePolicy(executable, splits, remote);
        if (!policy.retains(
                settings.exchanges(), !avoided.isEmpty(), writeOf(stages).isPresent())) {
            return builder.streaming(stages, policy, remote);
        }
        List<PlannedStage> retained = cutInto.apply(policy.partitions());
        Set<String> catalogs = new HashSet<>(splits.portableCatalogs());
        writeOf(retained).ifPresent(spec -> catalogs.add(spec.catalog()));
        List<PortableCode> lambdas = lambdasOnWorkers(retained);
        WorkerSlots slots = new WorkerSlots(cluster, () -> able(cluster, executable, catalogs, avoided).stream()
                .filter(worker -> lambdas.stream().allMatch(code -> cluster.whyCannotRun(List.of(worker), code)
                        .isEmpty()))
                .toList());
        return builder.retained(
                retained,
                policy,
                slots,
                cluster.clock(),
                repeatability(),
                attemptNumbers,
                settings.joins() != Strategy.JoinDistribution.PARTITIONED);
    }

    private Strategy strategy(
            Workers cluster,
            List<TaskHost> remote,
            int partitions,
            Executable executable,
            ScanSplits splits,
            RunSettings settings) {
        return new Strategy(
                partitions,
                scan -> splits.of(scan).isPortable(),
                spread,
                settings.joins(),
                Estimator.rowEstimates(
                        executable.plan(),
                        table -> executable.snapshot().table(table).statistics()),
                call -> functions.aggregate(call, executable.context()).stateType(),
                code -> cluster.whyCannotRun(remote, code));
    }

    private static List<TaskHost> able(Workers cluster, Executable executable, Set<String> catalogs, Set<URI> avoided) {
        return cluster.able(executable.plan(), catalogs).stream()
                .filter(worker -> !avoided.contains(worker.location()))
                .toList();
    }

    private static Optional<TableWriteSpec> writeOf(List<PlannedStage> stages) {
        return stages.stream()
                .map(stage -> stage.fragment().output().tableWrite())
                .filter(Objects::nonNull)
                .findAny();
    }

    private static List<PortableCode> lambdasOnWorkers(List<PlannedStage> stages) {
        List<PortableCode> lambdas = new ArrayList<>();
        for (PlannedStage stage : stages) {
            stage.fragment().root().forEach(node -> {
                if (stage.onWorkers() && node instanceof JavaStep step) {
                    lambdas.add(requireNonNull(step.code().portable()));
                }
            });
        }
        return lambdas;
    }
}
