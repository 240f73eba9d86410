package dev.sluice.operator.join;

import static java.util.Objects.requireNonNull;

import dev.sluice.driver.Agenda;
import dev.sluice.driver.Source;
import dev.sluice.plan.Join;
import dev.sluice.plan.expression.Variables;
import dev.sluice.spi.column.Column;
import dev.sluice.spi.column.ConstantColumn;
import dev.sluice.spi.column.Page;
import dev.sluice.vector.Gatherer;
import dev.sluice.vector.IntBuffer;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A build side, ready to be probed by many threads. The rows with key {@code k} are at the <em>places</em> from {@code
 * starts[k]} up to {@code starts[k + 1]}.
 *
 * @param columns by channel, those that are needed. If the join pads probe rows, each has a last row that is NULL
 * @param starts absent if each key has one row, whose place is the key's number
 * @param rows the row at each place, or absent if they are the same
 * @param visited for a join that tracks them, the rows that have had a match. Threads only ever write true
 */
record JoinTable(
        int size,
        JoinIndex index,
        @Nullable Column[] columns,
        int @Nullable [] starts,
        int @Nullable [] rows,
        @Nullable RangeIndex ranges,
        boolean[] visited) {
    Column column(int channel) {
        return requireNonNull(columns[channel]);
    }

    /** Some columns of the given rows. */
    Page gather(int[] channels, Gatherer[] gatherers, int[] buildRows, int count) {
        Column[] gathered = new Column[channels.length];
        for (int i = 0; i < channels.length; i++) {
            gathered[i] = gatherers[i].gather(column(channels[i]), buildRows, count);
        }
        return new Page(count, gathered);
    }

    /** The build rows that come out once all probing is done: the matched ones of a semi join, and else the others. */
    Source.Reader leftovers(JoinSpec spec, int pageSize, AtomicLong cursor) {
        int[] channels = Variables.channels(spec.buildLayout(), spec.buildOutputs());
        Gatherer[] gatherers = Gatherer.several(channels.length);
        boolean wanted = spec.kind() == Join.Kind.RIGHT_SEMI;
        IntBuffer buffer = new IntBuffer();
        return Agenda.ranges(size, pageSize, cursor, (start, count) -> {
            int[] selected = buffer.take(count);
            int kept = 0;
            for (int row = start; row < start + count; row++) {
                selected[kept] = row;
                kept += visited[row] == wanted ? 1 : 0;
            }
            Column[] padding = new Column[spec.probeOutputs().size()];
            for (int i = 0; i < padding.length; i++) {
                padding[i] = ConstantColumn.of(spec.probeOutputs().get(i).type(), null, kept);
            }
            return new Page(kept, padding).with(gather(channels, gatherers, selected, kept));
        });
    }

    long retainedBytes() {
        long bytes = index.retainedBytes()
                + (ranges == null ? 0 : ranges.retainedBytes())
                + visited.length
                + 4L * ((starts == null ? 0 : starts.length) + (rows == null ? 0 : rows.length));
        for (Column column : columns) {
            bytes += column == null ? 0 : column.retainedBytes();
        }
        return bytes;
    }
}
