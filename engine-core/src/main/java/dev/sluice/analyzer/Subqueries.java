package dev.sluice.analyzer;

import dev.sluice.plan.Apply;
import dev.sluice.plan.PlanNode;
import dev.sluice.plan.Project;
import dev.sluice.plan.expression.Case;
import dev.sluice.plan.expression.Constant;
import dev.sluice.plan.expression.Expression;
import dev.sluice.plan.expression.Variable;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.type.SimpleType;
import dev.sluice.sql.Limits;
import dev.sluice.sql.tree.Query;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The subqueries of one clause. Each stands in its expression as a variable, which an {@link Apply} later defines. */
final class Subqueries {
    private final Context context;
    private final List<Pending> pending = new ArrayList<>();

    /**
     * A subquery that awaits its input.
     *
     * @param probe for ANY, the value that is sought, which is computed once into {@code probeColumn} if it has one
     * @param guard true for the rows whose expression reaches the subquery
     */
    private record Pending(
            Apply.Kind kind,
            PlanNode plan,
            Expression condition,
            @Nullable Variable mark,
            @Nullable Variable probeColumn,
            Expression probe,
            Expression guard) {
        Pending(Apply.Kind kind, PlanNode plan, @Nullable Variable mark) {
            this(kind, plan, Constant.TRUE, mark, null, Constant.TRUE, Constant.TRUE);
        }
    }

    Subqueries(Context context) {
        this.context = context;
    }

    boolean isEmpty() {
        return pending.isEmpty();
    }

    void addAll(Subqueries others) {
        pending.addAll(others.pending);
    }

    Expression scalar(Clause clause, Query query, boolean mayBeRow) {
        PlanNode plan = analyze(clause, query);
        List<Variable> columns = plan.outputs();
        if (columns.size() > 1) {
            if (!mayBeRow) {
                throw new SluiceException(
                        ErrorCode.INVALID_QUERY,
                        "A subquery that is used as a value must have one column, but this has " + columns.size());
            }
            Expression row = context.functions.call(Comparisons.ROW, List.<Expression>copyOf(columns));
            plan = new Project(plan, List.of(context.variables.create("row", row.type())), List.of(row));
        }
        pending.add(new Pending(Apply.Kind.SCALAR, plan, null));
        return plan.outputs().get(0);
    }

    Expression exists(Clause clause, Query query) {
        Variable mark = context.variables.create("exists", SimpleType.BOOLEAN);
        pending.add(new Pending(Apply.Kind.EXISTS, analyze(clause, query), mark));
        return mark;
    }

    /** Whether a test of the probe against the subquery's columns is true for any of its rows. */
    Expression any(
            Clause clause, Query query, Expression probe, BiFunction<Expression, List<Variable>, Expression> test) {
        if (clause.readsLambdaParameter(probe)) {
            throw new SluiceException(
                    ErrorCode.NOT_SUPPORTED, "The parameter of a lambda cannot be compared with a subquery");
        }
        PlanNode plan = analyze(clause, query);
        Variable probeColumn = context.isDeterministic(probe) ? null : context.variables.create("probe", probe.type());
        Variable mark = context.variables.create("any", SimpleType.BOOLEAN);
        pending.add(new Pending(
                Apply.Kind.ANY,
                plan,
                test.apply(probeColumn == null ? probe : probeColumn, plan.outputs()),
                mark,
                probeColumn,
                probe,
                Constant.TRUE));
        return mark;
    }

    private PlanNode analyze(Clause clause, Query query) {
        if (pending.size() >= Limits.DEPTH) {
            throw Limits.tooDeep(query.location());
        }
        return clause.environment().inside(clause).analyze(query).node();
    }

    int mark() {
        return pending.size();
    }

    /** Says that the subqueries since the mark are reached only where a condition is true. */
    void guardSince(int mark, Clause clause, Supplier<Expression> condition) {
        if (mark == pending.size()) {
            return;
        }
        Expression guard = condition.get();
        // A guard is a second evaluation of the condition, so it must be sure to agree with the first.
        if (!context.isDeterministic(guard) || clause.readsLambdaParameter(guard)) {
            return;
        }
        for (int i = mark; i < pending.size(); i++) {
            Pending old = pending.get(i);
            Expression both = old.guard() == Constant.TRUE ? guard : Case.of(guard, old.guard(), Constant.FALSE);
            pending.set(
                    i,
                    new Pending(
                            old.kind(), old.plan(), old.condition(), old.mark(), old.probeColumn(), old.probe(), both));
        }
    }

    /** The columns of the input that the tests and guards read. What the subqueries themselves read is captured. */
    Set<Variable> inputs() {
        Set<Variable> read = new HashSet<>();
        for (Pending subquery : pending) {
            read.addAll(subquery.probe().variables());
            read.addAll(subquery.guard().variables());
        }
        return read;
    }

    PlanNode plan(PlanNode input) {
        return plan(input, UnaryOperator.identity());
    }

    /** @param rewrite puts the clause's expressions in terms of the input's columns */
    PlanNode plan(PlanNode input, UnaryOperator<Expression> rewrite) {
        PlanNode node = input;
        for (Pending subquery : pending) {
            if (subquery.probeColumn() != null) {
                node = Project.adding(node, List.of(subquery.probeColumn()), List.of(rewrite.apply(subquery.probe())));
            }
            Apply apply = new Apply(
                    subquery.kind(), node, subquery.plan(), rewrite.apply(subquery.condition()), subquery.mark());
            node = subquery.guard() == Constant.TRUE
                    ? apply
                    : Guards.apply(context, apply, rewrite.apply(subquery.guard()));
        }
        return node;
    }
}
