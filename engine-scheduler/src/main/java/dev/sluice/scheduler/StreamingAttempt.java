package dev.sluice.scheduler;

import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.ResultSinks;
import dev.sluice.protocol.StateMachine;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.job.JobState;
import dev.sluice.spi.job.StageInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Runs all stages at once, on a fixed set of workers. The first stage to end badly ends it, and so does its result. */
final class StreamingAttempt implements Attempt {
    private final List<Stage> stages;
    private final StateMachine state = new StateMachine(JobState.RUNNING);
    private final CompletableFuture<Void> settled = new CompletableFuture<>();

    StreamingAttempt(List<Stage> stages) {
        this.stages = stages;
    }

    @Override
    public void start(ResultSinks sinks) {
        for (Stage stage : stages) {
            stage.start(sinks);
        }
        for (Stage stage : stages) {
            stage.state().onEnd(() -> stageEnded(stage));
        }
        state.onEnd(this::stop);
    }

    @Override
    public void cancel(SluiceException reason) {
        state.fail(reason);
    }

    @Override
    public CompletableFuture<Void> settled() {
        return settled;
    }

    @Override
    public CompletableFuture<Void> idle() {
        return whenIdle(stages);
    }

    @Override
    public @Nullable SluiceException failure() {
        return state.failure();
    }

    @Override
    public List<StageInfo> stages() {
        List<StageInfo> infos = new ArrayList<>(stages.size());
        for (Stage stage : stages) {
            infos.add(stage.info());
        }
        return infos;
    }

    @Override
    public ExchangeForm form() {
        return ExchangeForm.STREAMING;
    }

    @Override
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
