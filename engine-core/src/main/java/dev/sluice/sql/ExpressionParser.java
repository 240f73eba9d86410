package dev.sluice.sql;

import dev.sluice.spi.ErrorCode;
import dev.sluice.sql.tree.Argument;
import dev.sluice.sql.tree.Identifier;
import dev.sluice.sql.tree.Location;
import dev.sluice.sql.tree.SortItem;
import dev.sluice.sql.tree.SqlExpression;
import java.util.ArrayList;
import java.util.List;

/** Parses the operators of an expression by precedence climbing. */
final class ExpressionParser {
    /** From loosest to tightest. */
    enum Precedence {
        NONE,
        OR,
        AND,
        NOT,
        IS,
        COMPARISON,
        PREDICATE,
        CONCATENATION,
        SUM,
        PRODUCT,
        POWER,
        SIGN,
        POSTFIX
    }

    private final Parser parser;
    private final Tokens tokens;

    ExpressionParser(Parser parser, Tokens tokens) {
        this.parser = parser;
        this.tokens = tokens;
    }

    SqlExpression term() {
        return tighterThan(Precedence.NONE);
    }

    /** An expression that stops before {@code IN}, as in {@code POSITION(a IN b)}. */
    SqlExpression value() {
        return tighterThan(Precedence.PREDICATE);
    }

    List<SortItem> orderBy() {
        if (!tokens.accept("ORDER")) {
            return List.of();
        }
        tokens.expect("BY");
        return tokens.list(this::sortItem);
    }

    private SortItem sortItem() {
        SqlExpression key = term();
        boolean descending = !tokens.accept("ASC") && tokens.accept("DESC");
        boolean nullsFirst = tokens.accept("NULLS", "FIRST");
        if (!nullsFirst && tokens.accept("NULLS") && !tokens.accept("LAST")) {
            throw tokens.expected("FIRST or LAST");
        }
        return new SortItem(key, descending, nullsFirst);
    }

    /** The arguments of a table function or a procedure. */
    List<Argument> arguments() {
        return tokens.accept("(", ")") ? List.of() : tokens.parenthesized(this::argument);
    }

    private Argument argument() {
        Identifier name = null;
        if (tokens.peek(1).is("=>") || tokens.peek(1).is("=")) {
            name = tokens.anyName();
            tokens.next();
        }
        return new Argument(name, term());
    }

    SqlExpression tighterThan(Precedence floor) {
        int outer = tokens.enter(1);
        SqlExpression term = prefixed();
        for (Precedence next = precedence(); next.compareTo(floor) > 0; next = precedence()) {
            tokens.grow(1);
            term = extend(term, next);
        }
        tokens.leave(1, outer);
        return term;
    }

    private SqlExpression prefixed() {
        Location location = tokens.location();
        if (tokens.accept("NOT")) {
            return new SqlExpression.Not(location, tighterThan(Precedence.NOT));
        }
        if (tokens.accept("~")) {
            return new SqlExpression.BuiltIn(location, "bitwise_not", tighterThan(Precedence.SIGN));
        }
        if (!tokens.at("-") && !tokens.at("+")) {
            return parser.primaries.primary();
        }
        boolean negative = tokens.next().is("-");
        // The sign is part of a number, or the smallest value of each integer type could not be written.
        if (negative && tokens.at(Token.Kind.NUMBER)) {
            return new SqlExpression.Literal(
                    location,
                    SqlExpression.Literal.Kind.NUMBER,
                    "-" + tokens.next().text());
        }
        return new SqlExpression.Signed(location, negative, tighterThan(Precedence.SIGN));
    }

    private Precedence precedence() {
        return switch (tokens.peek().key()) {
            case "OR" -> Precedence.OR;
            case "AND" -> Precedence.AND;
            case "IS" -> Precedence.IS;
            case "=", "==", "<=>", "<>", "!=", "<", "<=", ">", ">=" -> Precedence.COMPARISON;
            case "NOT", "BETWEEN", "IN", "LIKE", "ILIKE", "~", "~*", "!~", "!~*", "@>", "<@", "&&", "^@" ->
                Precedence.PREDICATE;
            case "RLIKE", "REGEXP" -> atOperandAfterWord() ? Precedence.PREDICATE : Precedence.NONE;
            case "OVERLAPS" -> tokens.peek(1).is("(") ? Precedence.PREDICATE : Precedence.NONE;
            case "DIV" -> atOperandAfterWord() ? Precedence.PRODUCT : Precedence.NONE;
            case "COLLATE" -> atOperandAfterWord() ? Precedence.POSTFIX : Precedence.NONE;
            case "^", "**" -> Precedence.POWER;
            case "SIMILAR" -> tokens.peek(1).is("TO") ? Precedence.PREDICATE : Precedence.NONE;
            case "||", "&", "|" -> Precedence.CONCATENATION;
            case "+", "-" -> Precedence.SUM;
            case "*", "/", "//", "%" -> Precedence.PRODUCT;
            case "::", "[", "->", "->>", "#>", "#>>" -> Precedence.POSTFIX;
            case "." -> tokens.peek(1).is("*") ? Precedence.NONE : Precedence.POSTFIX;
            case "AT" -> tokens.peek(1).is("TIME") || tokens.peek(1).is("LOCAL") ? Precedence.POSTFIX : Precedence.NONE;
            default -> Precedence.NONE;
        };
    }

    private SqlExpression extend(SqlExpression left, Precedence precedence) {
        Location location = tokens.location();
        return switch (precedence) {
            case OR, AND -> new SqlExpression.Logical(location, precedence == Precedence.AND, chain(left, precedence));
            case IS -> parser.predicates.test(left);
            case COMPARISON -> parser.predicates.comparison(left);
            case PREDICATE ->
                tokens.accept("NOT")
                        ? new SqlExpression.Not(location, parser.predicates.predicate(left))
                        : parser.predicates.predicate(left);
            case CONCATENATION ->
                tokens.at("||")
                        ? new SqlExpression.BuiltIn(location, "concat", chain(left, precedence))
                        : new SqlExpression.BuiltIn(
                                location,
                                tokens.next().is("&") ? "bitwise_and" : "bitwise_or",
                                left,
                                tighterThan(precedence));
            case POWER -> new SqlExpression.BuiltIn(tokens.next().location(), "power", left, tighterThan(precedence));
            case SUM, PRODUCT ->
                tokens.accept("DIV")
                        ? new SqlExpression.BuiltIn(location, "div", left, tighterThan(precedence))
                        : new SqlExpression.Arithmetic(location, arithmeticOperator(), left, tighterThan(precedence));
            case POSTFIX -> postfix(left);
            case NONE, NOT, SIGN -> throw new IllegalStateException("No operator follows an operand at " + precedence);
        };
    }

    private List<SqlExpression> chain(SqlExpression first, Precedence precedence) {
        String operator = tokens.peek().key();
        List<SqlExpression> terms = new ArrayList<>();
        terms.add(first);
        while (tokens.accept(operator)) {
            terms.add(tighterThan(precedence));
        }
        return terms;
    }

    private SqlExpression.Arithmetic.Operator arithmeticOperator() {
        return switch (tokens.next().key()) {
            case "+" -> SqlExpression.Arithmetic.Operator.ADD;
            case "-" -> SqlExpression.Arithmetic.Operator.SUBTRACT;
            case "*" -> SqlExpression.Arithmetic.Operator.MULTIPLY;
            case "/", "//" -> SqlExpression.Arithmetic.Operator.DIVIDE;
            default -> SqlExpression.Arithmetic.Operator.MODULUS;
        };
    }

    private SqlExpression postfix(SqlExpression base) {
        Token operator = tokens.next();
        Location location = operator.location();
        if (operator.is("::")) {
            return parser.casts.postfix(location, base);
        }
        if (operator.is(".")) {
            return tokens.at(Token.Kind.WORD) && tokens.peek(1).is("(")
                    ? parser.calls.chained(base)
                    : new SqlExpression.Field(location, base, tokens.anyName().text());
        }
        if (operator.is("COLLATE")) {
            if (!tokens.next().text().matches("(?i)c|posix|binary|utf8_binary")) {
                throw location.error(
                        ErrorCode.NOT_SUPPORTED,
                        "Strings are ordered by their bytes, as by COLLATE \"C\". To ignore case, write lower(text)");
            }
            return base;
        }
        if (operator.is("[")) {
            return subscript(location, base);
        }
        if (operator.is("->") || operator.is("->>")) {
            return new SqlExpression.BuiltIn(
                    location, operator.is("->") ? "$json_member" : "$json_member_text", base, prefixed());
        }
        if (operator.is("#>") || operator.is("#>>")) {
            SqlExpression value = base;
            List<String> keys = ArrayLiterals.elements(tokens.string("keys such as '{a,0}'"), location);
            for (int i = 0; i < keys.size(); i++) {
                tokens.grow(1);
                value = new SqlExpression.BuiltIn(
                        location,
                        operator.is("#>>") && i == keys.size() - 1 ? "$json_member_text" : "$json_member",
                        value,
                        SqlExpression.Literal.string(location, keys.get(i)));
            }
            return value;
        }
        if (tokens.accept("LOCAL")) {
            return new SqlExpression.BuiltIn(location, "$at_local", base);
        }
        tokens.expect("TIME", "ZONE");
        return new SqlExpression.BuiltIn(location, "at_timezone", List.of(base, tighterThan(Precedence.POSTFIX)));
    }

    private SqlExpression subscript(Location location, SqlExpression base) {
        SqlExpression first = tokens.at(":") ? SqlExpression.Literal.number(location, 1) : term();
        SqlExpression result = tokens.accept(":")
                ? new SqlExpression.BuiltIn(
                        location,
                        "list_slice",
                        base,
                        first,
                        tokens.at("]") ? SqlExpression.Literal.number(location, -1) : term())
                : new SqlExpression.Subscript(location, base, first);
        tokens.expect("]");
        return result;
    }

    /** Tells an operator that is a word from an alias of that name. */
    private boolean atOperandAfterWord() {
        Token next = tokens.peek(1);
        return switch (next.kind()) {
            case STRING, NUMBER, QUOTED_NAME -> true;
            case SYMBOL -> next.is("(") || next.is("?") || next.is("-");
            case WORD -> !Keywords.RESERVED.contains(next.key()) && !Keywords.CLAUSE_STARTS.contains(next.key());
            case BINARY, HINT, END -> false;
        };
    }
}
