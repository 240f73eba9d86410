package dev.sluice.analyzer;

import dev.sluice.function.registry.FunctionRegistry;
import dev.sluice.plan.expression.Cast;
import dev.sluice.plan.expression.Constant;
import dev.sluice.plan.expression.Expression;
import dev.sluice.plan.expression.FieldAccess;
import dev.sluice.plan.expression.IsNull;
import dev.sluice.plan.expression.Not;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.type.RowType;
import dev.sluice.spi.type.SimpleType;
import dev.sluice.spi.type.Slice;
import dev.sluice.sql.tree.SqlExpression;
import java.util.ArrayList;
import java.util.List;

/** Gives an expression its type. It dispatches; the constructs that take work have classes of their own. */
final class ExpressionAnalyzer implements SqlExpression.Visitor<Expression> {
    private final Clause clause;
    private final FunctionRegistry functions;

    ExpressionAnalyzer(Clause clause) {
        this.clause = clause;
        this.functions = clause.context().functions;
    }

    @Override
    public Expression visitLiteral(SqlExpression.Literal syntax) {
        return Literals.plain(syntax);
    }

    @Override
    public Expression visitTypedLiteral(SqlExpression.TypedLiteral syntax) {
        return Literals.typed(syntax, clause.context());
    }

    @Override
    public Expression visitInterval(SqlExpression.Interval syntax) {
        return Literals.interval(syntax, clause);
    }

    @Override
    public Expression visitParameter(SqlExpression.Parameter syntax) {
        List<? extends Expression> parameters = clause.environment().parameters();
        if (syntax.index() >= parameters.size()) {
            throw new SluiceException(ErrorCode.INVALID_QUERY, "Parameter " + (syntax.index() + 1) + " has no value");
        }
        return parameters.get(syntax.index());
    }

    @Override
    public Expression visitName(SqlExpression.Name syntax) {
        return ColumnNames.resolve(clause, syntax.name());
    }

    @Override
    public Expression visitField(SqlExpression.Field syntax) {
        return ColumnNames.field(clause.analyze(syntax.row()), syntax.name());
    }

    @Override
    public Expression visitSubscript(SqlExpression.Subscript syntax) {
        Expression base = clause.analyze(syntax.base());
        Expression index = clause.analyze(syntax.index());
        if (base.type() == SimpleType.JSON && index.type() == SimpleType.VARCHAR) {
            return functions.call("$json_member", base, index);
        }
        if (base.type() == SimpleType.VARCHAR && SimpleType.isInteger(index.type())) {
            return SharedOperands.reuse(
                    clause.context(), index, position -> functions.call("list_slice", base, position, position));
        }
        if (!(base.type() instanceof RowType row)) {
            return functions.call("$subscript", base, index);
        }
        if (index instanceof Constant key && key.value() instanceof Slice name) {
            return ColumnNames.field(base, name.toStringUtf8());
        }
        int size = row.fields().size();
        if (SimpleType.isInteger(index.type())
                && index instanceof Constant constant
                && constant.value() instanceof Long position
                && position >= 1
                && position <= size) {
            return new FieldAccess(base, position.intValue() - 1);
        }
        throw new SluiceException(
                ErrorCode.INVALID_QUERY, "The subscript of this row must be a literal from 1 to " + size);
    }

    @Override
    public Expression visitCall(SqlExpression.Call syntax) {
        return new Calls(clause).analyze(syntax);
    }

    @Override
    public Expression visitArithmetic(SqlExpression.Arithmetic syntax) {
        String function =
                switch (syntax.operator()) {
                    case ADD -> "$add";
                    case SUBTRACT -> "$subtract";
                    case MULTIPLY -> "$multiply";
                    case DIVIDE -> "$divide";
                    case MODULUS -> "$modulus";
                };
        return functions.call(function, clause.analyze(syntax.left()), clause.analyze(syntax.right()));
    }

    @Override
    public Expression visitSigned(SqlExpression.Signed syntax) {
        Expression value = clause.analyze(syntax.value());
        // A plus sign does nothing, but applies only to what a minus sign would.
        Expression negated = functions.call("$negate", value);
        return syntax.negative() ? negated : Cast.coerce(value, negated.type());
    }

    @Override
    public Expression visitComparison(SqlExpression.Comparison syntax) {
        return new Comparisons(clause).comparison(syntax);
    }

    @Override
    public Expression visitLogical(SqlExpression.Logical syntax) {
        return new Conditionals(clause).logical(syntax);
    }

    @Override
    public Expression visitNot(SqlExpression.Not syntax) {
        return new Not(clause.predicate(syntax.value()));
    }

    @Override
    public Expression visitIsNull(SqlExpression.IsNull syntax) {
        return new IsNull(clause.analyze(syntax.value()));
    }

    @Override
    public Expression visitBetween(SqlExpression.Between syntax) {
        return new Comparisons(clause).between(syntax);
    }

    @Override
    public Expression visitInList(SqlExpression.InList syntax) {
        return new Comparisons(clause).in(syntax);
    }

    @Override
    public Expression visitLike(SqlExpression.Like syntax) {
        List<SqlExpression> operands = syntax.escape() == null
                ? List.of(syntax.value(), syntax.pattern())
                : List.of(syntax.value(), syntax.pattern(), syntax.escape());
        return functions.call(syntax.ignoreCase() ? "$ilike" : "$like", clause.analyze(operands));
    }

    @Override
    public Expression visitCase(SqlExpression.Case syntax) {
        return new Conditionals(clause).choice(syntax);
    }

    @Override
    public Expression visitCast(SqlExpression.Cast syntax) {
        return new CastAnalyzer(clause, syntax).analyze();
    }

    @Override
    public Expression visitBuiltIn(SqlExpression.BuiltIn syntax) {
        return new Calls(clause)
                .resolve(
                        syntax.name(),
                        new SqlExpression.Call(syntax.location(), syntax.name(), syntax.arguments()),
                        new ArrayList<>());
    }

    @Override
    public Expression visitJsonPathCall(SqlExpression.JsonPathCall syntax) {
        SqlJsonAnalyzer json = new SqlJsonAnalyzer(clause, syntax.input());
        return json.result(
                clause.analyze(syntax.input().document()),
                clause.analyze(syntax.input().path()),
                syntax.result());
    }

    @Override
    public Expression visitStruct(SqlExpression.Struct syntax) {
        return ColumnNames.struct(clause.context(), syntax.names(), clause.analyze(syntax.fields()));
    }

    @Override
    public Expression visitArrayQuantified(SqlExpression.ArrayQuantified syntax) {
        return new Comparisons(clause).quantified(syntax);
    }

    @Override
    public Expression visitArray(SqlExpression.Array syntax) {
        return functions.call("$array", clause.analyze(syntax.elements()));
    }

    @Override
    public Expression visitRow(SqlExpression.Row syntax) {
        if (syntax.fields().isEmpty()) {
            throw new SluiceException(ErrorCode.SYNTAX_ERROR, "A row needs at least one field");
        }
        return functions.call(Comparisons.ROW, clause.analyze(syntax.fields()));
    }

    @Override
    public Expression visitLambda(SqlExpression.Lambda syntax) {
        throw new SluiceException(
                ErrorCode.INVALID_QUERY, "A lambda can only be the argument of a function such as transform or filter");
    }

    @Override
    public Expression visitSubquery(SqlExpression.Subquery syntax) {
        return clause.subqueries().scalar(clause, syntax.query(), false);
    }

    @Override
    public Expression visitArraySubquery(SqlExpression.ArraySubquery syntax) {
        return clause.subqueries().array(clause, syntax.query());
    }

    @Override
    public Expression visitExists(SqlExpression.Exists syntax) {
        return clause.subqueries().exists(clause, syntax.query());
    }

    @Override
    public Expression visitQuantified(SqlExpression.Quantified syntax) {
        return new Comparisons(clause).quantified(syntax);
    }
}
