package dev.sluice.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Times in milliseconds. */
final class Samples {
    private final List<Double> millis = new ArrayList<>();

    /** Times one run. */
    void time(Runnable work) {
        long start = System.nanoTime();
        work.run();
        millis.add((System.nanoTime() - start) / 1e6);
    }

    int count() {
        return millis.size();
    }

    void addAll(Samples other) {
        millis.addAll(other.millis);
    }

    /** The smallest time that the given share of all does not exceed. */
    double quantile(double share) {
        return millis.stream().sorted().toList().get(Math.max(0, (int) Math.ceil(share * millis.size()) - 1));
    }

    void print(String label) {
        System.out.printf(
                Locale.ROOT,
                "%-36s median %7.2f ms   p99 %7.2f ms   max %7.2f ms   (%d runs)%n",
                label,
                quantile(0.5),
                quantile(0.99),
                quantile(1),
                millis.size());
    }
}
