package dev.sluice.scheduler;

import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.ResultSinks;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.job.StageInfo;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One run of one plan, in one {@link ExchangeForm}. */
public interface Attempt {
    /** Call it once, and before {@link #cancel}. */
    void start(ResultSinks sinks);

    void cancel(SluiceException reason);

    /**
     * Completes when the attempt has ended and its tasks in this process hold nothing, so that no sink is in use. Remote
     * tasks are not waited for, since their worker may be the one that failed.
     */
    CompletableFuture<Void> settled();

    /** Completes when every task has reported a final state, or its worker has been given up. */
    CompletableFuture<Void> idle();

    /** Why it ended badly, or null. */
    @Nullable
    SluiceException failure();

    /** Each after those that it reads, as in {@link #fragments}. */
    List<StageInfo> stages();

    List<Fragment> fragments();

    /** Streaming or retained. */
    ExchangeForm form();
}
