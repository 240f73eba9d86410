package dev.sluice.sql;

import com.google.common.base.Ascii;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.type.TimestampType;
import dev.sluice.sql.tree.Identifier;
import dev.sluice.sql.tree.Location;
import dev.sluice.sql.tree.SortItem;
import dev.sluice.sql.tree.SqlExpression;
import dev.sluice.sql.tree.WindowSpecification;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Parses function calls, with their windows and the standard's keyword forms such as {@code TRIM(x FROM y)}. */
final class CallParser {
    private final Parser parser;
    private final Tokens tokens;

    CallParser(Parser parser, Tokens tokens) {
        this.parser = parser;
        this.tokens = tokens;
    }

    SqlExpression call() {
        Token name = tokens.next();
        tokens.expect("(");
        if (name.is("ARRAY") && parser.queries.atQuery()) {
            return closed(new SqlExpression.ArraySubquery(name.location(), parser.queries.query()));
        }
        if (name.is("COLUMNS") && tokens.at("*")) {
            throw name.location()
                    .error(ErrorCode.NOT_SUPPORTED, "COLUMNS(*) is not supported. List the columns, or see SUMMARIZE");
        }
        return switch (name.key()) {
            case "CAST", "TRY_CAST" -> closed(cast(name));
            case "EXTRACT" -> closed(extract(name));
            case "POSITION" -> closed(position(name));
            case "SUBSTRING" -> closed(substring(name));
            case "OVERLAY" -> closed(overlay(name));
            case "TRIM" -> closed(trim(name));
            case "CURRENT_TIMESTAMP", "LOCALTIMESTAMP", "CURRENT_TIME", "LOCALTIME" -> closed(clock(name));
            case "ROW", "STRUCT", "STRUCT_PACK" -> closed(struct(name));
            case "JSON_VALUE", "JSON_QUERY", "JSON_EXISTS" -> closed(new SqlJsonParser(parser, tokens).pathCall(name));
            case "JSON_OBJECT", "JSON_ARRAY" -> closed(new SqlJsonParser(parser, tokens).constructor(name));
            default -> ordinary(name, new ArrayList<>());
        };
    }

    /** {@code first.name(others)}, from the name on, which is {@code name(first, others)}. */
    SqlExpression chained(SqlExpression first) {
        Token name = tokens.next();
        tokens.expect("(");
        return ordinary(name, new ArrayList<>(List.of(first)));
    }

    private SqlExpression closed(SqlExpression term) {
        tokens.expect(")");
        return term;
    }

    private SqlExpression cast(Token name) {
        SqlExpression value = parser.terms.term();
        tokens.expect("AS");
        return parser.casts.cast(name.location(), value, name.is("TRY_CAST"));
    }

    /** The time to the given number of digits. */
    private SqlExpression clock(Token name) {
        SqlExpression now = new SqlExpression.Call(name.location(), name.text(), List.of());
        if (tokens.at(")")) {
            return now;
        }
        int digits = parser.types.number();
        if (digits > TimestampType.MAX_PRECISION) {
            throw name.location().error(ErrorCode.INVALID_QUERY, "The precision of a time goes from 0 to 9");
        }
        if (name.is("CURRENT_TIME") || name.is("LOCALTIME")) {
            return new SqlExpression.BuiltIn(
                    name.location(), "$round_time", now, SqlExpression.Literal.number(name.location(), digits));
        }
        return new SqlExpression.Cast(
                name.location(), now, new TimestampType(digits, name.is("CURRENT_TIMESTAMP")), false);
    }

    private SqlExpression extract(Token name) {
        if (!tokens.at(Token.Kind.WORD) && !tokens.at(Token.Kind.STRING)) {
            throw tokens.expected("a field such as YEAR, DAY_OF_WEEK or HOUR");
        }
        Token field = tokens.next();
        tokens.expect("FROM");
        return new SqlExpression.BuiltIn(
                name.location(),
                "date_part",
                SqlExpression.Literal.string(field.location(), field.text()),
                parser.terms.term());
    }

    private SqlExpression position(Token name) {
        SqlExpression sought = parser.terms.value();
        tokens.expect("IN");
        return new SqlExpression.BuiltIn(name.location(), "strpos", List.of(parser.terms.term(), sought));
    }

    private SqlExpression substring(Token name) {
        List<SqlExpression> arguments = tokens.commaSeparated(parser.terms::term);
        if (arguments.size() == 1 && (tokens.at("FROM") || tokens.at("FOR"))) {
            arguments.add(
                    tokens.accept("FROM")
                            ? parser.terms.term()
                            : new SqlExpression.Literal(name.location(), SqlExpression.Literal.Kind.NUMBER, "1"));
            if (tokens.accept("FOR")) {
                arguments.add(parser.terms.term());
            }
        }
        return new SqlExpression.Call(name.location(), "substring", arguments);
    }

    private SqlExpression trim(Token name) {
        String function = tokens.accept("LEADING") ? "ltrim" : tokens.accept("TRAILING") ? "rtrim" : "trim";
        tokens.accept("BOTH");
        List<SqlExpression> arguments =
                tokens.at("FROM") ? new ArrayList<>() : tokens.commaSeparated(parser.terms::term);
        if (tokens.accept("FROM")) {
            arguments.add(0, parser.terms.term());
        }
        return new SqlExpression.Call(name.location(), function, arguments);
    }

    /** Fields are named as in {@code ROW(1 AS a)} or {@code struct_pack(a := 1)}. */
    private SqlExpression struct(Token function) {
        List<String> names = new ArrayList<>();
        List<SqlExpression> fields = new ArrayList<>();
        boolean named = false;
        for (boolean more = !tokens.at(")"); more; more = tokens.accept(",")) {
            Identifier name = tokens.peek(1).is(":=") ? tokens.anyName() : null;
            tokens.accept(":=");
            SqlExpression value = parser.terms.term();
            name = name == null && tokens.accept("AS") ? tokens.anyName() : name;
            named |= name != null;
            names.add(
                    name != null
                            ? name.text()
                            : value instanceof SqlExpression.Name column
                                    ? column.name().last()
                                    : "");
            fields.add(value);
        }
        Location location = function.location();
        return named
                ? new SqlExpression.Struct(location, names, fields)
                : function.is("ROW")
                        ? new SqlExpression.Row(location, fields)
                        : new SqlExpression.Call(location, function.text(), fields);
    }

    private SqlExpression ordinary(Token name, List<SqlExpression> arguments) {
        boolean distinct = tokens.accept("DISTINCT");
        if (!distinct && !tokens.at("ALL", ")")) {
            tokens.accept("ALL");
        }
        if (!(name.is("COUNT") && !distinct && tokens.accept("*")) && !tokens.at(")")) {
            do {
                if (tokens.peek(1).is("=>") || tokens.peek(1).is(":=")) {
                    throw tokens.location()
                            .error(
                                    ErrorCode.NOT_SUPPORTED,
                                    "The arguments of " + name.text() + " cannot be given by name"
                                            + (name.is("MAKE_INTERVAL") ? ". Write INTERVAL n DAY" : ""));
                }
                arguments.add(parser.primaries.argument(
                        !arguments.isEmpty() && Keywords.TAKE_LAMBDAS.contains(Ascii.toUpperCase(name.text()))));
            } while (tokens.accept(",")
                    || (name.is("JSON_OBJECTAGG") && (tokens.accept(":") || tokens.accept("VALUE"))));
        }
        if (name.is("LISTAGG") && tokens.accept("ON", "OVERFLOW") && !tokens.accept("ERROR")) {
            throw tokens.unsupported("Truncating the result of listagg");
        }
        nameKeywordArgument(name, arguments);
        boolean ignoreNulls = ignoreNulls();
        List<SortItem> orderBy = parser.terms.orderBy();
        tokens.closeList(")");
        if (orderBy.isEmpty() && tokens.accept("WITHIN", "GROUP")) {
            tokens.expect("(");
            orderBy = parser.terms.orderBy();
            tokens.expect(")");
            if (orderBy.size() == 1
                    && (name.is("PERCENTILE_CONT")
                            || name.is("PERCENTILE_DISC")
                            || (name.is("MODE") && arguments.isEmpty()))) {
                // These aggregate the values that they are ordered by.
                arguments.add(0, orderBy.get(0).key());
                if (orderBy.get(0).descending()) {
                    arguments.add(SqlExpression.Literal.of(name.location(), true));
                }
                orderBy = List.of();
            }
        }
        SqlExpression filter = null;
        if (tokens.accept("FILTER", "(")) {
            tokens.accept("WHERE");
            filter = closed(parser.terms.term());
        }
        // In first_value(max(x) IGNORE NULLS), the words belong to the outer call.
        if (tokens.at("IGNORE", "NULLS") || tokens.at("RESPECT", "NULLS")) {
            ignoreNulls |= tokens.peek(2).is("OVER") && ignoreNulls();
        }
        return new SqlExpression.Call(
                name.location(), name.text(), arguments, distinct, orderBy, filter, ignoreNulls, over());
    }

    /** A unit or a form is a bare word in {@code timestampdiff(HOUR, a, b)} and {@code normalize(text, NFC)}. */
    private static void nameKeywordArgument(Token function, List<SqlExpression> arguments) {
        boolean hasUnit = arguments.size() == 3
                && Set.of("TIMESTAMPDIFF", "TIMESTAMPADD", "DATEADD").contains(function.key());
        int index = hasUnit ? 0 : 1;
        if ((hasUnit || (function.is("NORMALIZE") && arguments.size() == 2))
                && arguments.get(index) instanceof SqlExpression.Name word
                && word.name()
                        .toString()
                        .matches(
                                hasUnit
                                        ? "(?i)year|quarter|month|week|day|hour|minute|(milli|micro)?second"
                                        : "(?i)NFK?[CD]")) {
            arguments.set(
                    index,
                    SqlExpression.Literal.string(
                            word.location(), word.name().last().toUpperCase(Locale.ROOT)));
        }
    }

    private SqlExpression overlay(Token name) {
        List<SqlExpression> arguments = tokens.commaSeparated(parser.terms::term);
        for (String keyword : List.of("PLACING", "FROM", "FOR")) {
            if (tokens.accept(keyword)) {
                arguments.add(parser.terms.term());
            }
        }
        return new SqlExpression.Call(name.location(), name.text(), arguments);
    }

    private boolean ignoreNulls() {
        return !tokens.accept("RESPECT", "NULLS") && tokens.accept("IGNORE", "NULLS");
    }

    private @Nullable WindowSpecification over() {
        if (!tokens.accept("OVER")) {
            return null;
        }
        if (tokens.at("(")) {
            return window();
        }
        Identifier base = tokens.name("a window");
        return new WindowSpecification(base.location(), base, List.of(), List.of(), null);
    }

    WindowSpecification window() {
        Location location = tokens.location();
        tokens.expect("(");
        boolean named = tokens.atName()
                && !tokens.at("PARTITION")
                && !tokens.at("ROWS")
                && !tokens.at("RANGE")
                && !tokens.at("GROUPS");
        Identifier base = named ? tokens.anyName() : null;
        List<SqlExpression> partitionBy = List.of();
        if (tokens.accept("PARTITION")) {
            tokens.expect("BY");
            partitionBy = tokens.commaSeparated(parser.terms::term);
        }
        WindowSpecification window =
                new WindowSpecification(location, base, partitionBy, parser.terms.orderBy(), frame());
        tokens.expect(")");
        return window;
    }

    private WindowSpecification.@Nullable Frame frame() {
        Location location = tokens.location();
        WindowSpecification.Unit unit = tokens.acceptOneOf(WindowSpecification.Unit.values());
        if (unit == null) {
            return null;
        }
        boolean between = tokens.accept("BETWEEN");
        WindowSpecification.Bound start = bound();
        WindowSpecification.Bound end = new WindowSpecification.Bound(WindowSpecification.Edge.CURRENT_ROW, null);
        if (between) {
            tokens.expect("AND");
            end = bound();
        }
        return new WindowSpecification.Frame(location, unit, start, end, exclusion());
    }

    private WindowSpecification.Exclusion exclusion() {
        if (!tokens.accept("EXCLUDE") || tokens.accept("NO", "OTHERS")) {
            return WindowSpecification.Exclusion.NO_OTHERS;
        }
        if (tokens.accept("CURRENT", "ROW")) {
            return WindowSpecification.Exclusion.CURRENT_ROW;
        }
        if (!tokens.at("GROUP") && !tokens.at("TIES")) {
            throw tokens.expected("CURRENT ROW, GROUP, TIES or NO OTHERS");
        }
        return WindowSpecification.Exclusion.valueOf(tokens.next().key());
    }

    private WindowSpecification.Bound bound() {
        if (tokens.accept("CURRENT", "ROW")) {
            return new WindowSpecification.Bound(WindowSpecification.Edge.CURRENT_ROW, null);
        }
        SqlExpression offset = tokens.accept("UNBOUNDED") ? null : parser.terms.value();
        if (tokens.accept("PRECEDING")) {
            return new WindowSpecification.Bound(
                    offset == null ? WindowSpecification.Edge.UNBOUNDED_PRECEDING : WindowSpecification.Edge.PRECEDING,
                    offset);
        }
        if (tokens.accept("FOLLOWING")) {
            return new WindowSpecification.Bound(
                    offset == null ? WindowSpecification.Edge.UNBOUNDED_FOLLOWING : WindowSpecification.Edge.FOLLOWING,
                    offset);
        }
        throw tokens.expected("PRECEDING or FOLLOWING");
    }
}
