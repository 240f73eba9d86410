package dev.sluice.conformance;

import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes expressions that mean the same to Sluice and DuckDB, and that raise no error for any sample value. */
final class RandomExpressions {
    private static final List<String> COMPARISONS = List.of("=", "=", "=", "<>", "<", "<=", ">", ">=");

    private final Random random;
    private final RandomQueries queries;
    private final boolean spellsOut;

    /** A column or other value in reach. */
    record Value(String sql, Kind kind) {}

    RandomExpressions(Random random, RandomQueries queries, boolean spellsOut) {
        this.spellsOut = spellsOut;
        this.random = random;
        this.queries = queries;
    }

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    String oneOf(String... choices) {
        return pick(List.of(choices));
    }

    /** Syntax that DuckDB refuses, or the same in its own words. */
    String spelled(String ours, String plain) {
        return spellsOut ? plain : ours;
    }

    boolean chance(double probability) {
        return random.nextDouble() < probability;
    }

    /** Mostly a kind that the scope has. */
    Kind kind(List<Value> scope) {
        return scope.isEmpty() || chance(0.1)
                ? pick(List.of(Kind.values()))
                : pick(scope).kind();
    }

    String leaf(Kind kind, List<Value> scope) {
        List<Value> candidates =
                scope.stream().filter(value -> value.kind() == kind).toList();
        return candidates.isEmpty() || chance(0.15)
                ? kind.literal(random, 0.1)
                : pick(candidates).sql();
    }

    /** @param nesting how many levels of subqueries it may still hold */
    String of(Kind kind, List<Value> scope, int depth, int nesting) {
        if (depth <= 0 || chance(0.35)) {
            return leaf(kind, scope);
        }
        if (kind == Kind.FLAG && chance(0.8)) {
            return predicate(scope, depth, nesting);
        }
        Function<Kind, String> sub = wanted -> of(wanted, scope, depth - 1, nesting);
        return switch (random.nextInt(10)) {
            case 0 ->
                "CASE WHEN " + predicate(scope, depth - 1, nesting) + " THEN " + sub.apply(kind)
                        + (chance(0.7) ? " ELSE " + sub.apply(kind) : "") + " END";
            case 1 -> "coalesce(" + sub.apply(kind) + ", " + sub.apply(kind) + ")";
            case 2 -> "nullif(" + sub.apply(kind) + ", " + sub.apply(kind) + ")";
            case 5 -> {
                String divisor = leaf(Kind.NUMBER, scope);
                yield "CASE WHEN " + divisor + " <> 0 THEN "
                        + of(
                                kind,
                                RandomQueries.concat(
                                        scope,
                                        Collections.nCopies(3, new Value("(100 / " + divisor + ")", Kind.NUMBER))),
                                depth - 1,
                                nesting)
                        + " END";
            }
            case 6 ->
                chance(0.5)
                        ? computed(kind, sub)
                        : oneOf(
                                "{'f': " + sub.apply(kind) + ", 'g': 1}.f",
                                "list_extract([" + sub.apply(kind) + ", " + leaf(kind, scope) + "][2:], 1)",
                                "list_max([" + sub.apply(kind) + ", " + leaf(kind, scope) + ",])");
            case 3, 4 -> nesting > 0 ? queries.scalar(kind, scope, nesting - 1) : leaf(kind, scope);
            default -> computed(kind, sub);
        };
    }

    String predicate(List<Value> scope, int depth, int nesting) {
        Kind kind = kind(scope);
        Supplier<String> operand = () -> of(kind, scope, depth - 1, nesting);
        Supplier<String> not = () -> oneOf("", "NOT ");
        return "("
                + switch (random.nextInt(depth <= 0 ? 8 : nesting > 0 ? 18 : 13)) {
                    case 0, 1, 2 -> operand.get() + " " + pick(COMPARISONS) + " " + operand.get();
                    case 3 -> operand.get() + " IS " + not.get() + "NULL";
                    case 4 -> operand.get() + " IS " + not.get() + "DISTINCT FROM " + operand.get();
                    case 5 -> operand.get() + " " + not.get() + "BETWEEN " + operand.get() + " AND " + operand.get();
                    case 6 ->
                        operand.get() + " " + not.get() + "IN (" + kind.literal(random, 0.1) + ", "
                                + kind.literal(random, 0) + ", "
                                + (chance(0.3) ? operand.get() : kind.literal(random, 0)) + ")";
                    case 7 ->
                        chance(0.4)
                                ? leaf(Kind.TEXT, scope) + " " + not.get() + "LIKE "
                                        + oneOf("'a%'", "'%b'", "'_'", "'%long%1'", "'%'", "''")
                                : mixedComparison(scope);
                    case 8, 9, 10, 11 ->
                        predicate(scope, depth - 1, nesting)
                                + oneOf(" AND ", " OR ")
                                + predicate(scope, depth - 1, nesting);
                    case 12 ->
                        chance(0.3)
                                ? leaf(kind, scope) + oneOf(" = ANY([", " <> ALL([", " < ANY([") + leaf(kind, scope)
                                        + ", " + kind.literal(random, 0.1) + "])"
                                : "NOT " + predicate(scope, depth - 1, nesting);
                    case 13, 14 -> not.get() + "EXISTS (" + queries.query(List.of(kind), scope, nesting - 1) + ")";
                    case 15, 16 ->
                        quantified(
                                leaf(kind, scope),
                                pick(List.of("IN", "NOT IN")),
                                queries.query(List.of(kind), scope, nesting - 1));
                    default ->
                        quantified(
                                leaf(kind, scope),
                                pick(COMPARISONS) + oneOf(" ANY", " ALL"),
                                queries.query(List.of(kind), scope, nesting - 1));
                }
                + ")";
    }

    /** The comparison with a subquery, or else the standard's definition of it in terms of EXISTS. */
    private String quantified(String value, String operator, String query) {
        if (!spellsOut) {
            return value + " " + operator + " (" + query + ")";
        }
        String[] parts =
                operator.replace("NOT IN", "<> ALL").replace("IN", "= ANY").split(" ");
        boolean any = parts[1].equals("ANY");
        String some = "EXISTS (SELECT 1 FROM (" + query + ") q WHERE (" + value + " " + parts[0] + " q.c0) IS ";
        return "CASE WHEN " + some + any + ") THEN " + any + " WHEN " + some + "NULL) THEN NULL ELSE " + !any + " END";
    }

    /** A call without its window. The result does not depend on the order of the rows. */
    String aggregate(Kind kind, List<Value> scope, int nesting) {
        String distinct = chance(0.2) ? "DISTINCT " : "";
        String call;
        if (kind == Kind.NUMBER && chance(0.7)) {
            call = chance(0.3)
                    ? "count(*)"
                    : chance(0.5)
                            ? "count(" + distinct + of(kind(scope), scope, 1, nesting) + ")"
                            : "sum(" + distinct + of(kind, scope, 1, nesting) + ")";
        } else if (kind == Kind.MONEY && chance(0.5)) {
            call = "sum(" + distinct + of(kind, scope, 1, nesting) + ")";
        } else if (chance(0.1)) {
            String value = leaf(kind, scope);
            call = oneOf("first(", "last(") + value + " ORDER BY " + value + direction() + ")";
        } else if (kind != Kind.FLAG && chance(0.15)) {
            call = "quantile_disc(" + of(kind, scope, 1, nesting) + ", " + oneOf("0", "0.3", "0.5", "1") + ")";
        } else {
            call = (kind == Kind.FLAG ? oneOf("bool_and(", "bool_or(") : oneOf("min(", "max("))
                    + of(kind, scope, 1, nesting) + ")";
        }
        return call + (chance(0.15) ? " FILTER (WHERE " + predicate(scope, 0, 0) + ")" : "");
    }

    /** A window function whose results, as a set, do not depend on how ties are broken. */
    String window(Kind kind, List<Value> scope) {
        String partition = chance(0.6) ? "PARTITION BY " + pick(scope).sql() : "";
        String total = partition + " ORDER BY "
                + scope.stream().map(value -> value.sql() + direction()).collect(Collectors.joining(", "));
        String byOne = partition + " ORDER BY " + pick(scope).sql() + direction();
        List<Value> numbers =
                scope.stream().filter(value -> value.kind() == Kind.NUMBER).toList();
        String value = leaf(kind, scope);
        return switch (random.nextInt(kind == Kind.NUMBER ? 10 : 7)) {
            case 0 -> aggregate(kind, scope, 0) + " OVER (" + oneOf(partition, byOne) + ")";
            case 1, 2 -> aggregate(kind, scope, 0) + " OVER (" + total + frame("ROWS") + ")";
            case 3 -> aggregate(kind, scope, 0) + " OVER (" + byOne + frame("GROUPS") + ")";
            case 4 ->
                aggregate(kind, scope, 0) + " OVER ("
                        + (numbers.isEmpty()
                                ? byOne
                                : partition + " ORDER BY " + pick(numbers).sql() + direction() + frame("RANGE"))
                        + ")";
            case 5 ->
                oneOf("lag(", "lead(") + value + oneOf("", ", 2", ", 1, " + leaf(kind, scope)) + ") OVER (" + total
                        + ")";
            case 6 ->
                (chance(0.3) ? "nth_value(" + value + ", 2" : oneOf("first_value(", "last_value(") + value)
                        + oneOf("", " IGNORE NULLS") + ") OVER (" + total + frame("ROWS") + ")";
            case 7 -> oneOf("row_number()", "ntile(3)") + " OVER (" + total + ")";
            default -> oneOf("rank()", "dense_rank()") + " OVER (" + byOne + ")";
        };
    }

    String direction() {
        return oneOf("", "", " DESC") + oneOf("", "", " NULLS FIRST");
    }

    private String frame(String unit) {
        List<String> bounds = List.of(
                "UNBOUNDED PRECEDING",
                "3 PRECEDING",
                "1 PRECEDING",
                "CURRENT ROW",
                "1 FOLLOWING",
                "2 FOLLOWING",
                "UNBOUNDED FOLLOWING");
        int start = random.nextInt(bounds.size() - 1);
        return " " + unit + " BETWEEN " + bounds.get(start) + " AND "
                + bounds.get(random.nextInt(Math.max(start, 1), bounds.size()))
                + (chance(0.25) ? " EXCLUDE " + oneOf("CURRENT ROW", "GROUP", "TIES") : "");
    }

    private String mixedComparison(List<Value> scope) {
        List<Kind> exact = List.of(Kind.NUMBER, Kind.HUGE, Kind.MONEY, Kind.WIDE);
        return leaf(pick(exact), scope) + " " + pick(COMPARISONS) + " " + leaf(pick(exact), scope);
    }

    private String computed(Kind kind, Function<Kind, String> sub) {
        String form =
                switch (kind) {
                    case NUMBER ->
                        oneOf(
                                "({N} + {N})",
                                "({N} - {N})",
                                "(({N} % 100) * ({N} % 100))",
                                "({N} / nullif({N}, 0))",
                                "({N} % nullif({N}, 0))",
                                "abs({N})",
                                "(- {N})",
                                "length({T})",
                                "month({D})",
                                "CAST({H} % 7 AS INTEGER)",
                                "CAST({B} AS INTEGER)",
                                "strpos({T}, {T})",
                                "({N} // 3)",
                                "CAST(datediff('month', {D}, {D}) AS INTEGER)",
                                "(to_json({'k': {N}}) ->> 'k')::INT4",
                                spelled(
                                        "json_value(json_object('k' VALUE {N}), 'lax $.k.abs() + 1' RETURNING INTEGER)",
                                        "(abs({N}) + 1)"));
                    case HUGE -> oneOf("({H} / 3)", "({H} / 2 + {N})", "CAST({N} AS BIGINT)", "CAST({M} AS BIGINT)");
                    case MONEY ->
                        oneOf(
                                "CAST(CAST({M} AS DECIMAL(24, 2)) + {M} AS DECIMAL(24, 2))",
                                "(- {M})",
                                "CAST(CAST({M} AS DECIMAL(24, 2)) * 0.5 AS DECIMAL(24, 2))",
                                "CAST({N} AS DECIMAL(12, 2))");
                    case WIDE ->
                        oneOf("(- {W})", "abs({W})", "CAST({H} AS DECIMAL(30, 4))", "CAST({M} AS DECIMAL(30, 4))");
                    case FLOATING -> oneOf("(- {F})", "({F} + {F})", "({F} - {F})", "abs({F})", "CAST({N} AS DOUBLE)");
                    case TEXT ->
                        oneOf(
                                "({T} || {T})",
                                "upper({T})",
                                "substr({T}, 2, 3)",
                                "CAST({N} AS VARCHAR)",
                                "replace({T}, 'a', 'bb')",
                                "({T} || {N})",
                                "({T})[2:-2]",
                                "strftime({D}, '%d.%m.%Y %a')",
                                "(json_object('k', {T}) ->> '$.k')",
                                spelled(
                                        "json_query(json_array({T} ABSENT ON NULL), 'lax $[last]' RETURNING VARCHAR OMIT QUOTES)",
                                        "({T})"));
                    case DAY ->
                        oneOf(
                                "({D} + CAST({N} % 50 AS INTEGER))",
                                "CAST(date_trunc('month', {D}) AS DATE)",
                                "CAST({D} + INTERVAL '1' MONTH AS DATE)",
                                "time_bucket(INTERVAL '2 weeks', {D})");
                    case FLAG ->
                        oneOf(
                                "(NOT {B})",
                                spelled(
                                        "json_exists(json_object('k' VALUE {N}), 'strict $.k ? (@ > 1)' FALSE ON ERROR)",
                                        "coalesce({N} > 1, false)"));
                };
        return Pattern.compile("\\{(.)}")
                .matcher(form)
                .replaceAll(
                        hole -> Matcher.quoteReplacement(sub.apply(Kind.values()["NHMWFTDB".indexOf(hole.group(1))])));
    }
}
