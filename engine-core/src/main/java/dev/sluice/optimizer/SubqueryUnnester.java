package dev.sluice.optimizer;

import static java.util.Objects.requireNonNull;

import dev.sluice.plan.Aggregate;
import dev.sluice.plan.AggregateCall;
import dev.sluice.plan.Apply;
import dev.sluice.plan.Filter;
import dev.sluice.plan.Join;
import dev.sluice.plan.PlanNode;
import dev.sluice.plan.Project;
import dev.sluice.plan.SharedScan;
import dev.sluice.plan.Unnest;
import dev.sluice.plan.With;
import dev.sluice.plan.expression.Case;
import dev.sluice.plan.expression.Comparison;
import dev.sluice.plan.expression.Constant;
import dev.sluice.plan.expression.Expression;
import dev.sluice.plan.expression.IsNull;
import dev.sluice.plan.expression.Logical;
import dev.sluice.plan.expression.Not;
import dev.sluice.plan.expression.Variable;
import dev.sluice.plan.expression.Variables;
import dev.sluice.spi.type.SimpleType;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Replaces every {@link Apply} by joins, the innermost first. No subquery is ever run once for each row. */
final class SubqueryUnnester {
    private final OptimizerContext context;
    private final Variables variables;
    private final Effects effects;
    private final Conjuncts conjuncts;

    SubqueryUnnester(OptimizerContext context, Effects effects, Conjuncts conjuncts) {
        this.context = context;
        this.variables = context.variables();
        this.effects = effects;
        this.conjuncts = conjuncts;
    }

    PlanNode unnest(PlanNode node) {
        if (node instanceof Filter filter) {
            return unnestBelow(filter.input(), Logical.conjuncts(filter.predicate()));
        }
        PlanNode mapped = node.mapInputs(this::unnest);
        return mapped instanceof Apply apply ? toJoins(apply) : mapped;
    }

    /**
     * The terms that need no subquery go below it first. Otherwise the outer rows, which unnesting may have to read twice,
     * would be the whole product of the FROM clause.
     */
    private PlanNode unnestBelow(PlanNode node, List<Expression> terms) {
        if (node instanceof Apply apply) {
            Conjuncts.Split split =
                    conjuncts.split(terms, Plans.columns(apply.input()), apply.kind() == Apply.Kind.INNER);
            PlanNode input = unnestBelow(apply.input(), split.below());
            Apply filtered = new Apply(apply.kind(), input, unnest(apply.subquery()), apply.condition(), apply.mark());
            return Plans.filter(toJoins(twoValued(filtered, terms)), split.above());
        }
        if (node instanceof Project project && Plans.anyMatch(project, Apply.class::isInstance)) {
            Set<Variable> passed = Plans.columns(project.input());
            Conjuncts.Split split = conjuncts.split(terms, passed, false);
            return Plans.filter(
                    project.withInputs(List.of(unnestBelow(project.input(), split.below()))), split.above());
        }
        return Plans.filter(unnest(node), terms);
    }

    /** A filter that needs the mark of ANY to be true, or to be false, does not tell NULL from the other value. */
    private static Apply twoValued(Apply apply, List<Expression> terms) {
        Variable mark = apply.mark();
        if (apply.kind() != Apply.Kind.ANY || mark == null || ordering(apply) != null) {
            return apply;
        }
        if (terms.contains(mark)) {
            return new Apply(Apply.Kind.EXISTS, apply.input(), apply.subquery(), apply.condition(), mark);
        }
        if (terms.contains(new Not(mark)) && (inKey(apply) == null || isCorrelated(apply))) {
            Expression condition = Expressions.notFalse(apply.condition());
            return new Apply(Apply.Kind.EXISTS, apply.input(), apply.subquery(), condition, mark);
        }
        return apply;
    }

    private static boolean isCorrelated(Apply apply) {
        return new Correlation(apply.subquery(), Plans.columns(apply.input())).affects(apply.subquery());
    }

    private PlanNode toJoins(Apply apply) {
        if (apply.kind() == Apply.Kind.ANY) {
            return any(apply);
        }
        PlanNode input = apply.input();
        PlanNode subquery = apply.subquery();
        Correlation correlation = new Correlation(subquery, Plans.columns(input));
        if (!correlation.affects(subquery)) {
            return join(apply, input, subquery, List.of());
        }
        boolean keepsEveryRow = apply.mark() == null && Expressions.isTrue(apply.condition());
        if (keepsEveryRow && subquery instanceof Project project && Uniqueness.hasExactlyOneRow(project)) {
            // With exactly one row, the projection can as well be computed beside the outer row.
            PlanNode joined = toJoins(new Apply(apply.kind(), input, project.input(), Constant.TRUE, null));
            return Plans.alsoKeeping(project, joined, input.outputs());
        }
        if (apply.kind() == Apply.Kind.INNER) {
            PlanNode direct = besideOuterRow(apply);
            if (direct != null) {
                return direct;
            }
        }
        CorrelatedPredicates predicates = new CorrelatedPredicates(correlation, effects, variables);
        if (keepsEveryRow
                && subquery instanceof Aggregate aggregate
                && aggregate.keys().isEmpty()) {
            CorrelatedPredicates.Lifted lifted = predicates.liftAggregate(aggregate);
            if (lifted != null) {
                return new EmptyGroups(context).leftJoin(input, (Aggregate) lifted.plan(), lifted.terms());
            }
        }
        CorrelatedPredicates.Lifted lifted = predicates.lift(subquery);
        return lifted == null ? withDomain(apply, correlation) : join(apply, input, lifted.plan(), lifted.terms());
    }

    /** A lateral subquery that reads no table, such as UNNEST of an outer array, runs on the outer rows themselves. */
    private static @Nullable PlanNode besideOuterRow(Apply apply) {
        PlanNode rows = onto(apply.subquery(), apply.input());
        return rows == null ? null : Plans.filter(rows, List.of(apply.condition()));
    }

    private static @Nullable PlanNode onto(PlanNode node, PlanNode outer) {
        if (node.equals(Plans.unit())) {
            return outer;
        }
        boolean rowByRow = node instanceof Project || node instanceof Filter || node instanceof Unnest;
        PlanNode input = rowByRow ? onto(node.inputs().get(0), outer) : null;
        if (input == null) {
            return null;
        }
        return node instanceof Project project
                ? Plans.alsoKeeping(project, input, outer.outputs())
                : node.withInputs(List.of(input));
    }

    private PlanNode withDomain(Apply apply, Correlation correlation) {
        List<Variable> columns = apply.input().outputs();
        List<Variable> outer = List.copyOf(correlation.columns());
        int inputId = variables.nextId();
        int domainId = variables.nextId();

        List<Variable> copies = Plans.copies(columns, variables);
        List<Variable> keys = new ArrayList<>(outer);
        keys.replaceAll(column -> copies.get(columns.indexOf(column)));
        PlanNode domain = Project.keeping(Aggregate.of(new SharedScan(inputId, copies), keys, List.of()), keys);

        DependentJoin.Unnested subquery =
                new DependentJoin(correlation, domainId, context, this::toJoins).unnest(apply.subquery());
        PlanNode joined = join(
                apply,
                new SharedScan(inputId, columns),
                subquery.plan(),
                Expressions.notDistinct(outer, subquery.domain()));
        return new With(inputId, Project.keeping(apply.input(), columns), new With(domainId, domain, joined));
    }

    private PlanNode join(Apply apply, PlanNode left, PlanNode right, List<Expression> correlated) {
        Expression condition = Logical.and(Expressions.concat(correlated, List.of(apply.condition())));
        return switch (apply.kind()) {
            case INNER -> Join.on(Join.Kind.INNER, left, right, condition);
            case LEFT -> Join.on(Join.Kind.LEFT, left, right, condition);
            case SCALAR -> scalar(left, right, condition);
            case EXISTS, ANY -> new Join(Join.Kind.MARK, left, right, List.of(), condition, apply.mark(), false);
        };
    }

    private static PlanNode scalar(PlanNode left, PlanNode right, Expression condition) {
        if (Expressions.isTrue(condition)) {
            // As a table of one row, the value can be joined wherever it is first of use.
            PlanNode value = Uniqueness.hasExactlyOneRow(right)
                    ? right
                    : Join.on(Join.Kind.SINGLE, Plans.unit(), right, condition);
            return Join.on(Join.Kind.INNER, left, value, condition);
        }
        return Join.on(
                Uniqueness.matchesOnce(right, condition) ? Join.Kind.LEFT : Join.Kind.SINGLE, left, right, condition);
    }

    private PlanNode any(Apply apply) {
        Comparison key = inKey(apply);
        if (key != null && !isCorrelated(apply)) {
            JoinKeys.Side left = new JoinKeys.Side(apply.input(), variables);
            JoinKeys.Side right = new JoinKeys.Side(apply.subquery(), variables);
            List<Join.Key> keys = List.of(new Join.Key(left.column(key.left()), right.column(key.right()), false));
            return new Join(Join.Kind.MARK_IN, left.plan(), right.plan(), keys, Constant.TRUE, apply.mark(), false);
        }
        Comparison ordering = ordering(apply);
        return ordering != null && effects.isDeterministic(ordering)
                ? anyByExtremes(apply, ordering)
                : anyByRank(apply);
    }

    /** The condition of an ANY that is an IN over one value. */
    private static @Nullable Comparison inKey(Apply apply) {
        Comparison comparison = comparison(apply);
        return comparison != null && comparison.operator() == Comparison.Operator.EQUAL ? comparison : null;
    }

    /** The condition of an ANY that compares one value by {@code <}, {@code <>} or the like. */
    private static @Nullable Comparison ordering(Apply apply) {
        Comparison comparison = comparison(apply);
        return comparison != null && Expressions.asEquality(comparison) == null ? comparison : null;
    }

    /** The condition, if it compares a flat value on its left with one of the subquery on its right. */
    private static @Nullable Comparison comparison(Apply apply) {
        if (!(apply.condition() instanceof Comparison comparison)
                || Expressions.isNested(comparison.left().type())) {
            return null;
        }
        Set<Variable> inner = Plans.columns(apply.subquery());
        Comparison turned = Expressions.reads(comparison.left(), inner) ? comparison.flipped() : comparison;
        return !Expressions.reads(turned.left(), inner) && Expressions.readsOnly(turned.right(), inner) ? turned : null;
    }

    /** Only the least and the greatest value, and whether there is a NULL, can decide {@code x < ANY (...)}. */
    private PlanNode anyByExtremes(Apply apply, Comparison comparison) {
        Variable value = variables.create("value", comparison.right().type());
        Variable least = variables.copyOf(value);
        Variable greatest = variables.copyOf(value);
        Variable values = variables.create("values", SimpleType.BIGINT);
        Variable rows = variables.create("rows", SimpleType.BIGINT);
        PlanNode summary = Aggregate.of(
                new Project(apply.subquery(), List.of(value), List.of(comparison.right())),
                List.of(),
                List.of(
                        AggregateCall.of(least, "min", List.of(value)),
                        AggregateCall.of(greatest, "max", List.of(value)),
                        AggregateCall.of(values, "count", List.of(value)),
                        AggregateCall.of(rows, "count", List.of())));
        Expression any = Logical.or(List.of(
                new Comparison(comparison.operator(), comparison.left(), least),
                new Comparison(comparison.operator(), comparison.left(), greatest),
                Case.of(Expressions.equal(values, rows), Constant.FALSE, Constant.nullOf(SimpleType.BOOLEAN))));
        return marked(apply, summary, Case.of(Expressions.equal(rows, Constant.bigint(0)), Constant.FALSE, any));
    }

    /** The OR over the rows is the greatest of their outcomes, ranked false, NULL, true. */
    private PlanNode anyByRank(Apply apply) {
        Variable holds = variables.create("holds", SimpleType.BOOLEAN);
        Variable rank = variables.create("rank", SimpleType.BIGINT);
        Variable best = variables.copyOf(rank);
        PlanNode tested = new Project(apply.subquery(), List.of(holds), List.of(apply.condition()));
        PlanNode ranked = new Project(
                new Filter(tested, Expressions.notFalse(holds)),
                List.of(rank),
                List.of(Case.of(holds, Constant.bigint(1), Constant.bigint(0))));
        PlanNode summary = Aggregate.of(ranked, List.of(), List.of(AggregateCall.of(best, "max", List.of(rank))));
        Expression whenFound = Case.of(
                Expressions.equal(best, Constant.bigint(1)), Constant.TRUE, Constant.nullOf(SimpleType.BOOLEAN));
        return marked(apply, summary, Case.of(new IsNull(best), Constant.FALSE, whenFound));
    }

    private PlanNode marked(Apply apply, PlanNode summary, Expression mark) {
        PlanNode joined = toJoins(new Apply(Apply.Kind.SCALAR, apply.input(), summary, Constant.TRUE, null));
        return Project.adding(joined, List.of(requireNonNull(apply.mark())), List.of(mark));
    }
}
