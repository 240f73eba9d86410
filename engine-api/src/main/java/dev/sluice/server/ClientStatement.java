package dev.sluice.server;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.sluice.execution.Execution;
import dev.sluice.protocol.http.Response;
import dev.sluice.protocol.http.Secret;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.type.Field;
import dev.sluice.statement.StatementResult;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import org.jspecify.annotations.Nullable;

/** A remote client's statement. Its responses are numbered, and the latest is kept, because clients repeat requests. */
final class ClientStatement {
    private static final int RESPONSE_BYTES = 1 << 20;
    private static final Duration LONG_POLL = Duration.ofMillis(500);

    private final String key = Secret.randomText();
    private final Execution execution;
    private final ClientSessions.@Nullable ClientSession session;
    private final Client client;
    private final Executor executor;
    private final ScheduledExecutorService timer;

    private volatile long touchedNanos = System.nanoTime();
    private volatile boolean ended;

    // Guarded by this.
    private long token;
    private CompletableFuture<Response> latest;

    /** Without a session, the execution can only fail. */
    ClientStatement(
            Execution execution,
            ClientSessions.@Nullable ClientSession session,
            Client client,
            Executor executor,
            ScheduledExecutorService timer) {
        this.execution = execution;
        this.session = session;
        this.client = client;
        this.executor = executor;
        this.timer = timer;
        latest = CompletableFuture.completedFuture(
                write(writer -> writer.finish(execution.job().info(), uri(1))));
    }

    /** The part of its URLs that nobody can guess. Clients send their token only with the statement itself. */
    String key() {
        return key;
    }

    Execution execution() {
        return execution;
    }

    /** Whether its last response has been made. */
    boolean hasEnded() {
        return ended;
    }

    void touch() {
        touchedNanos = System.nanoTime();
    }

    Duration idleTime() {
        return Duration.ofNanos(System.nanoTime() - touchedNanos);
    }

    /** The response with this number: the latest again, or the one after it. */
    synchronized CompletableFuture<Response> response(long wanted) {
        touch();
        if (wanted == token + 1 && latest.isDone() && !ended) {
            token = wanted;
            latest = whenNews().thenApplyAsync(news -> respond(wanted), executor);
        }
        return wanted == token
                ? latest
                : CompletableFuture.completedFuture(Response.text(410, "This part of the result is gone"));
    }

    private CompletableFuture<?> whenNews() {
        CompletableFuture<Void> news = new CompletableFuture<>();
        execution
                .whenDescribed()
                .thenCompose(described -> execution.whenReadable())
                .thenRun(() -> news.complete(null));
        Future<?> timeout = timer.schedule(() -> news.complete(null), LONG_POLL.toMillis(), MILLISECONDS);
        return news.thenRun(() -> timeout.cancel(false));
    }

    private Response respond(long number) {
        try {
            return write(writer -> results(writer, number));
        } catch (RuntimeException e) {
            SluiceException failure = SluiceException.of(e);
            execution.job().fail(failure);
            execution.close();
            ended = true;
            return write(writer -> {
                writer.error(failure);
                return writer.finish(execution.job().info(), null);
            });
        }
    }

    private Response results(ResultWriter writer, long number) throws IOException {
        if (!execution.whenDescribed().isDone()) {
            return writer.finish(execution.job().info(), uri(number + 1));
        }
        StatementResult.Update update = execution.update();
        if (update != null) {
            writer.update(update);
            ended = true;
            return requireNonNull(session)
                    .withChanges(writer.finish(execution.job().info(), null));
        }
        List<Field> columns = execution.columns();
        writer.columns(columns);
        for (Page page = execution.pollPage();
                page != null;
                page = writer.size() < RESPONSE_BYTES ? execution.pollPage() : null) {
            writer.rows(page, columns);
        }
        ended = execution.isExhausted();
        return writer.finish(execution.job().info(), ended ? null : uri(number + 1));
    }

    private Response write(Body body) {
        ZoneId zone = session == null
                ? ZoneOffset.UTC
                : session.runner().state().settings().timeZone();
        try {
            return body.write(new ResultWriter(execution.job().id(), client, zone));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private String uri(long number) {
        return client.baseUri() + "/v1/statement/" + key + "/" + number;
    }

    private interface Body {
        Response write(ResultWriter writer) throws IOException;
    }
}
