package dev.sluice.scheduler.cluster;

import static java.util.Objects.requireNonNullElse;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.sluice.plan.PortableCode;
import dev.sluice.protocol.SplitBatch;
import dev.sluice.protocol.TaskHandle;
import dev.sluice.protocol.TaskHost;
import dev.sluice.protocol.TaskId;
import dev.sluice.protocol.TaskSpec;
import dev.sluice.protocol.TaskStatus;
import dev.sluice.protocol.http.Response;
import dev.sluice.protocol.wire.Heartbeat;
import dev.sluice.protocol.wire.Json;
import dev.sluice.protocol.wire.Requests;
import dev.sluice.spi.SluiceException;
import java.lang.System.Logger.Level;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One run of a worker process. Once lost it stays so: if it is heard from again, it joins as a new one. */
final class RemoteWorker implements TaskHost {
    private final Requests requests;
    private final Consumer<RemoteWorker> onLost;
    private final Set<RemoteTask> tasks = ConcurrentHashMap.newKeySet();

    /** By the fingerprint of some code, why this worker cannot run it, or the empty text. */
    private final Cache<String, String> codeRefusals =
            CacheBuilder.newBuilder().maximumSize(10_000).build();

    private final AtomicReference<Heartbeat.Phase> announced = new AtomicReference<>();
    private volatile Heartbeat heartbeat;
    private volatile long heardNanos = System.nanoTime();
    private volatile @Nullable SluiceException loss;

    RemoteWorker(Heartbeat first, Requests requests, Consumer<RemoteWorker> onLost) {
        this.heartbeat = first;
        this.requests = requests;
        this.onLost = onLost;
    }

    @Override
    public URI location() {
        return heartbeat.location();
    }

    @Override
    public int threads() {
        return heartbeat.load().threads();
    }

    @Override
    public TaskHandle start(TaskId id, TaskSpec spec, List<SplitBatch> splits, Consumer<TaskStatus> listener) {
        RemoteTask task = new RemoteTask(this, requests, id, spec, listener);
        tasks.add(task);
        SluiceException lost = loss;
        if (lost != null) {
            task.end(lost);
        } else {
            task.addSplits(splits);
        }
        return task;
    }

    /** Completes, always normally, once the worker has answered or cannot. */
    CompletableFuture<?> askAbout(PortableCode code) {
        if (codeRefusals.getIfPresent(code.fingerprint()) != null) {
            return CompletableFuture.completedFuture(null);
        }
        return requests.send(location(), "POST", "/v1/code", Json.write(code), Response::bodyText)
                .thenAccept(refusal -> codeRefusals.put(code.fingerprint(), refusal))
                .exceptionally(failure -> null);
    }

    String whyCannotRun(PortableCode code) {
        String refusal =
                requireNonNullElse(codeRefusals.getIfPresent(code.fingerprint()), "has not said that it can run it");
        return refusal.isEmpty() ? "" : "worker " + location() + " " + refusal;
    }

    Heartbeat heartbeat() {
        return heartbeat;
    }

    void heard(Heartbeat latest) {
        heartbeat = latest;
        heardNanos = System.nanoTime();
    }

    /** True at the first call with each phase. */
    boolean isNewPhase(Heartbeat.Phase phase) {
        return announced.getAndSet(phase) != phase;
    }

    Duration silence() {
        return Duration.ofNanos(System.nanoTime() - heardNanos);
    }

    boolean isInUse() {
        return !tasks.isEmpty();
    }

    void forget(RemoteTask task) {
        tasks.remove(task);
    }

    /** Ends all its tasks, after it has left the list from which their retries choose. */
    void lose(SluiceException reason) {
        if (loss == null) {
            Membership.log(heartbeat.phase() == Heartbeat.Phase.GONE ? Level.INFO : Level.WARNING, reason.reason());
        }
        loss = reason;
        onLost.accept(this);
        tasks.forEach(task -> task.end(reason));
    }
}
