package dev.sluice.protocol.wire;

import dev.sluice.protocol.PageBatch;
import dev.sluice.protocol.PageBufferClient;
import dev.sluice.protocol.TaskId;
import dev.sluice.protocol.TaskSpec;
import dev.sluice.protocol.http.Response;
import java.net.URI;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** An output buffer in another process. */
public final class HttpPageBufferClient implements PageBufferClient {
    private final Requests requests;
    private final URI worker;
    private final String path;
    private final int partitions;
    private final boolean retained;
    private volatile @Nullable CompletableFuture<?> inFlight;

    public HttpPageBufferClient(Requests requests, URI worker, TaskId task, TaskSpec.Read read, boolean retained) {
        this.retained = retained;
        this.partitions = read.partitions();
        this.requests = requests;
        this.worker = worker;
        this.path = "/v1/task/" + task + "/pages/" + read.firstPartition();
    }

    @Override
    public CompletableFuture<PageBatch> fetch(long token, int maxBytes) {
        CompletableFuture<Optional<PageBatch>> answer = requests.send(
                worker,
                "GET",
                path + "?token=" + token + "&bytes=" + maxBytes + (retained ? "&partitions=" + partitions : ""),
                Requests.NO_BODY,
                response -> response.status() == 204
                        ? Optional.empty()
                        : Optional.of(BatchFormat.read(response.body(), token)));
        inFlight = answer;
        return answer.thenApply(batch -> batch.orElseThrow(CancellationException::new));
    }

    @Override
    public void close() {
        CompletableFuture<?> fetch = inFlight;
        if (fetch != null) {
            fetch.cancel(false);
        }
        if (!retained) {
            requests.send(worker, "DELETE", path, Requests.NO_BODY, Response::status);
        }
    }
}
