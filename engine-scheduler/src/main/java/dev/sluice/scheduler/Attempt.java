package dev.sluice.scheduler;

import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.StateMachine;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.connector.PageSink;
import dev.sluice.spi.job.JobState;
import dev.sluice.spi.job.StageInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One run of one plan on a fixed set of workers. The first stage to end badly ends it, and so does its result. */
public final class Attempt {
    private final List<Stage> stages;
    private final StateMachine state = new StateMachine(JobState.RUNNING);
    private final CompletableFuture<Void> settled = new CompletableFuture<>();

    Attempt(List<Stage> stages) {
        this.stages = stages;
    }

    /** Starts every stage. Call it once, and before {@link #cancel}. */
    public void start(Supplier<PageSink> sinks) {
        for (Stage stage : stages) {
            stage.start(sinks);
        }
        for (Stage stage : stages) {
            stage.state().onEnd(() -> stageEnded(stage));
        }
        state.onEnd(this::stop);
    }

    public void cancel(SluiceException reason) {
        state.fail(reason);
    }

    /**
     * Completes when the attempt has ended and its tasks in this process hold nothing, so that no sink is in use. Remote
     * tasks are not waited for, since their worker may be the one that failed.
     */
    public CompletableFuture<Void> settled() {
        return settled;
    }

    /** Completes when the last word has been heard from every task, or its worker has been given up. */
    public CompletableFuture<Void> idle() {
        return whenIdle(stages);
    }

    /** Why it ended badly, or null. */
    public @Nullable SluiceException failure() {
        return state.failure();
    }

    /** In the order in which they started, as is {@link #fragments}. */
    public List<StageInfo> stages() {
        List<StageInfo> infos = new ArrayList<>(stages.size());
        for (Stage stage : stages) {
            infos.add(stage.info());
        }
        return infos;
    }

    public List<Fragment> fragments() {
        return stages.stream().map(Stage::fragment).toList();
    }

    private void stageEnded(Stage stage) {
        SluiceException failure = stage.state().failure();
        if (failure != null) {
            state.fail(failure);
        } else if (stage.fragment().id() == 0) {
            state.advance(JobState.FINISHED);
        }
    }

    private void stop() {
        List<Stage> local = new ArrayList<>();
        // Consumers first, so that none takes its producer's end for a fault.
        for (int i = stages.size() - 1; i >= 0; i--) {
            Stage stage = stages.get(i);
            stage.cancel();
            if (stage.isInApplication()) {
                local.add(stage);
            }
        }
        whenIdle(local).thenRun(() -> settled.complete(null));
    }

    private static CompletableFuture<Void> whenIdle(List<Stage> stages) {
        return stages.size() == 1
                ? stages.get(0).idle()
                : CompletableFuture.allOf(stages.stream().map(Stage::idle).toArray(CompletableFuture<?>[]::new));
    }
}
