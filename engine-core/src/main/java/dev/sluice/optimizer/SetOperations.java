package dev.sluice.optimizer;

import dev.sluice.plan.Aggregate;
import dev.sluice.plan.Join;
import dev.sluice.plan.PlanNode;
import dev.sluice.plan.Project;
import dev.sluice.plan.SetOperation;
import dev.sluice.plan.expression.Variable;
import dev.sluice.plan.expression.Variables;
import dev.sluice.spi.type.SimpleType;
import java.util.List;

/**
 * Turns INTERSECT into a semi join and EXCEPT into an anti join, on all columns and with NULLs equal. Without ALL, both
 * sides are made distinct first. With ALL, both number their duplicates, and the n-th copy meets only the n-th.
 */
final class SetOperations {
    private final Variables variables;

    SetOperations(Variables variables) {
        this.variables = variables;
    }

    PlanNode lower(PlanNode plan) {
        return plan.transform(node -> node instanceof SetOperation operation ? toJoins(operation) : node);
    }

    private PlanNode toJoins(SetOperation operation) {
        return switch (operation.kind()) {
            case UNION_ALL -> operation;
            case INTERSECT -> toJoins(operation, Join.Kind.SEMI, false);
            case INTERSECT_ALL -> toJoins(operation, Join.Kind.SEMI, true);
            case EXCEPT -> toJoins(operation, Join.Kind.ANTI, false);
            case EXCEPT_ALL -> toJoins(operation, Join.Kind.ANTI, true);
        };
    }

    private PlanNode toJoins(SetOperation operation, Join.Kind kind, boolean all) {
        List<PlanNode> inputs = operation.inputs();
        List<Variable> columns = inputs.get(0).outputs();
        List<PlanNode> others = inputs.subList(1, inputs.size());
        if (kind == Join.Kind.ANTI && others.size() > 1) {
            // To take several inputs away in turn is to take away their union.
            others = List.of(new SetOperation(
                    SetOperation.Kind.UNION_ALL, others, Plans.copies(operation.outputs(), variables)));
        }
        PlanNode result = withoutEqualRows(inputs.get(0), all);
        List<Variable> compared = result.outputs();
        for (PlanNode other : others) {
            PlanNode right = withoutEqualRows(other, all);
            result = Plans.join(kind, result, right, Expressions.notDistinct(compared, right.outputs()));
        }
        return new Project(result, operation.outputs(), List.copyOf(columns));
    }

    private PlanNode withoutEqualRows(PlanNode input, boolean all) {
        return all
                ? Plans.numberRows(input, input.outputs(), List.of(), variables.create("copy", SimpleType.BIGINT))
                : Aggregate.of(input, input.outputs(), List.of());
    }
}
