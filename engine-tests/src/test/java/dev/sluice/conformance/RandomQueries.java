package dev.sluice.conformance;

import dev.sluice.conformance.RandomExpressions.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes seeded random tables and queries over them. Every query has one right answer, taken as a multiset of rows. */
final class RandomQueries {
    private static final List<Integer> TABLE_SIZES = List.of(0, 1, 4, 7, 12, 24);

    private static final int KEYS = 3_000;

    /** Ends a query whose rows have one right order. */
    static final String ORDERED = " -- ordered";

    private final Random random;
    private final RandomExpressions expressions;
    private final Map<String, List<Kind>> tables = new LinkedHashMap<>();
    private int names;

    /** Whether the query's first table is to be the large one, whose rows span pages and fill hash tables. */
    private boolean wantsLarge;

    /** An item of FROM. */
    private record Source(String sql, List<Value> columns) {}

    /** @param spellsOut whether quantifiers are written with EXISTS, and syntax that DuckDB lacks with its own. All else stays the same */
    RandomQueries(long seed, boolean spellsOut) {
        random = new Random(seed);
        expressions = new RandomExpressions(random, this, spellsOut);
    }

    /** The statements that make the tables. They come before any query. */
    List<String> createTables() {
        List<String> statements = new ArrayList<>();
        for (int size : TABLE_SIZES) {
            String table = "t" + size;
            List<Kind> kinds = concat(List.of(Kind.NUMBER), kinds(4));
            tables.put(table, kinds);
            statements.add("CREATE OR REPLACE TABLE " + table + " ("
                    + list(kinds.size(), i -> "c" + i + " " + kinds.get(i).type) + ")");
            List<Double> nullChances = kinds.stream()
                    .map(kind -> expressions.pick(List.of(0.0, 0.2, 0.2, 0.6)))
                    .toList();
            if (size > 0) {
                statements.add("INSERT INTO " + table + " VALUES "
                        + list(
                                size,
                                row -> "("
                                        + list(kinds.size(), i -> kinds.get(i).literal(random, nullChances.get(i)))
                                        + ")"));
            }
        }
        statements.add(series(
                "large",
                expressions.chance(0.01) ? 150_000 : expressions.pick(List.of(2_500, 9_000)),
                expressions.pick(List.of(40, KEYS + 500))));
        statements.add("INSERT INTO large " + select(tables.get("large"), 500, 9));
        List<Value> columns = aliased("large", tables.get("large")).columns();
        statements.add("DELETE FROM large a0 WHERE a0.c0 % 7 = 0 AND " + expressions.predicate(columns, 1, 0));
        statements.add(
                "UPDATE large a0 SET c1 = " + expressions.leaf(columns.get(1).kind(), columns)
                        + " WHERE a0.c0 % 5 = 0 AND " + expressions.predicate(columns, 1, 0));
        statements.add(series("keyed", KEYS, KEYS));
        return statements;
    }

    Set<String> tableNames() {
        return tables.keySet();
    }

    private String series(String table, int rows, int distinctKeys) {
        List<Kind> kinds = concat(List.of(Kind.NUMBER), kinds(4));
        tables.put(table, kinds);
        return "CREATE OR REPLACE TABLE " + table + " AS " + select(kinds, rows, distinctKeys);
    }

    private String select(List<Kind> kinds, int rows, int distinctKeys) {
        return "SELECT "
                + list(
                        kinds.size(),
                        i -> kinds.get(i)
                                        .series(random, i == 0 ? distinctKeys : expressions.pick(List.of(7, 300, rows)))
                                + " AS c" + i)
                + " FROM range(" + rows + ")";
    }

    String next() {
        names = 0;
        int nesting = expressions.pick(List.of(0, 1, 1, 1, 2));
        if (!expressions.chance(0.12)) {
            wantsLarge = expressions.chance(0.06);
            int width = 1 + random.nextInt(3);
            String query = query(kinds(width), List.of(), wantsLarge ? Math.min(nesting, 1) : nesting);
            return expressions.chance(0.2)
                    ? "SELECT * FROM (" + query + ") result" + orderByAll(width) + ORDERED
                    : query;
        }
        List<Kind> shared = concat(List.of(Kind.NUMBER), kinds(2));
        String definition = query(shared, List.of(), 0);
        tables.put("w", shared);
        String query = "WITH w AS (" + definition + ") " + query(kinds(2), List.of(), nesting);
        tables.remove("w");
        return query;
    }

    /** A query whose columns are named c0, c1 and so on, and which may read the outer values. */
    String query(List<Kind> kinds, List<Value> outer, int nesting) {
        String query = select(kinds, outer, nesting);
        if (expressions.chance(0.12)) {
            query = "(" + query + ") " + expressions.oneOf("UNION", "INTERSECT", "EXCEPT")
                    + expressions.oneOf(" (", " ALL (") + select(kinds, outer, 0) + ")";
        }
        return expressions.chance(0.15)
                ? query + orderByAll(kinds.size()) + " LIMIT " + random.nextInt(5)
                        + expressions.oneOf("", "", " OFFSET 1")
                : query;
    }

    /** A subquery that has at most one row. */
    String scalar(Kind kind, List<Value> outer, int nesting) {
        if (expressions.chance(0.3)) {
            return "(" + select(List.of(kind), outer, nesting) + orderByAll(1) + " LIMIT 1)";
        }
        Source from = from(outer, nesting);
        String having = expressions.chance(0.1) ? " HAVING count(*) " + expressions.oneOf("> 1", "< 2") : "";
        return "(SELECT " + expressions.aggregate(kind, from.columns(), 0) + " FROM " + from.sql()
                + where(from, outer, nesting) + having + ")";
    }

    private String select(List<Kind> kinds, List<Value> outer, int nesting) {
        Source joined = from(outer, nesting);
        // Dividing by a column that an earlier condition has tested must never fail, wherever the optimizer moves
        // either.
        String divisor = expressions.chance(0.15) ? joined.columns().get(0).sql() : null;
        Source from = divisor == null
                ? joined
                : new Source(
                        joined.sql(),
                        concat(
                                joined.columns(),
                                Collections.nCopies(3, new Value("(100 / " + divisor + ")", Kind.NUMBER))));
        String conditions = where(from, outer, nesting);
        String rest = " FROM " + from.sql()
                + (divisor == null
                        ? conditions
                        : " WHERE " + divisor + " <> 0" + conditions.replaceFirst(" WHERE ", " AND "));
        List<Value> own = from.columns();
        if (expressions.chance(0.3)) {
            List<Value> keys = IntStream.range(0, random.nextInt(3))
                    .mapToObj(i -> key(from.columns()))
                    .distinct()
                    .toList();
            List<Value> aggregates = kinds.stream()
                    .map(kind ->
                            new Value(expressions.aggregate(kind, from.columns(), outer.isEmpty() ? nesting : 0), kind))
                    .toList();
            own = concat(keys, aggregates);
            rest += groupBy(keys, outer.isEmpty() || joined.columns().containsAll(keys))
                    + (keys.isEmpty() || expressions.chance(0.3)
                            ? " HAVING count(*) >= 0"
                                    + (expressions.chance(0.4) ? " AND " + expressions.predicate(own, 1, 0) : "")
                            : "");
            return items(kinds, own, own, 0) + rest;
        }
        return items(kinds, own, expressions.chance(0.2) ? concat(own, outer) : own, nesting) + rest;
    }

    private Value key(List<Value> columns) {
        Value column = expressions.pick(columns);
        return expressions.chance(0.8)
                ? column
                : new Value(
                        "coalesce(" + column.sql() + ", " + expressions.of(column.kind(), columns, 1, 0) + ")",
                        column.kind());
    }

    private String items(List<Kind> kinds, List<Value> own, List<Value> scope, int nesting) {
        int windowed = expressions.chance(0.15) ? random.nextInt(kinds.size()) : -1;
        return "SELECT " + (expressions.chance(0.15) ? "DISTINCT " : "")
                + list(
                        kinds.size(),
                        i -> (i == windowed
                                        ? expressions.window(kinds.get(i), own)
                                        : expressions.of(kinds.get(i), scope, 2, nesting))
                                + " AS c" + i);
    }

    /** DuckDB mishandles grouping sets of computed keys in a correlated subquery: see {@link DuckDbFaultsTest}. */
    private String groupBy(List<Value> keys, boolean mayHaveSets) {
        String all = list(keys.size(), i -> keys.get(i).sql());
        return keys.isEmpty()
                ? ""
                : " GROUP BY "
                        + (!mayHaveSets || expressions.chance(0.75)
                                ? all
                                : expressions.oneOf(
                                        "ROLLUP (" + all + ")",
                                        "CUBE (" + all + ")",
                                        "GROUPING SETS ((" + all + "), ("
                                                + keys.get(0).sql() + "))"));
    }

    private String where(Source from, List<Value> outer, int nesting) {
        List<String> conjuncts = new ArrayList<>();
        if (!outer.isEmpty() && expressions.chance(0.6)) {
            conjuncts.add(link(from.columns(), outer));
        }
        while (expressions.chance(conjuncts.isEmpty() ? 0.6 : 0.25)) {
            conjuncts.add(expressions.predicate(
                    expressions.chance(0.3) ? concat(from.columns(), outer) : from.columns(),
                    1 + random.nextInt(2),
                    nesting));
        }
        return conjuncts.isEmpty() ? "" : " WHERE " + String.join(" AND ", conjuncts);
    }

    /** The large table, perhaps joined on its key, which keeps the result small enough to compare. */
    private Source large() {
        wantsLarge = false;
        Source large = aliased("large", tables.get("large"));
        if (expressions.chance(0.4)) {
            return large;
        }
        Source other = expressions.chance(0.6) ? aliased("keyed", tables.get("keyed")) : source(List.of(), 0);
        List<Value> both = concat(large.columns(), other.columns());
        String condition =
                large.columns().get(0).sql() + " = " + other.columns().get(0).sql()
                        + (expressions.chance(0.3) ? " AND " + link(large.columns(), other.columns()) : "");
        return new Source(
                large.sql() + expressions.oneOf(" JOIN ", " JOIN ", " LEFT JOIN ", " RIGHT JOIN ", " FULL JOIN ")
                        + other.sql() + " ON " + condition,
                both);
    }

    private Source from(List<Value> outer, int nesting) {
        if (wantsLarge) {
            return large();
        }
        Source left = source(outer, nesting);
        for (int joins = expressions.pick(outer.isEmpty() ? List.of(0, 0, 1, 1, 2, 3) : List.of(0, 0, 0, 1));
                joins > 0;
                joins--) {
            String kind = expressions.oneOf("INNER", "INNER", "LEFT", "LEFT", "RIGHT", "FULL");
            boolean lateral = nesting > 0 && (kind.equals("INNER") || kind.equals("LEFT")) && expressions.chance(0.1);
            Source right = lateral ? derived(left.columns(), nesting - 1) : source(List.of(), nesting);
            List<Value> both = concat(left.columns(), right.columns());
            String condition = lateral
                    ? "true"
                    : expressions.chance(0.15)
                            ? expressions.predicate(both, 1, 0)
                            : link(left.columns(), right.columns())
                                    + (expressions.chance(0.3) ? " AND " + expressions.predicate(both, 1, 0) : "");
            left = new Source(
                    left.sql() + " " + kind + " JOIN " + (lateral ? "LATERAL " : "") + right.sql() + " ON " + condition,
                    both);
        }
        return left;
    }

    /** A comparison, mostly an equality, of a value from each side. */
    private String link(List<Value> left, List<Value> right) {
        List<Value> matchable = left.stream()
                .filter(value -> right.stream().anyMatch(other -> other.kind() == value.kind()))
                .toList();
        Value key = expressions.pick(matchable.isEmpty() ? left : matchable);
        return "(" + key.sql()
                + expressions.oneOf(" = ", " = ", " = ", " = ", " = ", " IS NOT DISTINCT FROM ", " < ", " <> ")
                + expressions.of(key.kind(), right, expressions.chance(0.2) ? 1 : 0, 0) + ")";
    }

    private Source source(List<Value> outer, int nesting) {
        if (nesting > 0 && expressions.chance(0.25)) {
            return derived(outer, nesting - 1);
        }
        if (nesting > 0 && expressions.chance(0.12)) {
            return reshaped(source(List.of(), 0), source(List.of(), 0));
        }
        String table = tables.containsKey("w") && expressions.chance(0.5)
                ? "w"
                : "t"
                        + (expressions.chance(0.12)
                                ? random.nextInt(2)
                                : expressions.pick(TABLE_SIZES.subList(2, TABLE_SIZES.size())));
        return aliased(table, tables.get(table));
    }

    /** A table that is made of one or two others by syntax that goes beyond the usual clauses. */
    private Source reshaped(Source first, Source second) {
        String key = first.columns().get(0).sql();
        String otherKey = second.columns().get(0).sql();
        Kind kind = expressions.kind(first.columns());
        String value = "CAST(" + expressions.leaf(kind, first.columns()) + " AS " + kind.type + ")";
        String otherValue = "CAST(" + expressions.leaf(kind, second.columns()) + " AS " + kind.type + ")";
        String pairs = "SELECT " + key + " AS c0, " + value + " AS c1 FROM " + first.sql();
        String query =
                switch (random.nextInt(13)) {
                    case 0 ->
                        "SELECT DISTINCT ON (c0) * FROM (" + pairs + ") ORDER BY c0, c1" + expressions.direction();
                    case 1 ->
                        pairs + " UNION " + expressions.oneOf("", "ALL ") + "BY NAME SELECT " + otherValue + " AS c1"
                                + expressions.oneOf("", ", " + otherKey + " AS c0") + " FROM " + second.sql();
                    case 2 ->
                        "SELECT " + key + " AS c0, unnest([" + value + ", " + kind.literal(random, 0.3)
                                + "]) AS c1 FROM " + first.sql();
                    case 3 -> "SELECT * REPLACE (c0 % 3 AS c0) FROM (" + pairs + ")";
                    case 4 ->
                        "SELECT c0, coalesce(zero, one) AS c1 FROM (SELECT c0 % 2 AS k, c0 % 3 AS c0, c1 FROM (" + pairs
                                + ")) PIVOT (max(c1) FOR k IN (0 AS zero, 1 AS one))";
                    case 5 ->
                        "SELECT c0, c1 FROM (SELECT " + key + " AS c0, " + value + " AS x, " + otherValue
                                + " AS y FROM " + first.sql() + " JOIN " + second.sql() + " ON " + key + " = "
                                + otherKey + ") UNPIVOT " + expressions.oneOf("", "INCLUDE NULLS ")
                                + "(c1 FOR name IN (x, y))";
                    case 6 ->
                        "SELECT * FROM (" + pairs + ") ORDER BY ALL" + expressions.direction() + " LIMIT "
                                + random.nextInt(5);
                    case 7 ->
                        "SELECT c0, c1 FROM (SELECT " + key + " % 5 AS k, k + 1 AS c0, " + value + " AS c1 FROM "
                                + first.sql() + ")";
                    case 8 ->
                        "SELECT CAST(step AS INTEGER) AS c0, c1 FROM (" + pairs + "), "
                                + expressions.oneOf("generate_series", "range") + "(c0 % 3, 4, 2) AS series(step)";
                    // Only the extremes leave a sample no choice.
                    case 9 ->
                        "SELECT * FROM (" + pairs + ") "
                                + expressions.oneOf(
                                        "TABLESAMPLE BERNOULLI (100 PERCENT)",
                                        "TABLESAMPLE (1000 ROWS)",
                                        "USING SAMPLE 0 ROWS");
                    case 10 -> {
                        String items = "CASE WHEN c0 % 2 = 0 THEN [c1, " + kind.literal(random, 0.3) + "] END";
                        boolean outer = random.nextBoolean();
                        yield "SELECT c0, item AS c1 FROM (" + pairs + ") pair "
                                + expressions.spelled(
                                        "LATERAL VIEW " + (outer ? "OUTER " : "") + "explode(" + items
                                                + ") items AS item",
                                        (outer ? "LEFT " : "") + "JOIN LATERAL (SELECT unnest(" + items
                                                + ") AS item) items ON true");
                    }
                    case 11 ->
                        "SELECT item + CAST(place AS INTEGER) AS c0, c1 FROM (" + pairs + ") pair "
                                + expressions.oneOf("JOIN ", "LEFT JOIN ")
                                + expressions.spelled(
                                        "JSON_TABLE(json_array(c0, c0 % 3), 'lax $[*] ? (@ > 0)' COLUMNS (item INTEGER PATH 'lax $', place FOR ORDINALITY))",
                                        "LATERAL (SELECT unnest(kept) AS item, generate_subscripts(kept, 1) AS place FROM (SELECT list_filter([c0, c0 % 3], lambda x: x > 0) AS kept))")
                                + " items ON true";
                    // One row for each time leaves the join no choice.
                    default ->
                        "SELECT " + key + " AS c0, r.c1 FROM " + first.sql()
                                + expressions.oneOf(" ASOF JOIN", " ASOF LEFT JOIN") + " (SELECT " + otherKey
                                + " AS c0, max(" + otherValue + ") AS c1 FROM " + second.sql() + " GROUP BY 1) r ON "
                                + expressions.oneOf("", key + " % 2 = r.c0 % 2 AND ") + key
                                + expressions.oneOf(" >= ", " > ", " <= ", " < ") + "r.c0";
                };
        return aliased("(" + query + ")", List.of(Kind.NUMBER, kind));
    }

    private Source derived(List<Value> outer, int nesting) {
        List<Kind> kinds = concat(List.of(Kind.NUMBER), kinds(1 + random.nextInt(2)));
        return aliased("(" + query(kinds, outer, nesting) + ")", kinds);
    }

    private Source aliased(String sql, List<Kind> kinds) {
        String alias = "a" + names++;
        return new Source(
                sql + " " + alias,
                IntStream.range(0, kinds.size())
                        .mapToObj(i -> new Value(alias + ".c" + i, kinds.get(i)))
                        .toList());
    }

    private String orderByAll(int width) {
        return " ORDER BY " + list(width, i -> (i + 1) + expressions.direction());
    }

    private List<Kind> kinds(int count) {
        return Stream.generate(() -> expressions.chance(0.3) ? Kind.NUMBER : expressions.pick(List.of(Kind.values())))
                .limit(count)
                .toList();
    }

    private static String list(int count, IntFunction<String> item) {
        return IntStream.range(0, count).mapToObj(item).collect(Collectors.joining(", "));
    }

    static <T> List<T> concat(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
