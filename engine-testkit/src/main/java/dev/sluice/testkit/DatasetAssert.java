package dev.sluice.testkit;

import dev.sluice.Dataset;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Row;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.type.Field;
import dev.sluice.text.TextTable;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.assertj.core.api.AbstractAssert;
import org.assertj.core.api.AbstractThrowableAssert;
import org.assertj.core.api.Assertions;
import org.assertj.core.api.ListAssert;
import org.assertj.core.api.recursive.comparison.RecursiveComparator;
import org.assertj.core.api.recursive.comparison.RecursiveComparisonConfiguration;
import org.jspecify.annotations.Nullable;
import org.junit.platform.commons.support.ReflectionSupport;

/**
 * Assertions on the rows, columns, plan and failure of a dataset. Where rows differ, the message is a table that marks
 * the missing ones with {@code -} and the unexpected ones with {@code +}.
 *
 * @param <T> the type of a row
 */
public final class DatasetAssert<T> extends AbstractAssert<DatasetAssert<T>, Dataset<T>> {
    private static final RecursiveComparator FIELD_BY_FIELD =
            new RecursiveComparator(RecursiveComparisonConfiguration.builder()
                    .withComparatorForType(Comparator.nullsFirst(BigDecimal::compareTo), BigDecimal.class)
                    .build());

    private @Nullable List<T> rows;

    DatasetAssert(Dataset<T> dataset) {
        super(dataset, DatasetAssert.class);
    }

    /** Just these rows, in this order. Objects are compared field by field, and decimals by their value. */
    @SafeVarargs
    public final DatasetAssert<T> containsExactly(T... expected) {
        return compareObjects(Arrays.asList(expected), true);
    }

    /** As {@link #containsExactly}, in any order. */
    @SafeVarargs
    public final DatasetAssert<T> containsExactlyInAnyOrder(T... expected) {
        return compareObjects(Arrays.asList(expected), false);
    }

    /** Just these rows, in any order: one a line, with bars between values as SQL casts them to text, or {@code NULL}. */
    public DatasetAssert<T> hasRows(String text) {
        return compareText(text, false);
    }

    /** As {@link #hasRows}, in this order. */
    public DatasetAssert<T> hasRowsInOrder(String text) {
        return compareText(text, true);
    }

    /** No rows at all. */
    public DatasetAssert<T> isEmpty() {
        return compareObjects(List.of(), false);
    }

    /** So many rows. */
    public DatasetAssert<T> hasSize(int size) {
        rows().hasSize(size);
        return this;
    }

    /** AssertJ's assertions on the list of rows. */
    public ListAssert<T> rows() {
        return Assertions.assertThat(collected());
    }

    /** These names and types, written as in {@code "id BIGINT", "total DECIMAL(38, 2)"}. The query is not run. */
    public DatasetAssert<T> hasColumns(String... declarations) {
        Assertions.assertThat(actual.schema()).map(Field::toString).containsExactly(declarations);
        return this;
    }

    /** A plan, as {@code EXPLAIN} gives it, in which these texts occur. The query is not run. */
    public DatasetAssert<T> hasPlanContaining(String... texts) {
        Assertions.assertThat(actual.explain()).contains(texts);
        return this;
    }

    /** A plan in which none of these texts occurs. */
    public DatasetAssert<T> hasPlanWithout(String... texts) {
        Assertions.assertThat(actual.explain()).doesNotContain(texts);
        return this;
    }

    /** A failure with this code, on which further assertions can be made. */
    public AbstractThrowableAssert<?, SluiceException> failsWith(ErrorCode code) {
        try {
            collected();
        } catch (SluiceException e) {
            if (e.code() != code) {
                throw new AssertionError("Expected " + code + " but got " + e.code() + ": " + e.getMessage(), e);
            }
            return Assertions.assertThat(e);
        }
        throw failure(
                "Expected %s but the query gave %d rows", code, collected().size());
    }

    private List<T> collected() {
        if (rows == null) {
            rows = actual.collect();
        }
        return rows;
    }

    private DatasetAssert<T> compareObjects(List<T> expected, boolean ordered) {
        RowDiff<T> diff = new RowDiff<>(expected, collected(), DatasetAssert::same);
        return check(diff.describe(ordered, this::headings, DatasetAssert::cells));
    }

    private DatasetAssert<T> compareText(String text, boolean ordered) {
        List<List<String>> found = actual.as(Row.class).collect().stream()
                .map(DatasetAssert::cells)
                .toList();
        RowDiff<List<String>> diff = new RowDiff<>(InlineRows.parse(text), found, List::equals);
        return check(diff.describe(ordered, row -> TextTable.headings(actual.schema()), row -> row));
    }

    private DatasetAssert<T> check(Optional<String> difference) {
        if (difference.isPresent()) {
            throw failure("%s", difference.get());
        }
        return this;
    }

    private static boolean same(@Nullable Object expected, @Nullable Object found) {
        if (Objects.deepEquals(expected, found)) {
            return true;
        }
        return expected instanceof Row wanted && found instanceof Row row
                ? FIELD_BY_FIELD.compare(wanted.values(), row.values()) == 0
                : FIELD_BY_FIELD.compare(expected, found) == 0;
    }

    private List<TextTable.Heading> headings(@Nullable Object sample) {
        if (sample instanceof Record) {
            return Arrays.stream(sample.getClass().getRecordComponents())
                    .map(component -> new TextTable.Heading(component.getName(), false))
                    .toList();
        }
        return sample instanceof Row
                ? TextTable.headings(actual.schema())
                : List.of(new TextTable.Heading("value", false));
    }

    private static List<String> cells(@Nullable Object row) {
        if (row instanceof Row plain) {
            return TextTable.cells(plain, ZoneOffset.UTC);
        }
        if (!(row instanceof Record)) {
            return List.of(String.valueOf(row));
        }
        List<String> cells = new ArrayList<>();
        for (RecordComponent component : row.getClass().getRecordComponents()) {
            cells.add(String.valueOf(ReflectionSupport.invokeMethod(component.getAccessor(), row)));
        }
        return cells;
    }
}
