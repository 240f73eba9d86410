package dev.sluice.driver;

import dev.sluice.memory.Reservation;
import dev.sluice.memory.SpillFile;

/**
 * What the operators of one plan node draw on. Whatever they take from it is freed with the task at the latest.
 *
 * @param name of the operator, for errors
 * @param pageSize the rows that its pages should not exceed
 */
public record OperatorContext(TaskContext task, String name, int pageSize, OperatorStatistics statistics) {
    public Reservation newReservation() {
        Reservation reservation = task.memory().newReservation(name);
        statistics.track(reservation);
        task.onClose(reservation::close);
        return reservation;
    }

    public SpillFile newSpillFile() {
        SpillFile file = task.spillSpace().newFile(statistics::addSpilledBytes);
        task.onClose(file::close);
        return file;
    }

    /** Whether to spill whatever comes in. What is read back stays in memory if it fits. */
    public boolean forceSpill() {
        return task.settings().forceSpill();
    }

    /** This context for a part of the node whose rows are counted elsewhere. */
    public OperatorContext uncounted() {
        return new OperatorContext(task, name, pageSize, new OperatorStatistics());
    }
}
