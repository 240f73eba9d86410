package dev.sluice.analyzer;

import dev.sluice.function.Coercions;
import dev.sluice.function.registry.FunctionRegistry;
import dev.sluice.plan.expression.Case;
import dev.sluice.plan.expression.Constant;
import dev.sluice.plan.expression.Expression;
import dev.sluice.plan.expression.FieldAccess;
import dev.sluice.plan.expression.IsNull;
import dev.sluice.plan.expression.Not;
import dev.sluice.plan.expression.Try;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.type.RowType;
import dev.sluice.spi.type.SimpleType;
import dev.sluice.sql.tree.Term;
import java.util.List;
import java.util.function.Function;

/** Turns a term into a typed expression. It dispatches; the constructs that take work have classes of their own. */
final class TermAnalyzer implements Term.Visitor<Expression> {
    private final Clause clause;
    private final FunctionRegistry functions;

    TermAnalyzer(Clause clause) {
        this.clause = clause;
        this.functions = clause.context().functions;
    }

    @Override
    public Expression visitLiteral(Term.Literal term) {
        return Literals.plain(term);
    }

    @Override
    public Expression visitTypedLiteral(Term.TypedLiteral term) {
        return Literals.typed(term, clause.context());
    }

    @Override
    public Expression visitInterval(Term.Interval term) {
        return Literals.interval(term, clause);
    }

    @Override
    public Expression visitParameter(Term.Parameter term) {
        List<? extends Expression> parameters = clause.environment().parameters();
        if (term.index() >= parameters.size()) {
            throw new SluiceException(ErrorCode.INVALID_QUERY, "Parameter " + (term.index() + 1) + " has no value");
        }
        return parameters.get(term.index());
    }

    @Override
    public Expression visitName(Term.Name term) {
        return ColumnNames.resolve(clause, term.name());
    }

    @Override
    public Expression visitField(Term.Field term) {
        return ColumnNames.field(clause.analyze(term.row()), term.name());
    }

    @Override
    public Expression visitSubscript(Term.Subscript term) {
        Expression base = clause.analyze(term.base());
        Expression index = clause.analyze(term.index());
        if (!(base.type() instanceof RowType row)) {
            return functions.call("$subscript", base, index);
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
    public Expression visitCall(Term.Call term) {
        return new Calls(clause).analyze(term);
    }

    @Override
    public Expression visitArithmetic(Term.Arithmetic term) {
        String function =
                switch (term.operator()) {
                    case ADD -> "$add";
                    case SUBTRACT -> "$subtract";
                    case MULTIPLY -> "$multiply";
                    case DIVIDE -> "$divide";
                    case MODULUS -> "$modulus";
                };
        return functions.call(function, clause.analyze(term.left()), clause.analyze(term.right()));
    }

    @Override
    public Expression visitSigned(Term.Signed term) {
        Expression value = clause.analyze(term.value());
        // A plus sign does nothing, but applies only to what a minus sign would.
        Expression negated = functions.call("$negate", value);
        return term.negative() ? negated : Coercions.coerce(value, negated.type());
    }

    @Override
    public Expression visitComparison(Term.Comparison term) {
        return new Comparisons(clause).comparison(term);
    }

    @Override
    public Expression visitLogical(Term.Logical term) {
        return new Conditionals(clause).logical(term);
    }

    @Override
    public Expression visitNot(Term.Not term) {
        return new Not(clause.predicate(term.value()));
    }

    @Override
    public Expression visitIsNull(Term.IsNull term) {
        return new IsNull(clause.analyze(term.value()));
    }

    @Override
    public Expression visitBetween(Term.Between term) {
        return new Comparisons(clause).between(term);
    }

    @Override
    public Expression visitInList(Term.InList term) {
        return new Comparisons(clause).in(term);
    }

    @Override
    public Expression visitLike(Term.Like term) {
        List<Term> operands = term.escape() == null
                ? List.of(term.value(), term.pattern())
                : List.of(term.value(), term.pattern(), term.escape());
        return functions.call(term.ignoreCase() ? "$ilike" : "$like", clause.analyze(operands));
    }

    @Override
    public Expression visitCase(Term.Case term) {
        return new Conditionals(clause).choice(term);
    }

    @Override
    public Expression visitCast(Term.Cast term) {
        Expression value = clause.analyze(term.value());
        if (!Coercions.canCast(value.type(), term.type())) {
            throw new SluiceException(ErrorCode.TYPE_MISMATCH, "Cannot cast " + value.type() + " to " + term.type());
        }
        if (!term.lenient()) {
            return Coercions.coerce(value, term.type());
        }
        Function<Expression, Expression> attempt = operand -> new Try(Coercions.coerce(operand, term.type()));
        if (!Guards.canFail(clause.context(), value)) {
            return attempt.apply(value);
        }
        // TRY_CAST forgives the cast alone, so the test for NULL first computes the operand outside the TRY.
        return Bindings.reuse(
                clause.context(),
                value,
                operand -> Case.of(new IsNull(operand), Constant.nullOf(term.type()), attempt.apply(operand)));
    }

    @Override
    public Expression visitArray(Term.Array term) {
        return functions.call("$array", clause.analyze(term.elements()));
    }

    @Override
    public Expression visitRow(Term.Row term) {
        if (term.fields().isEmpty()) {
            throw new SluiceException(ErrorCode.SYNTAX_ERROR, "A row needs at least one field");
        }
        return functions.call(Comparisons.ROW, clause.analyze(term.fields()));
    }

    @Override
    public Expression visitLambda(Term.Lambda term) {
        throw new SluiceException(
                ErrorCode.INVALID_QUERY, "A lambda can only be the argument of a function such as transform or filter");
    }

    @Override
    public Expression visitSubquery(Term.Subquery term) {
        return clause.subqueries().scalar(clause, term.query(), false);
    }

    @Override
    public Expression visitExists(Term.Exists term) {
        return clause.subqueries().exists(clause, term.query());
    }

    @Override
    public Expression visitQuantified(Term.Quantified term) {
        return new Comparisons(clause).quantified(term);
    }
}
