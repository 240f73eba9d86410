package dev.sluice.bench;

import static java.util.Objects.requireNonNull;

import dev.sluice.tpc.Contender;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;

/** Times named queries on some engines, and prints the times and their ratios. */
final class Race {
    private final Map<String, String> queries;
    private final List<Lane> lanes = new ArrayList<>();
    private final Map<String, Set<Integer>> rowCounts = new HashMap<>();

    /** One engine's times in milliseconds, by query. */
    private record Lane(String name, Contender engine, UnaryOperator<String> dialect, Map<String, List<Double>> times) {
        double best(String query) {
            return Collections.min(requireNonNull(times.get(query)));
        }

        double first(String query) {
            return requireNonNull(times.get(query)).get(0);
        }
    }

    /** @param queries the texts by their names */
    Race(Map<String, String> queries) {
        this.queries = queries;
    }

    void add(String name, Contender engine, UnaryOperator<String> dialect) {
        lanes.add(new Lane(name, engine, dialect, new HashMap<>()));
    }

    /** The engines take turns pass by pass, so that a change in the machine's speed meets both. */
    void run(int passes) {
        for (int pass = 0; pass < passes; pass++) {
            for (Lane lane : lanes) {
                queries.forEach((name, text) -> time(lane, name, lane.dialect.apply(text)));
            }
        }
    }

    /** Times an engine that will be gone before the next starts. It is printed before those that have run. */
    void runAlone(String name, Contender engine, Map<String, String> texts, int passes) {
        Lane lane = new Lane(name, engine, UnaryOperator.identity(), new HashMap<>());
        lanes.add(0, lane);
        for (int pass = 0; pass < passes; pass++) {
            texts.forEach((query, text) -> time(lane, query, text));
        }
    }

    private void time(Lane lane, String name, String text) {
        long start = System.nanoTime();
        rowCounts
                .computeIfAbsent(name, key -> new HashSet<>())
                .add(lane.engine.query(text).size());
        lane.times.computeIfAbsent(name, key -> new ArrayList<>()).add((System.nanoTime() - start) / 1e6);
    }

    /** The queries that did not give the same number of rows in every run. */
    List<String> withDifferentRowCounts() {
        return queries.keySet().stream()
                .filter(name -> requireNonNull(rowCounts.get(name)).size() > 1)
                .toList();
    }

    /** The best time of each query, and how many times faster each engine is than the next. */
    void print(PrintStream out) {
        out.printf(Locale.ROOT, "%-20s", "ms");
        lanes.forEach(lane -> out.printf(Locale.ROOT, "%10s", lane.name));
        out.println("     ratio".repeat(lanes.size() - 1));
        for (String query : queries.keySet()) {
            printRow(out, query, lane -> lane.best(query));
        }
        printRow(out, "total", lane -> queries.keySet().stream()
                .mapToDouble(lane::best)
                .sum());
        printRow(out, "first pass", lane -> queries.keySet().stream()
                .mapToDouble(lane::first)
                .sum());
        printRow(
                out,
                "geomean",
                lane -> Math.exp(queries.keySet().stream()
                        .mapToDouble(query -> Math.log(lane.best(query)))
                        .average()
                        .orElseThrow()));
    }

    /** The time of each query when it first ran, before anything about its input was known. */
    void printFirstPass(PrintStream out) {
        for (String query : queries.keySet()) {
            printRow(out, "first " + query, lane -> lane.first(query));
        }
    }

    private void printRow(PrintStream out, String label, ToDoubleFunction<Lane> time) {
        out.printf(Locale.ROOT, "%-20s", label);
        lanes.forEach(lane -> out.printf(Locale.ROOT, "%10.2f", time.applyAsDouble(lane)));
        for (int i = 1; i < lanes.size(); i++) {
            out.printf(Locale.ROOT, "%10.2f", time.applyAsDouble(lanes.get(i)) / time.applyAsDouble(lanes.get(i - 1)));
        }
        out.println();
    }
}
