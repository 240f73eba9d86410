package dev.sluice.scheduler;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import dev.sluice.plan.JavaStep;
import dev.sluice.plan.PlanNode;
import dev.sluice.plan.RemoteSource;
import dev.sluice.plan.TableScan;
import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.RetainedResult;
import dev.sluice.protocol.SplitBatch;
import dev.sluice.protocol.TaskId;
import dev.sluice.protocol.TaskSpec;
import dev.sluice.spi.connector.Split;
import dev.sluice.spi.job.JobState;
import dev.sluice.spi.job.StageInfo;
import dev.sluice.spi.job.TaskInfo;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntSupplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The lineage of one stage: what each of its partitions is computed from, which runs compute it, and which holds its output.
 * Only its attempt's event loop uses it, but for {@link #info}.
 */
final class RetainedStage {
    /** Every task reads all of such build sides, and builds its own table of them. */
    private static final long MAX_BROADCAST_BYTES = 10 << 20;

    private final TaskId firstTask;

    private final boolean onWorkers;
    private final Map<Integer, RetainedStage> producers = new HashMap<>();
    private final Set<RetainedStage> consumers = new LinkedHashSet<>();
    private final List<RetainedPartition> partitions = new CopyOnWriteArrayList<>();

    /** The partitions that have no output and no run. */
    private final BitSet missing = new BitSet();

    private final BitSet needed = new BitSet();
    private final List<Long> runNanos = new ArrayList<>();
    /** For each consumer of a hash exchange, from the first output of each partition. */
    private final long[] partitionBytes;

    private volatile TaskSpec spec;

    /** The hash exchanges that turned out small, and that every task reads whole. */
    private final Set<Integer> broadcastExchanges = new HashSet<>();

    /** The probe side's stage, while it waits to learn whether the build sides are small. */
    private @Nullable RetainedStage heldProbe;

    private boolean held;
    private volatile boolean inlined;
    private boolean sized;
    private int outputs;
    private int unlistedScans;
    private @Nullable Places places;
    private final AtomicLong totalWeight = new AtomicLong();

    /** For each partition, the runs that hold its output at some moment, and the same as a task is told it. */
    private record Places(List<List<TaskRun>> holders, List<TaskSpec.Producer> locations) {}

    /**
     * Makes a stage of which nothing has been computed.
     *
     * @param spec without producers, which each run gets as they are at its start
     * @param earlier the stages from number 1 on, up to this one
     */
    RetainedStage(
            TaskId firstTask, TaskSpec spec, boolean onWorkers, int tasks, int scans, List<RetainedStage> earlier) {
        this.firstTask = firstTask;
        this.spec = spec;
        this.onWorkers = onWorkers;
        this.unlistedScans = scans;
        this.partitionBytes = new long[spec.consumers()];
        partitions.addAll(Stream.generate(RetainedPartition::new).limit(tasks).toList());
        missing.set(0, tasks);
        for (Fragment.Input input : fragment().inputs()) {
            RetainedStage producer = earlier.get(input.stage() - 1);
            producers.put(input.stage(), producer);
            producer.consumers.add(this);
        }
    }

    /** If this stage is a partitioned join, has its probe side wait for its build sides, which may turn out small enough to broadcast. */
    void holdProbeSide() {
        Fragment.Input probe = divisibleInput();
        RetainedStage stage = probe == null ? null : producer(probe);
        heldProbe =
                stage != null && stage.onWorkers && !stage.sized && hashInputs().size() > 1 ? stage : null;
        if (heldProbe != null) {
            heldProbe.held = true;
        }
    }

    /** Plans again with the sizes that have become known. Nothing changes once the stage could have started. */
    void replan() {
        while (heldProbe != null
                && heldProbe.unlistedScans == 0
                && buildInputs().stream().allMatch(input -> producer(input).isComplete())) {
            RetainedStage probe = heldProbe;
            heldProbe = null;
            probe.held = false;
            long bytes = buildInputs().stream()
                    .flatMapToLong(input -> LongStream.of(producer(input).partitionBytes))
                    .sum();
            if (bytes <= MAX_BROADCAST_BYTES) {
                inline(probe);
                holdProbeSide();
            } else {
                probe.replan();
            }
        }
        if (!sized && !inlined && hasInputs(0)) {
            sized = true;
            resize();
        }
    }

    /** Whether its work has become part of its consumer's, so that it has no tasks. */
    boolean isInlined() {
        return inlined;
    }

    /** Makes this a broadcast join: it takes over the probe side's plan and partitions, whose rows then never cross an exchange. */
    private void inline(RetainedStage probe) {
        Fragment.Input replaced = requireNonNull(divisibleInput());
        buildInputs().forEach(input -> broadcastExchanges.add(input.exchange()));
        broadcastExchanges.addAll(probe.broadcastExchanges);
        List<Fragment.Input> inputs = new ArrayList<>(fragment().inputs());
        inputs.remove(replaced);
        inputs.addAll(probe.fragment().inputs());
        PlanNode root = fragment()
                .root()
                .transform(node -> node instanceof RemoteSource source && source.exchange() == replaced.exchange()
                        ? probe.fragment().root()
                        : node);
        spec = spec.with(new Fragment(fragment().id(), root, inputs, fragment().output()));
        producers.remove(replaced.stage());
        producers.putAll(probe.producers);
        for (RetainedStage producer : probe.producers.values()) {
            producer.consumers.remove(probe);
            producer.consumers.add(this);
        }
        replacePartitions(probe.partitions);
        totalWeight.addAndGet(probe.totalWeight.get());
        probe.replacePartitions(List.of());
        probe.heldProbe = null;
        probe.inlined = true;
    }

    /** Merges small partitions and divides skewed ones, if hash exchanges alone decide which task gets a row. */
    private void resize() {
        List<Fragment.Input> hashed = hashInputs();
        if (!onWorkers
                || hashed.isEmpty()
                || AdaptivePartitions.usesSpool(fragment())
                || fragment().root().anyMatch(TableScan.class::isInstance)
                || fragment().inputs().stream()
                        .anyMatch(input -> producer(input).fragment().output().kind() == Fragment.Kind.ROUND_ROBIN)) {
            return;
        }
        Fragment.Input probe = divisibleInput();
        long[] probeBytes = new long[partitions.size()];
        long[] otherBytes = new long[partitions.size()];
        for (Fragment.Input input : hashed) {
            long[] sums = input.equals(probe) ? probeBytes : otherBytes;
            Arrays.setAll(sums, index -> sums[index] + producer(input).partitionBytes[index]);
        }
        int producerCount = probe == null ? 1 : producer(probe).partitions.size();
        replacePartitions(AdaptivePartitions.tasks(fragment(), probeBytes, otherBytes, producerCount).stream()
                .map(RetainedPartition::reading)
                .toList());
    }

    /** Gives a task of its own to each hash partition that was to share one, where that has neither a run nor ever had an output. */
    void splitMergedPartitions() {
        for (int index : missing.stream().toArray()) {
            RetainedPartition merged = partitions.get(index);
            TaskSpec.Read read = merged.read;
            if (read != null && read.partitions() > 1 && merged.checksum == null) {
                merged.read = TaskSpec.Read.of(read.firstPartition(), 1);
                for (int other = 1; other < read.partitions(); other++) {
                    missing.set(partitions.size());
                    partitions.add(RetainedPartition.reading(TaskSpec.Read.of(read.firstPartition() + other, 1)));
                }
                places = null;
            }
        }
    }

    private void replacePartitions(List<RetainedPartition> others) {
        partitions.clear();
        partitions.addAll(others);
        missing.clear();
        missing.set(0, partitions.size());
    }

    private Fragment.@Nullable Input divisibleInput() {
        Fragment.Input probe = onWorkers ? AdaptivePartitions.divisibleInput(fragment()) : null;
        return probe != null && producer(probe).fragment().output().kind() == Fragment.Kind.HASH ? probe : null;
    }

    /** Those of which each task reads its own partitions. */
    private List<Fragment.Input> hashInputs() {
        return fragment().inputs().stream()
                .filter(input -> producer(input).fragment().output().kind().isHashed()
                        && !broadcastExchanges.contains(input.exchange()))
                .toList();
    }

    private List<Fragment.Input> buildInputs() {
        Fragment.Input probe = divisibleInput();
        return hashInputs().stream().filter(input -> !input.equals(probe)).toList();
    }

    boolean isComplete() {
        return outputs == partitions.size();
    }

    Fragment fragment() {
        return spec.fragment();
    }

    boolean isOnWorkers() {
        return onWorkers;
    }

    Set<RetainedStage> consumers() {
        return consumers;
    }

    /** Gives each of a scan's splits to the partition with the least weight. It stays there, so that every run reads the same. */
    void assign(ScanSplits.Listing scan, List<Split> splits) {
        List<List<Split>> shares = new ArrayList<>();
        Queue<Integer> lightest =
                new PriorityQueue<>(Comparator.<Integer>comparingLong(index -> partitions.get(index).weight)
                        .thenComparingInt(index -> index));
        for (int index = 0; index < partitions.size(); index++) {
            shares.add(new ArrayList<>());
            lightest.add(index);
        }
        long weight = 0;
        for (Split split : splits) {
            int index = lightest.remove();
            shares.get(index).add(split);
            partitions.get(index).weight += Math.max(1, split.weight());
            weight += split.weight();
            lightest.add(index);
        }
        for (int index = 0; index < partitions.size(); index++) {
            partitions.get(index).splits.add(new SplitBatch(scan.scan.id(), scan.catalog, 0, shares.get(index), true));
        }
        totalWeight.addAndGet(weight);
        unlistedScans--;
    }

    /**
     * The missing partitions that the result waits for. Each stage is asked after its consumers, and passes their needs on to
     * its producers. So a lost output is computed again only if something still has to read it.
     */
    BitSet takeNeeded() {
        BitSet wanted = (BitSet) missing.clone();
        if (!consumers.isEmpty()) {
            wanted.and(needed);
        }
        needed.clear();
        for (Fragment.Input input :
                wanted.isEmpty() ? List.<Fragment.Input>of() : fragment().inputs()) {
            RetainedStage producer = producer(input);
            if (input.reader() == null) {
                producer.needed.set(0, producer.partitions.size());
            } else {
                producer.needed.or(wanted);
            }
        }
        return wanted;
    }

    /** Whether all that a partition reads is there. */
    boolean hasInputs(int partition) {
        for (Fragment.Input input : fragment().inputs()) {
            RetainedStage producer = producer(input);
            if (input.reader() == null
                    ? !producer.isComplete()
                    : producer.partitions.get(partition).outputs.isEmpty()) {
                return false;
            }
        }
        return unlistedScans == 0 && !held;
    }

    /** A partition's first run has the number of its plan's attempt, and a later one takes a new number. */
    TaskId nextId(int partition, IntSupplier attemptNumbers) {
        boolean first = partitions.get(partition).latest == null;
        return new TaskId(
                firstTask.job(), firstTask.stage(), partition, first ? firstTask.attempt() : attemptNumbers.getAsInt());
    }

    TaskSpec currentSpec(int partition) {
        Map<Integer, TaskSpec.Read> reads = new HashMap<>();
        TaskSpec.Read own = partitions.get(partition).read;
        Fragment.Input probe = own == null ? null : divisibleInput();
        for (Fragment.Input input : fragment().inputs()) {
            if (broadcastExchanges.contains(input.exchange())) {
                reads.put(
                        input.exchange(),
                        TaskSpec.Read.of(0, producer(input).spec.consumers()));
            } else if (own != null) {
                reads.put(
                        input.exchange(),
                        input.equals(probe) ? own : TaskSpec.Read.of(own.firstPartition(), own.partitions()));
            }
        }
        return spec.reading(
                Map.copyOf(Maps.transformValues(
                        producers, producer -> producer.places().locations())),
                reads);
    }

    /** The same for a task that only copies a run's output. */
    TaskSpec copySpec(TaskRun original) {
        return spec.copying(new TaskSpec.Original(original.location(null), requireNonNull(original.result)));
    }

    /** For each output that a partition reads, the runs that hold it now. */
    Iterable<List<TaskRun>> sources(int partition) {
        List<List<List<TaskRun>>> byInput = new ArrayList<>();
        for (Fragment.Input input : fragment().inputs()) {
            List<List<TaskRun>> holders = producer(input).holders();
            byInput.add(input.reader() == null ? holders : List.of(holders.get(partition)));
        }
        return Iterables.concat(byInput);
    }

    /** For each partition, the runs that hold its output. */
    List<List<TaskRun>> holders() {
        return places().holders();
    }

    List<SplitBatch> splits(int partition) {
        return partitions.get(partition).splits;
    }

    void started(TaskRun run) {
        RetainedPartition partition = partitions.get(run.partition());
        partition.running.add(run);
        partition.latest = run;
        missing.clear(run.partition());
    }

    /** The runs of a partition that have not given their output yet. */
    List<TaskRun> running(int partition) {
        return List.copyOf(partitions.get(partition).running);
    }

    /** Makes a run's output its partition's. Returns whether its rows differ from those that later stages have been given. */
    boolean retain(TaskRun run, RetainedResult result, long nanos) {
        RetainedPartition partition = partitions.get(run.partition());
        long checksum = result.checksum();
        for (int consumer = 0;
                partition.checksum == null && consumer < result.partitionBytes().size();
                consumer++) {
            partitionBytes[consumer] += result.partitionBytes().get(consumer);
        }
        boolean differs = partition.checksum != null && partition.checksum != checksum;
        partition.running.remove(run);
        partition.addOutput(run);
        partition.latest = run;
        partition.checksum = checksum;
        outputs++;
        places = null;
        runNanos.add(nanos);
        Collections.sort(runNanos);
        return differs;
    }

    /** Makes a finished copy the first place where its partition is read. */
    void addCopy(TaskRun copy) {
        partitions.get(copy.partition()).addOutput(copy);
        places = null;
    }

    /** No longer counts on a run, for computing its partition or for holding it. */
    void forget(TaskRun run) {
        RetainedPartition partition = partitions.get(run.partition());
        partition.running.remove(run);
        outputs -= partition.removeOutput(run) ? 1 : 0;
        places = null;
        missing.set(run.partition(), partition.outputs.isEmpty() && partition.running.isEmpty());
    }

    /** How long a run usually takes, once half the partitions have been computed. */
    OptionalLong medianNanos() {
        return 2 * outputs < partitions.size()
                ? OptionalLong.empty()
                : OptionalLong.of(runNanos.get(runNanos.size() / 2));
    }

    /** Whether a second run would be harmless. It would call a user's lambda again, or write files in vain. */
    boolean canRace() {
        return onWorkers
                && fragment().output().tableWrite() == null
                && !fragment().root().anyMatch(JavaStep.class::isInstance);
    }

    /** Shows the latest run of each partition that has had one. */
    StageInfo info(JobState attempt) {
        List<TaskInfo> tasks = new ArrayList<>();
        for (RetainedPartition partition : partitions) {
            TaskRun latest = partition.latest;
            if (latest != null) {
                tasks.add(latest.info(!partition.outputs.isEmpty()));
            }
        }
        boolean finished =
                tasks.size() == partitions.size() && tasks.stream().allMatch(task -> task.state() == JobState.FINISHED);
        JobState state =
                finished ? JobState.FINISHED : tasks.isEmpty() && !attempt.isDone() ? JobState.QUEUED : attempt;
        return Stage.describe(firstTask, fragment(), state, totalWeight.get(), tasks);
    }

    private RetainedStage producer(Fragment.Input input) {
        return requireNonNull(producers.get(input.stage()));
    }

    private Places places() {
        if (places == null) {
            places = new Places(
                    partitions.stream().map(partition -> partition.outputs).toList(),
                    partitions.stream().map(RetainedPartition::location).toList());
        }
        return places;
    }
}
