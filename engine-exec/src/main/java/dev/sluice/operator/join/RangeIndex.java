package dev.sluice.operator.join;

import dev.sluice.expression.Program;
import dev.sluice.function.ParameterBindings;
import dev.sluice.operator.sort.RadixSort;
import dev.sluice.plan.expression.Comparison;
import dev.sluice.plan.expression.Comparison.Operator;
import dev.sluice.plan.expression.Expression;
import dev.sluice.plan.expression.Logical;
import dev.sluice.plan.expression.Variable;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.column.FlatColumn;
import dev.sluice.spi.column.LongColumn;
import dev.sluice.spi.column.LongColumnBuilder;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.column.Vectors;
import dev.sluice.vector.LongBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Narrows the build rows that a probe row has to be tested with, by the inequalities in the condition. The rows of each key, or
 * all rows of a join without keys, are sorted by the first of those.
 *
 * <p>{@code build >= probe} can hold only from the place where the largest build value so far reaches the probe's, and
 * {@code build <= probe} only up to where the smallest still to come does. That is exact for the sorted value, and
 * tight for one that rises with it, as the end of an interval does with its start.
 */
final class RangeIndex {
    private static final int MIN_ROWS_PER_KEY = 32;

    private final List<Inequality> inequalities;
    /** By inequality and place, the running maximum or minimum. Either way it ascends. */
    private final List<long[]> reaches = new ArrayList<>();

    private final int size;

    /** A comparison of a number from each side. */
    record Inequality(Expression build, boolean buildIsLarger, Expression probe) {}

    private RangeIndex(List<Inequality> inequalities, List<LongColumn> values, int[] starts, int[] rows) {
        this.inequalities = inequalities;
        this.size = rows.length;
        long[] words = Vectors.gather(values.get(0).values(), rows, rows.length, new long[rows.length]);
        RadixSort sorter = new RadixSort();
        for (int key = 0; key + 1 < starts.length; key++) {
            if (starts[key + 1] - starts[key] > 1) {
                sorter.sort(words, rows, starts[key], starts[key + 1]);
            }
        }
        for (int i = 0; i < values.size(); i++) {
            // What stands at a NULL is arbitrary, which can only widen a range.
            long[] reach = Vectors.gather(values.get(i).values(), rows, rows.length, new long[rows.length]);
            for (int key = 0; key + 1 < starts.length; key++) {
                accumulate(
                        reach, starts[key], starts[key + 1], inequalities.get(i).buildIsLarger());
            }
            reaches.add(reach);
        }
    }

    /** Makes some values their maximum from the front, or their minimum from the back. */
    private static void accumulate(long[] values, int from, int to, boolean maximum) {
        for (int step = 1; step < to - from; step++) {
            if (maximum) {
                values[from + step] = Math.max(values[from + step], values[from + step - 1]);
            } else {
                values[to - 1 - step] = Math.min(values[to - 1 - step], values[to - step]);
            }
        }
    }

    /** Whether a row shares its key with so many others, on average, that sorting them beats testing them all. */
    static boolean paysFor(int[] starts, int size) {
        long pairs = 0;
        for (int key = 0; key + 1 < starts.length; key++) {
            int count = starts[key + 1] - starts[key];
            pairs += (long) count * count;
        }
        return pairs >= (long) MIN_ROWS_PER_KEY * size;
    }

    /**
     * An index of some pages, or null if the condition has no inequality that it could use.
     *
     * @param starts with {@code rows}, which are reordered in place, as in {@link JoinTable}
     */
    static @Nullable RangeIndex of(
            JoinSpec spec, List<Page> pages, int[] starts, int[] rows, ParameterBindings bindings) {
        List<Inequality> inequalities = new ArrayList<>();
        List<LongColumn> values = new ArrayList<>();
        for (Inequality inequality : inequalities(spec.condition(), spec.probeLayout(), spec.buildLayout(), bindings)) {
            LongColumn column = collect(new Numbers(inequality.build(), spec.buildLayout(), bindings), pages);
            if (column != null) {
                inequalities.add(inequality);
                values.add(column);
            }
        }
        return values.isEmpty() ? null : new RangeIndex(inequalities, values, starts, rows);
    }

    long retainedBytes() {
        return reaches.size() * Vectors.bytes(size, Long.BYTES);
    }

    /** For one thread. */
    Narrower newNarrower(List<Variable> probeLayout, ParameterBindings bindings) {
        List<Numbers> probes = inequalities.stream()
                .map(inequality -> new Numbers(inequality.probe(), probeLayout, bindings))
                .toList();
        return (page, open, count, starts, ends) -> {
            for (int i = 0; i < probes.size(); i++) {
                LongColumn values = probes.get(i).of(page);
                for (int at = 0; values != null && at < count; at++) {
                    long value = values.values()[open[at]];
                    if (values.isNull(open[at])) {
                        ends[at] = starts[at];
                    } else if (inequalities.get(i).buildIsLarger()) {
                        starts[at] = search(reaches.get(i), starts[at], ends[at], value, false);
                    } else {
                        ends[at] = search(reaches.get(i), starts[at], ends[at], value, true);
                    }
                }
            }
        };
    }

    /** Narrows the range of places of some rows of a page. */
    @FunctionalInterface
    interface Narrower {
        void narrow(Page page, int[] open, int count, int[] starts, int[] ends);
    }

    /** The first place whose value is above the given one, or also equal to it unless {@code pastEqual}. */
    private static int search(long[] ascending, int from, int to, long value, boolean pastEqual) {
        int low = from;
        int high = to;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (ascending[middle] < value || (pastEqual && ascending[middle] == value)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** The terms of a condition that compare its two sides by order. */
    static List<Inequality> inequalities(
            Expression condition, List<Variable> probeLayout, List<Variable> buildLayout, ParameterBindings bindings) {
        List<Inequality> found = new ArrayList<>();
        for (Expression term : Logical.conjuncts(condition)) {
            if (term instanceof Comparison comparison && bindings.functions().isDeterministic(term)) {
                Comparison buildFirst =
                        buildLayout.containsAll(comparison.left().variables()) ? comparison : comparison.flipped();
                Operator operator = buildFirst.operator();
                boolean larger = operator == Operator.GREATER || operator == Operator.GREATER_OR_EQUAL;
                if ((larger || operator == Operator.LESS || operator == Operator.LESS_OR_EQUAL)
                        && buildLayout.containsAll(buildFirst.left().variables())
                        && probeLayout.containsAll(buildFirst.right().variables())) {
                    found.add(new Inequality(buildFirst.left(), larger, buildFirst.right()));
                }
            }
        }
        return found;
    }

    private static @Nullable LongColumn collect(Numbers numbers, List<Page> pages) {
        LongColumnBuilder all = new LongColumnBuilder(0);
        for (Page page : pages) {
            LongColumn values = numbers.of(page);
            if (values == null) {
                return null;
            }
            all.appendAll(values);
        }
        return all.build();
    }

    /** One side of an inequality, as longs in its order. */
    static final class Numbers {
        private final Program program;
        private final LongBuffer bits = new LongBuffer();

        Numbers(Expression expression, List<Variable> layout, ParameterBindings bindings) {
            program = new Program(List.of(expression), layout, bindings);
        }

        /** Null if the values are not such numbers, or if one fails: only the whole condition can tell if that matters. */
        @Nullable
        LongColumn of(Page page) {
            try {
                FlatColumn values = program.project(page).column(0).flat();
                return LongBuffer.canOrder(values) ? bits.ordered(values) : null;
            } catch (SluiceException e) {
                return null;
            }
        }
    }
}
