package dev.sluice.testkit;

import dev.sluice.Dataset;

/** The way into the assertions on datasets. It can be imported beside AssertJ's own {@code assertThat}. */
public final class SluiceAssertions {
    private SluiceAssertions() {}

    /** Starts assertions on a dataset. Its query is run once, when the first of them needs its rows. */
    public static <T> DatasetAssert<T> assertThat(Dataset<T> dataset) {
        return new DatasetAssert<>(dataset);
    }
}
