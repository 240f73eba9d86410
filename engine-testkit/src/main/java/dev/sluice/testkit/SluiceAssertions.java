package dev.sluice.testkit;

import dev.sluice.Dataset;

/** The way into the assertions on datasets. It can be imported beside AssertJ's own {@code assertThat}. */
public final class SluiceAssertions {
    private SluiceAssertions() {}

    /** Starts assertions on a dataset. Those on objects share one run of its query, and each on text runs it anew. */
    public static <T> DatasetAssert<T> assertThat(Dataset<T> dataset) {
        return new DatasetAssert<>(dataset);
    }
}
