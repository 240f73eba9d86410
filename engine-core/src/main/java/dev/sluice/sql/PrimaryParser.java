package dev.sluice.sql;

import static dev.sluice.spi.type.SimpleType.INTERVAL_DAY_TO_SECOND;

import dev.sluice.spi.ErrorCode;
import dev.sluice.sql.tree.Location;
import dev.sluice.sql.tree.SqlExpression;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Parses the operands of an expression: literals, names, constructors, {@code CASE} and whatever is in parentheses. */
final class PrimaryParser {
    private final Parser parser;
    private final Tokens tokens;

    PrimaryParser(Parser parser, Tokens tokens) {
        this.parser = parser;
        this.tokens = tokens;
    }

    SqlExpression primary() {
        return switch (tokens.peek().kind()) {
            case NUMBER -> literal(SqlExpression.Literal.Kind.NUMBER);
            case STRING -> literal(SqlExpression.Literal.Kind.STRING);
            case BINARY -> literal(SqlExpression.Literal.Kind.BINARY);
            case WORD, SYMBOL -> keyed();
            case QUOTED_NAME, HINT, END -> named();
        };
    }

    private SqlExpression literal(SqlExpression.Literal.Kind kind) {
        Token token = tokens.next();
        return new SqlExpression.Literal(token.location(), kind, token.text());
    }

    private SqlExpression keyed() {
        return switch (tokens.peek().key()) {
            case "(" -> grouped();
            case "[" -> array();
            case "{" -> struct();
            case "MAP" -> tokens.peek(1).is("{") ? map() : named();
            case "?" -> new SqlExpression.Parameter(tokens.next().location(), tokens.nextParameter());
            case "NULL" -> literal(SqlExpression.Literal.Kind.NULL);
            case "TRUE", "FALSE" -> literal(SqlExpression.Literal.Kind.BOOLEAN);
            case "CASE" -> caseTerm();
            case "ARRAY" -> tokens.peek(1).is("[") ? array() : named();
            case "INTERVAL" -> atInterval() ? interval() : named();
            case "EXISTS" -> tokens.peek(1).is("(") ? exists() : named();
            case "CURRENT_DATE",
                    "CURRENT_TIME",
                    "CURRENT_TIMESTAMP",
                    "LOCALTIME",
                    "LOCALTIMESTAMP",
                    "CURRENT_USER",
                    "CURRENT_CATALOG",
                    "CURRENT_SCHEMA" ->
                tokens.peek(1).is("(")
                        ? named()
                        : new SqlExpression.Call(
                                tokens.location(), tokens.next().text(), List.of());
            default -> named();
        };
    }

    private SqlExpression named() {
        if (!tokens.atName()) {
            throw tokens.expected("an expression");
        }
        if (tokens.peek(1).is("(")) {
            return parser.calls.call();
        }
        if (parser.types.atTypedLiteral()) {
            return parser.casts.typedLiteral();
        }
        return new SqlExpression.Name(tokens.qualifiedName("a name", true));
    }

    private SqlExpression grouped() {
        Location location = tokens.location();
        List<SqlExpression> terms = tokens.accept("(", ")") ? List.of() : parenthesized();
        if (terms.size() != 1 && tokens.at("->")) {
            return lambda(location, terms);
        }
        return terms.size() == 1 ? terms.get(0) : new SqlExpression.Row(location, terms);
    }

    /** A list of expressions in parentheses. A query in parentheses is a list of one subquery. */
    List<SqlExpression> parenthesized() {
        Location location = tokens.location();
        tokens.expect("(");
        SqlExpression first = parser.queries.atQuery()
                ? new SqlExpression.Subquery(location, parser.queries.query())
                : parser.terms.term();
        // Only here does "((SELECT 1) UNION ..." turn out to be a query, and not "((SELECT 1) + ...".
        if (first instanceof SqlExpression.Subquery subquery && parser.queries.atContinuation()) {
            first = new SqlExpression.Subquery(location, parser.queries.continued(subquery.query()));
        }
        List<SqlExpression> terms = new ArrayList<>();
        terms.add(first);
        while (tokens.acceptCommaBeforeItem()) {
            terms.add(parser.terms.term());
        }
        tokens.expect(")");
        return terms;
    }

    private SqlExpression lambda(Location location, List<SqlExpression> parameters) {
        List<String> names = new ArrayList<>();
        for (SqlExpression parameter : parameters) {
            if (!(parameter instanceof SqlExpression.Name name)
                    || name.name().parts().size() > 1) {
                throw parameter
                        .location()
                        .error(ErrorCode.SYNTAX_ERROR, "The parameters of a lambda must be plain names");
            }
            names.add(name.name().last());
        }
        if (!tokens.accept(":")) {
            tokens.expect("->");
        }
        return new SqlExpression.Lambda(location, names, parser.terms.term());
    }

    private SqlExpression array() {
        Location location = tokens.location();
        tokens.accept("ARRAY");
        tokens.expect("[");
        List<SqlExpression> elements = tokens.at("]") ? List.of() : tokens.list(parser.terms::term);
        SqlExpression array = elements.size() == 1 && tokens.accept("FOR")
                ? comprehension(location, elements.get(0))
                : new SqlExpression.Array(location, elements);
        tokens.closeList("]");
        return array;
    }

    /** @param mayBeLambda whether the function takes a lambda, so that {@code x -> y} is one and does not read JSON */
    SqlExpression argument(boolean mayBeLambda) {
        Location location = tokens.location();
        if (tokens.at("LAMBDA")
                && tokens.peek(1).kind() == Token.Kind.WORD
                && (tokens.peek(2).is(":") || tokens.peek(2).is(","))) {
            tokens.next();
            return lambda(location, tokens.commaSeparated(this::parameter));
        }
        if (mayBeLambda
                && tokens.at("(")
                && tokens.peek(2).is(")")
                && tokens.peek(3).is("->")) {
            return lambda(location, tokens.parenthesized(this::parameter));
        }
        return mayBeLambda && tokens.atName() && tokens.peek(1).is("->")
                ? lambda(location, List.of(parameter()))
                : parser.terms.term();
    }

    private SqlExpression parameter() {
        return new SqlExpression.Name(tokens.qualifiedName("a parameter"));
    }

    private SqlExpression struct() {
        Location location = tokens.next().location();
        List<String> names = new ArrayList<>();
        List<SqlExpression> fields = tokens.list(() -> {
            names.add(
                    tokens.at(Token.Kind.STRING)
                            ? tokens.next().text()
                            : tokens.anyName().text());
            tokens.expect(":");
            return parser.terms.term();
        });
        tokens.closeList("}");
        return new SqlExpression.Struct(location, names, fields);
    }

    private SqlExpression map() {
        Location location = tokens.location();
        tokens.expect("MAP", "{");
        List<SqlExpression> keys = new ArrayList<>();
        List<SqlExpression> values = tokens.at("}")
                ? List.of()
                : tokens.list(() -> {
                    keys.add(parser.terms.term());
                    tokens.expect(":");
                    return parser.terms.term();
                });
        tokens.closeList("}");
        return new SqlExpression.BuiltIn(
                location, "map", new SqlExpression.Array(location, keys), new SqlExpression.Array(location, values));
    }

    /** {@code [result FOR name IN array [IF condition]]}, from the name on. */
    private SqlExpression comprehension(Location location, SqlExpression result) {
        List<String> name = List.of(tokens.name("a name").text());
        tokens.expect("IN");
        SqlExpression array = parser.terms.term();
        if (tokens.accept("IF")) {
            array = new SqlExpression.BuiltIn(
                    location, "filter", array, new SqlExpression.Lambda(location, name, parser.terms.term()));
        }
        return new SqlExpression.BuiltIn(
                location, "transform", array, new SqlExpression.Lambda(location, name, result));
    }

    /** Of a query, or as in Spark of an array and a lambda. */
    private SqlExpression exists() {
        Location location = tokens.next().location();
        tokens.expect("(");
        SqlExpression exists;
        if (tokens.at("SELECT", "FROM")) {
            // The columns do not matter, so a query that starts with FROM does for one without any.
            tokens.next();
        }
        if (parser.queries.atQuery() || tokens.at("(")) {
            exists = new SqlExpression.Exists(location, parser.queries.query());
        } else {
            SqlExpression array = parser.terms.term();
            tokens.expect(",");
            exists = new SqlExpression.BuiltIn(location, "any_match", array, argument(true));
        }
        tokens.expect(")");
        return exists;
    }

    private SqlExpression caseTerm() {
        Location location = tokens.next().location();
        SqlExpression operand = tokens.at("WHEN") ? null : parser.terms.term();
        List<SqlExpression.Case.When> branches = new ArrayList<>();
        do {
            tokens.expect("WHEN");
            SqlExpression test = parser.terms.term();
            tokens.expect("THEN");
            branches.add(new SqlExpression.Case.When(test, parser.terms.term()));
        } while (tokens.at("WHEN"));
        SqlExpression otherwise = tokens.accept("ELSE") ? parser.terms.term() : null;
        tokens.expect("END");
        return new SqlExpression.Case(location, operand, branches, otherwise);
    }

    /** Tells an interval from a column named "interval". */
    private boolean atInterval() {
        Token next = tokens.peek(1);
        if (next.is("-") || next.is("+")) {
            return tokens.peek(2).kind() == Token.Kind.STRING
                    || unitNamed(tokens.peek(3).key()) != null;
        }
        return next.kind() == Token.Kind.STRING
                || next.kind() == Token.Kind.NUMBER
                || next.is("(")
                || next.is("?")
                || (next.kind() == Token.Kind.WORD
                        && !Keywords.RESERVED.contains(next.key())
                        && unitNamed(tokens.peek(2).key()) != null);
    }

    private SqlExpression interval() {
        Location location = tokens.next().location();
        boolean negative = !tokens.accept("+") && tokens.accept("-");
        SqlExpression amount = primary();
        SqlExpression interval;
        if (unitNamed(tokens.peek().key()) == null
                && amount instanceof SqlExpression.Literal text
                && text.kind() == SqlExpression.Literal.Kind.STRING) {
            interval = new SqlExpression.Cast(location, text, INTERVAL_DAY_TO_SECOND, false, true);
        } else {
            SqlExpression.Interval.Unit from = unit();
            interval = new SqlExpression.Interval(location, amount, from, tokens.accept("TO") ? unit() : from);
        }
        return negative ? new SqlExpression.Signed(location, true, interval) : interval;
    }

    private SqlExpression.Interval.Unit unit() {
        SqlExpression.Interval.Unit unit = unitNamed(tokens.peek().key());
        if (unit == null) {
            throw tokens.expected("a unit of time such as DAY");
        }
        tokens.next();
        return unit;
    }

    private static SqlExpression.Interval.@Nullable Unit unitNamed(String word) {
        String singular = word.endsWith("S") ? word.substring(0, word.length() - 1) : word;
        for (SqlExpression.Interval.Unit unit : SqlExpression.Interval.Unit.values()) {
            if (unit.name().equals(singular)) {
                return unit;
            }
        }
        return null;
    }
}
