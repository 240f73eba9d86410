package dev.sluice.operator.aggregation;

import dev.sluice.driver.OperatorContext;
import dev.sluice.spi.column.Vectors;
import dev.sluice.spi.type.Type;
import java.util.ArrayList;
import java.util.List;

/**
 * An aggregation in terms of channels. Pages of rows and pages of states both start with the keys; a page of states then
 * has a column for each aggregate.
 */
record AggregationSpec(
        OperatorContext context,
        List<Type> keyTypes,
        List<Type> inputTypes,
        List<BoundAggregate> aggregates,
        boolean outputsStates) {
    int[] keyChannels() {
        return Vectors.sequence(0, keyTypes.size());
    }

    List<Type> stateTypes() {
        List<Type> types = new ArrayList<>(keyTypes);
        aggregates.forEach(aggregate -> types.add(aggregate.implementation().stateType()));
        return types;
    }

    GroupTable newTable() {
        return new GroupTable(keyTypes, aggregates);
    }
}
