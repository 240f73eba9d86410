package dev.sluice.plan;

import dev.sluice.plan.expression.Variable;
import dev.sluice.plan.expression.Variables;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Repeats each row for the elements of its arrays and maps, side by side, with NULLs after the shorter ones.
 *
 * @param elements a column for each array, and two for each map
 * @param ordinality a BIGINT that counts a row's elements from 1
 * @param outer whether a row without elements comes out once, with NULLs
 */
public record Unnest(
        PlanNode input,
        List<Variable> collections,
        List<Variable> elements,
        @Nullable Variable ordinality,
        boolean outer)
        implements PlanNode {
    public Unnest {
        collections = List.copyOf(collections);
        elements = List.copyOf(elements);
    }

    @Override
    public List<Variable> outputs() {
        List<Variable> outputs = Variables.concat(input.outputs(), elements);
        return ordinality == null ? outputs : Variables.concat(outputs, List.of(ordinality));
    }

    @Override
    public List<PlanNode> inputs() {
        return List.of(input);
    }

    @Override
    public PlanNode withInputs(List<PlanNode> inputs) {
        return new Unnest(inputs.get(0), collections, elements, ordinality, outer);
    }

    @Override
    public <R> R accept(PlanVisitor<R> visitor) {
        return visitor.visitUnnest(this);
    }
}
