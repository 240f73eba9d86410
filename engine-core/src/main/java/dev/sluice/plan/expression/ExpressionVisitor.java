package dev.sluice.plan.expression;

/** A pass that handles every kind of expression. */
public interface ExpressionVisitor<R> {
    R visitConstant(Constant constant);

    R visitVariable(Variable variable);

    R visitParameter(Parameter parameter);

    R visitCall(Call call);

    R visitCast(Cast cast);

    R visitComparison(Comparison comparison);

    R visitLogical(Logical logical);

    R visitNot(Not not);

    R visitIsNull(IsNull isNull);

    R visitIn(In in);

    R visitCase(Case choice);

    R visitCoalesce(Coalesce coalesce);

    R visitTry(Try attempt);

    R visitFieldAccess(FieldAccess access);

    R visitLambda(Lambda lambda);
}
