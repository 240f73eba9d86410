package dev.sluice.analyzer;

import static java.util.Objects.requireNonNull;

import dev.sluice.plan.Apply;
import dev.sluice.plan.PlanNode;
import dev.sluice.plan.Project;
import dev.sluice.plan.Unnest;
import dev.sluice.plan.expression.Case;
import dev.sluice.plan.expression.Coalesce;
import dev.sluice.plan.expression.Constant;
import dev.sluice.plan.expression.Expression;
import dev.sluice.plan.expression.Variable;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.type.ArrayType;
import dev.sluice.spi.type.SimpleType;
import dev.sluice.sql.Limits;
import dev.sluice.sql.tree.Query;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The subqueries of one clause. Each stands in its expression as a variable, which an {@link Apply} later defines. The
 * same goes for values that must be computed just once, and for the elements of {@code unnest}, which subqueries may read.
 */
final class Subqueries {
    private final Context context;
    private final List<Step> pending = new ArrayList<>();
    private final boolean takesUnnest;

    /** The array of each call of {@code unnest}, by its element. Calls of the same level run side by side. */
    private final Map<Variable, Expression> unnested = new LinkedHashMap<>();

    private final Set<Variable> outerElements = new HashSet<>();

    /** For each variable that depends on {@code unnest}, the number of rounds of it that come before. */
    private final Map<Variable, Integer> levels = new HashMap<>();

    /** Puts a node over the rows, given a rewrite of the clause's expressions in terms of their columns. */
    private interface Step {
        PlanNode over(Context context, PlanNode input, UnaryOperator<Expression> rewrite);

        /** What the step reads of the clause. */
        Expression operand();

        /** The step for an expression that is reached only where a condition is true. */
        Step guardedBy(Expression condition);
    }

    private record Definition(Variable column, Expression operand, Subqueries needed, boolean guardable)
            implements Step {
        @Override
        public Step guardedBy(Expression condition) {
            return guardable
                    ? new Definition(column, Case.of(condition, operand, Constant.nullOf(operand.type())), needed, true)
                    : this;
        }

        @Override
        public PlanNode over(Context context, PlanNode input, UnaryOperator<Expression> rewrite) {
            return Project.adding(needed.plan(input, rewrite), List.of(column), List.of(rewrite.apply(operand)));
        }
    }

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
            Expression guard)
            implements Step {
        Pending(Apply.Kind kind, PlanNode plan, @Nullable Variable mark) {
            this(kind, plan, Constant.TRUE, mark, null, Constant.TRUE, Constant.TRUE);
        }

        @Override
        public Expression operand() {
            return probe;
        }

        @Override
        public Step guardedBy(Expression reached) {
            return new Pending(
                    kind,
                    plan,
                    condition,
                    mark,
                    probeColumn,
                    probe,
                    guard == Constant.TRUE ? reached : Case.of(reached, guard, Constant.FALSE));
        }

        @Override
        public PlanNode over(Context context, PlanNode input, UnaryOperator<Expression> rewrite) {
            PlanNode node = probeColumn == null
                    ? input
                    : Project.adding(input, List.of(probeColumn), List.of(rewrite.apply(probe)));
            Apply apply = new Apply(kind, node, plan, rewrite.apply(condition), mark);
            return guard == Constant.TRUE ? apply : Guards.apply(context, apply, rewrite.apply(guard));
        }
    }

    Subqueries(Context context) {
        this(context, false);
    }

    Subqueries(Context context, boolean takesUnnest) {
        this.context = context;
        this.takesUnnest = takesUnnest;
    }

    boolean isEmpty() {
        return pending.isEmpty() && unnested.isEmpty();
    }

    void addAll(Subqueries others) {
        pending.addAll(others.pending);
        unnested.putAll(others.unnested);
        outerElements.addAll(others.outerElements);
        levels.putAll(others.levels);
    }

    boolean takesUnnest() {
        return takesUnnest;
    }

    /** A column that holds the value for every row, after the steps that it needs, which no guard holds back. */
    Variable define(String name, Expression value, Subqueries needed) {
        Variable column = context.variables.create(name, value.type());
        levels.put(column, level(value));
        pending.add(new Definition(column, value, needed, false));
        return column;
    }

    /** Gives a column its value for the subqueries that follow, in the rows that reach them. */
    void defineWhereReached(Variable column, Expression value) {
        if (level(value) > 0) {
            throw new SluiceException(
                    ErrorCode.NOT_SUPPORTED, "A subquery cannot read what unnest gives in the same select list");
        }
        pending.add(new Definition(column, value, new Subqueries(context), true));
    }

    /** Repeats the row for each element of an array, and if outer once for an array that has none. */
    Variable unnest(Expression array, boolean outer) {
        Variable element = context.variables.create("unnest", ((ArrayType) array.type()).element());
        levels.put(element, level(array) + 1);
        unnested.put(element, array);
        if (outer) {
            outerElements.add(element);
        }
        return element;
    }

    private int level(Expression expression) {
        int level = 0;
        for (Variable column : unnested.isEmpty() ? Set.<Variable>of() : expression.variables()) {
            level = Math.max(level, levels.getOrDefault(column, 0));
        }
        return level;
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

    Expression array(Clause clause, Query query) {
        PlanNode rows = analyze(clause, query);
        if (rows.outputs().size() > 1) {
            throw new SluiceException(
                    ErrorCode.INVALID_QUERY,
                    "The query of ARRAY must have one column, but this has "
                            + rows.outputs().size());
        }
        Variable array = context.variables.create(
                "array", new ArrayType(rows.outputs().get(0).type()));
        pending.add(new Pending(
                Apply.Kind.SCALAR, Ordering.collect(rows, !query.orderBy().isEmpty(), array), null));
        return new Coalesce(List.of(array, new Constant(array.type(), List.of())));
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
        levels.put(mark, level(probe));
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
        if (!context.isDeterministic(guard) || clause.readsLambdaParameter(guard) || level(guard) > 0) {
            return;
        }
        for (int i = mark; i < pending.size(); i++) {
            pending.set(i, pending.get(i).guardedBy(guard));
        }
    }

    /** The columns of the input that the tests and guards read. What the subqueries themselves read is captured. */
    Set<Variable> inputs() {
        Set<Variable> read = new HashSet<>();
        for (Step step : pending) {
            read.addAll(step.operand().variables());
            if (step instanceof Pending subquery) {
                read.addAll(subquery.guard().variables());
            }
        }
        return read;
    }

    PlanNode plan(PlanNode input) {
        return plan(input, UnaryOperator.identity());
    }

    /** @param rewrite puts the clause's expressions in terms of the input's columns */
    PlanNode plan(PlanNode input, UnaryOperator<Expression> rewrite) {
        PlanNode node = input;
        for (int level = 0; ; level++) {
            for (Step step : pending) {
                node = level(step.operand()) == level ? step.over(context, node, rewrite) : node;
            }
            List<Variable> elements = new ArrayList<>(unnested.keySet());
            int next = level + 1;
            elements.removeIf(element -> level(element) != next);
            if (elements.isEmpty()) {
                return node;
            }
            Projection arrays = new Projection(context, node, rewrite);
            List<Variable> columns = elements.stream()
                    .map(element -> arrays.column(requireNonNull(unnested.get(element))))
                    .toList();
            node = new Unnest(arrays.plan(), columns, elements, null, !Collections.disjoint(elements, outerElements));
        }
    }
}
