package dev.sluice.function.aggregate;

import static java.util.Objects.requireNonNull;

import dev.sluice.function.Accumulator;
import dev.sluice.function.AggregateImplementation;
import dev.sluice.function.value.Containers;
import dev.sluice.plan.AggregateCall;
import dev.sluice.plan.SortKey;
import dev.sluice.plan.expression.Variables;
import dev.sluice.spi.column.PageBuilder;
import dev.sluice.spi.type.RowType;
import dev.sluice.spi.type.StoredValues;
import dev.sluice.spi.type.Type;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives any aggregate DISTINCT and ORDER BY: it keeps each group's rows, and feeds them to the plain one at the end. */
public final class DistinctAndOrdered {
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
        Collect collect = new Collect(wrapper.types, resultType, wrapper::finish);
        return (call.distinct() ? collect.distinct() : collect).implement();
    }

    private @Nullable Object finish(List<@Nullable Object> rows) {
        if (!call.orderBy().isEmpty()) {
            rows.sort(this::compare);
        }
        int width = call.arguments().size();
        PageBuilder page = new PageBuilder(types.subList(0, width), rows.size());
        // Rows that differ only in their sort keys are still repeats.
        Set<@Nullable Object> seen = call.distinct() && width < types.size()
                ? Containers.newSet(RowType.anonymous(types.subList(0, width)))
                : null;
        for (Object row : rows) {
            List<?> arguments = operands(row).subList(0, width);
            if (seen == null || seen.add(arguments)) {
                page.appendRow(arguments);
            }
        }
        Accumulator accumulator = plain.accumulators().get();
        accumulator.ensureGroups(1);
        accumulator.addToOnlyGroup(new int[page.size()], page.build());
        return accumulator.results(new int[1], 1).get(0);
    }

    private int compare(@Nullable Object left, @Nullable Object right) {
        int index = call.arguments().size();
        for (SortKey key : call.orderBy()) {
            Object first = operands(left).get(index);
            Object second = operands(right).get(index);
            int order = StoredValues.compare(types.get(index++), first, second);
            if (order != 0) {
                return (first == null || second == null ? key.nullsFirst() : key.descending()) ? -order : order;
            }
        }
        return 0;
    }

    private List<?> operands(@Nullable Object row) {
        return types.size() == 1 ? Collections.singletonList(row) : (List<?>) requireNonNull(row);
    }
}
