package dev.sluice.scheduler;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import dev.sluice.protocol.EmbeddedHost;
import dev.sluice.protocol.PageBatch;
import dev.sluice.protocol.RetainedResult;
import dev.sluice.protocol.TaskHandle;
import dev.sluice.protocol.TaskHost;
import dev.sluice.protocol.TaskId;
import dev.sluice.protocol.TaskSpec;
import dev.sluice.protocol.TaskStatus;
import dev.sluice.spi.job.JobState;
import dev.sluice.spi.job.TaskInfo;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One run of one partition of a {@link RetainedStage}. Only its attempt's event loop changes it. */
final class TaskRun {
    final RetainedStage stage;
    final TaskId id;
    final TaskHost host;
    final long startNanos;
    final TaskHandle handle;

    volatile Phase phase;

    /** For each output that it reads, the runs that held it at its start. */
    final Iterable<List<TaskRun>> sources;

    /** Present once it holds its output. */
    @Nullable
    RetainedResult result;

    /** How the scheduler counts a run, whatever its worker still says about it. */
    enum Phase {
        RUNNING,
        /** It copies the output of another run. */
        COPYING,
        /** Its worker holds its whole output. */
        RETAINED,
        /** The coordinator holds its whole output, and has released the task. */
        COLLECTED,
        /** It has been cancelled, and nothing more from it counts. */
        DISCARDED
    }

    TaskRun(
            RetainedStage stage,
            TaskId id,
            TaskHost host,
            Phase phase,
            Iterable<List<TaskRun>> sources,
            long startNanos,
            Function<TaskRun, TaskHandle> starter) {
        this.stage = stage;
        this.id = id;
        this.host = host;
        this.phase = phase;
        this.sources = sources;
        this.startNanos = startNanos;
        this.handle = starter.apply(this);
    }

    int partition() {
        return id.partition();
    }

    boolean isInApplication() {
        return host instanceof EmbeddedHost;
    }

    boolean isWorking() {
        return phase == Phase.RUNNING || phase == Phase.COPYING;
    }

    /** Whether each output that it reads is still in a place of which it was told. */
    boolean canReadItsSources() {
        return Iterables.all(sources, holders -> Iterables.any(holders, holder -> holder.phase != Phase.DISCARDED));
    }

    TaskSpec.Producer location(TaskSpec.@Nullable Producer spare) {
        PageBatch pages = phase == Phase.COLLECTED ? requireNonNull(result).pages() : null;
        return new TaskSpec.Producer(host.location(), id.attempt(), pages, spare);
    }

    /** A task whose output is kept, by itself or elsewhere, is shown as finished. */
    TaskInfo info(boolean outputKept) {
        TaskStatus status = handle.status();
        JobState state = outputKept ? JobState.FINISHED : status.state();
        return new TaskInfo(id.toString(), host.location().toString(), state, status.usage());
    }
}
