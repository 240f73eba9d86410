package dev.sluice.sql;

import dev.sluice.spi.ErrorCode;
import dev.sluice.sql.tree.Location;
import dev.sluice.sql.tree.QualifiedName;
import dev.sluice.sql.tree.SqlExpression;
import java.util.List;

/** Parses what tests a value, from the operator on: {@code IS}, comparisons, {@code BETWEEN}, {@code IN} and the patterns. */
record PredicateParser(Parser parser, Tokens tokens) {
    SqlExpression test(SqlExpression value) {
        Location location = tokens.next().location();
        boolean negated = tokens.accept("NOT");
        SqlExpression test;
        if (tokens.accept("NULL") || tokens.accept("UNKNOWN")) {
            test = new SqlExpression.IsNull(location, value);
        } else if (tokens.at("TRUE") || tokens.at("FALSE")) {
            test = new SqlExpression.Comparison(
                    location, SqlExpression.Comparison.Operator.IDENTICAL, value, parser.primaries.primary());
        } else if (tokens.accept("JSON")) {
            test = new SqlExpression.BuiltIn(location, "json_valid", value);
        } else if (tokens.accept("DISTINCT", "FROM")) {
            test = new SqlExpression.Comparison(
                    location,
                    SqlExpression.Comparison.Operator.IDENTICAL,
                    value,
                    parser.terms.tighterThan(ExpressionParser.Precedence.IS));
            negated = !negated;
        } else {
            throw tokens.expected("NULL, TRUE, FALSE or DISTINCT FROM");
        }
        return negated ? new SqlExpression.Not(location, test) : test;
    }

    SqlExpression comparison(SqlExpression left) {
        Token symbol = tokens.next();
        SqlExpression.Comparison.Operator operator =
                switch (symbol.key()) {
                    case "=", "==" -> SqlExpression.Comparison.Operator.EQUAL;
                    case "<=>" -> SqlExpression.Comparison.Operator.IDENTICAL;
                    case "<" -> SqlExpression.Comparison.Operator.LESS;
                    case "<=" -> SqlExpression.Comparison.Operator.LESS_OR_EQUAL;
                    case ">" -> SqlExpression.Comparison.Operator.GREATER;
                    case ">=" -> SqlExpression.Comparison.Operator.GREATER_OR_EQUAL;
                    default -> SqlExpression.Comparison.Operator.NOT_EQUAL;
                };
        if (!symbol.is("<=>") && (tokens.at("ALL", "(") || tokens.at("ANY", "(") || tokens.at("SOME", "("))) {
            boolean all = tokens.next().is("ALL");
            List<SqlExpression> operand = parser.primaries.parenthesized();
            if (operand.size() > 1) {
                throw symbol.location().error(ErrorCode.SYNTAX_ERROR, "ANY and ALL take a query or an array");
            }
            return operand.get(0) instanceof SqlExpression.Subquery subquery
                    ? new SqlExpression.Quantified(symbol.location(), operator, all, left, subquery.query())
                    : new SqlExpression.ArrayQuantified(
                            symbol.location(), operator, all, left, ArrayLiterals.read(operand.get(0)));
        }
        return new SqlExpression.Comparison(
                symbol.location(), operator, left, parser.terms.tighterThan(ExpressionParser.Precedence.COMPARISON));
    }

    SqlExpression predicate(SqlExpression value) {
        Location location = tokens.location();
        if (tokens.accept("BETWEEN")) {
            boolean symmetric = !tokens.peek(1).is("AND") && tokens.accept("SYMMETRIC");
            SqlExpression low = value();
            tokens.expect("AND");
            SqlExpression high = value();
            return symmetric
                    ? new SqlExpression.BuiltIn(location, "$between_symmetric", value, low, high)
                    : new SqlExpression.Between(location, value, low, high);
        }
        if (tokens.accept("IN")) {
            if (tokens.at("[") || tokens.atName()) {
                return new SqlExpression.ArrayQuantified(
                        location, SqlExpression.Comparison.Operator.EQUAL, false, value, value());
            }
            List<SqlExpression> items = parser.primaries.parenthesized();
            return items.size() == 1 && items.get(0) instanceof SqlExpression.Subquery subquery
                    ? new SqlExpression.Quantified(
                            location, SqlExpression.Comparison.Operator.EQUAL, false, value, subquery.query())
                    : new SqlExpression.InList(location, value, items);
        }
        if (tokens.at("LIKE") || tokens.at("ILIKE")) {
            return like(value);
        }
        if (tokens.accept("SIMILAR", "TO")) {
            SqlExpression pattern = value();
            SqlExpression escape = tokens.accept("ESCAPE") ? value() : SqlExpression.Literal.string(location, "\\");
            return new SqlExpression.BuiltIn(
                    location,
                    "regexp_like",
                    value,
                    new SqlExpression.BuiltIn(location, "$similar_pattern", pattern, escape));
        }
        return switch (tokens.peek().key()) {
            case "RLIKE", "REGEXP", "~", "~*", "!~", "!~*" -> regularExpression(value);
            case "@>" -> new SqlExpression.BuiltIn(tokens.next().location(), "list_has_all", value, value());
            case "<@" -> new SqlExpression.BuiltIn(tokens.next().location(), "list_has_all", value(), value);
            case "&&" -> new SqlExpression.BuiltIn(tokens.next().location(), "list_has_any", value, value());
            case "^@" -> new SqlExpression.BuiltIn(tokens.next().location(), "starts_with", value, value());
            case "OVERLAPS" -> overlaps(value);
            default -> throw tokens.expected("BETWEEN, IN or LIKE");
        };
    }

    private SqlExpression regularExpression(SqlExpression text) {
        Token operator = tokens.next();
        Location location = operator.location();
        SqlExpression pattern = operator.key().endsWith("*")
                ? new SqlExpression.BuiltIn(location, "concat", SqlExpression.Literal.string(location, "(?i)"), value())
                : value();
        SqlExpression match = new SqlExpression.BuiltIn(location, "regexp_like", text, pattern);
        return operator.key().startsWith("!") ? new SqlExpression.Not(location, match) : match;
    }

    private SqlExpression overlaps(SqlExpression left) {
        Location location = tokens.next().location();
        if (left instanceof SqlExpression.Row first
                && first.fields().size() == 2
                && value() instanceof SqlExpression.Row second
                && second.fields().size() == 2) {
            return new SqlExpression.BuiltIn(
                    location,
                    "$overlaps",
                    first.fields().get(0),
                    first.fields().get(1),
                    second.fields().get(0),
                    second.fields().get(1));
        }
        throw location.error(
                ErrorCode.SYNTAX_ERROR, "OVERLAPS compares two periods, each written (start, end) or (start, length)");
    }

    /** {@code LIKE ANY (patterns)} is an OR, and {@code LIKE ALL} an AND. */
    private SqlExpression like(SqlExpression value) {
        Location location = tokens.location();
        boolean ignoreCase = tokens.next().is("ILIKE");
        if (!tokens.at("ANY", "(") && !tokens.at("ALL", "(")) {
            SqlExpression pattern = value();
            return new SqlExpression.Like(
                    location, value, pattern, tokens.accept("ESCAPE") ? value() : null, ignoreCase);
        }
        boolean all = tokens.next().is("ALL");
        List<SqlExpression> patterns = parser.primaries.parenthesized();
        if (patterns.size() == 1
                && patterns.get(0) instanceof SqlExpression.Array array
                && !array.elements().isEmpty()) {
            patterns = array.elements();
        }
        SqlExpression text = new SqlExpression.Name(new QualifiedName(location, List.of("$text")));
        SqlExpression tests = new SqlExpression.Logical(
                location,
                all,
                patterns.stream()
                        .<SqlExpression>map(
                                pattern -> new SqlExpression.Like(location, text, pattern, null, ignoreCase))
                        .toList());
        return new SqlExpression.BuiltIn(
                location,
                "any_match",
                new SqlExpression.Array(location, List.of(value)),
                new SqlExpression.Lambda(location, List.of("$text"), tests));
    }

    private SqlExpression value() {
        return parser.terms.value();
    }
}
