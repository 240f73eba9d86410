package dev.sluice.spi.connector;

import java.util.Optional;

/** A piece of a table that one thread reads. */
public interface Split {
    /** The request may have tighter domains than the one that made this split, once a join knows its keys. */
    PageSource open(ScanRequest request);

    /** The work that this split is, in rows or an estimate of them. */
    long weight();

    /**
     * Text from which {@link Connector#restoreSplit} makes this split on any worker. A split without it is read in the
     * application's process.
     */
    default Optional<String> portableForm() {
        return Optional.empty();
    }
}
