package dev.sluice.operator.window;

import dev.sluice.build.OutOfLine;
import dev.sluice.driver.StepSequence;
import dev.sluice.memory.Reservation;
import dev.sluice.operator.aggregation.BoundAggregate;
import dev.sluice.operator.sort.RowOrder;
import dev.sluice.operator.sort.RowSorter;
import dev.sluice.spi.column.ColumnBuilder;
import dev.sluice.spi.column.FlatColumn;
import dev.sluice.spi.column.LongColumn;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.column.Vectors;
import dev.sluice.spi.type.SimpleType;
import dev.sluice.spi.type.Type;
import dev.sluice.value.ValueOrder;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** The values that an aggregate takes from a window's rows, sorted once and numbered in ascending order. NULLs have no number. */
final class NumberedValues {
    /** The partition and the row number that are sorted, and the sorter's two words and second row number. */
    private static final int SORTING_BYTES_PER_ROW = 28;

    private final BoundAggregate aggregate;
    private final boolean equalsShare;
    private final Type valueType;
    private final SortedRows rows;
    private final Reservation memory;
    private final ColumnBuilder collected;
    private int[] numbers = {};

    /** A row for each number. At first, the rows that count. */
    private int[] rowsByNumber = {};

    private int valueCount;

    /**
     * Numbers nothing before {@link #prepare}.
     *
     * @param aggregate bound to the layout of the rows
     * @param equalsShare whether equal values have one number
     */
    NumberedValues(BoundAggregate aggregate, boolean equalsShare, SortedRows rows, Reservation memory) {
        this.aggregate = aggregate;
        this.equalsShare = equalsShare;
        this.valueType = rows.type(aggregate.operandChannels()[0]);
        this.rows = rows;
        this.memory = memory;
        this.collected = ColumnBuilder.of(valueType, 0);
    }

    StepSequence prepare() {
        memory.add(2 * Vectors.bytes(rows.size(), Integer.BYTES));
        numbers = new int[rows.size()];
        rowsByNumber = new int[rows.size()];
        return new StepSequence()
                .thenRead(() -> StepSequence.ranges(rows.size(), rows.pageSize(), new AtomicLong(), this::collect))
                .then(this::sort)
                .then(this::number);
    }

    int count() {
        return valueCount;
    }

    /** The number of each row's value, or -1 if the row does not count. */
    int[] numbers() {
        return numbers;
    }

    /** The value of each row. */
    FlatColumn column() {
        return collected.build();
    }

    /** A row whose value has a number. */
    int rowOf(int number) {
        return rowsByNumber[number];
    }

    @OutOfLine
    private Page collect(int first, int count) {
        Page page = rows.pageOf(first);
        FlatColumn values = page.column(aggregate.operandChannels()[0]).flat();
        LongColumn filter = aggregate.filterChannel() < 0
                ? null
                : (LongColumn) page.column(aggregate.filterChannel()).flat();
        for (int i = 0; i < count; i++) {
            if (!values.isNull(i) && (filter == null || (!filter.isNull(i) && filter.values()[i] != 0))) {
                rowsByNumber[valueCount++] = first + i;
            }
        }
        long before = first == 0 ? 0 : collected.retainedBytes();
        collected.appendAll(values);
        memory.add(collected.retainedBytes() - before);
        return Page.EMPTY;
    }

    /** Sorting by partition first keeps the numbers of a frame close together. */
    @OutOfLine
    private void sort() {
        long scratch = (long) rows.size() * SORTING_BYTES_PER_ROW;
        memory.add(scratch);
        long[] partitions = new long[rows.size()];
        for (int start = 0, end; start < rows.size(); start = end) {
            end = rows.partitionStarts().nextSetBit(start + 1);
            Arrays.fill(partitions, start, end, start);
        }
        RowOrder order = new RowOrder(List.of(
                new RowOrder.Key(0, SimpleType.BIGINT, false, false), new RowOrder.Key(1, valueType, false, false)));
        new RowSorter(order)
                .sort(
                        new FlatColumn[] {
                            LongColumn.of(partitions), collected.build().withNulls(null)
                        },
                        rowsByNumber,
                        0,
                        valueCount);
        memory.add(-scratch);
    }

    @OutOfLine
    private void number() {
        FlatColumn values = collected.build();
        Arrays.fill(numbers, -1);
        int sorted = valueCount;
        valueCount = 0;
        for (int i = 0; i < sorted; i++) {
            int row = rowsByNumber[i];
            if (i == 0
                    || !equalsShare
                    || ValueOrder.compare(valueType, values, rowsByNumber[valueCount - 1], values, row) != 0) {
                rowsByNumber[valueCount++] = row;
            }
            numbers[row] = valueCount - 1;
        }
    }
}
