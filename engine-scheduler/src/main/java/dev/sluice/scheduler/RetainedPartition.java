package dev.sluice.scheduler;

import dev.sluice.protocol.SplitBatch;
import dev.sluice.protocol.TaskHost;
import dev.sluice.protocol.TaskSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One partition of a {@link RetainedStage}: what it reads, the runs that compute it, and those that hold its output. */
final class RetainedPartition {
    final List<SplitBatch> splits = new ArrayList<>();
    final List<TaskRun> running = new ArrayList<>();

    /** One run's output and its copies, with the newest first. It is replaced rather than changed, so that a reader can keep it. */
    volatile List<TaskRun> outputs = List.of();

    long weight;
    TaskSpec.@Nullable Read read;

    /** Of the output from which later stages were computed. It outlives that output. */
    @Nullable
    Long checksum;

    /** The latest run that computed it. */
    volatile @Nullable TaskRun latest;

    static RetainedPartition reading(TaskSpec.Read read) {
        RetainedPartition partition = new RetainedPartition();
        partition.read = read;
        return partition;
    }

    void addOutput(TaskRun run) {
        outputs = Stream.concat(Stream.of(run), outputs.stream()).toList();
    }

    /** Returns whether the run was the last to hold the output. */
    boolean removeOutput(TaskRun run) {
        boolean held = outputs.contains(run);
        outputs = outputs.stream().filter(other -> other != run).toList();
        return held && outputs.isEmpty();
    }

    /** The reader of a spool needs only one partition, and never looks at what stands for the missing ones. */
    TaskSpec.Producer location() {
        return outputs.isEmpty()
                ? new TaskSpec.Producer(TaskHost.APPLICATION, -1)
                : outputs.get(0)
                        .location(outputs.size() == 1 ? null : outputs.get(1).location(null));
    }
}
