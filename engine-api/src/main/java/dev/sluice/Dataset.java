package dev.sluice;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Iterators;
import dev.sluice.cache.CacheName;
import dev.sluice.encoder.ObjectEncoder;
import dev.sluice.encoder.PageCursor;
import dev.sluice.encoder.RowEncoder;
import dev.sluice.execution.Execution;
import dev.sluice.plan.expression.Constant;
import dev.sluice.spi.Encoder;
import dev.sluice.spi.Row;
import dev.sluice.spi.RowCursor;
import dev.sluice.spi.StorageLevel;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.type.Field;
import dev.sluice.text.TextTable;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a query. It is immutable and lazy: each action runs the query anew, as a job of its session, and that is
 * when a fault in it is reported. It is safe to use from many threads.
 *
 * @param <T> the type of a row
 */
public final class Dataset<T> implements Iterable<T> {
    private static final int SHOWN_ROWS = 20;

    private final Session session;
    private final Source source;
    private final RowEncoder<T> encoder;

    /** The query behind a dataset and those that differ from it only in the type of their rows. */
    private static final class Source {
        /** Takes whether the rows of persisted datasets may be read by their names, which a view must not rely on. */
        final Function<Boolean, SqlText> text;

        volatile @Nullable CacheName persisted;

        Source(Function<Boolean, SqlText> text) {
            this.text = text;
        }
    }

    private Dataset(Session session, Source source, RowEncoder<T> encoder) {
        this.session = session;
        this.source = source;
        this.encoder = encoder;
    }

    static <T> Dataset<T> of(Session session, SqlText sql, RowEncoder<T> encoder) {
        return new Dataset<>(session, new Source(byName -> sql), encoder);
    }

    /**
     * The same rows as objects of a class. Columns are matched to its components or properties by name, ignoring case and
     * underscores, and a result of one column also maps to a plain value such as {@code Long}.
     */
    @SuppressWarnings("unchecked") // U is Row in that branch.
    public <U> Dataset<U> as(Class<U> type) {
        return new Dataset<>(
                session, source, type == Row.class ? (RowEncoder<U>) RowEncoder.ROWS : ObjectEncoder.of(type));
    }

    /** As {@link #as(Class)}, for a generic type or one with mappings of your own. */
    public <U> Dataset<U> as(Encoder<U> rows) {
        return new Dataset<>(session, source, Encoders.internal(rows));
    }

    /** Other columns, given as the list of a {@code SELECT}, with a value for each {@code ?}. */
    public Dataset<Row> select(String columns, @Nullable Object... parameters) {
        SqlText head = new SqlText("SELECT " + columns + "\nFROM", session.constants(parameters));
        return derive(input -> input.within(head, SqlText.of("")), RowEncoder.ROWS);
    }

    /** The rows for which a SQL condition is true. */
    public Dataset<T> where(String condition, @Nullable Object... parameters) {
        return followedBy("WHERE " + condition, parameters);
    }

    /** The rows in the order of an {@code ORDER BY} list. Later filters, maps, selections and limits keep that order. */
    public Dataset<T> orderBy(String keys, @Nullable Object... parameters) {
        return followedBy("ORDER BY " + keys, parameters);
    }

    /** At most so many rows. */
    public Dataset<T> limit(long count) {
        checkArgument(count >= 0, "A limit cannot be negative, but was %s", count);
        return limit(Long.toString(count));
    }

    /** The rows that a {@code LIMIT} clause keeps, such as {@code "? OFFSET ?"}. */
    public Dataset<T> limit(String count, @Nullable Object... parameters) {
        return followedBy("LIMIT " + count, parameters);
    }

    /**
     * The rows that pass a test. It runs in this process, on many of the engine's threads at once. If it throws, the query
     * fails with that cause.
     */
    public Dataset<T> filter(Predicate<? super T> predicate) {
        return derive(input -> steps(input).filter(predicate), encoder);
    }

    /** What a function makes of each row. It runs as the test of {@link #filter} does. */
    public <U> Dataset<U> map(Function<? super T, ? extends U> function, Class<U> type) {
        return map(function, Encoders.of(type));
    }

    /** As {@link #map(Function, Class)}, for a generic type or one with mappings of your own. */
    public <U> Dataset<U> map(Function<? super T, ? extends U> function, Encoder<U> results) {
        ObjectEncoder<U> objects = Encoders.internal(results);
        return derive(input -> steps(input).map(function, objects), objects);
    }

    /** The columns, found without running the query. */
    public List<Field> schema() {
        return session.describe(sql(true));
    }

    /** Runs the query and waits for all its rows. Interrupting the thread cancels the job. */
    public List<T> collect() {
        return readAll(session.begin(sql(true)).collect());
    }

    /** Over the rows of {@link #collect}, so that leaving a loop early leaves no job running. */
    @Override
    public Iterator<T> iterator() {
        return collect().iterator();
    }

    /** Runs the query only as fast as its rows are read. Closing the stream cancels the job. */
    public Stream<T> stream() {
        Execution execution = session.begin(sql(true)).stream();
        try {
            Function<Page, List<T>> decoder = encoder.decoder(execution.columns());
            Iterator<List<T>> pages = Stream.generate(execution::nextPage)
                    .takeWhile(Objects::nonNull)
                    .map(decoder)
                    .iterator();
            Iterator<T> rows = Iterators.concat(Iterators.transform(pages, List::iterator));
            return StreamSupport.stream(Spliterators.spliteratorUnknownSize(rows, Spliterator.ORDERED), false)
                    .onClose(execution::close);
        } catch (RuntimeException e) {
            execution.close();
            throw e;
        }
    }

    /** As {@link #stream}, through one reusable row that makes no object for the primitives that it reads. */
    public RowCursor cursor() {
        Execution execution = session.begin(sql(true)).stream();
        return new PageCursor(execution.columns(), execution::nextPage, execution::close);
    }

    /** Plans the query and returns while it runs. Every failure comes through the job's result. */
    public Job<T> submit() {
        Execution execution = session.begin(() -> sql(true)).collect();
        return new Job<>(execution, () -> readAll(execution), session.background.continuations());
    }

    /**
     * The first row.
     *
     * @throws NoSuchElementException if there is none
     */
    public T first() {
        List<T> rows = firstRows(1);
        if (rows.isEmpty()) {
            throw new NoSuchElementException("The dataset has no rows");
        }
        return rows.get(0);
    }

    /** The number of rows. */
    public long count() {
        return session.isQuery(sql(true))
                ? select("count(*)").first().getLong(0)
                : collect().size();
    }

    /** Prints the first 20 rows as a table on standard output. */
    public void show() {
        show(SHOWN_ROWS);
    }

    /** Prints the first rows as a table on standard output. */
    public void show(int count) {
        List<Row> rows = as(Row.class).firstRows(count + 1L);
        ZoneId zone = session.runner.state().settings().timeZone();
        System.out.print(TextTable.of(
                TextTable.headings(schema()),
                rows.stream()
                        .limit(count)
                        .map(row -> TextTable.cells(row, zone))
                        .toList()));
        if (rows.size() > count) {
            System.out.println("(only the first " + count + " rows are shown)");
        }
    }

    /** The plan, as {@code EXPLAIN} gives it. */
    public String explain() {
        SqlText sql = sql(true);
        return of(session, new SqlText("EXPLAIN " + sql.text(), sql.parameters()), RowEncoder.ROWS)
                .as(String.class)
                .first();
    }

    /** Makes or replaces a view of this query for all sessions. */
    public void createView(String name) {
        session.createView(name, sql(false), false);
    }

    /** Makes or replaces a view of this query for this session alone. */
    public void createTemporaryView(String name) {
        session.createView(name, sql(false), true);
    }

    /**
     * Writes the rows to a file, as {@code COPY} does, in the format that its extension names.
     *
     * @return the number of rows
     */
    public long writeTo(Path file) {
        String path = file.getFileSystem() == FileSystems.getDefault()
                ? file.toString()
                : file.toUri().toString();
        return session.execute(
                sql(true).within(SqlText.of("COPY"), SqlText.of("TO '" + path.replace("'", "''") + "'")));
    }

    /** As {@link #persist(StorageLevel)}, in memory while there is room and then on disk. */
    public Dataset<T> persist() {
        return persist(StorageLevel.MEMORY_AND_DISK);
    }

    /**
     * Caches the rows when they are next computed, for this dataset and for any query that means the same. They are
     * computed again whenever a table behind them has changed. Persisting twice is harmless.
     *
     * @return this dataset
     */
    public Dataset<T> persist(StorageLevel level) {
        CacheName known = source.persisted;
        if (known == null || !session.dataCache().contains(known)) {
            SqlText sql = source.text.apply(true);
            source.persisted = session.persisted.add(sql.text(), sql.parameters(), level);
        }
        return this;
    }

    /**
     * Drops what {@link #persist} has cached.
     *
     * @return this dataset
     */
    public Dataset<T> unpersist() {
        CacheName name = source.persisted;
        if (name == null) {
            SqlText sql = source.text.apply(true);
            name = session.persisted.find(sql.text(), sql.parameters());
        }
        if (name != null) {
            session.dataCache().remove(name);
        }
        return this;
    }

    private SqlText sql(boolean byName) {
        CacheName name = source.persisted;
        return byName && name != null && session.dataCache().isFoundByNameOnly(name)
                ? SqlText.of("SELECT * FROM " + name.sql())
                : source.text.apply(byName);
    }

    private <U> Dataset<U> derive(UnaryOperator<SqlText> step, RowEncoder<U> rows) {
        return new Dataset<>(session, new Source(byName -> step.apply(sql(byName))), rows);
    }

    private Dataset<T> followedBy(String clause, @Nullable Object[] parameters) {
        List<Constant> values = session.constants(parameters);
        return derive(input -> input.followedBy(clause, values), encoder);
    }

    private TypedSteps<T> steps(SqlText input) {
        return new TypedSteps<>(session.javaRows, input, session.describe(input), encoder);
    }

    /** A statement such as {@code SHOW} cannot be a subquery. */
    private List<T> firstRows(long count) {
        List<T> rows = (session.isQuery(sql(true)) ? limit(count) : this).collect();
        return rows.subList(0, (int) Math.min(count, rows.size()));
    }

    private List<T> readAll(Execution execution) {
        Function<Page, List<T>> decoder = encoder.decoder(execution.columns());
        List<T> rows = new ArrayList<>();
        for (Page page = execution.nextPage(); page != null; page = execution.nextPage()) {
            rows.addAll(decoder.apply(page));
        }
        return rows;
    }
}
