package dev.sluice.spi.connector;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Takes the rows of one statement from many threads, and makes them visible all at once or not at all. */
public interface TableWriter {
    /** A sink for one thread's share of the rows. */
    PageSink newSink();

    /**
     * Sorted rows all go to one sink, unless a writer whose sinks do not block can keep their order itself. Several sinks then get
     * {@link PageSink#startPart numbered parts} of so many rows. Zero asks for one sink.
     */
    default int partRows() {
        return 0;
    }

    /** Does what is left before the commit, after every sink has finished. Unlike the commit, this can be cancelled. */
    default CompletableFuture<?> prepare() {
        return CompletableFuture.completedFuture(null);
    }

    /** Publishes the rows, after every sink has finished, and gives their number. */
    long commit();

    /** Discards what was written. Sinks may be left unfinished, but none is in use. */
    void abort();

    /**
     * Whether the sinks may keep a thread waiting. The engine then calls them on its I/O pool, with copies of the pages.
     * Sinks that only compute, or that wait through {@link PageSink#ready}, are called by driver threads.
     */
    default boolean sinksBlock() {
        return true;
    }

    /** Whether {@link #commit} and {@link #abort} may keep a thread waiting, and so are called on the I/O pool. */
    default boolean commitBlocks() {
        return true;
    }

    /** Tells a writer that blocks to stop waiting, because it is about to be aborted. Any thread may call it. */
    default void cancel() {}

    /**
     * What {@link Connector#restoreWriter} needs to write a share of the rows on a worker. It is asked for only when workers
     * compute the rows. With it, this writer gets their {@link #addFragment fragments}, and perhaps no sink is opened here.
     */
    default Optional<PortableForm> portableForm() {
        return Optional.empty();
    }

    /**
     * Takes what one worker's {@link WorkerWriter#finish} gave, before the commit, which counts its rows too. It must not
     * block. Workers that were lost, and tasks that were run again, may have written files that no fragment tells of, even if the
     * statement succeeds. Those must never become part of the table.
     */
    default void addFragment(long rows, String fragment) {
        throw new IllegalStateException("This writer has no portable form");
    }

    /**
     * A write on its way to the workers.
     *
     * @param catalog whose connector restores it
     * @param text which must hold no credential
     * @param partitionChannels the columns whose values choose a row's file. Rows that agree on them may be brought together first
     */
    record PortableForm(String catalog, String text, List<Integer> partitionChannels) {
        /** Copies the list. */
        public PortableForm {
            partitionChannels = List.copyOf(partitionChannels);
        }

        /** For a table without partitions. */
        public PortableForm(String catalog, String text) {
            this(catalog, text, List.of());
        }
    }

    /** A writer that never waits, such as one to memory. */
    interface NonBlocking extends TableWriter {
        @Override
        default boolean sinksBlock() {
            return false;
        }

        @Override
        default boolean commitBlocks() {
            return false;
        }
    }
}
