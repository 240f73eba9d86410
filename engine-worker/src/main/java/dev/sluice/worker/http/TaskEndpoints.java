package dev.sluice.worker.http;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.sluice.lambda.CodeShipping;
import dev.sluice.plan.PortableCode;
import dev.sluice.protocol.PageBatch;
import dev.sluice.protocol.PageBufferClient;
import dev.sluice.protocol.SplitBatch;
import dev.sluice.protocol.TaskId;
import dev.sluice.protocol.TaskSpec;
import dev.sluice.protocol.http.Demultiplexer;
import dev.sluice.protocol.http.Guard;
import dev.sluice.protocol.http.Request;
import dev.sluice.protocol.http.Response;
import dev.sluice.protocol.http.Routes;
import dev.sluice.protocol.wire.BatchFormat;
import dev.sluice.protocol.wire.Json;
import dev.sluice.protocol.wire.Requests;
import dev.sluice.protocol.wire.TaskUpdate;
import dev.sluice.spi.connector.Connector;
import dev.sluice.worker.Task;
import dev.sluice.worker.Worker;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The task protocol, from the worker's side. Every request can be repeated or come late without harm. */
public final class TaskEndpoints {
    private static final int MAX_BATCH_BYTES = 16 << 20;

    private final Worker worker;
    private final Requests requests;

    public TaskEndpoints(Worker worker, Requests requests) {
        this.worker = worker;
        this.requests = requests;
    }

    /** What other workers need, and so all that the application's own worker serves. */
    public void servePages(Routes routes, Guard guard) {
        Demultiplexer.serve(routes, guard, requests.timer());
        routes.addAsync("GET /v1/task/{id}/pages/{consumer}", guard, this::fetch)
                .add("DELETE /v1/task/{id}/pages/{consumer}", guard, request -> {
                    bufferClient(request).close();
                    return Response.noContent();
                });
    }

    /** What a coordinator needs. */
    void serveTasks(Routes routes, Guard guard, Function<String, Connector> connectors) {
        routes.add("POST /v1/task/{id}", guard, request -> update(request, connectors))
                .addAsync("POST /v1/code", guard, this::checkCode)
                .addAsync("GET /v1/task/{id}", guard, this::status)
                .add("DELETE /v1/task/{id}", guard, request -> {
                    worker.task(id(request)).cancel();
                    return Response.noContent();
                });
    }

    private Response update(Request request, Function<String, Connector> connectors) {
        TaskId id = id(request);
        TaskUpdate update = Json.read(request.body(), TaskUpdate.class);
        List<SplitBatch> splits = update.restore(connectors);
        TaskSpec spec = update.spec();
        if (spec != null) {
            worker.start(id, spec, splits, status -> {});
            return Response.noContent();
        }
        Task task = started(id);
        if (task == null) {
            return forgotten(id);
        }
        task.addSplits(splits);
        return Response.noContent();
    }

    /** Answers with why this worker cannot run a lambda, or with no text. Loading classes is no work for a network thread. */
    private CompletableFuture<Response> checkCode(Request request) {
        PortableCode code = Json.read(request.body(), PortableCode.class);
        return CompletableFuture.supplyAsync(
                () -> Response.text(200, CodeShipping.whyCannotLoad(code)), worker::runInBackground);
    }

    private CompletableFuture<Response> status(Request request) {
        TaskId id = id(request);
        Task task = started(id);
        if (task == null) {
            return CompletableFuture.completedFuture(forgotten(id));
        }
        CompletableFuture<Boolean> changed =
                task.changedSince(Long.parseLong(request.parameter("after"))).thenApply(done -> true);
        return orAfterLongPoll(changed, false)
                .thenApplyAsync(any -> Response.json(Json.write(task.status())), requests.timer());
    }

    /** Answers 204 for a task that has failed: its consumers must not mistake that for the end of its rows. */
    private CompletableFuture<Response> fetch(Request request) {
        long token = Long.parseLong(request.parameter("token"));
        int maxBytes = Math.min(MAX_BATCH_BYTES, Integer.parseInt(request.parameter("bytes")));
        return orAfterLongPoll(bufferClient(request).fetch(token, maxBytes), PageBatch.empty(token))
                .handle((batch, cancelled) -> batch == null ? Response.noContent() : BatchFormat.write(batch));
    }

    private <T> CompletableFuture<T> orAfterLongPoll(CompletableFuture<T> future, T nothingNew) {
        if (!future.isDone()) {
            long millis = requests.timing().longPoll().toMillis();
            Future<?> timer = requests.timer().schedule(() -> future.complete(nothingNew), millis, MILLISECONDS);
            future.whenComplete((value, failure) -> timer.cancel(false));
        }
        return future;
    }

    private PageBufferClient bufferClient(Request request) {
        int consumer = Integer.parseInt(request.parameter("consumer"));
        String partitions = request.optionalParameter("partitions");
        return partitions == null
                ? worker.task(id(request)).output().bufferClient(consumer)
                : worker.retainedPages(id(request), consumer, Integer.parseInt(partitions));
    }

    private @Nullable Task started(TaskId id) {
        Task task = worker.find(id);
        return task != null && task.hasStarted() ? task : null;
    }

    private static Response forgotten(TaskId id) {
        return Response.text(404, "it does not know task " + id + ", so it has probably been restarted");
    }

    private static TaskId id(Request request) {
        return TaskId.parse(request.parameter("id"));
    }
}
