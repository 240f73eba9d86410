package dev.sluice.operator.scan;

import dev.sluice.build.OutOfLine;
import dev.sluice.plan.TableScan;
import dev.sluice.plan.expression.Variable;
import dev.sluice.spi.column.LongColumn;
import dev.sluice.spi.column.Selection;
import dev.sluice.spi.connector.SourcePage;
import dev.sluice.spi.type.Storage;
import dev.sluice.vector.IntBuffer;
import dev.sluice.vector.LongBuffer;
import dev.sluice.vector.Selections;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One test that a scan puts its rows to, and what it has cost and dropped so far. */
abstract class FilterStep {
    /** Above this share of rows passing, a step that need not run costs more than it saves. */
    private static final double USELESS = 0.9;

    private final boolean optional;
    private double rowsIn;
    private double rowsOut;
    private double nanos;

    FilterStep(boolean optional) {
        this.optional = optional;
    }

    abstract void apply(SourcePage page, Selection rows);

    final void record(int in, int out, long elapsed) {
        rowsIn += in;
        rowsOut += out;
        nanos += elapsed;
    }

    /** The time that it takes to drop a row. Steps run in the order of this. */
    final double rank() {
        return nanos / (rowsIn - rowsOut + 1);
    }

    final boolean isUseless() {
        return optional && rowsOut > rowsIn * USELESS;
    }

    /** Lets recent pages count for more than old ones. */
    final void fade() {
        rowsIn /= 2;
        rowsOut /= 2;
        nanos /= 2;
    }

    /** A range or set of numbers, tested in the source if it can. It is asked for on every page, since it may tighten. */
    static FilterStep of(
            Variable output,
            TableScan scan,
            Supplier<@Nullable KeyFilter> filters,
            boolean optional,
            IntBuffer scratch) {
        int column = scan.columnOf(output);
        boolean longs = output.type().storage() == Storage.LONG;
        LongBuffer bits = new LongBuffer();
        return new FilterStep(optional) {
            @Override
            @OutOfLine
            void apply(SourcePage page, Selection rows) {
                KeyFilter filter = filters.get();
                if (filter == null || (longs && filter.bloom() == null && page.filter(column, filter.values(), rows))) {
                    return;
                }
                LongColumn values = bits.ordered(page.read(column, rows).flat());
                int[] selected = scratch.take(rows.count());
                int kept = filter.bloom() != null
                        ? filter.bloom().select(values, selected)
                        : Selections.matching(values.values(), rows.count(), filter.values(), true, selected);
                rows.keep(selected, Selections.withoutNulls(values.nulls(), selected, kept));
            }
        };
    }
}
