package dev.sluice.function.aggregate;

import static java.util.Objects.requireNonNull;

import dev.sluice.function.Accumulator;
import dev.sluice.function.AggregateImplementation;
import dev.sluice.function.Holistic;
import dev.sluice.spi.column.ArrayColumn;
import dev.sluice.spi.column.Column;
import dev.sluice.spi.column.ColumnBuilder;
import dev.sluice.spi.column.ConstantColumn;
import dev.sluice.spi.column.DoubleColumn;
import dev.sluice.spi.column.FlatColumn;
import dev.sluice.spi.column.LongColumn;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.column.RowColumn;
import dev.sluice.spi.column.Vectors;
import dev.sluice.spi.type.RowType;
import dev.sluice.spi.type.StoredValues;
import dev.sluice.spi.type.Type;
import dev.sluice.value.ArrayColumns;
import dev.sluice.value.Containers;
import dev.sluice.value.ValueOrder;
import java.util.Arrays;
import java.util.List;
import java.util.TreeSet;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/** Keeps the values of each group, and picks its result from them by their ranks. The other arguments are the same in all rows. */
final class OrderStatistics implements Accumulator {
    private final Type type;
    private final Type settingsType;
    private final Type resultType;
    private final Holistic.OrderStatistic statistic;
    private final Collect values;
    private volatile @Nullable List<?> settings;

    private OrderStatistics(Type type, Type settingsType, Type resultType, Holistic.OrderStatistic statistic) {
        this.type = type;
        this.settingsType = settingsType;
        this.resultType = resultType;
        this.statistic = statistic;
        this.values = Collect.Steps.ofValues(type)
                .finishedBy(resultType, this::finish)
                .newAccumulator();
    }

    static AggregateImplementation implement(List<Type> types, Type resultType, Holistic.OrderStatistic statistic) {
        Type settings = RowType.anonymous(types.subList(1, types.size()));
        return new AggregateImplementation(
                RowType.anonymous(List.of(Collect.STATE, settings)),
                () -> new OrderStatistics(types.get(0), settings, resultType, statistic),
                statistic);
    }

    @Override
    public void ensureGroups(int count) {
        values.ensureGroups(count);
    }

    @Override
    public void add(int[] groups, Page operands) {
        if (settings == null && operands.size() > 0) {
            remember(ArrayColumns.asRows(operands.region(0, 1).select(Vectors.sequence(1, operands.width() - 1))));
        }
        values.add(groups, operands);
    }

    @Override
    public void addStates(int[] groups, Column states) {
        List<FlatColumn> fields = ((RowColumn) states.flat()).fields();
        remember(fields.get(1));
        values.addStates(groups, fields.get(0));
    }

    @Override
    public Column states(int[] groups, int count) {
        return new RowColumn(
                List.of(
                        values.states(groups, count).flat(),
                        ConstantColumn.of(settingsType, settings, count).flat()),
                null,
                count);
    }

    @Override
    public Column results(int[] groups, int count) {
        return values.results(groups, count);
    }

    @Override
    public long retainedBytes() {
        return values.retainedBytes();
    }

    private void remember(FlatColumn given) {
        for (int row = 0; settings == null && row < given.size(); row++) {
            if (!given.isNull(row)) {
                settings = (List<?>) Containers.copy(given.get(row));
            }
        }
    }

    private Column finish(ArrayColumn collected) {
        ArrayColumn groups = ArrayColumns.withoutNulls(collected, collected.elements());
        ValueOrder order = ValueOrder.of(type, groups.elements(), groups.elements());
        ColumnBuilder results = ColumnBuilder.of(resultType, groups.size());
        for (int row = 0; row < groups.size(); row++) {
            int count = groups.length(row);
            results.append(
                    count == 0 ? null : statistic.pick(requireNonNull(settings), count, byRank(groups, row, order)));
        }
        return results.build();
    }

    /** Values are selected without sorting them: numbers as longs, and others by their positions. */
    private static IntFunction<@Nullable Object> byRank(ArrayColumn groups, int row, ValueOrder order) {
        int start = groups.starts()[row];
        if (groups.elements() instanceof LongColumn longs) {
            long[] keys = Arrays.copyOfRange(longs.values(), start, start + groups.length(row));
            IntToLongFunction selector = selector(keys);
            return selector::applyAsLong;
        }
        if (groups.elements() instanceof DoubleColumn doubles) {
            long[] keys = new long[groups.length(row)];
            Arrays.setAll(keys, i -> StoredValues.orderedBits(doubles.values()[start + i]));
            IntToLongFunction selector = selector(keys);
            return rank -> StoredValues.fromOrderedBits(selector.applyAsLong(rank));
        }
        int[] positions = Vectors.sequence(start, groups.length(row));
        IntConsumer placer =
                placer(positions.length, (from, to, rank) -> Selection.place(positions, from, to, rank, order));
        return rank -> {
            placer.accept(rank);
            return groups.elements().get(positions[rank]);
        };
    }

    private static IntToLongFunction selector(long[] keys) {
        IntConsumer placer = placer(keys.length, (from, to, rank) -> Selection.place(keys, from, to, rank));
        return rank -> {
            placer.accept(rank);
            return keys[rank];
        };
    }

    /** Each value that is selected stays in its place, so later ones are sought only between their neighbours. */
    private static IntConsumer placer(int count, Placement placement) {
        TreeSet<Integer> placed = new TreeSet<>(List.of(-1, count));
        return rank -> {
            if (placed.add(rank)) {
                placement.place(requireNonNull(placed.lower(rank)) + 1, requireNonNull(placed.higher(rank)), rank);
            }
        };
    }

    private interface Placement {
        void place(int from, int to, int rank);
    }
}
