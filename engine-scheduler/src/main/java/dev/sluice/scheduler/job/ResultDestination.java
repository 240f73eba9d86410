package dev.sluice.scheduler.job;

import dev.sluice.protocol.ResultSinks;
import dev.sluice.protocol.TableWriteSpec;
import dev.sluice.spi.type.Type;
import java.util.List;
import java.util.Optional;

/** Where the rows of a plan go, over all its attempts. */
interface ResultDestination {
    /** Prepares for an attempt, and gives a sink to each driver of its root task. */
    ResultSinks open();

    /** Prepares for an attempt whose last step runs on workers, and tells how they could write its rows themselves. */
    default Optional<TableWriteSpec> offerToWorkers() {
        return Optional.empty();
    }

    /** In place of {@link #open} once that offer was taken. The root task's pages are {@link TableWriteSpec#RESULT}. */
    default ResultSinks openForFragments() {
        throw new IllegalStateException("Nothing was offered to the workers");
    }

    /**
     * Forgets the rows of an attempt that ended badly. No sink is in use.
     *
     * @return false if some have been delivered, so that another attempt would repeat them
     */
    boolean discard();

    /** Says, before an attempt that streams from workers, that another would give the same rows of these types. */
    default void expectRepeat(List<Type> types) {}

    /** Asks, before an attempt that streams from workers, that no row be delivered which another attempt could not leave out. */
    default void holdUnrepeatableRows() {}

    /** After {@link #discard} gave false, whether another attempt at the same splits would repeat no row. */
    default boolean resume() {
        return false;
    }

    /** Makes the rows of an attempt final. Throws if it did not give all those that it was to leave out. */
    default void succeeded() {}
}
