package dev.sluice.sql;

import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.type.RowType;
import dev.sluice.sql.tree.Identifier;
import dev.sluice.sql.tree.Location;
import dev.sluice.sql.tree.Query;
import dev.sluice.sql.tree.QueryBody;
import dev.sluice.sql.tree.QueryBody.SetOperation;
import dev.sluice.sql.tree.Relation;
import dev.sluice.sql.tree.Select;
import dev.sluice.sql.tree.SortItem;
import dev.sluice.sql.tree.SqlExpression;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Parses what surrounds and combines {@code SELECT} blocks: {@code WITH}, set operators, ordering and limits. */
final class QueryParser {
    private final Parser parser;
    private final Tokens tokens;

    QueryParser(Parser parser, Tokens tokens) {
        this.parser = parser;
        this.tokens = tokens;
    }

    /** Whether a query starts here, other than one in parentheses. */
    boolean atQuery() {
        return switch (tokens.peek().key()) {
            case "SELECT", "WITH", "FROM", "VALUES" -> true;
            case "TABLE" -> !tokens.peek(1).is("(");
            case "PIVOT", "UNPIVOT", "SUMMARIZE" -> atSourceAfterWord();
            default -> false;
        };
    }

    /** Whether the query in parentheses that has just ended is only the start of a longer one. */
    boolean atContinuation() {
        return switch (tokens.peek().key()) {
            case "UNION", "INTERSECT", "EXCEPT", "MINUS", "ORDER", "LIMIT", "OFFSET", "FETCH" -> true;
            default -> false;
        };
    }

    Query parenthesized() {
        tokens.expect("(");
        Query query = query();
        tokens.expect(")");
        return query;
    }

    Query query() {
        int outer = tokens.enter(Limits.QUERY_DEPTH);
        Location location = tokens.location();
        List<Query.CommonTable> with = new ArrayList<>();
        boolean recursive = false;
        if (tokens.accept("WITH")) {
            if (tokens.at("FUNCTION") && tokens.peek(2).is("(")) {
                throw tokens.location()
                        .error(
                                ErrorCode.NOT_SUPPORTED,
                                "WITH FUNCTION is not supported. Write CREATE TEMPORARY FUNCTION before the query");
            }
            recursive = tokens.accept("RECURSIVE");
            do {
                with.add(commonTable());
            } while (tokens.accept(","));
        }
        Query query = tail(location, with, recursive, unions(primary()));
        tokens.leave(Limits.QUERY_DEPTH, outer);
        return query;
    }

    Query continued(Query first) {
        tokens.grow(Limits.QUERY_DEPTH);
        return tail(first.location(), List.of(), false, unions(first));
    }

    private Query.CommonTable commonTable() {
        Identifier name = tokens.name("a name for the query");
        List<Identifier> columns = tokens.columnNames();
        tokens.expect("AS");
        // Whether to share the result is the optimizer's choice, and never changes the answer.
        if (!tokens.accept("NOT", "MATERIALIZED")) {
            tokens.accept("MATERIALIZED");
        }
        return new Query.CommonTable(name, columns, parenthesized());
    }

    private QueryBody unions(QueryBody first) {
        QueryBody body = intersections(first);
        while (tokens.at("UNION") || tokens.at("EXCEPT") || tokens.at("MINUS")) {
            body = chain(body, tokens.at("UNION") ? SetOperation.Operator.UNION : SetOperation.Operator.EXCEPT);
        }
        return body;
    }

    private QueryBody intersections(QueryBody first) {
        QueryBody body = first;
        while (tokens.at("INTERSECT")) {
            body = chain(body, SetOperation.Operator.INTERSECT);
        }
        return body;
    }

    private QueryBody chain(QueryBody first, SetOperation.Operator operator) {
        Location location = tokens.location();
        String word = tokens.peek().key();
        boolean all = tokens.peek(1).is("ALL");
        SetOperation.Matching matching = matchingAhead();
        List<Identifier> columns = List.of();
        List<QueryBody> inputs = new ArrayList<>();
        inputs.add(first);
        while (tokens.at(word)
                && tokens.peek(1).is("ALL") == all
                && matchingAhead() == matching
                && (matching != SetOperation.Matching.CORRESPONDING || inputs.size() == 1)) {
            tokens.next();
            tokens.accept(all ? "ALL" : "DISTINCT");
            if (matching == SetOperation.Matching.BY_NAME) {
                tokens.expect("BY", "NAME");
            } else if (tokens.accept("CORRESPONDING") && tokens.accept("BY")) {
                columns = tokens.parenthesized(tokens::anyName);
            }
            inputs.add(operator == SetOperation.Operator.INTERSECT ? primary() : intersections(primary()));
        }
        tokens.grow(1);
        return new SetOperation(location, operator, all, matching, columns, inputs);
    }

    private SetOperation.Matching matchingAhead() {
        Token word = tokens.peek(tokens.peek(1).is("ALL") || tokens.peek(1).is("DISTINCT") ? 2 : 1);
        return word.is("BY")
                ? SetOperation.Matching.BY_NAME
                : word.is("CORRESPONDING") ? SetOperation.Matching.CORRESPONDING : SetOperation.Matching.BY_POSITION;
    }

    /** The statistics of the table or query that comes next. */
    Select summary(Location location, boolean showStats) {
        Relation source = atQuery() ? new Relation.Derived(location, query(), false) : parser.relations.primary();
        return Select.allOf(new Relation.Summary(location, source, showStats));
    }

    /** Tells a word that starts a query from a column of that name. */
    private boolean atSourceAfterWord() {
        Token next = tokens.peek(1);
        return switch (next.kind()) {
            case STRING, QUOTED_NAME -> true;
            case WORD ->
                !Keywords.RESERVED.contains(next.key()) || next.is("SELECT") || next.is("FROM") || next.is("WITH");
            default -> next.is("(");
        };
    }

    private QueryBody primary() {
        Location location = tokens.location();
        if (tokens.at("(")) {
            return parenthesized();
        }
        if (tokens.accept("VALUES")) {
            return new QueryBody.Values(location, tokens.list(this::row));
        }
        if (tokens.accept("TABLE")) {
            return Select.allOf(new Relation.Named(tokens.qualifiedName("a table")));
        }
        if (tokens.at("PIVOT") || tokens.at("UNPIVOT")) {
            PivotParser pivots = new PivotParser(parser, tokens);
            return Select.allOf(tokens.at("PIVOT") ? pivots.leadingPivot() : pivots.leadingUnpivot());
        }
        if (tokens.accept("SUMMARIZE")) {
            return summary(location, false);
        }
        if (tokens.at("SELECT") || tokens.at("FROM")) {
            return parser.selects.select();
        }
        throw tokens.expected("SELECT, VALUES or TABLE");
    }

    /** A row that is cast is still the whole row. In parentheses it is one cell. */
    private List<SqlExpression> row() {
        boolean bare = !tokens.at("(");
        SqlExpression term = parser.terms.term();
        if (bare
                && term instanceof SqlExpression.Cast cast
                && !cast.lenient()
                && cast.value() instanceof SqlExpression.Row row
                && cast.type() instanceof RowType type
                && type.fields().size() == row.fields().size()) {
            return IntStream.range(0, row.fields().size())
                    .<SqlExpression>mapToObj(i -> new SqlExpression.Cast(
                            cast.location(),
                            row.fields().get(i),
                            type.fields().get(i).type(),
                            false))
                    .toList();
        }
        return term instanceof SqlExpression.Row row && !row.fields().isEmpty() ? row.fields() : List.of(term);
    }

    private Query tail(Location location, List<Query.CommonTable> with, boolean recursive, QueryBody body) {
        List<SortItem> orderBy = parser.terms.orderBy();
        SqlExpression offset = offset();
        SqlExpression limit = null;
        boolean withTies = false;
        if (tokens.accept("LIMIT")) {
            limit = tokens.accept("ALL") ? null : parser.terms.value();
        } else if (tokens.accept("FETCH", "FIRST") || tokens.accept("FETCH", "NEXT")) {
            limit = tokens.at("ROW") || tokens.at("ROWS")
                    ? new SqlExpression.Literal(location, SqlExpression.Literal.Kind.NUMBER, "1")
                    : parser.terms.value();
            if (!acceptRows()) {
                throw tokens.expected("ROWS");
            }
            withTies = tokens.accept("WITH", "TIES");
            if (!withTies) {
                tokens.expect("ONLY");
            }
        }
        if (offset == null) {
            offset = offset();
        }
        Query query = new Query(location, with, recursive, body, orderBy, offset, limit, withTies);
        return query.isJustBody() ? Query.of(body) : query;
    }

    private @Nullable SqlExpression offset() {
        if (!tokens.accept("OFFSET")) {
            return null;
        }
        SqlExpression offset = parser.terms.value();
        acceptRows();
        return offset;
    }

    private boolean acceptRows() {
        return tokens.accept("ROWS") || tokens.accept("ROW");
    }
}
