package dev.sluice.conformance;

import dev.sluice.conformance.RandomExpressions.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes seeded random tables and queries over them. Every query has one right answer, taken as a multiset of rows. */
final class RandomQueries {
    private static final List<Integer> TABLE_SIZES = List.of(0, 1, 4, 7, 12, 24);

    private final Random random;
    private final RandomExpressions expressions;
    private final Map<String, List<Kind>> tables = new LinkedHashMap<>();
    private int names;

    /** An item of FROM. */
    private record Source(String sql, List<Value> columns) {}

    RandomQueries(long seed) {
        random = new Random(seed);
        expressions = new RandomExpressions(random, this);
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
        return statements;
    }

    String next() {
        names = 0;
        int nesting = expressions.pick(List.of(0, 1, 1, 1, 2));
        if (!expressions.chance(0.12)) {
            return query(kinds(1 + random.nextInt(3)), List.of(), nesting);
        }
        List<Kind> shared = kinds(3);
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
        Source from = from(outer, nesting);
        String rest = " FROM " + from.sql() + where(from, outer, nesting);
        List<Value> own = from.columns();
        if (expressions.chance(0.3)) {
            List<Value> keys = IntStream.range(0, random.nextInt(3))
                    .mapToObj(i -> expressions.pick(from.columns()))
                    .distinct()
                    .toList();
            List<Value> aggregates = kinds.stream()
                    .map(kind ->
                            new Value(expressions.aggregate(kind, from.columns(), outer.isEmpty() ? nesting : 0), kind))
                    .toList();
            own = concat(keys, aggregates);
            rest += groupBy(keys)
                    + (keys.isEmpty() || expressions.chance(0.3)
                            ? " HAVING count(*) >= 0"
                                    + (expressions.chance(0.4) ? " AND " + expressions.predicate(own, 1, 0) : "")
                            : "");
            return items(kinds, own, own, 0) + rest;
        }
        return items(kinds, own, expressions.chance(0.2) ? concat(own, outer) : own, nesting) + rest;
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

    private String groupBy(List<Value> keys) {
        String all = list(keys.size(), i -> keys.get(i).sql());
        return keys.isEmpty()
                ? ""
                : " GROUP BY "
                        + (expressions.chance(0.8)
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

    private Source from(List<Value> outer, int nesting) {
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
        String table = tables.containsKey("w") && expressions.chance(0.5)
                ? "w"
                : "t"
                        + (expressions.chance(0.12)
                                ? random.nextInt(2)
                                : expressions.pick(TABLE_SIZES.subList(2, TABLE_SIZES.size())));
        return aliased(table, tables.get(table));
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

    private static <T> List<T> concat(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
