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
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/**
 * An aggregate such as {@code sum(DISTINCT x)} over each row's frame. As the frame slides, it has one set of values after another. Those
 * sets are the leaves of a binary tree with a state in each node, and a value is added to the O(log n) nodes that cover the sets which it is
 * in. A row's result merges the nodes above its set, so nothing is ever subtracted, and rows with the same frame agree to the last bit.
 */
final class DistinctAggregate implements WindowFunction {
    private static final int BATCH = 4096;

    /** A group that stays empty. */
    private static final int NO_NODE = 0;

    private final AggregateImplementation plain;
    private final SortedRows rows;
    private final Supplier<Frames> newFrames;
    private final Reservation memory;
    private final NumberedValues numbered;

    private final Accumulator tree;
    private int[] leafOfRow = {};
    private int leaves;

    /** The levels, from the leaves up, that have any value. */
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
    public Computer newComputer() {
        return at -> {
            Accumulator states = plain.accumulators().get();
            states.ensureGroups(at.count());
            int[] groups = Vectors.sequence(0, at.count());
            int[] nodes = new int[at.count()];
            for (int level = 0; level < height; level++) {
                for (int i = 0; i < nodes.length; i++) {
                    int block = leafOfRow[at.firstRow() + i] >> level;
                    nodes[i] = block < leaves >> level ? node(level, block) : NO_NODE;
                }
                states.addStates(groups, tree.states(nodes, at.count()));
            }
            return states.results(groups, at.count());
        };
    }

    /** Nodes are numbered from left to right, so that the tree can grow with its leaves. */
    private static int node(int level, int block) {
        return (2 * block + 1) << level;
    }

    private StepSequence fillTree() {
        memory.add(Vectors.bytes(rows.size() + 2L * numbered.count(), Integer.BYTES));
        leafOfRow = new int[rows.size()];
        ValueSets sets = new ValueSets();
        FrameSlider slider = new FrameSlider(newFrames.get(), numbered, sets);
        return new StepSequence()
                .thenRead(() -> Position.reader(rows, new AtomicLong(), at -> {
                    slider.forEachRow(at, i -> leafOfRow[at.firstRow() + i] = sets.settle());
                    return Page.EMPTY;
                }))
                .then(sets::finish);
    }

    /** Notes at which leaf each value enters the frame, and adds it to the tree when it leaves. */
    private final class ValueSets extends FrameValues {
        private final int[] counts = new int[numbered.count()];
        private final int[] entered = new int[counts.length];

        // The nodes that wait for a value, and a row that has it.
        private final int[] nodes = new int[BATCH];
        private final int[] sources = new int[BATCH];
        private int pending;

        /** Whether the set differs from that of the last leaf. */
        private boolean changed = true;

        private long treeBytes;

        @Override
        void change(int[] numbers, int from, int to, int step) {
            for (int row = from; row < to; row++) {
                int number = numbers[row];
                if (number < 0) {
                    continue;
                }
                if (counts[number] == 0) {
                    entered[number] = leaves;
                    changed = true;
                }
                counts[number] += step;
                if (counts[number] == 0) {
                    leave(number);
                    changed = true;
                }
            }
        }

        /** The leaf of the frame that the values have moved to. */
        int settle() {
            leaves += changed ? 1 : 0;
            changed = false;
            return leaves - 1;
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
            int left = entered[number];
            int right = leaves;
            for (int level = 0; left < right; level++, left >>= 1, right >>= 1) {
                height = Math.max(height, level + 1);
                if (left % 2 == 1) {
                    queue(node(level, left++), number);
                }
                if (right % 2 == 1) {
                    queue(node(level, --right), number);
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
            tree.ensureGroups(Math.multiplyExact(2, leaves));
            memory.add(tree.retainedBytes() - treeBytes);
            treeBytes = tree.retainedBytes();
            tree.add(nodes, new Page(pending, numbered.column().gather(sources, pending)));
            pending = 0;
        }
    }
}
