package dev.sluice.function.aggregate;

import static dev.sluice.spi.type.SimpleType.DOUBLE;

import dev.sluice.build.OutOfLine;
import dev.sluice.function.Accumulator;
import dev.sluice.function.AggregateImplementation;
import dev.sluice.function.FunctionDefinition;
import dev.sluice.spi.column.Column;
import dev.sluice.spi.column.ColumnBuilder;
import dev.sluice.spi.column.DoubleColumn;
import dev.sluice.spi.column.DoubleColumnBuilder;
import dev.sluice.spi.column.FlatColumn;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.column.RowColumn;
import dev.sluice.spi.column.Vectors;
import dev.sluice.spi.type.RowType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A few doubles for each group: the number of rows, and then means and sums of powers of the distance from them. Adding a
 * row is merging a state of one row, by the pairwise formulas of Chan and Pébay, which do not cancel large numbers.
 */
final class Moments implements Accumulator {
    private static final int COUNT = 0;
    private static final int MEAN = 1;
    private static final int SQUARES = 2;

    // Of one operand
    private static final int CUBES = 3;
    private static final int FOURTHS = 4;

    // Of two operands, y and x
    private static final int X_MEAN = 3;
    private static final int X_SQUARES = 4;
    private static final int PRODUCTS = 5;

    private final Statistic statistic;
    private final int width;
    private double[] cells = new double[0];

    private Moments(Statistic statistic) {
        this.statistic = statistic;
        width = statistic.width;
    }

    static AggregateImplementation implement(Statistic statistic) {
        return new AggregateImplementation(
                RowType.anonymous(Collections.nCopies(statistic.width, DOUBLE)), () -> new Moments(statistic));
    }

    @Override
    public void ensureGroups(int count) {
        if ((long) count * width > cells.length) {
            cells = Arrays.copyOf(cells, ColumnBuilder.grown(cells.length, (long) count * width, Double.BYTES));
        }
    }

    @Override
    public void add(int[] groups, Page operands) {
        DoubleColumn first = (DoubleColumn) operands.column(0).flat();
        if (width > PRODUCTS) {
            addPairs(groups, first, (DoubleColumn) operands.column(1).flat());
        } else {
            addNumbers(groups, first);
        }
    }

    @Override
    @OutOfLine
    public void addStates(int[] groups, Column states) {
        List<FlatColumn> fields = ((RowColumn) states.flat()).fields();
        double[] state = new double[width];
        for (int i = 0; i < states.size(); i++) {
            for (int cell = 0; cell < width; cell++) {
                state[cell] = ((DoubleColumn) fields.get(cell)).values()[i];
            }
            if (state[COUNT] > 0) {
                merge(groups[i] * width, state);
            }
        }
    }

    @Override
    @OutOfLine
    public Column states(int[] groups, int count) {
        List<FlatColumn> fields = new ArrayList<>();
        for (int cell = 0; cell < width; cell++) {
            double[] values = new double[count];
            for (int i = 0; i < count; i++) {
                values[i] = cells[groups[i] * width + cell];
            }
            fields.add(new DoubleColumn(values, null, count));
        }
        return new RowColumn(fields, null, count);
    }

    @Override
    @OutOfLine
    public Column results(int[] groups, int count) {
        DoubleColumnBuilder results = new DoubleColumnBuilder(count);
        double[] state = new double[width];
        for (int i = 0; i < count; i++) {
            System.arraycopy(cells, groups[i] * width, state, 0, width);
            results.append(state[COUNT] < statistic.minimumRows ? null : result(state));
        }
        return results.build();
    }

    @Override
    public long retainedBytes() {
        return Vectors.bytes(cells.length, Double.BYTES);
    }

    @OutOfLine
    private void addNumbers(int[] groups, DoubleColumn numbers) {
        for (int i = 0; i < numbers.size(); i++) {
            if (!numbers.isNull(i)) {
                int at = groups[i] * width;
                double share = share(at, 1);
                if (width > FOURTHS) {
                    mergeHigherPowers(at, share, numbers.values()[i], 0, 0, 0);
                }
                mergeSquares(at, 1, share, numbers.values()[i], 0);
            }
        }
    }

    @OutOfLine
    private void addPairs(int[] groups, DoubleColumn ys, DoubleColumn xs) {
        for (int i = 0; i < ys.size(); i++) {
            if (!ys.isNull(i) && !xs.isNull(i)) {
                int at = groups[i] * width;
                double share = share(at, 1);
                mergeProducts(at, share, ys.values()[i], xs.values()[i], 0, 0);
                mergeSquares(at, 1, share, ys.values()[i], 0);
            }
        }
    }

    /** The part that so many more rows will be of a group. */
    private double share(int at, double count) {
        return count / (cells[at + COUNT] + count);
    }

    private void merge(int at, double[] added) {
        double share = share(at, added[COUNT]);
        if (width > PRODUCTS) {
            mergeProducts(at, share, added[MEAN], added[X_MEAN], added[X_SQUARES], added[PRODUCTS]);
        } else if (width > FOURTHS) {
            mergeHigherPowers(at, share, added[MEAN], added[SQUARES], added[CUBES], added[FOURTHS]);
        }
        mergeSquares(at, added[COUNT], share, added[MEAN], added[SQUARES]);
    }

    /** Comes last, since the other steps need the cells that it changes as they were. */
    private void mergeSquares(int at, double count, double share, double mean, double squares) {
        double before = cells[at + COUNT];
        double delta = mean - cells[at + MEAN];
        cells[at + COUNT] = before + count;
        cells[at + MEAN] = moved(cells[at + MEAN], mean, share);
        cells[at + SQUARES] += squares + before * share * delta * delta;
    }

    /** A mean that has moved a share of the way to another, even if the distance between them overflows. */
    private static double moved(double mean, double target, double share) {
        double delta = target - mean;
        return Double.isFinite(delta) ? mean + delta * share : mean * (1 - share) + target * share;
    }

    private void mergeProducts(int at, double share, double mean, double xMean, double xSquares, double products) {
        double before = cells[at + COUNT];
        double delta = mean - cells[at + MEAN];
        double xDelta = xMean - cells[at + X_MEAN];
        cells[at + X_MEAN] = moved(cells[at + X_MEAN], xMean, share);
        cells[at + X_SQUARES] += xSquares + before * share * xDelta * xDelta;
        cells[at + PRODUCTS] += products + before * share * delta * xDelta;
    }

    private void mergeHigherPowers(int at, double share, double mean, double squares, double cubes, double fourths) {
        double weight = cells[at + COUNT] * share;
        double delta = mean - cells[at + MEAN];
        double rest = 1 - share;
        double square = delta * delta;
        cells[at + FOURTHS] += fourths
                + weight * square * square * (rest * rest - rest * share + share * share)
                + 6 * square * (rest * rest * squares + share * share * cells[at + SQUARES])
                + 4 * delta * (rest * cubes - share * cells[at + CUBES]);
        cells[at + CUBES] += cubes
                + weight * square * delta * (rest - share)
                + 3 * delta * (rest * squares - share * cells[at + SQUARES]);
    }

    private @Nullable Double result(double[] state) {
        // A mean is finite exactly if all its numbers are, while the sums of powers depend on the order of the rows.
        if ((statistic != Statistic.REGR_SXX && !Double.isFinite(state[MEAN]))
                || (statistic != Statistic.REGR_SYY && width > PRODUCTS && !Double.isFinite(state[X_MEAN]))) {
            return Double.NaN;
        }
        double rows = state[COUNT];
        double squares = state[SQUARES];
        return switch (statistic) {
            case VAR_POP -> squares / rows;
            case VAR_SAMP -> squares / (rows - 1);
            case STDDEV_POP -> Math.sqrt(squares / rows);
            case STDDEV_SAMP -> Math.sqrt(squares / (rows - 1));
            case SKEWNESS -> Math.sqrt(rows) * state[CUBES] / Math.pow(squares, 1.5);
            case KURTOSIS ->
                (rows - 1)
                        / ((rows - 2) * (rows - 3))
                        * (rows * (rows + 1) * state[FOURTHS] / (squares * squares) - 3 * (rows - 1));
            case COVAR_POP -> state[PRODUCTS] / rows;
            case COVAR_SAMP -> state[PRODUCTS] / (rows - 1);
            case CORR -> squares == 0 || state[X_SQUARES] == 0 ? null : correlation(state);
            case REGR_R2 -> state[X_SQUARES] == 0 ? null : squares == 0 ? 1 : Math.pow(correlation(state), 2);
            case REGR_SXX -> state[X_SQUARES];
            case REGR_SYY -> squares;
            case REGR_SXY -> state[PRODUCTS];
            case REGR_SLOPE -> state[X_SQUARES] == 0 ? null : state[PRODUCTS] / state[X_SQUARES];
            case REGR_INTERCEPT ->
                state[X_SQUARES] == 0 ? null : state[MEAN] - state[PRODUCTS] / state[X_SQUARES] * state[X_MEAN];
        };
    }

    private static double correlation(double[] state) {
        return state[PRODUCTS] / Math.sqrt(state[SQUARES]) / Math.sqrt(state[X_SQUARES]);
    }

    /** The functions, by their names. */
    enum Statistic {
        VAR_POP(3, 1, "The variance of a population."),
        VAR_SAMP(3, 2, "The variance of a sample."),
        STDDEV_POP(3, 1, "The standard deviation of a population."),
        STDDEV_SAMP(3, 2, "The standard deviation of a sample."),
        SKEWNESS(5, 3, "The skewness of a population."),
        KURTOSIS(5, 4, "The unbiased estimate of the excess kurtosis."),
        COVAR_POP(6, 1, "The covariance of a population."),
        COVAR_SAMP(6, 2, "The covariance of a sample."),
        CORR(6, 2, "Pearson's correlation coefficient."),
        REGR_R2(6, 1, "The square of `corr`, and 1 if only the first argument is constant."),
        REGR_SXX(6, 1, "For the pairs (y, x) without a NULL, the sum of (x - mean) times (x - mean)."),
        REGR_SYY(6, 1, "For the pairs (y, x) without a NULL, the sum of (y - mean) times (y - mean)."),
        REGR_SXY(6, 1, "For the pairs (y, x) without a NULL, the sum of (x - mean) times (y - mean)."),
        REGR_SLOPE(6, 2, "The slope of the least-squares line; the first argument is y."),
        REGR_INTERCEPT(6, 2, "The intercept of the least-squares line; the first argument is y.");

        private final int width;
        private final int minimumRows;
        private final String description;

        Statistic(int width, int minimumRows, String description) {
            this.width = width;
            this.minimumRows = minimumRows;
            this.description = description;
        }

        FunctionDefinition define() {
            String parameters = width > PRODUCTS ? "(double, double)" : "(double)";
            return FunctionDefinition.aggregate(
                    name().toLowerCase(Locale.ROOT) + parameters + " -> double",
                    description,
                    (types, context) -> implement(this));
        }
    }
}
