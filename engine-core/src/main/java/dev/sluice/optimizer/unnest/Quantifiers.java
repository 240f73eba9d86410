package dev.sluice.optimizer.unnest;

import static java.util.Objects.requireNonNull;

import dev.sluice.optimizer.join.JoinKeys;
import dev.sluice.optimizer.support.Effects;
import dev.sluice.optimizer.support.Expressions;
import dev.sluice.optimizer.support.Plans;
import dev.sluice.plan.Aggregate;
import dev.sluice.plan.AggregateCall;
import dev.sluice.plan.Apply;
import dev.sluice.plan.Filter;
import dev.sluice.plan.Join;
import dev.sluice.plan.PlanNode;
import dev.sluice.plan.Project;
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
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The part of {@link SubqueryUnnester} for IN and ANY, whose result is NULL where no row says true but one says NULL. */
final class Quantifiers {
    private final Variables variables;
    private final Effects effects;
    private final Function<Apply, PlanNode> unnester;

    Quantifiers(Variables variables, Effects effects, Function<Apply, PlanNode> unnester) {
        this.variables = variables;
        this.effects = effects;
        this.unnester = unnester;
    }

    /** A filter that needs the mark of ANY to be true, or to be false, does not tell NULL from the other value. */
    Apply twoValued(Apply apply, List<Expression> terms) {
        Variable mark = apply.mark();
        if (apply.kind() != Apply.Kind.ANY || mark == null || ordering(apply) != null) {
            return apply;
        }
        if (terms.contains(mark)) {
            return new Apply(
                    Apply.Kind.EXISTS, apply.input(), apply.subquery(), apply.condition(), mark, apply.guard());
        }
        if (terms.contains(new Not(mark)) && asSearch(apply) == null && !searchesByDomain(apply)) {
            Expression condition = Expressions.notFalse(apply.condition());
            return new Apply(Apply.Kind.EXISTS, apply.input(), apply.subquery(), condition, mark, apply.guard());
        }
        return apply;
    }

    PlanNode toJoins(Apply apply) {
        RowMembership.Search search = asSearch(apply);
        if (search != null && search.keys().size() + search.fields().size() > 1) {
            return new RowMembership(apply, search, variables).plan();
        }
        if (search != null) {
            Comparison key = search.fields().get(0);
            JoinKeys.Side left = new JoinKeys.Side(apply.input(), variables);
            JoinKeys.Side right = new JoinKeys.Side(search.rows(), variables);
            List<Join.Key> keys = List.of(new Join.Key(left.column(key.left()), right.column(key.right()), false));
            return new Join(Join.Kind.MARK_IN, left.plan(), right.plan(), keys, Constant.TRUE, apply.mark(), false);
        }
        if (searchesByDomain(apply)) {
            return apply;
        }
        Comparison ordering = ordering(apply);
        return ordering != null && effects.isDeterministic(ordering)
                ? anyByExtremes(apply, ordering)
                : anyByRank(apply);
    }

    /** The ANY as a search by hash, or null unless it is an IN whose subquery meets the outer row only in equalities. */
    private RowMembership.@Nullable Search asSearch(Apply apply) {
        List<Comparison> fields = fields(apply);
        Correlation correlation = new Correlation(apply.subquery(), Plans.columns(apply.input()));
        CorrelatedPredicates.Lifted lifted =
                new CorrelatedPredicates(correlation, effects, variables).lift(apply.subquery());
        if (lifted == null || fields.isEmpty()) {
            return null;
        }
        List<Comparison> keys = new ArrayList<>();
        for (Expression term : lifted.terms()) {
            Comparison equality = Expressions.asEqualityWith(term, correlation.columns());
            // Keys and fields are computed for all rows, also those that belong to no outer row.
            if (equality == null || !effects.isHarmless(term) || !effects.isHarmless(apply.condition())) {
                return null;
            }
            keys.add(equality.flipped());
        }
        return new RowMembership.Search(lifted.plan(), keys, fields);
    }

    /**
     * Whether it is an IN that becomes a search once its subquery has been run for each of the outer values that it reads. Taking the
     * sought value for one of those would compare it with every row.
     */
    private boolean searchesByDomain(Apply apply) {
        Correlation correlation = new Correlation(apply.subquery(), Plans.columns(apply.input()));
        return !fields(apply).isEmpty()
                && effects.isHarmless(apply.condition())
                && !correlation.columns().isEmpty()
                && new CorrelatedPredicates(correlation, effects, variables).lift(apply.subquery()) == null;
    }

    /** The equalities that the condition is made of, or none if it has anything else. */
    private static List<Comparison> fields(Apply apply) {
        List<Comparison> fields = new ArrayList<>();
        for (Expression term : Logical.conjuncts(apply.condition())) {
            Comparison comparison = comparison(term, apply.subquery());
            if (comparison == null || comparison.operator() != Comparison.Operator.EQUAL) {
                return List.of();
            }
            fields.add(comparison);
        }
        return fields;
    }

    /** The condition of an ANY that compares one value by {@code <}, {@code <>} or the like. */
    private static @Nullable Comparison ordering(Apply apply) {
        Comparison comparison = comparison(apply.condition(), apply.subquery());
        return comparison != null && Expressions.asEquality(comparison) == null ? comparison : null;
    }

    /** The term, if it compares a flat value on its left with one of the subquery on its right. */
    private static @Nullable Comparison comparison(Expression term, PlanNode subquery) {
        if (!(term instanceof Comparison comparison) || comparison.left().type().isNested()) {
            return null;
        }
        Set<Variable> inner = Plans.columns(subquery);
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
        PlanNode joined = unnester.apply(
                new Apply(Apply.Kind.SCALAR, apply.input(), summary, Constant.TRUE, null, apply.guard()));
        return Project.adding(joined, List.of(requireNonNull(apply.mark())), List.of(mark));
    }
}
