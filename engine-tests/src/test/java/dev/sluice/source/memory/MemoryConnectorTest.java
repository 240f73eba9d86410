package dev.sluice.source.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.sluice.columnar.Chunk;
import dev.sluice.columnar.DictionaryEncodedStrings;
import dev.sluice.columnar.MemoryTable;
import dev.sluice.memory.MemoryBudget;
import dev.sluice.spi.column.BytesColumnBuilder;
import dev.sluice.spi.column.Column;
import dev.sluice.spi.column.ConstantColumn;
import dev.sluice.spi.column.LongColumn;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.column.Selection;
import dev.sluice.spi.column.Vectors;
import dev.sluice.spi.connector.Domain;
import dev.sluice.spi.connector.LongFilter;
import dev.sluice.spi.connector.PageSink;
import dev.sluice.spi.connector.PageSource;
import dev.sluice.spi.connector.RowIds;
import dev.sluice.spi.connector.ScanRequest;
import dev.sluice.spi.connector.SourcePage;
import dev.sluice.spi.connector.Split;
import dev.sluice.spi.connector.Table;
import dev.sluice.spi.connector.TableDefinition;
import dev.sluice.spi.connector.TableWriter;
import dev.sluice.spi.type.Field;
import dev.sluice.spi.type.RowType;
import dev.sluice.spi.type.SimpleType;
import dev.sluice.spi.type.Slices;
import dev.sluice.spi.type.Type;
import dev.sluice.vector.RandomColumns;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class MemoryConnectorTest {
    private static final List<Field> NUMBERS = List.of(new Field("n", SimpleType.BIGINT));

    private static final List<Field> STRINGS = List.of(new Field("s", SimpleType.VARCHAR));

    private final MemoryBudget budget = new MemoryBudget();
    private final MemoryConnector memory = new MemoryConnector(budget);

    static IntStream seeds() {
        return IntStream.range(0, 200);
    }

    @AfterEach
    void closingReleasesEverything() {
        memory.stop();
        assertThat(budget.reserved()).isZero();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void givesBackWhatWasWrittenInItsOrder(int seed) {
        Random random = new Random(seed);
        List<Type> types = RandomColumns.types(random, 3);
        List<List<Object>> rows = RandomColumns.rows(random, types, seed % 67 == 0 ? Chunk.MAX_ROWS + 10 : 600 + seed);
        write(memory.createTable(
                "default", "t", TableDefinition.of(RowType.anonymous(types).fields()), false));

        for (int start = 0, end; start < rows.size(); start = end) {
            end = Math.min(rows.size(), start + 1 + random.nextInt(rows.size() / 2));
            write(stored().insert(), RandomColumns.page(random, types, rows.subList(start, end)));
        }

        assertThat(read(table())).isEqualTo(rows);
        assertThat(budget.reserved()).isEqualTo(table().retainedBytes());
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void filtersOnTheStoredFormAgreeWithTheValues(int seed) {
        Random random = new Random(seed);
        List<List<Object>> rows = RandomColumns.rows(random, List.of(SimpleType.BIGINT), 500);
        write(
                memory.createTable("default", "t", TableDefinition.of(NUMBERS), false),
                RandomColumns.page(random, List.of(SimpleType.BIGINT), rows));
        long low =
                rows.get(random.nextInt(500)).get(0) instanceof Long value ? Math.min(value, Long.MAX_VALUE - 200) : 0;
        LongFilter filter = new LongFilter(
                low, low + 200, random.nextBoolean() ? null : random.longs(4).toArray());
        ScanRequest request = new ScanRequest(List.of(0), Map.of(), 500);
        Selection selection = Selection.all(500);
        int first = seed % 3 == 0 ? 7 : 0;
        selection.keep(Vectors.sequence(first, 500 - first), 500 - first);

        boolean filtered = table().splits(request).get(0).open(request).next().filter(0, filter, selection);

        assertThat(Arrays.copyOf(selection.positions(), selection.count()))
                .isEqualTo(IntStream.range(first, 500)
                        .filter(i -> !filtered || (rows.get(i).get(0) instanceof Long value && filter.test(value)))
                        .toArray());
    }

    @Test
    void rowByRowInsertsLeaveFewChunks() {
        write(memory.createTable("default", "t", TableDefinition.of(NUMBERS), false));
        for (int i = 0; i < 1000; i++) {
            write(stored().insert(), new Page(1, LongColumn.of(i)));
        }

        assertThat(table().chunks()).hasSizeLessThanOrEqualTo(10);
        assertThat(table().statistics().column(0).distinctValues()).isBetween(900.0, 1000.0);
    }

    @Test
    void chunksThatAreSmallOnlyWhileCodedAreNotMerged() {
        write(memory.createTable(
                "default", "t", TableDefinition.of(List.of(new Field("s", SimpleType.VARCHAR))), false));
        for (int i = 0; i < 4; i++) {
            write(
                    stored().insert(),
                    new Page(1000, ConstantColumn.of(SimpleType.VARCHAR, Slices.utf8Slice("x".repeat(10_000)), 1000)));
        }

        assertThat(table().chunks()).hasSize(4);
    }

    /** The last rows have no repeat among them, and are too many to be coded for their number alone. */
    @ParameterizedTest
    @CsvSource({"2499, true", "2500, false"})
    void aLastChunkIsCodedIfMostOfItsStringsAreKnown(int unknown, boolean coded) {
        BytesColumnBuilder strings = new BytesColumnBuilder(0);
        IntStream.concat(
                        IntStream.range(0, Chunk.MAX_ROWS).map(row -> row % 5000),
                        IntStream.range(unknown, unknown + 5000))
                .forEach(number -> strings.appendBytes(Slices.utf8Slice("s" + number)));

        write(
                memory.createTable(
                        "default", "t", TableDefinition.of(List.of(new Field("s", SimpleType.VARCHAR))), false),
                new Page(strings.size(), strings.build()));

        assertThat(table().chunks().get(1).columns().get(0) instanceof DictionaryEncodedStrings)
                .isEqualTo(coded);
    }

    @ParameterizedTest
    @CsvSource({"a, 0", "s100000, 1", "s116383, 1", "s1163830, 0", "s116384, 1", "s132767, 1", "s2, 0", "é, 1"})
    void aScanSkipsTheChunksWhoseStringsLieElsewhere(String wanted, int chunks) {
        BytesColumnBuilder strings = new BytesColumnBuilder(0);
        IntStream.range(0, 3 * Chunk.MAX_ROWS)
                .mapToObj(row -> row < 2 * Chunk.MAX_ROWS ? "s" + (100_000 + (row ^ 77)) : "x" + row)
                .forEach(text ->
                        strings.append(text.equals("x40000") ? null : Slices.utf8Slice(text.replace("x4444", "é"))));
        write(
                memory.createTable("default", "t", TableDefinition.of(STRINGS), false),
                new Page(strings.size(), strings.build()));
        Domain domain = Domain.of(SimpleType.VARCHAR, List.of(Slices.utf8Slice(wanted)));
        assertThat(table().chunks().stream().filter(chunk -> chunk.mayMatch(Map.of(0, domain))))
                .hasSize(chunks);
    }

    @Test
    void aReplacementFailsRatherThanLoseAConcurrentInsert() {
        write(memory.createTable("default", "t", TableDefinition.of(NUMBERS), false), new Page(1, LongColumn.of(1)));
        StoredTable before = stored();
        TableWriter update = before.overwrite();
        write(before.insert(), new Page(1, LongColumn.of(2)));

        assertThatThrownBy(() -> write(update)).hasMessageContaining("Another session changed table t");
        assertThat(read(table())).containsExactly(List.of(1L), List.of(2L));
        assertThat(read(before)).containsExactly(List.of(1L));
    }

    @Test
    void aFailedWriteLeavesNoStringsBehind() {
        write(memory.createTable("default", "t", TableDefinition.of(STRINGS), false), strings(0, 10));
        long before = table().retainedBytes();
        for (int round = 1; round <= 8; round++) {
            TableWriter failing = stored().insert();
            PageSink sink = failing.newSink();
            sink.append(strings(round * 4000, 4000));
            sink.finish();
            assertThat(budget.reserved()).isGreaterThan(before + 4000 * 100);
            failing.abort();
        }
        write(stored().insert(), strings(5, 10));

        assertThat(table().retainedBytes()).isLessThan(3 * before);
        assertThat(budget.reserved()).isEqualTo(table().retainedBytes());
        assertThat(read(table()))
                .isEqualTo(Lists.newArrayList(
                        Iterables.concat(RandomColumns.rowsOf(strings(0, 10)), RandomColumns.rowsOf(strings(5, 10)))));
    }

    @Test
    void aChangeEncodesOnlyTheChunksThatLoseManyRows() {
        write(
                memory.createTable("default", "t", TableDefinition.of(NUMBERS), false),
                new Page(
                        5 * Chunk.MAX_ROWS,
                        LongColumn.of(LongStream.range(0, 5 * Chunk.MAX_ROWS).toArray())));
        MemoryTable before = table();
        write(stored().change(new RowIds()));
        assertThat(table()).isSameAs(before);

        RowIds removed = new RowIds();
        removed.add(Chunk.MAX_ROWS + 7);
        write(stored().change(removed));
        assertThat(table().rows()).isEqualTo(before.rows() - 1);
        assertThat(read(table())).hasSize(5 * Chunk.MAX_ROWS - 1).doesNotContain(List.of(Chunk.MAX_ROWS + 7L));
        assertThat((Object) table().chunks().get(1).columns())
                .isSameAs(before.chunks().get(1).columns());

        RowIds many = new RowIds();
        LongStream.range(0, Chunk.MAX_ROWS / 4).forEach(row -> many.add(Chunk.MAX_ROWS + 8 + row));
        write(stored().change(many));
        assertThat(IntStream.range(0, 5)
                        .filter(i -> table().chunks().get(i) != before.chunks().get(i)))
                .containsExactly(1);
        assertThat(table().chunks().get(1).rows()).isEqualTo(Chunk.MAX_ROWS / 4 * 3 - 1);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6})
    void deletedRowsStayDeletedThroughLaterChanges(int seed) {
        Random random = new Random(seed);
        int size = Chunk.MAX_ROWS + random.nextInt(Chunk.MAX_ROWS);
        write(
                memory.createTable("default", "t", TableDefinition.of(NUMBERS), false),
                new Page(size, LongColumn.of(LongStream.range(0, size).toArray())));
        for (int round = 0; round < 12; round++) {
            RowIds removed = new RowIds();
            List<List<Object>> expected = new ArrayList<>();
            int oneIn = 5 + random.nextInt(40);
            for (List<Object> row : read(stored().withRowIds())) {
                if (random.nextInt(oneIn) == 0) {
                    removed.add((Long) row.get(1));
                } else {
                    expected.add(row.subList(0, 1));
                }
            }
            expected.add(List.of((long) -round));
            write(stored().change(removed), new Page(1, LongColumn.of(new long[] {-round})));

            assertThat(read(table())).isEqualTo(expected);
            assertThat(table().rows()).isEqualTo(expected.size());
            assertThat(budget.reserved()).isEqualTo(table().retainedBytes());
        }
    }

    @Test
    void replacingEveryRowAgainAndAgainDoesNotGrowTheTable() {
        write(memory.createTable("default", "t", TableDefinition.of(STRINGS), false), strings(0, 1000));
        long first = table().retainedBytes();
        for (int round = 1; round <= 30; round++) {
            RowIds all = new RowIds();
            LongStream.range(0, 1000).forEach(all::add);
            write(stored().change(all), strings(round * 1000, 1000));
            assertThat(table().retainedBytes()).isLessThan(5 * first);
        }
        assertThat(read(table())).isEqualTo(RandomColumns.rowsOf(strings(30_000, 1000)));
    }

    @Test
    void partsAreKeptInTheOrderOfTheirNumbers() {
        TableWriter writer = memory.createTable("default", "T", TableDefinition.of(STRINGS), false);
        List<PageSink> sinks = List.of(writer.newSink(), writer.newSink());
        for (int part : new int[] {1, 3, 0, 2}) {
            sinks.get(part % 2).startPart(part);
            sinks.get(part % 2).append(strings(10 * part, 10));
        }
        Lists.reverse(sinks).forEach(PageSink::finish);
        writer.commit();

        assertThat(read(table()))
                .isEqualTo(IntStream.range(0, 40)
                        .mapToObj(number -> List.of(Slices.utf8Slice("x".repeat(100) + number)))
                        .toList());
    }

    private static Page strings(int first, int count) {
        BytesColumnBuilder strings = new BytesColumnBuilder(0);
        IntStream.range(first, first + count)
                .forEach(number -> strings.appendBytes(Slices.utf8Slice("x".repeat(100) + number)));
        return new Page(count, strings.build());
    }

    private MemoryTable table() {
        return stored().entry().rows();
    }

    private StoredTable stored() {
        return (StoredTable) memory.table("default", "T").orElseThrow();
    }

    private static void write(TableWriter writer, Page... pages) {
        PageSink sink = writer.newSink();
        Arrays.stream(pages).forEach(sink::append);
        sink.finish();
        writer.commit();
    }

    private static List<List<Object>> read(Table table) {
        ScanRequest request = new ScanRequest(
                IntStream.range(0, table.columns().size()).boxed().toList(),
                Map.of(),
                table.statistics().rows() % 2 == 0 ? 256 : 250);
        List<List<Object>> rows = new ArrayList<>();
        for (Split split : table.splits(request)) {
            PageSource source = split.open(request);
            for (SourcePage page = source.next(); page != null; page = source.next()) {
                Selection live = new Selection();
                page.select(live);
                List<Column> columns = new ArrayList<>();
                for (int column : request.columns()) {
                    columns.add(page.read(column, live));
                }
                rows.addAll(RandomColumns.rowsOf(new Page(live.count(), columns)));
            }
        }
        return rows;
    }
}
