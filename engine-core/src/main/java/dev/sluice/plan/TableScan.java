package dev.sluice.plan;

import static com.google.common.base.Preconditions.checkArgument;

import dev.sluice.plan.expression.Expression;
import dev.sluice.plan.expression.Variable;
import java.util.List;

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
