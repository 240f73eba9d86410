package dev.sluice.plan;

import static com.google.common.base.Preconditions.checkArgument;

import dev.sluice.plan.expression.ColumnRange;
import dev.sluice.plan.expression.Expression;
import dev.sluice.plan.expression.Logical;
import dev.sluice.plan.expression.Variable;
import dev.sluice.spi.connector.Domain;
import dev.sluice.spi.connector.ScanRequest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The rows of a table that pass a filter.
 *
 * @param id tells the scans of a statement apart, so that splits find theirs
 * @param columns for each output, the index of its column in the table
 * @param filter over the outputs. One that only the filter reads is not decoded further
 */
public record TableScan(int id, TableHandle table, List<Variable> outputs, List<Integer> columns, Expression filter)
        implements PlanNode {
    public TableScan {
        outputs = List.copyOf(outputs);
        columns = List.copyOf(columns);
        checkArgument(outputs.size() == columns.size(), "Each output needs a column");
    }

    /** The index in the table of an output's column. */
    public int columnOf(Variable output) {
        return columns.get(outputs.indexOf(output));
    }

    /** What to ask of the table, given the filter with the values of its parameters. */
    public ScanRequest request(Expression boundFilter, int pageSize) {
        Map<Integer, List<Domain>> domains = new HashMap<>();
        Map<List<Integer>, List<Domain>> fieldDomains = new HashMap<>();
        for (Expression conjunct : Logical.conjuncts(boundFilter)) {
            ColumnRange range = ColumnRange.ofColumnOrField(conjunct);
            if (range != null && range.path().isEmpty()) {
                domains.computeIfAbsent(columnOf(range.column()), column -> new ArrayList<>())
                        .add(range.domain());
            } else if (range != null) {
                List<Integer> path = new ArrayList<>(range.path());
                path.add(0, columnOf(range.column()));
                fieldDomains.computeIfAbsent(path, field -> new ArrayList<>()).add(range.domain());
            }
        }
        return new ScanRequest(columns, intersectEach(domains), intersectEach(fieldDomains), pageSize);
    }

    private static <K> Map<K, Domain> intersectEach(Map<K, List<Domain>> domains) {
        Map<K, Domain> common = new HashMap<>();
        domains.forEach((key, all) -> common.put(key, Domain.intersection(all)));
        return common;
    }

    @Override
    public List<PlanNode> inputs() {
        return List.of();
    }

    @Override
    public PlanNode withInputs(List<PlanNode> inputs) {
        return this;
    }

    @Override
    public <R> R accept(PlanVisitor<R> visitor) {
        return visitor.visitTableScan(this);
    }
}
