package dev.sluice.scheduler.cluster;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.google.common.collect.Sets;
import dev.sluice.optimizer.support.NodeMapper;
import dev.sluice.plan.Aggregate;
import dev.sluice.plan.JavaStep;
import dev.sluice.plan.PlanNode;
import dev.sluice.plan.PortableCode;
import dev.sluice.plan.Window;
import dev.sluice.plan.expression.Call;
import dev.sluice.plan.expression.Expression;
import dev.sluice.protocol.EmbeddedHost;
import dev.sluice.protocol.TaskHost;
import dev.sluice.protocol.WorkerUnreachableException;
import dev.sluice.protocol.http.Guard;
import dev.sluice.protocol.http.Request;
import dev.sluice.protocol.http.Response;
import dev.sluice.protocol.http.Routes;
import dev.sluice.protocol.wire.Heartbeat;
import dev.sluice.protocol.wire.Heartbeat.Phase;
import dev.sluice.protocol.wire.Json;
import dev.sluice.protocol.wire.Requests;
import dev.sluice.scheduler.SchedulerClock;
import dev.sluice.scheduler.Workers;
import dev.sluice.spi.Version;
import java.lang.System.Logger.Level;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The workers that keep up a heartbeat. One that falls silent, or that requests cannot reach, is dropped. */
public final class Membership implements Workers, SchedulerClock {
    private final Requests requests;
    private final Set<String> userFunctions;
    private final Set<Runnable> watchers = ConcurrentHashMap.newKeySet();

    // Guarded by this, which is notified when a worker joins.
    private final Map<URI, RemoteWorker> workers = new TreeMap<>();

    /** Only the user's functions can be missing on a worker of the same version, so only their names are compared. */
    public Membership(Requests requests, Set<String> userFunctions) {
        this.requests = requests;
        this.userFunctions = userFunctions;
    }

    /**
     * Accepts heartbeats, and watches for their absence.
     *
     * @param isLive whether there still is a job or a cache with this id
     */
    public void serve(Routes routes, Guard guard, EmbeddedHost embedded, Predicate<String> isLive) {
        routes.add("POST /v1/heartbeat", guard, request -> heartbeat(request, isLive));
        long period = requests.timing().heartbeat().toMillis();
        Runnable sweep = () -> {
            dropSilent();
            embedded.dropJobs(isLive.negate());
        };
        requests.timer().scheduleWithFixedDelay(sweep, period, period, MILLISECONDS);
    }

    @Override
    public List<TaskHost> able(PlanNode plan, Set<String> catalogs) {
        Set<String> functions =
                userFunctions.isEmpty() ? Set.of() : Sets.intersection(functionsOf(plan), userFunctions);
        List<TaskHost> able = new ArrayList<>();
        for (RemoteWorker worker : workers()) {
            Heartbeat heartbeat = worker.heartbeat();
            if (heartbeat.phase() == Phase.ACTIVE
                    && heartbeat.functions().containsAll(functions)
                    && heartbeat.catalogs().containsAll(catalogs)) {
                able.add(worker);
            }
        }
        return able;
    }

    @Override
    public Set<TaskHost> draining() {
        return workers().stream()
                .filter(worker -> worker.heartbeat().phase() != Phase.ACTIVE)
                .collect(Collectors.toSet());
    }

    @Override
    public Runnable watch(Runnable listener) {
        watchers.add(listener);
        return () -> watchers.remove(listener);
    }

    @Override
    public void askAboutCode(PlanNode plan) {
        List<CompletableFuture<?>> answers = new ArrayList<>();
        plan.forEach(node -> {
            for (RemoteWorker worker : node instanceof JavaStep ? workers() : List.<RemoteWorker>of()) {
                PortableCode code = ((JavaStep) node).code().portable();
                if (code != null) {
                    answers.add(worker.askAbout(code));
                }
            }
        });
        // Each request gives up after the workers' timeout.
        answers.forEach(CompletableFuture::join);
    }

    @Override
    public String whyCannotRun(List<TaskHost> hosts, PortableCode code) {
        return hosts.stream()
                .map(host -> ((RemoteWorker) host).whyCannotRun(code))
                .filter(reason -> !reason.isEmpty())
                .findFirst()
                .orElse("");
    }

    @Override
    public SchedulerClock clock() {
        return this;
    }

    @Override
    public long nanos() {
        return System.nanoTime();
    }

    @Override
    public Future<?> schedule(Runnable action, long delayNanos) {
        return requests.timer().schedule(action, delayNanos, NANOSECONDS);
    }

    /** The latest heartbeat of each worker. */
    public List<Heartbeat> heartbeats() {
        return workers().stream().map(RemoteWorker::heartbeat).toList();
    }

    /** Waits until so many workers take new work, or the time is up. Returns how many there are. */
    public synchronized long await(int count, Duration timeout) throws InterruptedException {
        long start = System.nanoTime();
        long allowed = NANOSECONDS.convert(timeout);
        for (long left = allowed; activeCount() < count && left > 0; left = allowed - (System.nanoTime() - start)) {
            NANOSECONDS.timedWait(this, left);
        }
        return activeCount();
    }

    static void log(Level level, String message) {
        System.getLogger("dev.sluice.cluster").log(level, message);
    }

    private long activeCount() {
        return heartbeats().stream()
                .filter(heartbeat -> heartbeat.phase() == Phase.ACTIVE)
                .count();
    }

    private Response heartbeat(Request request, Predicate<String> isLive) {
        // Before the body is read, since another version's may have another form.
        String version = request.parameter("version");
        if (!version.equals(Version.CURRENT)) {
            return Response.text(
                    409, "The worker runs Sluice " + version + ", but the coordinator runs " + Version.CURRENT);
        }
        Heartbeat heartbeat = Json.read(request.body(), Heartbeat.class);
        requests.client().checkReachable(heartbeat.location());
        RemoteWorker worker = register(heartbeat);
        if (heartbeat.phase() == Phase.GONE) {
            lose(worker, "it has left the cluster");
        } else if (worker.isNewPhase(heartbeat.phase())) {
            watchers.forEach(Runnable::run);
        }
        Set<String> ended = Sets.union(heartbeat.jobs(), heartbeat.caches().keySet()).stream()
                .filter(isLive.negate())
                .collect(Collectors.toSet());
        return Response.json(
                Json.write(new Heartbeat.Reply(requests.timing().timeout().toMillis(), ended, worker.isInUse())));
    }

    private RemoteWorker register(Heartbeat heartbeat) {
        RemoteWorker joined;
        RemoteWorker replaced;
        synchronized (this) {
            replaced = workers.get(heartbeat.location());
            if (replaced != null && replaced.heartbeat().instance().equals(heartbeat.instance())) {
                replaced.heard(heartbeat);
                return replaced;
            }
            joined = new RemoteWorker(heartbeat, requests, this::remove);
            workers.put(heartbeat.location(), joined);
            notifyAll();
        }
        if (replaced != null) {
            lose(replaced, "it has been restarted");
        }
        log(Level.INFO, "Worker " + joined.location() + " has joined with " + joined.threads() + " threads");
        return joined;
    }

    private void dropSilent() {
        Duration timeout = requests.timing().timeout();
        for (RemoteWorker worker : workers()) {
            if (worker.silence().compareTo(timeout) > 0) {
                lose(worker, "it has been silent for " + timeout.toMillis() + " ms");
            }
        }
    }

    private static void lose(RemoteWorker worker, String reason) {
        worker.lose(WorkerUnreachableException.failure(worker.location(), reason));
    }

    private synchronized void remove(RemoteWorker worker) {
        workers.remove(worker.location(), worker);
    }

    private synchronized List<RemoteWorker> workers() {
        return List.copyOf(workers.values());
    }

    private static Set<String> functionsOf(PlanNode plan) {
        Set<String> names = new HashSet<>();
        plan.forEach(node -> {
            if (node instanceof Aggregate aggregate) {
                aggregate.calls().forEach(call -> names.add(call.function()));
            } else if (node instanceof Window window) {
                window.calls().forEach(call -> names.add(call.call().function()));
            }
            NodeMapper.contents(node).forEach(expression -> addCalls(expression, names));
        });
        return names;
    }

    private static void addCalls(Expression expression, Set<String> names) {
        if (expression instanceof Call call) {
            names.add(call.name());
        }
        expression.children().forEach(child -> addCalls(child, names));
    }
}
