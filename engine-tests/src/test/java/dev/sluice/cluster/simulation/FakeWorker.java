package dev.sluice.cluster.simulation;

import dev.sluice.protocol.EmbeddedHost;
import dev.sluice.protocol.ResultSinks;
import dev.sluice.protocol.SplitBatch;
import dev.sluice.protocol.TaskHandle;
import dev.sluice.protocol.TaskHost;
import dev.sluice.protocol.TaskId;
import dev.sluice.protocol.TaskOptions;
import dev.sluice.protocol.TaskSpec;
import dev.sluice.protocol.TaskStatus;
import dev.sluice.protocol.WorkerLoad;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** A worker whose tasks only pass rows on, and take the time that the simulation says. */
class FakeWorker implements TaskHost {
    final Simulation simulation;
    final List<FakeTask> tasks = new ArrayList<>();
    private final URI location;

    /** How many times longer than usual its tasks take. */
    double slowness = 1;

    boolean draining;
    boolean dead;

    /** Whether the coordinator has given it up. */
    boolean dropped;

    FakeWorker(Simulation simulation, URI location) {
        this.simulation = simulation;
        this.location = location;
    }

    @Override
    public URI location() {
        return location;
    }

    @Override
    public int threads() {
        return 1;
    }

    @Override
    public TaskHandle start(TaskId id, TaskSpec spec, List<SplitBatch> splits, Consumer<TaskStatus> listener) {
        FakeTask task = new FakeTask(this, id, spec, listener);
        tasks.add(task);
        simulation.register(task);
        task.start(splits);
        return task;
    }

    /** Its peers notice when they next read from it, and the coordinator after a while. */
    void kill(Duration unnoticed) {
        dead = true;
        simulation.clock.schedule(
                () -> {
                    dropped = true;
                    List.copyOf(tasks).forEach(FakeTask::giveUp);
                },
                unnoticed.toNanos());
    }

    /** The worker inside the application. */
    static final class Embedded extends FakeWorker implements EmbeddedHost {
        Embedded(Simulation simulation) {
            super(simulation, APPLICATION);
        }

        @Override
        public TaskHandle startRoot(
                TaskId id, TaskSpec spec, List<SplitBatch> splits, ResultSinks sinks, Consumer<TaskStatus> listener) {
            return start(id, spec, splits, listener);
        }

        @Override
        public ResultMemory resultMemory(String job, TaskOptions options) {
            throw new UnsupportedOperationException();
        }

        @Override
        public CompletableFuture<?> whenRoom() {
            throw new UnsupportedOperationException();
        }

        @Override
        public WorkerLoad load() {
            throw new UnsupportedOperationException();
        }

        @Override
        public void dropJobs(Predicate<String> ended) {
            throw new UnsupportedOperationException();
        }
    }
}
