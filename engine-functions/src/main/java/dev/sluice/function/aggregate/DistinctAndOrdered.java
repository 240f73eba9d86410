package dev.sluice.function.aggregate;

import dev.sluice.function.Accumulator;
import dev.sluice.function.AggregateImplementation;
import dev.sluice.function.Holistic;
import dev.sluice.plan.AggregateCall;
import dev.sluice.plan.SortKey;
import dev.sluice.plan.expression.Variables;
import dev.sluice.spi.column.ArrayColumn;
import dev.sluice.spi.column.Column;
import dev.sluice.spi.column.RowColumn;
import dev.sluice.spi.column.Vectors;
import dev.sluice.spi.type.RowType;
import dev.sluice.spi.type.Type;
import dev.sluice.value.ArrayColumns;
import dev.sluice.value.ValueOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Gives any aggregate DISTINCT and ORDER BY: it keeps each group's rows, and feeds them to the plain one at the end. */
public final class DistinctAndOrdered {
    /** These leave out NULLs, ignore order, and have a state of a fixed size. */
    private static final Set<String> ARITHMETIC = Set.of(
            "sum",
            "avg",
            "$product",
            "var_pop",
            "var_samp",
            "stddev_pop",
            "stddev_samp",
            "skewness",
            "kurtosis",
            "bitwise_xor_agg");

    private final AggregateCall call;
    private final AggregateImplementation plain;
    private final List<Type> types;

    private DistinctAndOrdered(AggregateCall call, AggregateImplementation plain) {
        this.call = call;
        this.plain = plain;
        types = Variables.types(call.operands());
    }

    public static AggregateImplementation implement(
            AggregateCall call, Type resultType, AggregateImplementation plain) {
        DistinctAndOrdered wrapper = new DistinctAndOrdered(call, plain);
        Collect.Steps steps = Collect.Steps.ofRows(wrapper.types).finishedBy(resultType, wrapper::finish);
        if (!call.distinct()) {
            return steps.implement();
        }
        AggregateImplementation distinct = steps.prunedBy(rows -> wrapper.distinct(rows, wrapper.types.size()))
                .implement();
        if (call.function().equals("count")) {
            return distinct.as(Holistic.Frequency.DISTINCT_COUNT);
        }
        return ARITHMETIC.contains(call.function()) && call.arguments().size() == 1
                ? distinct.as(new Holistic.OfDistinct(plain))
                : distinct;
    }

    private Column finish(ArrayColumn collected) {
        int width = call.arguments().size();
        ArrayColumn rows = call.orderBy().isEmpty() ? collected : ArrayColumns.sorted(collected, order(collected));
        // Rows that differ only in their sort keys are still repeats.
        rows = call.distinct() ? distinct(rows, width) : rows;
        Accumulator accumulator = plain.accumulators().get();
        accumulator.ensureGroups(rows.size());
        if (rows.elements().size() > 0) {
            accumulator.add(
                    ArrayColumns.owners(rows), firstOperands(rows, width).fieldPage());
        }
        return accumulator.results(Vectors.sequence(0, rows.size()), rows.size());
    }

    private ValueOrder order(ArrayColumn rows) {
        List<ValueOrder> orders = new ArrayList<>();
        for (SortKey key : call.orderBy()) {
            int index = call.arguments().size() + orders.size();
            orders.add(ValueOrder.of(
                    types.get(index), ArrayColumns.field(rows, index).elements(), key.descending(), key.nullsFirst()));
        }
        return ValueOrder.inTurn(orders);
    }

    private ArrayColumn distinct(ArrayColumn rows, int width) {
        return ArrayColumns.distinct(rows, RowType.anonymous(types.subList(0, width)), firstOperands(rows, width));
    }

    private static RowColumn firstOperands(ArrayColumn rows, int width) {
        RowColumn operands = (RowColumn) rows.elements();
        return new RowColumn(operands.fields().subList(0, width), null, operands.size());
    }
}
