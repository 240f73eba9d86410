package dev.sluice.worker.executor;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(20)
class DriverExecutorTest {
    private final AtomicLong clock = new AtomicLong();
    private final DriverExecutor executor = new DriverExecutor("test", 1, clock::get);

    @AfterEach
    void close() {
        executor.close();
    }

    @Test
    void aSliceEndsAfterTenMilliseconds() throws Exception {
        AtomicInteger pages = new AtomicInteger();
        TaskShare task = new TaskShare();

        submit(task, shouldYield -> {
                    while (!shouldYield.getAsBoolean()) {
                        pages.incrementAndGet();
                        clock.addAndGet(1_000_000);
                    }
                    return null;
                })
                .get();
        executor.close();

        assertThat(pages).hasValue(10);
        assertThat(task.scheduledNanos()).isEqualTo(DriverExecutor.SLICE_NANOS);
    }

    @Test
    void aBlockedDriverHoldsNoThread() throws Exception {
        CompletableFuture<Void> gate = new CompletableFuture<>();
        CompletableFuture<?> waiter = submit(new TaskShare(), shouldYield -> gate.isDone() ? null : gate);

        submit(new TaskShare(), shouldYield -> null).get();
        assertThat(waiter).isNotDone();

        gate.complete(null);
        assertThat(waiter.get()).isEqualTo(Optional.empty());
    }

    @Test
    void cancellingClosesADriverThatWaitsForever() throws Exception {
        TaskShare task = new TaskShare();
        CompletableFuture<?> waiter = submit(task, shouldYield -> new CompletableFuture<>());
        submit(new TaskShare(), shouldYield -> null).get();

        executor.cancel(task);

        assertThat(waiter.get()).isEqualTo(Optional.empty());
    }

    @Test
    void aDriverThatThrowsIsClosedWithItsFailureAndLeavesAHealthyThread() throws Exception {
        Error failure = new StackOverflowError();
        CompletableFuture<?> thrower = submit(new TaskShare(), shouldYield -> {
            Thread.currentThread().interrupt();
            throw failure;
        });
        CompletableFuture<?> next = submit(new TaskShare(), shouldYield -> {
            assertThat(Thread.currentThread().isInterrupted()).isFalse();
            return null;
        });

        assertThat(thrower.get()).isEqualTo(Optional.of(failure));
        assertThat(next.get()).isEqualTo(Optional.empty());
    }

    /** Runs a step until it returns null. The future holds the failure that the driver was closed with. */
    private CompletableFuture<Optional<Throwable>> submit(
            TaskShare task, Function<BooleanSupplier, CompletableFuture<?>> step) {
        CompletableFuture<Optional<Throwable>> closed = new CompletableFuture<>();
        executor.submit(task, new Work() {
            private boolean finished;

            @Override
            public CompletableFuture<?> process(BooleanSupplier shouldYield) {
                CompletableFuture<?> blocked = step.apply(shouldYield);
                finished = blocked == null;
                return blocked;
            }

            @Override
            public boolean isFinished() {
                return finished;
            }

            @Override
            public void close(Throwable failure) {
                closed.complete(Optional.ofNullable(failure));
            }
        });
        return closed;
    }
}
