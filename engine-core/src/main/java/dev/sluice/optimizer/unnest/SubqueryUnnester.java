package dev.sluice.optimizer.unnest;

import static java.util.Objects.requireNonNull;

import dev.sluice.optimizer.rule.Conjuncts;
import dev.sluice.optimizer.support.Effects;
import dev.sluice.optimizer.support.Expressions;
import dev.sluice.optimizer.support.OptimizerContext;
import dev.sluice.optimizer.support.Plans;
import dev.sluice.optimizer.support.Uniqueness;
import dev.sluice.plan.Aggregate;
import dev.sluice.plan.Apply;
import dev.sluice.plan.Filter;
import dev.sluice.plan.Join;
import dev.sluice.plan.PlanNode;
import dev.sluice.plan.Project;
import dev.sluice.plan.SharedScan;
import dev.sluice.plan.Unnest;
import dev.sluice.plan.Values;
import dev.sluice.plan.With;
import dev.sluice.plan.expression.Expression;
import dev.sluice.plan.expression.Logical;
import dev.sluice.plan.expression.Variable;
import dev.sluice.plan.expression.Variables;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Replaces every {@link Apply} by joins. No subquery is ever run once for each row.
 *
 * <p>A first walk takes those that are plain joins, the innermost first. The rest need a {@link DependentJoin}, and go from
 * the outermost inwards: in the other order, each would carry the outer values of all the queries around it.
 */
public final class SubqueryUnnester {
    private final OptimizerContext context;
    private final Variables variables;
    private final Effects effects;
    private final Conjuncts conjuncts;
    private final Quantifiers quantifiers;

    public SubqueryUnnester(OptimizerContext context, Effects effects, Conjuncts conjuncts) {
        this.context = context;
        this.variables = context.variables();
        this.effects = effects;
        this.conjuncts = conjuncts;
        this.quantifiers = new Quantifiers(variables, effects, this::toJoins);
    }

    public PlanNode unnest(PlanNode plan) {
        return withDomains(asPlainJoins(plan));
    }

    private PlanNode withDomains(PlanNode node) {
        return (node instanceof Apply apply ? withDomain(apply) : node).mapInputs(this::withDomains);
    }

    private PlanNode asPlainJoins(PlanNode node) {
        if (node instanceof Filter filter) {
            return unnestBelow(filter.input(), Logical.conjuncts(filter.predicate()));
        }
        PlanNode mapped = node.mapInputs(this::asPlainJoins);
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
            Apply filtered = (Apply) apply.withInputs(List.of(input, asPlainJoins(apply.subquery())));
            return Plans.filter(toJoins(quantifiers.twoValued(filtered, terms)), split.above());
        }
        if (node instanceof Project project && project.anyMatch(Apply.class::isInstance)) {
            Set<Variable> passed = Plans.columns(project.input());
            Conjuncts.Split split = conjuncts.split(terms, passed, false);
            return Plans.filter(
                    project.withInputs(List.of(unnestBelow(project.input(), split.below()))), split.above());
        }
        return Plans.filter(asPlainJoins(node), terms);
    }

    /** A subquery that needs a domain is left as an {@link Apply}. */
    private PlanNode toJoins(Apply apply) {
        if (apply.kind() == Apply.Kind.ANY) {
            return quantifiers.toJoins(apply);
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
            PlanNode joined = toJoins((Apply) apply.withInputs(List.of(input, project.input())));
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
                return new FixCountBug(context).leftJoin(input, (Aggregate) lifted.plan(), lifted.terms());
            }
        }
        CorrelatedPredicates.Lifted lifted = predicates.lift(subquery);
        return lifted == null ? apply : join(apply, input, lifted.plan(), lifted.terms());
    }

    /** A lateral subquery that reads no table, such as UNNEST of an outer array, runs on the outer rows themselves. */
    private static @Nullable PlanNode besideOuterRow(Apply apply) {
        PlanNode rows = onto(apply.subquery(), apply.input());
        return rows == null ? null : Plans.filter(rows, List.of(apply.condition()));
    }

    private static @Nullable PlanNode onto(PlanNode node, PlanNode outer) {
        if (node.equals(Values.unit())) {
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

    private PlanNode withDomain(Apply apply) {
        Correlation correlation = new Correlation(apply.subquery(), Plans.columns(apply.input()));
        List<Variable> columns = apply.input().outputs();
        List<Variable> outer = List.copyOf(correlation.columns());
        int inputId = variables.nextId();
        int domainId = variables.nextId();

        List<Variable> copies = variables.copiesOf(columns);
        List<Variable> keys = new ArrayList<>(outer);
        keys.replaceAll(column -> copies.get(columns.indexOf(column)));
        // Rows that do not reach the subquery need no answer of their own, so a guard is true throughout the domain and
        // is no key of the join.
        int guard = apply.guard() == null ? -1 : outer.indexOf(apply.guard());
        PlanNode reaching =
                Plans.filter(new SharedScan(inputId, copies), guard < 0 ? List.of() : List.of(keys.get(guard)));
        PlanNode domain = Project.keeping(Aggregate.of(reaching, keys, List.of()), keys);

        DependentJoin.Unnested subquery =
                new DependentJoin(correlation, domainId, context, this::toJoins).unnest(apply.subquery());
        PlanNode rows = new SharedScan(inputId, columns);
        List<Expression> same = new ArrayList<>(Expressions.notDistinct(outer, subquery.domain()));
        if (guard >= 0) {
            same.remove(guard);
        }
        PlanNode joined = apply.kind() == Apply.Kind.ANY
                ? quantifiers.toJoins(new Apply(
                        apply.kind(), rows, Plans.filter(subquery.plan(), same), apply.condition(), apply.mark()))
                : join(apply, rows, subquery.plan(), same);
        return new With(inputId, Project.keeping(apply.input(), columns), new With(domainId, domain, joined));
    }

    private PlanNode join(Apply apply, PlanNode left, PlanNode right, List<Expression> correlated) {
        Expression condition = Logical.and(Expressions.concat(correlated, List.of(apply.condition())));
        return switch (apply.kind()) {
            case INNER -> Join.on(Join.Kind.INNER, left, right, condition);
            case LEFT -> Join.on(Join.Kind.LEFT, left, right, condition);
            case SCALAR -> scalar(left, right, condition);
            case EXISTS, ANY -> Plans.mark(left, right, condition, requireNonNull(apply.mark()));
        };
    }

    private static PlanNode scalar(PlanNode left, PlanNode right, Expression condition) {
        if (Expressions.isTrue(condition)) {
            // As a table of one row, the value can be joined wherever it is first of use.
            PlanNode value = Uniqueness.hasExactlyOneRow(right)
                    ? right
                    : Join.on(Join.Kind.SINGLE, Values.unit(), right, condition);
            return Join.on(Join.Kind.INNER, left, value, condition);
        }
        return Join.on(
                Uniqueness.matchesOnce(right, condition) ? Join.Kind.LEFT : Join.Kind.SINGLE, left, right, condition);
    }
}
