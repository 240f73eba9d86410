package dev.sluice.operator;

import dev.sluice.driver.Operator;
import dev.sluice.expression.Program;
import dev.sluice.plan.expression.Expression;
import dev.sluice.plan.expression.Variable;
import dev.sluice.spi.column.ArrayColumn;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.type.Storage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A projection that computes arrays or maps. One row may make thousands of elements, so it takes only as many rows at a time
 * as have lately made a modest number, which keeps its steps short and its batches small.
 */
public final class ArrayProjector implements Operator {
    private static final int FIRST_ROWS = 64;
    private static final long ELEMENTS_PER_STEP = 1 << 18;

    private final Program program;
    private Page page = Page.EMPTY;
    private int done;
    private int rowsPerStep = FIRST_ROWS;

    public ArrayProjector(Program program) {
        this.program = program;
    }

    /** Whether a projection needs this operator. */
    public static boolean suits(List<Expression> expressions) {
        for (Expression expression : expressions) {
            if (!(expression instanceof Variable) && expression.type().storage() == Storage.ARRAY) {
                return true;
            }
        }
        return false;
    }

    @Override
    public void add(Page input) {
        page = input;
        done = 0;
    }

    @Override
    public @Nullable Page next() {
        int count = Math.min(rowsPerStep, page.size() - done);
        if (count == 0) {
            return null;
        }
        Page output = program.project(page.region(done, count));
        done += count;
        rowsPerStep =
                (int) Math.max(1, Math.min(Integer.MAX_VALUE, count * ELEMENTS_PER_STEP / (elements(output) + 1)));
        return output;
    }

    private static long elements(Page output) {
        long elements = 0;
        for (int channel = 0; channel < output.width(); channel++) {
            if (output.column(channel) instanceof ArrayColumn arrays) {
                for (int row = 0; row < arrays.size(); row++) {
                    elements += arrays.length(row);
                }
            }
        }
        return elements;
    }
}
