package dev.sluice.operator.window;

import static java.util.Objects.requireNonNull;

import dev.sluice.driver.Source;
import dev.sluice.function.Holistic;
import dev.sluice.memory.Reservation;
import dev.sluice.operator.aggregation.BoundAggregate;
import dev.sluice.spi.column.ColumnBuilder;
import dev.sluice.spi.column.FlatColumn;
import dev.sluice.spi.column.LongColumn;
import dev.sluice.spi.column.RowColumn;
import dev.sluice.spi.column.Vectors;
import dev.sluice.spi.type.Type;
import dev.sluice.value.ArrayColumns;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Holistic} aggregate over each row's frame. The values are sorted once and numbered. From one frame to the next only
 * the rows that enter or leave are touched, each in O(log n) steps.
 */
final class SlidingAggregate implements WindowFunction {
    private final Holistic kind;
    private final BoundAggregate aggregate;
    private final Type resultType;
    private final Supplier<Frames> newFrames;
    private final Reservation memory;
    private final NumberedValues numbered;

    /** The aggregate is bound to the layout of the rows. */
    SlidingAggregate(
            Holistic kind,
            BoundAggregate aggregate,
            Type resultType,
            SortedRows rows,
            Supplier<Frames> newFrames,
            Reservation memory) {
        this.kind = kind;
        this.aggregate = aggregate;
        this.resultType = resultType;
        this.newFrames = newFrames;
        this.memory = memory;
        this.numbered = new NumberedValues(aggregate, kind instanceof Holistic.Frequency, rows, memory);
    }

    @Override
    public Source.Reader prepare() {
        return numbered.prepare();
    }

    @Override
    public Computer newComputer() {
        if (kind instanceof Holistic.OrderStatistic statistic) {
            memory.add(numbered.count() / 4);
            return picking(statistic);
        }
        memory.add(Vectors.bytes(numbered.count(), kind == Holistic.Frequency.MODE ? 2 * Long.BYTES : Integer.BYTES));
        return kind == Holistic.Frequency.MODE ? mode() : distinctCount();
    }

    private Computer distinctCount() {
        FrameValues.Distinct frame = new FrameValues.Distinct(numbered.count());
        FrameSlider slider = new FrameSlider(newFrames.get(), numbered, frame);
        return at -> {
            long[] counts = new long[at.count()];
            slider.forEachRow(at, i -> counts[i] = frame.count());
            return LongColumn.of(counts);
        };
    }

    private Computer mode() {
        FrameValues.Mode frame = new FrameValues.Mode(numbered.count());
        FrameSlider slider = new FrameSlider(newFrames.get(), numbered, frame);
        return at -> {
            int[] sources = new int[at.count()];
            slider.forEachRow(
                    at, i -> sources[i] = frame.mostFrequent() < 0 ? -1 : numbered.rowOf(frame.mostFrequent()));
            return ArrayColumns.pick(resultType, numbered.column(), sources);
        };
    }

    private Computer picking(Holistic.OrderStatistic statistic) {
        FrameValues.Ranked frame = new FrameValues.Ranked(numbered.count());
        FrameSlider slider = new FrameSlider(newFrames.get(), numbered, frame);
        FlatColumn values = numbered.column();
        IntFunction<@Nullable Object> ascending = rank -> values.get(numbered.rowOf(frame.select(rank)));
        int[] settingChannels = Arrays.copyOfRange(aggregate.operandChannels(), 1, aggregate.operandChannels().length);
        ColumnBuilder results = ColumnBuilder.of(resultType, 0);
        return at -> {
            RowColumn settings = ArrayColumns.asRows(at.page().select(settingChannels));
            results.reset();
            slider.forEachRow(
                    at,
                    i -> results.append(
                            frame.count() == 0
                                    ? null
                                    : statistic.pick(requireNonNull(settings.get(i)), frame.count(), ascending)));
            return results.build();
        };
    }
}
