package dev.sluice.source.copy;

import dev.sluice.io.IoBatch;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.connector.PageSink;
import dev.sluice.spi.connector.TableWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.LongAdder;

/** Writes a statement's rows to one file, or to files in the {@code key=value} folder of each partition, and publishes them. */
final class CopyWriter implements TableWriter {
    private final CopyRequest request;
    private final Publication publication;
    private final boolean remote;
    private final Executor io;
    private final OpenFiles own;
    private final Queue<String> fragments = new ConcurrentLinkedQueue<>();
    private final LongAdder workerRows = new LongAdder();
    private boolean ended;

    CopyWriter(CopyRequest request, Publication publication, boolean remote, Executor io) {
        this.request = request;
        this.publication = publication;
        this.remote = remote;
        this.io = io;
        own = new OpenFiles(request, publication::open);
    }

    @Override
    public PageSink newSink() {
        return own.newSink();
    }

    @Override
    public int partRows() {
        return request.keys().isEmpty() ? request.newEncoder().partRows() : 0;
    }

    @Override
    public boolean sinksBlock() {
        return remote;
    }

    @Override
    public Optional<PortableForm> portableForm() {
        return publication.offerToWorkers().map(text -> new PortableForm(CopyWriters.CATALOG, text, request.keys()));
    }

    @Override
    public void addFragment(long rows, String fragment) {
        workerRows.add(rows);
        fragments.add(fragment);
    }

    @Override
    public CompletableFuture<?> prepare() {
        return CompletableFuture.runAsync(
                () -> {
                    try {
                        own.writeDeferred(io);
                    } catch (IOException e) {
                        throw request.failure(e);
                    }
                },
                io);
    }

    @Override
    public void cancel() {
        own.cancel();
    }

    @Override
    public long commit() {
        try {
            own.writeDeferred(io);
            Set<String> partitions = new HashSet<>(own.end().keySet());
            List<Publication.Step> commits = new ArrayList<>();
            for (String fragment : fragments) {
                for (WorkerCopy.WrittenFile file : WorkerCopy.files(fragment)) {
                    partitions.add(file.partition());
                    commits.add(publication.takeOver(file)::commit);
                }
            }
            if (partitions.isEmpty() && publication.needsAFile()) {
                own.file(Collections.nCopies(request.keys().size(), null));
            }
            own.end().values().forEach(file -> commits.add(file::commit));
            publication.publish(() -> runAll(commits), partitions);
            ended = true;
            return own.rows() + workerRows.sum();
        } catch (IOException | RuntimeException e) {
            SluiceException failure = e instanceof IOException cause ? request.failure(cause) : SluiceException.of(e);
            try {
                abort();
            } catch (SluiceException leftOver) {
                failure.addSuppressed(leftOver);
            }
            throw failure;
        }
    }

    @Override
    public void abort() {
        if (!ended) {
            ended = true;
            own.discard(List.of(publication::discard));
        }
    }

    private void runAll(List<Publication.Step> steps) throws IOException {
        IoBatch.map(steps, IoBatch.REMOTE_WIDTH, io, step -> {
            step.run();
            return step;
        });
    }
}
