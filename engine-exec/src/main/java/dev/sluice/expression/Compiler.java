package dev.sluice.expression;

import dev.sluice.build.OutOfLine;
import dev.sluice.function.ColumnFunction;
import dev.sluice.function.ParameterBindings;
import dev.sluice.function.RowFunction;
import dev.sluice.function.ScalarImplementation;
import dev.sluice.function.cast.TextParser;
import dev.sluice.plan.expression.Call;
import dev.sluice.plan.expression.Case;
import dev.sluice.plan.expression.Cast;
import dev.sluice.plan.expression.Coalesce;
import dev.sluice.plan.expression.ColumnRange;
import dev.sluice.plan.expression.Comparison;
import dev.sluice.plan.expression.Constant;
import dev.sluice.plan.expression.Expression;
import dev.sluice.plan.expression.ExpressionVisitor;
import dev.sluice.plan.expression.FieldAccess;
import dev.sluice.plan.expression.In;
import dev.sluice.plan.expression.IsNull;
import dev.sluice.plan.expression.Lambda;
import dev.sluice.plan.expression.Logical;
import dev.sluice.plan.expression.Not;
import dev.sluice.plan.expression.Parameter;
import dev.sluice.plan.expression.Try;
import dev.sluice.plan.expression.Variable;
import dev.sluice.spi.column.Column;
import dev.sluice.spi.column.RowColumn;
import dev.sluice.spi.type.Int128;
import dev.sluice.spi.type.SimpleType;
import dev.sluice.spi.type.Storage;
import dev.sluice.value.Coercions;
import dev.sluice.value.Decimals;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns expressions into evaluators. */
final class Compiler {
    private final ParameterBindings bindings;
    private final BatchSizer batches;
    /** The costly expressions that stand in more than one place. */
    private final Set<Expression> repeated = new HashSet<>();
    /** Whether everything here is already computed for each entry of a dictionary. */
    private final boolean withinDictionary;

    Compiler(ParameterBindings bindings, List<Expression> roots, BatchSizer batches) {
        this(bindings, roots, batches, false);
    }

    private Compiler(ParameterBindings bindings, List<Expression> roots, BatchSizer batches, boolean withinDictionary) {
        this.batches = batches;
        this.bindings = bindings;
        this.withinDictionary = withinDictionary;
        Set<Expression> seen = new HashSet<>();
        for (Expression root : roots) {
            findRepeated(root, seen);
        }
    }

    @OutOfLine
    Evaluator compile(Expression expression, EvaluationScope scope) {
        boolean shared = expression instanceof Variable || isRepeated(expression);
        Evaluator evaluator = shared ? scope.find(expression) : null;
        if (evaluator != null) {
            return evaluator;
        }
        Variable string = onlyString(expression);
        if (string == null) {
            evaluator = expression.accept(new Dispatch(scope));
        } else {
            EvaluationScope own = new EvaluationScope(null, List.of(string));
            Evaluator body = new Compiler(bindings, List.of(expression), batches, true).compile(expression, own);
            evaluator = new DictionaryAwareEvaluator(scope, compile(string, scope), body);
        }
        if (shared) {
            scope.remember(expression, evaluator);
        }
        return evaluator;
    }

    /** How a call or cast is computed, if it may become part of the kernel of the call around it. */
    @Nullable
    ScalarImplementation fusable(Expression expression) {
        boolean fusable = (expression instanceof Call || expression instanceof Cast)
                && !isRepeated(expression)
                && onlyString(expression) == null;
        return fusable ? implementation(expression) : null;
    }

    @OutOfLine
    Evaluator compile(Expression callOrCast, ScalarImplementation implementation, EvaluationScope scope) {
        Evaluator evaluator = implementation instanceof RowFunction function
                ? new FusedCalls(scope, callOrCast.type(), function, this)
                : new ColumnCallEvaluator(scope, (ColumnFunction) implementation, this);
        return batches.watch(evaluator, callOrCast.type());
    }

    @OutOfLine
    private ScalarImplementation implementation(Expression callOrCast) {
        ColumnFunction byMembers = callOrCast instanceof Cast cast ? MemberCasts.of(cast) : null;
        if (byMembers != null) {
            return byMembers;
        }
        return callOrCast instanceof Call call
                ? bindings.functions().scalar(call, bindings.query())
                : bindings.functions().cast((Cast) callOrCast, bindings.query());
    }

    /** For TRY: a cast to a narrower integer leaves out the numbers that do not fit, each of which would cost an exception. */
    private static Expression withinRange(Expression value) {
        if (!(value instanceof Cast cast
                && SimpleType.isInteger(cast.type())
                && SimpleType.isInteger(cast.value().type())
                && !Coercions.holdsAllOf(cast.type(), cast.value().type())
                && cast.value() instanceof Variable)) {
            return value;
        }
        long largest = Decimals.largest(cast.type());
        Expression number = cast.value();
        Expression fits = Logical.and(List.of(
                new Comparison(Comparison.Operator.LESS_OR_EQUAL, number, new Constant(number.type(), largest)),
                new Comparison(
                        Comparison.Operator.GREATER_OR_EQUAL, number, new Constant(number.type(), -largest - 1))));
        return Case.of(fits, cast, Constant.nullOf(cast.type()));
    }

    /** For TRY: a divisor of zero becomes NULL, for the same reason. */
    private Expression withoutZeroDivisor(Expression value) {
        if (!(value instanceof Call call
                && (call.name().equals("$divide") || call.name().equals("$modulus"))
                && Coercions.isNumber(call.argument(1).type())
                && !(call.argument(1) instanceof Constant)
                && !call.argument(1).anyMatch(Try.class::isInstance)
                && bindings.functions().isDeterministic(call.argument(1)))) {
            return value;
        }
        Expression divisor = call.argument(1);
        Storage storage = divisor.type().storage();
        Object zero = storage == Storage.DOUBLE ? (Object) 0.0 : storage == Storage.INT128 ? Int128.of(0) : (Object) 0L;
        Expression isZero = new Comparison(Comparison.Operator.EQUAL, divisor, new Constant(divisor.type(), zero));
        return new Call(
                call.name(),
                List.of(call.argument(0), Case.of(isZero, Constant.nullOf(divisor.type()), divisor)),
                call.type());
    }

    private boolean isRepeated(Expression expression) {
        return !repeated.isEmpty() && isCostly(expression) && repeated.contains(expression);
    }

    private void findRepeated(Expression expression, Set<Expression> seen) {
        if (isCostly(expression)
                && !seen.add(expression)
                && bindings.functions().isDeterministic(expression)) {
            repeated.add(expression);
            return;
        }
        for (Expression child : expression.children()) {
            findRepeated(child, seen);
        }
    }

    private static boolean isCostly(Expression expression) {
        return expression instanceof Call
                || expression instanceof Cast
                || expression instanceof Case
                || expression instanceof Try;
    }

    /** The string column on which alone an expression depends, if there is one. */
    @OutOfLine
    private @Nullable Variable onlyString(Expression expression) {
        if (withinDictionary
                || expression instanceof Variable
                || expression.anyMatch(
                        node -> node instanceof Variable column && column.type().storage() != Storage.BYTES)) {
            return null;
        }
        Set<Variable> columns = expression.variables();
        return columns.size() == 1 && bindings.functions().isDeterministic(expression)
                ? columns.iterator().next()
                : null;
    }

    private final class Dispatch implements ExpressionVisitor<Evaluator> {
        private final EvaluationScope scope;

        Dispatch(EvaluationScope scope) {
            this.scope = scope;
        }

        @Override
        public Evaluator visitConstant(Constant constant) {
            return new ConstantEvaluator(scope, constant);
        }

        @Override
        public Evaluator visitVariable(Variable variable) {
            throw new IllegalStateException("No column for " + variable);
        }

        @Override
        public Evaluator visitParameter(Parameter parameter) {
            throw new IllegalStateException("Unbound " + parameter);
        }

        @Override
        public Evaluator visitCall(Call call) {
            return compile(call, implementation(call), scope);
        }

        @Override
        public Evaluator visitCast(Cast cast) {
            Variable column = ColumnRange.columnOf(cast);
            return column != null ? compile(column, scope) : compile(cast, implementation(cast), scope);
        }

        @Override
        public Evaluator visitComparison(Comparison comparison) {
            Comparison normal = comparison.left() instanceof Constant ? comparison.flipped() : comparison;
            return ComparisonEvaluator.of(
                    scope,
                    normal.operator(),
                    normal.left().type(),
                    compile(normal.left(), scope),
                    compile(normal.right(), scope));
        }

        @Override
        public Evaluator visitLogical(Logical logical) {
            EvaluationScope undecided = scope.child();
            return new AndOrEvaluator(
                    scope,
                    logical.operator() == Logical.Operator.OR,
                    undecided,
                    compileAll(logical.terms(), undecided));
        }

        @Override
        public Evaluator visitNot(Not not) {
            return new NotEvaluator(scope, compile(not.value(), scope));
        }

        @Override
        public Evaluator visitIsNull(IsNull isNull) {
            return new IsNullEvaluator(scope, compile(isNull.value(), scope));
        }

        @Override
        public Evaluator visitIn(In in) {
            Evaluator value = compile(in.value(), scope);
            if (in.items().stream().allMatch(Constant.class::isInstance)) {
                return in.value().type().isNested()
                        ? new NestedInEvaluator(scope, value, in)
                        : new InEvaluator(scope, value, in);
            }
            EvaluationScope undecided = scope.child();
            Evaluator inherited = undecided.inherit(value);
            List<Evaluator> tests = new ArrayList<>();
            for (Evaluator item : compileAll(in.items(), undecided)) {
                tests.add(ComparisonEvaluator.of(
                        undecided, Comparison.Operator.EQUAL, in.value().type(), inherited, item));
            }
            return new AndOrEvaluator(scope, true, undecided, tests);
        }

        @Override
        public Evaluator visitCase(Case choice) {
            return CaseEvaluator.of(scope, choice, Compiler.this);
        }

        @Override
        public Evaluator visitCoalesce(Coalesce coalesce) {
            EvaluationScope missing = scope.child();
            return new CoalesceEvaluator(scope, coalesce.type(), missing, compileAll(coalesce.values(), missing));
        }

        @Override
        public Evaluator visitTry(Try attempt) {
            EvaluationScope tried = scope.child();
            return new TryEvaluator(
                    scope,
                    attempt.type(),
                    compile(TextParser.leniently(withinRange(withoutZeroDivisor(attempt.value()))), tried));
        }

        @Override
        public Evaluator visitFieldAccess(FieldAccess access) {
            Evaluator row = compile(access.row(), scope);
            return new Evaluator(scope) {
                @Override
                Column compute(int count) {
                    return ((RowColumn) row.flat()).field(access.index());
                }
            };
        }

        @Override
        public Evaluator visitLambda(Lambda lambda) {
            throw new IllegalStateException("A lambda is not a value");
        }

        private List<Evaluator> compileAll(List<Expression> expressions, EvaluationScope inner) {
            List<Evaluator> evaluators = new ArrayList<>(expressions.size());
            for (Expression expression : expressions) {
                evaluators.add(compile(expression, inner));
            }
            return evaluators;
        }
    }
}
