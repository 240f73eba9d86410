package dev.sluice;

import dev.sluice.cache.CacheStore;
import dev.sluice.catalog.Catalog;
import dev.sluice.console.Console;
import dev.sluice.protocol.http.HttpClient;
import dev.sluice.protocol.http.HttpServer;
import dev.sluice.protocol.http.Network;
import dev.sluice.protocol.http.Routes;
import dev.sluice.protocol.http.Secret;
import dev.sluice.protocol.wire.HttpPageBufferClient;
import dev.sluice.protocol.wire.Metrics;
import dev.sluice.protocol.wire.Requests;
import dev.sluice.protocol.wire.Timing;
import dev.sluice.scheduler.NodeInfo;
import dev.sluice.scheduler.Workers;
import dev.sluice.scheduler.cluster.Membership;
import dev.sluice.scheduler.job.Jobs;
import dev.sluice.server.ClientGuard;
import dev.sluice.server.ClientScope;
import dev.sluice.server.ClientThreads;
import dev.sluice.server.QueryEndpoints;
import dev.sluice.server.StatementEndpoints;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.connector.Connector;
import dev.sluice.worker.Worker;
import dev.sluice.worker.WorkerResources;
import dev.sluice.worker.http.TaskEndpoints;
import dev.sluice.worker.http.WorkerOptions;
import dev.sluice.worker.http.WorkerServer;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The part of an engine that uses the network. Only an engine that listens or has workers makes one, and nothing else
 * names the classes that load Netty and Jackson.
 */
final class Cluster implements AutoCloseable {

    private final String name;
    private final Configuration configuration;
    private final WorkerResources resources;
    private final Catalog catalog;
    private final CacheStore cacheStore;
    private final Secret secret;
    private final Network network;
    private final Requests requests;
    private final Membership membership;
    private final Routes routes = new Routes();
    private final List<WorkerServer> localWorkers = new ArrayList<>();
    private final HttpServer server;

    Cluster(String name, Configuration configuration, WorkerResources resources, List<Connector> connectors) {
        this.resources = resources;
        this.catalog = new Catalog(connectors);
        this.name = name;
        this.configuration = configuration;
        secret = new Secret(configuration.secret != null ? configuration.secret : Secret.randomText());
        network = new Network(name, configuration.tls);
        try {
            Timing timing =
                    configuration.workerTimeout != null ? new Timing(configuration.workerTimeout) : Timing.DEFAULT;
            requests = new Requests(new HttpClient(network, secret), network.timer(), timing);
            membership = new Membership(requests, configuration.userFunctionNames());
            cacheStore = new CacheStore(resources.newPartitionCache(catalog), membership);
            String host = configuration.host != null ? configuration.host : Configuration.LOOPBACK;
            server = new HttpServer(network, host, configuration.port, routes, HttpServer.Limits.DEFAULT);
        } catch (RuntimeException e) {
            network.close();
            throw e;
        }
    }

    URI uri() {
        return server.uri();
    }

    CacheStore cacheStore() {
        return cacheStore;
    }

    Workers workers() {
        return membership;
    }

    /** Lets workers join and fetch the embedded worker's pages. */
    void serveWorkers(Worker embedded, Jobs jobs, Consumer<Metrics> figures) {
        embedded.connect(
                (producer, task, read, retained) -> new HttpPageBufferClient(requests, producer, task, read, retained));
        new TaskEndpoints(embedded, requests).servePages(routes, secret.guard());
        membership.serve(routes, secret.guard(), embedded, id -> jobs.isActive(id) || cacheStore.isLive(id));
        Metrics.serve(routes, secret.guard(), () -> true, figures);
    }

    void addMetrics(Metrics metrics) {
        metrics.addClient(requests.client())
                .add("workers", "Remote workers", membership.heartbeats().size());
    }

    /** Serves clients and the console, if the engine has a token, and then gives the guard that knows the tokens. */
    @Nullable
    ClientGuard serveClients(Supplier<ClientScope> everything, ClientThreads threads) {
        if (configuration.token == null) {
            return null;
        }
        routes.processForwarded(configuration.processForwarded);
        ClientGuard guard = new ClientGuard();
        guard.admit(configuration.token, everything.get());
        Executor executor = threads.all();
        new StatementEndpoints(network.timer(), configuration.clientTimeout).serve(routes, guard);
        new QueryEndpoints(guard).serve(routes, executor);
        new Console(guard, configuration.consoleKill).serve(routes, executor);
        return guard;
    }

    /** Starts the workers in this JVM, which share the engine's memory budget, and waits for them to join. */
    void startLocalWorkers() {
        WorkerOptions options = new WorkerOptions(
                uri(), secret, Configuration.LOOPBACK, 0, null, catalog, configuration.userFunctionNames());
        for (int i = 0; i < configuration.localWorkers; i++) {
            localWorkers.add(new WorkerServer(name + "-worker-" + i, network, resources, options));
        }
        for (WorkerServer worker : localWorkers) {
            try {
                worker.joined().orTimeout(1, TimeUnit.MINUTES).join();
            } catch (CompletionException e) {
                throw SluiceException.of(e);
            }
        }
    }

    void awaitWorkers(int count, Duration timeout) {
        try {
            long joined = membership.await(count, timeout);
            if (joined < count) {
                throw new SluiceException(
                        ErrorCode.WORKER_FAILED,
                        "Only " + joined + " of " + count + " workers joined within " + timeout.toMillis() + " ms");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new SluiceException(ErrorCode.CANCELLED, "The thread that waited for workers was interrupted", e);
        }
    }

    List<NodeInfo> nodes() {
        return membership.heartbeats().stream()
                .map(beat -> new NodeInfo(
                        beat.location().toString(), false, beat.phase().name().toLowerCase(Locale.ROOT), beat.load()))
                .toList();
    }

    @Override
    public void close() {
        server.close();
        localWorkers.forEach(WorkerServer::close);
        cacheStore.close();
        network.close();
    }
}
