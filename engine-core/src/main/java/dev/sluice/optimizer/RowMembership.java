package dev.sluice.optimizer;

import static java.util.Objects.requireNonNull;

import dev.sluice.plan.Aggregate;
import dev.sluice.plan.Apply;
import dev.sluice.plan.Join;
import dev.sluice.plan.PlanNode;
import dev.sluice.plan.Project;
import dev.sluice.plan.SharedScan;
import dev.sluice.plan.With;
import dev.sluice.plan.expression.Case;
import dev.sluice.plan.expression.Comparison;
import dev.sluice.plan.expression.Constant;
import dev.sluice.plan.expression.Expression;
import dev.sluice.plan.expression.IsNull;
import dev.sluice.plan.expression.Logical;
import dev.sluice.plan.expression.Variable;
import dev.sluice.plan.expression.Variables;
import dev.sluice.spi.type.SimpleType;
import java.util.ArrayList;
import java.util.List;

/**
 * Decides {@code (a, b) IN (SELECT x, y ...)} by hash joins. It is true where a row is equal, and else NULL where a row
 * is equal in all the fields in which neither has a NULL.
 *
 * <p>To find the latter, each side is repeated for the patterns of NULLs that the other has, with those fields blanked.
 * So the work follows the number of rows times the number of patterns, and without NULLs nothing is repeated.
 */
final class RowMembership {
    private final Variables variables;
    private final Variable mark;
    private final int width;
    private final Input probes;
    private final Input values;

    /** A shared subplan whose last columns are the fields to compare. */
    private record Input(int id, Project plan) {}

    /** The fields of one reading of an input. */
    private record Fields(PlanNode plan, List<Variable> columns) {}

    /**
     * Each row beside each pattern of the other side, where one of the two has a NULL.
     *
     * @param pattern for each field, whether the other side has a NULL in it
     * @param blanked the row's fields, with the pattern's NULLs as well as its own
     */
    private record Repeated(PlanNode plan, List<Variable> pattern, List<Expression> blanked) {}

    /** @param equalities each with a field of the outer row on its left, and one of the subquery on its right */
    RowMembership(Apply apply, List<Comparison> equalities, Variables variables) {
        this.variables = variables;
        this.mark = requireNonNull(apply.mark());
        this.width = equalities.size();
        List<Expression> left = equalities.stream().map(Comparison::left).toList();
        List<Expression> right = equalities.stream().map(Comparison::right).toList();
        this.probes = new Input(variables.nextId(), Project.adding(apply.input(), columnsFor(left), left));
        this.values = new Input(variables.nextId(), new Project(apply.subquery(), columnsFor(right), right));
    }

    PlanNode plan() {
        Fields outer = read(probes, probes.plan().outputs());
        Fields inner = read(values);
        Fields undecided = undecided();
        Variable equal = variables.create("equal", SimpleType.BOOLEAN);
        Variable unknown = variables.create("unknown", SimpleType.BOOLEAN);
        List<Expression> equalities = new ArrayList<>();
        for (int i = 0; i < width; i++) {
            equalities.add(
                    Expressions.equal(outer.columns().get(i), inner.columns().get(i)));
        }
        PlanNode marked = Plans.mark(
                Plans.mark(outer.plan(), inner.plan(), Logical.and(equalities), equal),
                undecided.plan(),
                Logical.and(Expressions.notDistinct(outer.columns(), undecided.columns())),
                unknown);
        Expression result =
                Logical.or(List.of(equal, Logical.and(List.of(unknown, Constant.nullOf(SimpleType.BOOLEAN)))));
        PlanNode body = Project.adding(marked, List.of(mark), List.of(result));
        return new With(probes.id(), probes.plan(), new With(values.id(), values.plan(), body));
    }

    /** The probes for which the comparison with some row is NULL. */
    private Fields undecided() {
        Fields outer = read(probes);
        Fields inner = read(values);
        Repeated left = repeat(outer, read(values));
        Repeated right = repeat(inner, read(probes));
        // A probe meets only the rows that have the very pattern by which it was blanked.
        List<Expression> alike = Expressions.notDistinct(
                Expressions.concat(left.blanked(), left.pattern()),
                Expressions.concat(right.blanked(), nullTests(inner)));
        PlanNode found = Plans.join(Join.Kind.SEMI, left.plan(), right.plan(), alike);
        return new Fields(Aggregate.of(found, outer.columns(), List.of()), outer.columns());
    }

    private Repeated repeat(Fields rows, Fields others) {
        List<Expression> tests = nullTests(others);
        List<Variable> pattern = columnsFor(tests);
        PlanNode patterns = Aggregate.of(new Project(others.plan(), pattern, tests), pattern, List.of());
        List<Expression> blanked = new ArrayList<>();
        for (int i = 0; i < width; i++) {
            Variable field = rows.columns().get(i);
            blanked.add(Case.of(pattern.get(i), Constant.nullOf(field.type()), field));
        }
        Expression hasNull = Logical.or(Expressions.concat(pattern, nullTests(rows)));
        return new Repeated(Join.on(Join.Kind.INNER, rows.plan(), patterns, hasNull), pattern, blanked);
    }

    private static List<Expression> nullTests(Fields fields) {
        return fields.columns().stream().<Expression>map(IsNull::new).toList();
    }

    private Fields read(Input input) {
        return read(input, variables.copiesOf(input.plan().outputs()));
    }

    private Fields read(Input input, List<Variable> names) {
        return new Fields(new SharedScan(input.id(), names), names.subList(names.size() - width, names.size()));
    }

    private List<Variable> columnsFor(List<Expression> expressions) {
        return expressions.stream()
                .map(value -> variables.create("field", value.type()))
                .toList();
    }
}
