package dev.sluice.operator.join;

import dev.sluice.driver.MappingOperator;
import dev.sluice.driver.Operator;
import dev.sluice.function.ParameterBindings;
import dev.sluice.operator.scan.DynamicFilter;
import dev.sluice.operator.scan.KeyFilter;
import dev.sluice.plan.expression.ColumnRange;
import dev.sluice.plan.expression.Expression;
import dev.sluice.plan.expression.Variable;
import dev.sluice.spi.column.LongColumn;
import dev.sluice.spi.connector.LongFilter;
import dev.sluice.vector.LongRange;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * The dynamic filter of a join on {@code column > expression} or the like. A probe row can match only if its column is past
 * the least value that the expression has on the build side. For a scalar subquery, that is the whole condition.
 */
public final class InequalityFilter implements DynamicFilter.Offer {
    private final Variable column;
    private final RangeIndex.Inequality inequality;
    private final CompletableFuture<?> built;
    private boolean wanted;

    /** Guarded by this. Null once a value has failed. */
    private @Nullable LongRange range = LongRange.EMPTY;

    private volatile @Nullable KeyFilter filter;

    private InequalityFilter(Variable column, RangeIndex.Inequality inequality, CompletableFuture<?> built) {
        this.column = column;
        this.inequality = inequality;
        this.built = built;
    }

    /** One for each such term of a condition. */
    public static List<InequalityFilter> of(
            Expression condition,
            List<Variable> probeLayout,
            List<Variable> buildLayout,
            ParameterBindings bindings,
            CompletableFuture<?> built) {
        List<InequalityFilter> filters = new ArrayList<>();
        for (RangeIndex.Inequality inequality :
                RangeIndex.inequalities(condition, probeLayout, buildLayout, bindings)) {
            Variable column = ColumnRange.columnOf(inequality.probe());
            if (column != null && KeyFilter.suits(column.type())) {
                filters.add(new InequalityFilter(column, inequality, built));
            }
        }
        return filters;
    }

    public DynamicFilter offer() {
        return new DynamicFilter(column, this, false);
    }

    /** Whether a scan has accepted the offer. */
    public boolean isWanted() {
        return wanted;
    }

    /** An operator that the build side has to go through. */
    public Operator newObserver(List<Variable> layout, ParameterBindings bindings) {
        RangeIndex.Numbers numbers = new RangeIndex.Numbers(inequality.build(), layout, bindings);
        return MappingOperator.of(page -> {
            LongColumn values = numbers.of(page);
            widen(values == null ? null : LongRange.of(values, 0));
            return page;
        });
    }

    @Override
    public CompletableFuture<?> accept() {
        wanted = true;
        return built;
    }

    @Override
    public @Nullable KeyFilter filter() {
        return filter;
    }

    private synchronized void widen(@Nullable LongRange more) {
        range = range == null || more == null ? null : range.union(more);
        filter = range == null || range.isEmpty()
                ? null
                : new KeyFilter(
                        inequality.buildIsLarger()
                                ? new LongFilter(Long.MIN_VALUE, range.max(), null)
                                : new LongFilter(range.min(), Long.MAX_VALUE, null));
    }
}
