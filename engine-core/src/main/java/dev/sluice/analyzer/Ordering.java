package dev.sluice.analyzer;

import dev.sluice.plan.Aggregate;
import dev.sluice.plan.AggregateCall;
import dev.sluice.plan.Filter;
import dev.sluice.plan.Frame;
import dev.sluice.plan.Limit;
import dev.sluice.plan.PlanNode;
import dev.sluice.plan.Project;
import dev.sluice.plan.Sort;
import dev.sluice.plan.SortKey;
import dev.sluice.plan.Window;
import dev.sluice.plan.WindowCall;
import dev.sluice.plan.With;
import dev.sluice.plan.expression.Cast;
import dev.sluice.plan.expression.Coalesce;
import dev.sluice.plan.expression.Comparison;
import dev.sluice.plan.expression.Constant;
import dev.sluice.plan.expression.Expression;
import dev.sluice.plan.expression.Logical;
import dev.sluice.plan.expression.Variable;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.type.SimpleType;
import dev.sluice.sql.tree.Query;
import dev.sluice.sql.tree.SqlExpression;
import dev.sluice.value.Coercions;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Plans the {@code ORDER BY}, {@code OFFSET} and {@code LIMIT} or {@code FETCH} of a query. */
record Ordering(Environment environment, Query query) {
    private static final Constant ALL_ROWS = Constant.nullOf(SimpleType.BIGINT);

    PlanNode plan(PlanNode input, List<OrderKey> orderBy, UnaryOperator<Expression> rewrite) {
        PlanNode node = input;
        List<SortKey> keys = new ArrayList<>();
        if (!orderBy.isEmpty()) {
            Projection projection = new Projection(environment.context(), input, rewrite);
            Set<Variable> seen = new HashSet<>();
            for (OrderKey key : orderBy) {
                Variable column = projection.column(key.value());
                if (seen.add(column)) {
                    keys.add(key.over(column));
                }
            }
            node = projection.plan();
        }
        Expression offset = query.offset() == null ? Constant.bigint(0) : offset(query.offset());
        Expression limit = query.limit() == null ? ALL_ROWS : count("LIMIT", query.limit());
        if (query.withTies()) {
            node = withTies(new Limit(node, offset, limit), keys);
            limit = ALL_ROWS;
        }
        if (!keys.isEmpty()) {
            node = new Sort(node, keys, null);
        }
        return query.offset() == null && limit == ALL_ROWS ? node : new Limit(node, offset, limit);
    }

    /** Gathers the one column of a query's plan into an array, by the keys that {@link #plan} has sorted it by. */
    static PlanNode collect(PlanNode query, boolean ordered, Variable array) {
        if (query instanceof With with) {
            return new With(with.id(), with.shared(), collect(with.body(), ordered, array));
        }
        PlanNode rows = ordered && query instanceof Project selection ? selection.input() : query;
        List<SortKey> keys = ordered && (rows instanceof Limit limit ? limit.input() : rows) instanceof Sort sort
                ? sort.keys()
                : List.of();
        return Aggregate.of(
                rows,
                List.of(),
                List.of(new AggregateCall(array, "array_agg", query.outputs(), false, null, keys, null)));
    }

    /** The rows that tie with the last one kept are those whose rank is within the limit. */
    private PlanNode withTies(Limit limit, List<SortKey> keys) {
        if (keys.isEmpty()) {
            throw query.location().error(ErrorCode.INVALID_QUERY, "WITH TIES needs ORDER BY");
        }
        Expression last = limit.rowsRead();
        if (last == null) {
            return limit.input();
        }
        Variable rank = environment.context().variables.create("rank", SimpleType.BIGINT);
        WindowCall ranking = new WindowCall(AggregateCall.of(rank, "rank", List.of()), Frame.DEFAULT, false);
        Expression within = new Comparison(Comparison.Operator.LESS_OR_EQUAL, rank, last);
        Expression keepsAny = new Comparison(Comparison.Operator.GREATER, limit.count(), Constant.bigint(0));
        return new Filter(
                new Window(limit.input(), List.of(), keys, List.of(ranking)),
                new Coalesce(List.of(Logical.and(List.of(within, keepsAny)), Constant.TRUE)));
    }

    /** An offset of NULL skips nothing. */
    private Expression offset(SqlExpression term) {
        Expression offset = count("OFFSET", term);
        return offset instanceof Constant constant && constant.value() != null
                ? offset
                : new Coalesce(List.of(offset, Constant.bigint(0)));
    }

    private Expression count(String place, SqlExpression term) {
        Expression count = environment.withoutColumns(place, term);
        if (!Coercions.canCoerce(count.type(), SimpleType.BIGINT)) {
            throw term.location().error(ErrorCode.TYPE_MISMATCH, place + " must be an integer, but is " + count.type());
        }
        if (count instanceof Constant constant && constant.value() instanceof Long value && value < 0) {
            throw term.location().error(ErrorCode.INVALID_ARGUMENT, place + " cannot be negative");
        }
        return Cast.coerce(count, SimpleType.BIGINT);
    }
}
