package dev.sluice.cluster.simulation;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.sluice.hash.Hashing;
import dev.sluice.plan.Aggregate;
import dev.sluice.plan.TableScan;
import dev.sluice.protocol.Failure;
import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.PageBatch;
import dev.sluice.protocol.RetainedResult;
import dev.sluice.protocol.SplitBatch;
import dev.sluice.protocol.TaskHandle;
import dev.sluice.protocol.TaskId;
import dev.sluice.protocol.TaskSpec;
import dev.sluice.protocol.TaskStatus;
import dev.sluice.protocol.WorkerUnreachableException;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.connector.Split;
import dev.sluice.spi.job.JobState;
import dev.sluice.spi.job.Usage;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * A task whose rows are numbers. It gives those of its splits and of its share of each input, and checks that a broadcast input
 * is whole. So the result has each row as often as the plan reads it, unless the scheduler has lost or repeated one.
 */
final class FakeTask implements TaskHandle {
    private static final long NANOS_PER_ROW = 100;
    private static final long OVERHEAD_NANOS = 200_000_000;
    private static final long COPY_NANOS = 50_000_000;

    final FakeWorker worker;
    final TaskId id;
    final TaskSpec spec;
    private final Simulation simulation;
    private final Consumer<TaskStatus> listener;
    private final List<Long> rows = new ArrayList<>();
    private final ListMultimap<Integer, Long> output = ArrayListMultimap.create();
    private final Map<Integer, Long> finishedWeights = new HashMap<>();
    private final List<TaskId> producers = new ArrayList<>();
    private TaskStatus heard = TaskStatus.UNHEARD;
    private long version;
    private long busyUntil;
    private int awaited = 1;
    private boolean produced;
    private boolean ended;

    FakeTask(FakeWorker worker, TaskId id, TaskSpec spec, Consumer<TaskStatus> listener) {
        this.worker = worker;
        this.simulation = worker.simulation;
        this.id = id;
        this.spec = spec;
        this.listener = listener;
    }

    void start(List<SplitBatch> splits) {
        if (spec.original() != null) {
            work(COPY_NANOS, this::copy);
            return;
        }
        spec.fragment().root().forEach(node -> awaited += node instanceof TableScan ? 1 : 0);
        for (Fragment.Input input : spec.fragment().inputs()) {
            for (TaskId producer : producers(input)) {
                awaited++;
                producers.add(producer);
                simulation.produced(producer).thenRun(this::arrived);
            }
        }
        addSplits(splits);
        arrived();
    }

    @Override
    public void addSplits(List<SplitBatch> batches) {
        simulation.countRequests(worker, 1);
        for (SplitBatch batch : batches) {
            long weight = batch.splits().stream().mapToLong(Split::weight).sum();
            batch.splits().forEach(split -> rows.addAll(Simulation.rowsOf(batch.scan(), split)));
            work(weight * NANOS_PER_ROW, () -> {
                finishedWeights.merge(batch.scan(), weight, Long::sum);
                if (batch.last()) {
                    arrived();
                } else {
                    report(JobState.RUNNING, null, null);
                }
            });
        }
    }

    @Override
    public TaskStatus status() {
        return heard;
    }

    @Override
    public void cancel() {
        if (!heard.state().isDone()) {
            simulation.countRequests(worker, 1);
            simulation.send(() -> end(produced ? null : new SluiceException(ErrorCode.CANCELLED, "cancelled")));
        }
    }

    boolean hasProduced() {
        return produced;
    }

    /** Ends it on its worker, badly if there is a reason. */
    void end(SluiceException reason) {
        if (!ended && !worker.dead) {
            ended = true;
            Failure failure = reason == null ? null : Failure.of(reason);
            report(failure == null ? JobState.FINISHED : heard.endedBy(failure).state(), failure, null);
        }
    }

    /** Ends it in the coordinator, which will never hear from its worker again. */
    void giveUp() {
        hear(heard.endedBy(Failure.of(WorkerUnreachableException.failure(worker.location(), "it is silent"))));
    }

    private Set<TaskId> producers(Fragment.Input input) {
        return spec.sources(id, input).keySet();
    }

    private RetainedResult result(long checksum) {
        int hashed = spec.fragment().output().kind().isHashed() ? spec.consumers() : 0;
        long usual = simulation.small.test(id.stage()) ? 100 : 1 << 20;
        long first = simulation.isSkewed(id.stage()) ? 100 << 20 : usual;
        return new RetainedResult(
                checksum,
                IntStream.range(0, hashed)
                        .mapToObj(consumer -> consumer == 0 ? first : usual)
                        .toList(),
                spec.fragment().output().kind() == Fragment.Kind.GATHER && simulation.small.test(id.stage())
                        ? new PageBatch(0, List.of(), true)
                        : null);
    }

    private void arrived() {
        if (--awaited == 0) {
            work(OVERHEAD_NANOS * simulation.heaviness.applyAsInt(id.stage()), this::produce);
        }
    }

    private void work(long nanos, Runnable then) {
        long now = simulation.clock.nanos();
        busyUntil = Math.max(busyUntil, now) + (long) (nanos * worker.slowness) + simulation.delay();
        simulation.clock.schedule(
                () -> {
                    if (!ended && !worker.dead) {
                        then.run();
                    }
                },
                busyUntil - now);
    }

    /** Whether it can read an output, or else a spare copy of it. */
    private boolean reaches(TaskId partition, TaskSpec.Producer place) {
        URI refusing = null;
        for (TaskSpec.Producer next = place; next != null; next = next.spare()) {
            FakeTask producer = holder(partition, next);
            checkState(producer.worker.location().equals(next.worker()), "%s is not on %s", producer.id, next.worker());
            if (next.pages() != null || !(producer.worker.dead || producer.ended)) {
                checkState(
                        producer.produced && producer.output.equals(holder(partition, place).output),
                        "%s is no copy",
                        producer.id);
                return true;
            }
            refusing = producer.worker.dead ? next.worker() : refusing;
        }
        // If the producers have ended, it leaves it to their status to say why, and waits to be cancelled, as a real
        // task does.
        if (refusing != null) {
            end(WorkerUnreachableException.failure(refusing, "it refuses connections"));
        }
        return false;
    }

    private FakeTask holder(TaskId partition, TaskSpec.Producer place) {
        return simulation.task(new TaskId(id.job(), partition.stage(), partition.partition(), place.attempt()));
    }

    private void copy() {
        if (reaches(id, spec.original().producer())) {
            output.putAll(holder(id, spec.original().producer()).output);
            produced = true;
            simulation.produced(id).complete(null);
            report(JobState.RUNNING, null, spec.original().result());
        }
    }

    private void produce() {
        if (!producers.stream()
                .allMatch(
                        name -> reaches(name, spec.producers().get(name.stage()).get(name.partition())))) {
            return;
        }
        spec.fragment().inputs().forEach(this::read);
        produced = true;
        if (id.stage() == 0) {
            simulation.deliver(rows);
            end(null);
            return;
        }
        long checksum = partition();
        simulation.produced(id).complete(null);
        if (spec.retained()) {
            report(JobState.RUNNING, null, result(checksum));
        }
    }

    private void read(Fragment.Input input) {
        List<Long> got = new ArrayList<>();
        Fragment.Kind kind = null;
        TaskSpec.Read read = spec.read(id, input);
        int end = read.firstPartition() + read.partitions();
        boolean whole = false;
        for (TaskId name : producers(input)) {
            FakeTask producer = simulation.task(name);
            kind = producer.spec.fragment().output().kind();
            checkState(end <= producer.spec.consumers(), "%s has no buffer for %s", name, id);
            whole = kind.isHashed() && read.partitions() == producer.spec.consumers() && read.partitions() > 1;
            if (kind.isShared()) {
                got.addAll(producer.output.get(0));
            } else {
                IntStream.range(read.firstPartition(), end)
                        .forEach(consumer -> got.addAll(producer.output.get(consumer)));
            }
        }
        if (kind == Fragment.Kind.BROADCAST || whole) {
            simulation.checkWhole(input.stage(), got);
        }
        // A partitioned build side that several tasks read counts once.
        boolean repeated = whole
                ? id.partition() > 0
                : read.shares() == 1 && spec.reads().values().stream().anyMatch(other -> other.share() > 0);
        if (kind != Fragment.Kind.BROADCAST && !repeated) {
            rows.addAll(got);
        }
    }

    /** Fills the output, and gives its checksum. */
    private long partition() {
        Fragment.Kind kind = spec.fragment().output().kind();
        // Partial states differ between runs, but each group's go to the same consumer.
        boolean states = spec.fragment().root() instanceof Aggregate root && root.step() == Aggregate.Step.PARTIAL;
        boolean varies = kind == Fragment.Kind.ROUND_ROBIN || (simulation.erratic && !states);
        long salt = varies ? simulation.random.nextLong() : id.stage();
        long checksum = states ? simulation.random.nextLong() : 0;
        for (long row : rows) {
            int consumer = kind.isShared() ? 0 : Hashing.bucket(Hashing.combine(salt, row), spec.consumers());
            output.put(consumer, row);
            checksum += Hashing.combine(consumer, row);
        }
        return kind == Fragment.Kind.GATHER ? 0 : checksum;
    }

    private void report(JobState state, Failure failure, RetainedResult result) {
        TaskStatus status = new TaskStatus(++version, state, failure, Usage.NONE, Map.copyOf(finishedWeights), result);
        simulation.countRequests(worker, 1);
        for (int copies = 1 + simulation.random.nextInt(2); copies > 0; copies--) {
            simulation.send(() -> hear(status));
        }
    }

    /** A status may come again, but a long poll never brings an older one. */
    private void hear(TaskStatus status) {
        if (!heard.state().isDone() && status.version() >= heard.version()) {
            heard = status;
            simulation.inCoordinator(() -> listener.accept(status));
        }
    }
}
