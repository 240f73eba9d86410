package dev.sluice.worker;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import dev.sluice.io.Signal;
import dev.sluice.memory.MemoryAccount;
import dev.sluice.memory.MemoryBudget;
import dev.sluice.memory.Reservation;
import dev.sluice.protocol.Failure;
import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.ResultSinks;
import dev.sluice.protocol.RetainedResult;
import dev.sluice.protocol.SplitBatch;
import dev.sluice.protocol.StateMachine;
import dev.sluice.protocol.TaskHandle;
import dev.sluice.protocol.TaskId;
import dev.sluice.protocol.TaskSpec;
import dev.sluice.protocol.TaskStatus;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.connector.Domain;
import dev.sluice.spi.job.JobState;
import dev.sluice.spi.job.Usage;
import dev.sluice.worker.exchange.EncodedPageStore;
import dev.sluice.worker.exchange.OutputBuffer;
import dev.sluice.worker.exchange.RetainedOutput;
import dev.sluice.worker.exchange.TaskOutput;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One stage's share on this worker. Its {@link TaskWork} fills the output buffer, and it finishes when its consumers have
 * taken what they want, or if its output is retained, when the coordinator releases it. However it ends, it says so only once it holds nothing.
 */
public final class Task implements TaskHandle {
    private static final long MAX_BUFFER_BYTES = 8 << 20;
    private static final int BUFFERS_PER_ACCOUNT = 64;
    private static final int RETAINED_SHARE = 8;

    private final TaskId id;
    private final Worker worker;
    private final StateMachine state = new StateMachine(JobState.QUEUED);
    private final OutputBuffer buffer = new OutputBuffer(this::fail);

    private final Signal change = new Signal();

    /** The buffer, unless the fragment turns out to retain its output. */
    private volatile TaskOutput output = buffer;

    // Guarded by this.
    private @Nullable TaskWork work;
    private @Nullable Consumer<TaskStatus> listener;
    private @Nullable TaskStatus last;
    private long version = 1;
    private boolean started;
    private boolean working;
    private boolean produced;
    private boolean hasAccount;

    /** The figures of the work, once that has been let go while its output is retained. */
    private Usage finalUsage = Usage.NONE;

    private @Nullable RetainedResult retained;

    Task(TaskId id, Worker worker) {
        this.id = id;
        this.worker = worker;
        state.onEnd(this::ended);
    }

    public TaskId id() {
        return id;
    }

    public TaskOutput output() {
        return output;
    }

    /** Whether its fragment has arrived, or it has ended without. */
    public synchronized boolean hasStarted() {
        return started || state.isDone();
    }

    /**
     * Starts the task unless that has been done, in which case only the splits count.
     *
     * @param result where the rows go if not to the output buffer
     */
    public Task start(
            TaskSpec spec, List<SplitBatch> splits, @Nullable ResultSinks result, Consumer<TaskStatus> statusListener) {
        TaskWork created = null;
        TaskStatus missed;
        synchronized (this) {
            missed = last;
            if (!started) {
                listener = statusListener;
                created = state.isDone() ? null : prepare(spec, splits, result);
            }
            started = true;
        }
        if (created != null) {
            state.advance(JobState.RUNNING);
            created.start();
            buffer.abandoned().thenRun(() -> state.advance(JobState.FINISHED));
        } else if (missed != null) {
            statusListener.accept(missed);
        } else {
            addSplits(splits);
        }
        return this;
    }

    @Override
    public void addSplits(List<SplitBatch> splits) {
        TaskWork current = currentWork();
        if (current != null) {
            current.addSplits(splits);
        }
    }

    @Override
    public CompletableFuture<Map<Integer, Domain>> dynamicDomains(int scan) {
        TaskWork current = currentWork();
        return current == null ? TaskHandle.super.dynamicDomains(scan) : current.dynamicDomains(scan);
    }

    @Override
    public synchronized TaskStatus status() {
        return last != null ? last : snapshot(!hasAccount ? JobState.QUEUED : JobState.RUNNING, null);
    }

    /** Completes when the status is of a later version than the one given. */
    public synchronized CompletableFuture<Void> changedSince(long knownVersion) {
        return version > knownVersion || last != null
                ? CompletableFuture.completedFuture(null)
                : change.next().copy();
    }

    /** A task that has given all its rows has merely been released, and counts as finished. */
    @Override
    public void cancel() {
        if (hasProduced()) {
            state.advance(JobState.FINISHED);
        } else if (!state.isDone()) {
            state.fail(new SluiceException(ErrorCode.CANCELLED, "Task " + id + " was cancelled"));
        }
    }

    void fail(Throwable failure) {
        state.fail(SluiceException.of(failure));
    }

    /** The fragment has given its last row. */
    void produced() {
        synchronized (this) {
            produced = true;
        }
        if (id.stage() == 0) {
            state.advance(JobState.FINISHED);
        } else {
            output.complete();
            announceIfRetained();
        }
    }

    /** No driver is left, and the operators hold nothing. */
    void workEnded() {
        synchronized (this) {
            working = false;
        }
        announceIfRetained();
        retireIfIdle();
    }

    /** The work is let go, since its operators must not stay in the heap for as long as the output does. */
    private void announceIfRetained() {
        TaskStatus status;
        Consumer<TaskStatus> heardBy;
        synchronized (this) {
            if (!(output instanceof RetainedOutput) || !produced || working || work == null || state.isDone()) {
                return;
            }
            finalUsage = work.usage();
            retained = work.retainedResult();
            work = null;
            version++;
            status = status();
            heardBy = requireNonNull(listener);
        }
        change.fire();
        heardBy.accept(status);
    }

    /** Wakes the coordinator's long poll, so that it assigns more splits. */
    void announceChange() {
        synchronized (this) {
            version++;
        }
        change.fire();
    }

    private TaskWork prepare(TaskSpec spec, List<SplitBatch> splits, @Nullable ResultSinks result) {
        checkArgument(result != null || id.stage() != 0, "Only the application runs stage 0");
        MemoryAccount account = worker.accounts.acquire(id.job(), spec.options());
        long bufferBytes = Math.min(MAX_BUFFER_BYTES, account.capacity() / BUFFERS_PER_ACCOUNT);
        hasAccount = true;
        if (result == null) {
            openOutput(spec, account, bufferBytes);
        }
        work = new TaskWork(this, worker, spec, splits, result, account, bufferBytes);
        working = true;
        return work;
    }

    private void openOutput(TaskSpec spec, MemoryAccount account, long bufferBytes) {
        Reservation memory = account.newReservation("an output buffer");
        Fragment.Kind kind = spec.fragment().output().kind();
        if (!spec.retained() && kind != Fragment.Kind.SPOOL) {
            buffer.open(spec.consumers(), Math.max(1, bufferBytes), EncodedPageStore.inMemory(memory));
            return;
        }
        long memoryBytes = spec.options().forceSpill()
                ? 0
                : spec.retained() ? retainedBytes(account, bufferBytes) : Long.MAX_VALUE;
        EncodedPageStore store = EncodedPageStore.spilling(memory, worker.resources.spillSpace(), memoryBytes);
        if (spec.retained()) {
            output = new RetainedOutput(store, kind.isShared(), worker.resources.io(), this::fail);
        } else {
            buffer.open(spec.consumers(), Long.MAX_VALUE, store);
        }
    }

    /** Retained pages stay long, and those of many tasks add up. So most go to disk, and leave the memory to the operators of later stages. */
    private long retainedBytes(MemoryAccount account, long bufferBytes) {
        MemoryBudget budget = worker.resources.memory();
        boolean plenty = account.reserved() < account.capacity() / RETAINED_SHARE
                && budget.reservedByJobs() < budget.limit() / RETAINED_SHARE;
        return plenty ? bufferBytes : Math.min(bufferBytes, RetainedOutput.MAX_STATUS_BYTES);
    }

    private void ended() {
        TaskWork current = currentWork();
        if (current != null) {
            current.stop(state.failure());
        }
        output.destroy();
        retireIfIdle();
    }

    private void retireIfIdle() {
        TaskStatus status;
        Consumer<TaskStatus> heardBy;
        boolean hadAccount;
        synchronized (this) {
            if (working || !state.isDone() || last != null) {
                return;
            }
            version++;
            SluiceException failure = state.failure();
            status = snapshot(state.state(), failure == null ? null : Failure.of(failure));
            last = status;
            heardBy = listener;
            hadAccount = hasAccount;
            listener = null;
            work = null;
        }
        output.destroy();
        if (hadAccount) {
            worker.accounts.release(id.job());
        }
        worker.retire(this);
        announceChange();
        if (heardBy != null) {
            heardBy.accept(status);
        }
    }

    private TaskStatus snapshot(JobState shown, @Nullable Failure failure) {
        return work == null
                ? new TaskStatus(version, shown, failure, finalUsage, Map.of(), retained)
                : new TaskStatus(version, shown, failure, work.usage(), work.finishedWeights(), null);
    }

    private synchronized @Nullable TaskWork currentWork() {
        return work;
    }

    private synchronized boolean hasProduced() {
        return produced;
    }
}
