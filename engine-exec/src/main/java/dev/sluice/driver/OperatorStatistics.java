package dev.sluice.driver;

import dev.sluice.memory.Reservation;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;

/** What one plan node has done in a task, over all its drivers. It can be read while they run. */
public final class OperatorStatistics {
    private final AtomicLong rows = new AtomicLong();
    private final AtomicLong nanos = new AtomicLong();
    private final AtomicLong spilledBytes = new AtomicLong();
    private final Queue<Reservation> reservations = new ConcurrentLinkedQueue<>();

    /** The rows that it gave. */
    public long rows() {
        return rows.get();
    }

    /** The time that threads spent in it. */
    public long nanos() {
        return nanos.get();
    }

    public long spilledBytes() {
        return spilledBytes.get();
    }

    /** The sum of the most that each of its parts held. */
    public long peakMemory() {
        long peak = 0;
        for (Reservation reservation : reservations) {
            peak += reservation.peak();
        }
        return peak;
    }

    void addSpilledBytes(long bytes) {
        spilledBytes.addAndGet(bytes);
    }

    void track(Reservation reservation) {
        reservations.add(reservation);
    }

    /** Counts rows and the time since {@code start}, and gives the time now. */
    long record(int outputRows, long start) {
        long now = System.nanoTime();
        nanos.addAndGet(now - start);
        if (outputRows > 0) {
            rows.addAndGet(outputRows);
        }
        return now;
    }
}
