package dev.sluice.operator.aggregation;

import dev.sluice.driver.MappingOperator;
import dev.sluice.function.Accumulator;
import dev.sluice.spi.column.Column;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.column.Vectors;
import dev.sluice.spi.connector.PageSink;
import dev.sluice.vector.IntBuffer;

/**
 * One driver's share of a partial aggregation. If its first rows are nearly all groups of their own, grouping the rest would
 * only be done twice, so each of those goes on at once as the state of a single row.
 */
final class PartialAggregator extends MappingOperator {
    private static final int SAMPLE_ROWS = 1 << 16;

    /** So few repeats in the sample mean that there are over a million groups. */
    private static final double MIN_DISTINCT_SHARE = 0.98;

    private final AggregationSpec spec;
    private final Grouper grouper;
    private final PageSink groups;
    private final IntBuffer numbers = new IntBuffer();
    private final int knownGroups;
    private long rows;
    private boolean bypassing;

    /** The sink leads to the grouper. */
    PartialAggregator(AggregationSpec spec, Grouper grouper, PageSink groups) {
        this.spec = spec;
        this.grouper = grouper;
        this.groups = groups;
        this.knownGroups = grouper.hasOverflowed() ? 0 : grouper.table().size();
    }

    @Override
    protected Page map(Page page) {
        if (bypassing) {
            return asStates(page);
        }
        groups.append(page);
        boolean sampled = rows < SAMPLE_ROWS && rows + page.size() >= SAMPLE_ROWS;
        rows += page.size();
        bypassing = sampled
                && !grouper.hasOverflowed()
                && grouper.table().size() - knownGroups >= rows * MIN_DISTINCT_SHARE;
        return Page.EMPTY;
    }

    @Override
    public void finish() {
        groups.finish();
    }

    private Page asStates(Page page) {
        int[] own = Vectors.sequence(0, page.size(), numbers.take(page.size()));
        Column[] states = new Column[spec.aggregates().size()];
        for (int i = 0; i < states.length; i++) {
            BoundAggregate aggregate = spec.aggregates().get(i);
            Accumulator accumulator = aggregate.newAccumulator();
            accumulator.ensureGroups(page.size());
            aggregate.add(accumulator, own, page, false);
            states[i] = accumulator.states(own, page.size());
        }
        return page.select(spec.keyChannels()).with(states);
    }
}
