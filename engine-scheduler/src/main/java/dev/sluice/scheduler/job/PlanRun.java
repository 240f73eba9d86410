package dev.sluice.scheduler.job;

import dev.sluice.plan.expression.Variables;
import dev.sluice.protocol.WorkerUnreachableException;
import dev.sluice.scheduler.Attempt;
import dev.sluice.scheduler.ExchangeForm;
import dev.sluice.scheduler.Executable;
import dev.sluice.scheduler.RunSettings;
import dev.sluice.scheduler.ScanSplits;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import java.net.URI;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** Runs one plan of a job to its end, in another attempt if one fails for a reason that the next can avoid. */
final class PlanRun {
    /** A query may itself crash its workers, so it is given up before it has crashed them all. */
    private static final int MAX_ATTEMPTS = 4;

    private final JobRun job;
    private final Executable executable;
    private final ScanSplits splits;
    private final ResultDestination destination;
    private final Set<URI> lostWorkers = new HashSet<>();
    private int losses;
    private boolean retained;
    private boolean workersCanWrite = true;

    PlanRun(JobRun job, Executable executable, ScanSplits splits, ResultDestination destination) {
        this.job = job;
        this.executable = executable;
        this.splits = splits;
        this.destination = destination;
    }

    /** Gives the attempt that succeeded. After a failure, the destination has discarded its rows. */
    CompletableFuture<Attempt> start() {
        return Retry.run(job.settings(), this::attempt, (settings, failure) -> {
            CompletableFuture<RunSettings> next = recover(settings, failure);
            job.countAttempt();
            return next;
        });
    }

    private CompletableFuture<Attempt> attempt(RunSettings settings) {
        Attempt attempt = job.prepare(
                executable,
                splits,
                settings,
                Set.copyOf(lostWorkers),
                workersCanWrite ? destination::offerToWorkers : Optional::empty);
        boolean written = attempt.fragments().stream()
                .anyMatch(fragment -> fragment.output().tableWrite() != null);
        retained = attempt.form() == ExchangeForm.RETAINED;
        if (!retained && attempt.fragments().size() > 1) {
            if (job.isRepeatable(executable.plan())) {
                destination.expectRepeat(Variables.types(executable.plan().outputs()));
            }
            if (settings.exchanges() == ExchangeForm.AUTOMATIC) {
                destination.holdUnrepeatableRows();
            }
        }
        attempt.start(written ? destination.openForFragments() : destination.open());
        job.track(attempt);
        return attempt.settled().thenApply(settled -> {
            SluiceException failure = attempt.failure();
            if (failure != null) {
                throw failure;
            }
            destination.succeeded();
            return attempt;
        });
    }

    private CompletableFuture<RunSettings> recover(RunSettings settings, Throwable thrown) {
        SluiceException failure = SluiceException.of(thrown);
        boolean canRunAgain = false;
        try {
            canRunAgain = destination.discard() || destination.resume();
        } catch (Throwable e) {
            failure.addSuppressed(e);
        }
        if (job.state().isDone()) {
            throw failure;
        }
        if (failure.code() == ErrorCode.WORKER_CANNOT_WRITE && workersCanWrite) {
            workersCanWrite = false;
            job.log.retried(job, failure);
            return CompletableFuture.completedFuture(settings);
        }
        // Retaining was the engine's own choice, which must not fail a query that would fit without it.
        boolean noRoom = failure.code() == ErrorCode.SPILL_FAILED || failure.code() == ErrorCode.OUT_OF_MEMORY;
        if (noRoom && retained && canRunAgain && settings.exchanges() == ExchangeForm.AUTOMATIC) {
            job.log.retried(job, failure);
            return CompletableFuture.completedFuture(settings.with(ExchangeForm.STREAMING));
        }
        if (!(failure.getCause() instanceof WorkerUnreachableException lost)) {
            throw failure;
        }
        if (!canRunAgain) {
            throw giveUp(
                    failure,
                    "Some rows have already been delivered, so the query cannot be run again without repeating them. With SET SESSION exchange = 'retained' it would have gone on");
        }
        if (++losses == MAX_ATTEMPTS) {
            throw giveUp(failure, "The query lost a worker in each of " + MAX_ATTEMPTS + " attempts");
        }
        job.log.retried(job, failure);
        lostWorkers.add(lost.worker());
        return CompletableFuture.completedFuture(settings);
    }

    private static SluiceException giveUp(SluiceException failure, String why) {
        return new SluiceException(failure.code(), failure.reason() + ". " + why, failure.getCause());
    }
}
