package dev.sluice.operator.window;

import dev.sluice.driver.Source;
import dev.sluice.driver.StepSequence;
import dev.sluice.function.Accumulator;
import dev.sluice.function.AggregateImplementation;
import dev.sluice.memory.Reservation;
import dev.sluice.operator.aggregation.BoundAggregate;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.column.Vectors;
import dev.sluice.value.Cancellation;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/**
 * An aggregate such as {@code sum(DISTINCT x)} over each row's frame. As the frame slides, each value stays in it for stretches of
 * rows. A binary tree over the rows has a state in each node, and a value is added to the O(log n) nodes that make up its stretch. A
 * row's result merges the nodes above it, so nothing is ever subtracted.
 */
final class DistinctAggregate implements WindowFunction {
    private static final int BATCH = 4096;

    private final AggregateImplementation plain;
    private final SortedRows rows;
    private final Supplier<Frames> newFrames;
    private final Reservation memory;
    private final NumberedValues numbered;

    /** The root is group 1, and the rows follow the inner nodes. */
    private final Accumulator tree;

    /** The levels, from the rows up, that have any value. */
    private int height;

    /** The aggregate is bound to the layout of the rows. The plain one computes the same without DISTINCT. */
    DistinctAggregate(
            BoundAggregate aggregate,
            AggregateImplementation plain,
            SortedRows rows,
            Supplier<Frames> newFrames,
            Reservation memory) {
        this.plain = plain;
        this.rows = rows;
        this.newFrames = newFrames;
        this.memory = memory;
        this.numbered = new NumberedValues(aggregate, true, rows, memory);
        this.tree = plain.accumulators().get();
    }

    @Override
    public Source.Reader prepare() {
        return numbered.prepare().thenRead(this::fillTree);
    }

    @Override
    public long retainedBytes() {
        return tree.retainedBytes();
    }

    @Override
    public Computer newComputer() {
        return at -> {
            Accumulator states = plain.accumulators().get();
            states.ensureGroups(at.count());
            int[] groups = Vectors.sequence(0, at.count());
            int[] nodes = Vectors.sequence(rows.size() + at.firstRow(), at.count());
            for (int level = 0; level < height; level++) {
                states.addStates(groups, tree.states(nodes, at.count()));
                Arrays.setAll(nodes, i -> nodes[i] >> 1);
            }
            return states.results(groups, at.count());
        };
    }

    private StepSequence fillTree() {
        tree.ensureGroups(Math.multiplyExact(2, rows.size()));
        memory.add(2 * Vectors.bytes(numbered.count(), Integer.BYTES));
        Stretches stretches = new Stretches();
        FrameSlider slider = new FrameSlider(newFrames.get(), numbered, stretches);
        return new StepSequence()
                .thenRead(() -> Position.reader(rows, new AtomicLong(), at -> {
                    slider.forEachRow(at, i -> stretches.row++);
                    return Page.EMPTY;
                }))
                .then(stretches::finish);
    }

    /** Notes at which row each value enters the frame, and adds it to the tree when it leaves. */
    private final class Stretches extends FrameValues {
        private final int[] counts = new int[numbered.count()];
        private final int[] entered = new int[counts.length];

        // The nodes that wait for a value, and a row that has it.
        private final int[] nodes = new int[BATCH];
        private final int[] sources = new int[BATCH];
        private int pending;

        /** The row to whose frame the values are moving. */
        private int row;

        @Override
        void change(int[] numbers, int from, int to, int step) {
            for (int source = from; source < to; source++) {
                int number = numbers[source];
                if (number < 0) {
                    continue;
                }
                if (counts[number] == 0) {
                    entered[number] = row;
                }
                counts[number] += step;
                if (counts[number] == 0) {
                    leave(number);
                }
            }
        }

        void finish() {
            for (int number = 0; number < counts.length; number++) {
                if (counts[number] > 0) {
                    leave(number);
                }
            }
            flush();
        }

        private void leave(int number) {
            int left = rows.size() + entered[number];
            int right = rows.size() + row;
            for (int level = 1; left < right; level++, left >>= 1, right >>= 1) {
                height = Math.max(height, level);
                if (left % 2 == 1) {
                    queue(left++, number);
                }
                if (right % 2 == 1) {
                    queue(--right, number);
                }
            }
        }

        private void queue(int node, int number) {
            nodes[pending] = node;
            sources[pending++] = numbered.rowOf(number);
            if (pending == BATCH) {
                flush();
            }
        }

        private void flush() {
            Cancellation.check();
            tree.add(nodes, new Page(pending, numbered.column().gather(sources, pending)));
            pending = 0;
        }
    }
}
