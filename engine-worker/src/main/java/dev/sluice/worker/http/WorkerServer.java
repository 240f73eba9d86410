package dev.sluice.worker.http;

import static com.google.common.base.Preconditions.checkState;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.google.common.collect.Sets;
import dev.sluice.protocol.TaskHost;
import dev.sluice.protocol.http.Guard;
import dev.sluice.protocol.http.HttpClient;
import dev.sluice.protocol.http.HttpServer;
import dev.sluice.protocol.http.Network;
import dev.sluice.protocol.http.Response;
import dev.sluice.protocol.http.Routes;
import dev.sluice.protocol.wire.Heartbeat;
import dev.sluice.protocol.wire.Heartbeat.Phase;
import dev.sluice.protocol.wire.HttpPageBufferClient;
import dev.sluice.protocol.wire.Json;
import dev.sluice.protocol.wire.Metrics;
import dev.sluice.protocol.wire.Requests;
import dev.sluice.protocol.wire.Timing;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.Version;
import dev.sluice.worker.Worker;
import dev.sluice.worker.WorkerResources;
import dev.sluice.worker.cache.PartitionCache;
import java.lang.System.Logger.Level;
import java.net.URI;
import java.time.Duration;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import javax.net.ssl.SSLHandshakeException;

/**
 * A worker that serves a coordinator over HTTP. It keeps announcing itself, so it may start before the coordinator and
 * outlive it. It stops only when told to, or when the coordinator refuses it.
 */
public final class WorkerServer implements AutoCloseable {
    private final String instance = UUID.randomUUID().toString();
    private final WorkerOptions options;
    private final Requests requests;
    private final HttpServer server;
    private final Worker worker;
    private final PartitionCache partitions;
    private final Set<String> catalogs;
    private final CompletableFuture<Void> joined = new CompletableFuture<>();
    private final CompletableFuture<Void> left = new CompletableFuture<>();

    private volatile Phase phase = Phase.ACTIVE;
    private volatile long lastReplyNanos = System.nanoTime();

    /** Listens, and sends the first heartbeat. */
    public WorkerServer(String name, Network network, WorkerResources resources, WorkerOptions options) {
        this.options = options;
        requests = new Requests(new HttpClient(network, options.secret()), network.timer(), Timing.DEFAULT);
        requests.client().checkReachable(options.coordinator());
        Routes routes = new Routes();
        server = new HttpServer(network, options.host(), options.port(), routes, HttpServer.Limits.DEFAULT);
        worker = new Worker(name, options.advertised() != null ? options.advertised() : server.uri(), resources);
        worker.connect((producer, task, read, retained) -> new HttpPageBufferClient(
                requests,
                producer.equals(TaskHost.APPLICATION) ? options.coordinator() : producer,
                task,
                read,
                retained));

        partitions = resources.newPartitionCache(options.catalog());
        worker.keepIn(partitions);
        worker.writeTo(options.catalog());
        catalogs = Sets.union(Set.copyOf(options.catalog().names()), Set.of(partitions.name()));

        Guard guard = options.secret().guard();
        TaskEndpoints endpoints = new TaskEndpoints(worker, requests);
        endpoints.servePages(routes, guard);
        endpoints.serveTasks(
                routes,
                guard,
                catalog -> catalog.equals(partitions.name())
                        ? partitions
                        : options.catalog().connector(catalog));
        Metrics.serve(routes, guard, () -> phase == Phase.ACTIVE, metrics -> metrics.addWorker(worker.load())
                .addClient(requests.client()));
        network.timer().execute(this::beat);
    }

    public URI uri() {
        return server.uri();
    }

    /** Completes when the coordinator first accepts this worker, or fails with its refusal. */
    public CompletableFuture<Void> joined() {
        return joined;
    }

    /** Completes when this worker has drained or been closed, or fails with the coordinator's refusal. */
    public CompletableFuture<Void> left() {
        return left;
    }

    /** Takes no new queries, and leaves the cluster once those under way no longer need it. */
    public synchronized void drain() {
        if (phase == Phase.ACTIVE) {
            phase = Phase.DRAINING;
        }
    }

    /** Stops at once. The coordinator runs this worker's queries again on the others. */
    @Override
    public void close() {
        left.complete(null);
        server.close();
        worker.close();
        partitions.close();
    }

    private void beat() {
        Phase sent = phase;
        Heartbeat heartbeat = new Heartbeat(
                instance,
                worker.location(),
                sent,
                options.userFunctions(),
                catalogs,
                worker.jobs(),
                partitions.bytesByCache(),
                worker.load());
        Duration patience = requests.timing().timeout().dividedBy(5);
        requests.client()
                .send(
                        options.coordinator(),
                        "POST",
                        "/v1/heartbeat?version=" + Version.CURRENT,
                        Json.write(heartbeat),
                        patience)
                .thenAccept(response -> answered(sent, response))
                .whenComplete((done, failure) -> {
                    if (failure != null) {
                        unanswered(sent, failure);
                    }
                    if (!left.isDone()) {
                        long pause =
                                phase == sent ? requests.timing().heartbeat().toMillis() : 0;
                        requests.timer().schedule(this::beat, pause, MILLISECONDS);
                    }
                });
    }

    private void answered(Phase sent, Response response) {
        if (response.status() / 100 == 4 && response.status() != 404) {
            refused(response.bodyText());
            return;
        }
        checkState(response.isSuccess(), "HTTP status %s", response.status());
        Heartbeat.Reply reply = Json.read(response.body(), Heartbeat.Reply.class);
        lastReplyNanos = System.nanoTime();
        requests.adopt(new Timing(Duration.ofMillis(reply.timeoutMillis())));
        worker.dropJobs(reply.ended()::contains);
        partitions.drop(reply.ended()::contains);
        joined.complete(null);
        if (sent == Phase.GONE) {
            left.complete(null);
        } else if (sent == Phase.DRAINING && !reply.inUse() && worker.jobs().isEmpty()) {
            phase = Phase.GONE;
        }
    }

    private void unanswered(Phase sent, Throwable failure) {
        System.getLogger(WorkerServer.class.getName())
                .log(Level.DEBUG, "The coordinator did not answer a heartbeat", failure);
        if (failure.getCause() instanceof SSLHandshakeException handshake) {
            refused("The TLS handshake failed: " + handshake.getMessage());
        }
        if (System.nanoTime() - lastReplyNanos > requests.timing().timeout().toNanos()) {
            worker.abandonTasks("it heard nothing from its coordinator");
            partitions.drop(cache -> true);
        }
        if (sent != Phase.ACTIVE && worker.jobs().isEmpty()) {
            left.complete(null);
        }
    }

    private void refused(String reason) {
        SluiceException refusal = new SluiceException(
                ErrorCode.ACCESS_DENIED, "Cannot join the coordinator at " + options.coordinator() + ". " + reason);
        worker.abandonTasks("its coordinator refused it");
        joined.completeExceptionally(refusal);
        left.completeExceptionally(refusal);
    }
}
