package dev.sluice.expression;

import dev.sluice.plan.expression.Case;
import dev.sluice.plan.expression.ColumnRange;
import dev.sluice.plan.expression.Comparison;
import dev.sluice.plan.expression.Constant;
import dev.sluice.plan.expression.Expression;
import dev.sluice.spi.column.Column;
import dev.sluice.spi.column.ConstantColumn;
import dev.sluice.spi.column.LongColumn;
import dev.sluice.spi.type.Storage;
import dev.sluice.vector.IntBuffer;
import dev.sluice.vector.LongBuffer;
import dev.sluice.vector.MaskBuffer;
import dev.sluice.vector.Selections;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A short CASE of longs that only compares and picks columns and constants. Nothing in it can fail, so each condition is
 * tested on all rows, and earlier branches overwrite later ones. That is less work than narrowing the rows.
 */
final class Overlay extends Evaluator {
    private static final int MAX_BRANCHES = 3;

    private final List<Evaluator> conditions = new ArrayList<>();
    private final List<Evaluator> results = new ArrayList<>();
    private final IntBuffer hits = new IntBuffer();
    private final LongBuffer values = new LongBuffer();
    private final MaskBuffer mask = new MaskBuffer();

    /** The last of the results is that of ELSE. */
    Overlay(Scope scope, Case choice, List<Expression> resultExpressions, Compiler compiler) {
        super(scope);
        choice.branches().forEach(branch -> conditions.add(compiler.compile(branch.condition(), scope)));
        resultExpressions.forEach(result -> results.add(compiler.compile(result, scope)));
    }

    static boolean handles(Case choice, List<Expression> results) {
        boolean simple = results.get(0).type().storage() == Storage.LONG
                && choice.branches().size() <= MAX_BRANCHES;
        for (Expression result : results) {
            simple &= isAtHand(result);
        }
        for (Case.When branch : choice.branches()) {
            simple &= isAtHand(branch.condition())
                    || (branch.condition() instanceof Comparison test
                            && isAtHand(test.left())
                            && isAtHand(test.right()));
        }
        return simple;
    }

    @Override
    Column compute(int count) {
        long[] picked = values.take(count);
        int[] rows = hits.take(count);
        boolean[] nulls = null;
        for (int branch = conditions.size(); branch >= 0; branch--) {
            Column result = results.get(branch).column();
            LongColumn source = (LongColumn) (result instanceof ConstantColumn constant ? constant.value() : result);
            // With a step of 0, every row takes the first value.
            int step = result instanceof ConstantColumn ? 0 : -1;
            if (nulls == null && source.nulls() != null) {
                nulls = mask.take(count);
                Arrays.fill(nulls, 0, count, false);
            }
            int taken = branch == conditions.size()
                    ? Selections.all(count, rows)
                    : conditions.get(branch).select(true, rows);
            put(source, step, rows, taken, picked, nulls);
        }
        return new LongColumn(picked, nulls, count);
    }

    private static boolean isAtHand(Expression value) {
        return value instanceof Constant || ColumnRange.columnOf(value) != null;
    }

    private static void put(
            LongColumn source, int step, int[] rows, int count, long[] picked, boolean @Nullable [] nulls) {
        long[] given = source.values();
        for (int i = 0; i < count; i++) {
            picked[rows[i]] = given[rows[i] & step];
        }
        for (int i = 0; nulls != null && i < count; i++) {
            nulls[rows[i]] = source.isNull(rows[i] & step);
        }
    }
}
