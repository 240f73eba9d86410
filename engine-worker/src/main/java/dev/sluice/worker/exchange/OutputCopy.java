package dev.sluice.worker.exchange;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Copies a retained output from another worker, page for page. */
public final class OutputCopy {
    private final ExchangeClient original;
    private final List<Long> partitionBytes;
    private final TaskOutput copy;
    private int partition;
    private long copiedBytes;

    /**
     * Makes a copy that has not begun.
     *
     * @param original gives the pages of all partitions, one partition after another
     * @param partitionBytes tell where each partition ends, and are empty if there is only one
     */
    public OutputCopy(ExchangeClient original, List<Long> partitionBytes, TaskOutput copy) {
        this.original = original;
        this.partitionBytes = partitionBytes;
        this.copy = copy;
    }

    /** Copies the pages that have arrived. Gives when to go on, or null once the copy is whole. */
    public @Nullable CompletableFuture<?> advance(BooleanSupplier shouldYield) {
        for (byte[] page = original.pollEncoded(0);
                page != null;
                page = shouldYield.getAsBoolean() ? null : original.pollEncoded(0)) {
            while (!partitionBytes.isEmpty() && copiedBytes == partitionBytes.get(partition)) {
                partition++;
                copiedBytes = 0;
            }
            copy.add(page, partition, partition + 1);
            copiedBytes += page.length;
        }
        return original.more();
    }
}
