package dev.sluice.operator.window;

import dev.sluice.driver.Agenda;
import dev.sluice.driver.Source;
import dev.sluice.function.Accumulator;
import dev.sluice.function.Bindings;
import dev.sluice.operator.aggregation.BoundAggregate;
import dev.sluice.plan.AggregateCall;
import dev.sluice.plan.expression.Variable;
import dev.sluice.plan.expression.Variables;
import dev.sluice.spi.column.Column;
import dev.sluice.spi.column.ConstantColumn;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.column.Vectors;
import dev.sluice.vector.Gatherer;
import dev.sluice.vector.PageGatherer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate over each row's frame, in O(log n) a row for any frame and any function. A tree holds the state of each
 * block of 8 rows, of each 8 blocks, and so on, and a frame is put together from the largest blocks that lie in it.
 *
 * <p>Nothing is ever subtracted, so a huge value that leaves a frame takes no precision with it. Blocks are added from
 * left to right, so functions that depend on order see the rows in theirs.
 */
final class FramedAggregate implements WindowFunction {
    private static final int FAN_BITS = 3;
    private static final int FAN = 1 << FAN_BITS;
    private static final int BATCH = 2048;

    private final BoundAggregate aggregate;
    private final SortedRows rows;
    private final Frames frames;
    /** The states of the blocks, from the smallest up. The rows themselves are level 0, and these the levels after it. */
    private final List<Accumulator> levels = new ArrayList<>();

    private final int[] inputChannels;
    private final PageGatherer gatherer;
    private final Gatherer output = new Gatherer();
    // Blocks of one level that wait to be added, and the group that each is for.
    private final int[] blocks;
    private final int[] groups;
    private int pending;

    // The last frame of the page before, which a whole partition shares.
    private @Nullable ConstantColumn lastResult;
    private int lastStart;
    private int lastEnd;

    FramedAggregate(AggregateCall call, List<Variable> layout, Bindings bindings, SortedRows rows, Frames frames) {
        List<Variable> inputs = call.inputs();
        this.aggregate = BoundAggregate.of(call, inputs, bindings);
        this.inputChannels = Variables.channels(layout, inputs);
        this.gatherer = new PageGatherer(inputChannels);
        this.rows = rows;
        this.frames = frames;
        this.blocks = new int[(int) Math.min(BATCH, (long) FAN * rows.size())];
        this.groups = new int[blocks.length];
    }

    @Override
    public Source.Reader prepare() {
        Agenda steps = new Agenda();
        for (int below = rows.size(); below >= FAN; below >>= FAN_BITS) {
            Accumulator level = aggregate.newAccumulator();
            level.ensureGroups(below >> FAN_BITS);
            int source = levels.size();
            int whole = below & -FAN;
            levels.add(level);
            steps.thenRead(() -> Agenda.ranges(whole, blocks.length, new AtomicLong(), (first, count) -> {
                for (pending = 0; pending < count; pending++) {
                    blocks[pending] = first + pending;
                    groups[pending] = (first + pending) >> FAN_BITS;
                }
                flush(source, level);
                return Page.EMPTY;
            }));
        }
        return steps;
    }

    @Override
    public long retainedBytes() {
        return levels.stream().mapToLong(Accumulator::retainedBytes).sum();
    }

    @Override
    public Column compute(Position at) {
        frames.moveTo(at);
        int count = at.count();
        // Neighbours with the same frame share a group.
        int[] groupOfRow = new int[count];
        int[] starts = new int[count];
        int[] ends = new int[count];
        int distinct = 0;
        for (int i = 0; i < count; i++) {
            if (i == 0 || frames.starts[i] != frames.starts[i - 1] || frames.ends[i] != frames.ends[i - 1]) {
                starts[distinct] = frames.starts[i];
                ends[distinct++] = frames.ends[i];
            }
            groupOfRow[i] = distinct - 1;
        }
        if (distinct == 1 && lastResult != null && starts[0] == lastStart && ends[0] == lastEnd) {
            return new ConstantColumn(lastResult.value(), count);
        }
        lastStart = starts[distinct - 1];
        lastEnd = ends[distinct - 1];
        Accumulator results = aggregate.newAccumulator();
        results.ensureGroups(distinct);
        addFrames(0, starts, ends, distinct, results);
        Column byGroup = results.results(Vectors.sequence(0, distinct), distinct);
        lastResult = new ConstantColumn(byGroup.flat().gather(new int[] {distinct - 1}, 1), 1);
        return distinct == count ? byGroup : output.gather(byGroup, groupOfRow, count);
    }

    /** Adds ranges of a level's blocks: those before the first larger block, the larger ones, and then those after. */
    private void addFrames(int level, int[] starts, int[] ends, int count, Accumulator results) {
        int[] innerStarts = new int[count];
        int[] innerEnds = new int[count];
        boolean anyInner = false;
        for (int group = 0; group < count; group++) {
            int innerStart = (starts[group] + FAN - 1) >> FAN_BITS;
            int innerEnd = ends[group] >> FAN_BITS;
            if (innerStart < innerEnd) {
                innerStarts[group] = innerStart;
                innerEnds[group] = innerEnd;
                anyInner = true;
            }
            queue(level, starts[group], innerStart < innerEnd ? innerStart << FAN_BITS : ends[group], group, results);
        }
        flush(level, results);
        if (anyInner) {
            addFrames(level + 1, innerStarts, innerEnds, count, results);
            for (int group = 0; group < count; group++) {
                if (innerEnds[group] > 0) {
                    queue(level, innerEnds[group] << FAN_BITS, ends[group], group, results);
                }
            }
            flush(level, results);
        }
    }

    private void queue(int level, int from, int to, int group, Accumulator target) {
        for (int block = from; block < to; block++) {
            if (pending == blocks.length) {
                flush(level, target);
            }
            blocks[pending] = block;
            groups[pending++] = group;
        }
    }

    private void flush(int level, Accumulator target) {
        if (level == 0) {
            rows.forEachStretch(
                    blocks,
                    pending,
                    (page, positions, from, count) -> aggregate.add(
                            target,
                            from == 0 ? groups : Arrays.copyOfRange(groups, from, from + count),
                            gatherer.gather(page, positions, count),
                            false));
        } else if (pending > 0) {
            target.addStates(groups, levels.get(level - 1).states(blocks, pending));
        }
        pending = 0;
    }
}
