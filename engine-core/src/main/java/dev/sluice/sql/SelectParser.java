package dev.sluice.sql;

import dev.sluice.spi.ErrorCode;
import dev.sluice.sql.tree.Identifier;
import dev.sluice.sql.tree.Location;
import dev.sluice.sql.tree.Relation;
import dev.sluice.sql.tree.Select;
import dev.sluice.sql.tree.SqlExpression;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Parses one {@code SELECT} block. */
final class SelectParser {
    private final Parser parser;
    private final Tokens tokens;

    SelectParser(Parser parser, Tokens tokens) {
        this.parser = parser;
        this.tokens = tokens;
    }

    /** A block may start with {@code FROM}. It then selects every column, unless {@code SELECT} follows. */
    Select select() {
        Location location = tokens.location();
        Relation from = tokens.accept("FROM") ? parser.relations.from() : null;
        List<Select.Hint> hints = List.of();
        boolean distinct = false;
        List<SqlExpression> distinctOn = List.of();
        List<Select.Item> items = List.of(Select.Star.all(location));
        if (tokens.accept("SELECT")) {
            if (tokens.at(Token.Kind.HINT)) {
                hints = hints(tokens.next().text());
            }
            if (tokens.accept("DISTINCT", "ON")) {
                distinctOn = tokens.parenthesized(parser.terms::term);
            } else {
                distinct = !tokens.accept("ALL") && tokens.accept("DISTINCT");
            }
            if (tokens.at("FROM")) {
                throw tokens.error("The select list has no column");
            }
            items = tokens.list(this::item);
        }
        from = sampled(from == null && tokens.accept("FROM") ? parser.relations.from() : from);
        SqlExpression where = clause("WHERE");
        Select.GroupBy groupBy = tokens.at("GROUP") ? new GroupByParser(parser, tokens).groupBy() : null;
        SqlExpression having = clause("HAVING");
        List<Select.NamedWindow> windows =
                tokens.accept("WINDOW") ? tokens.commaSeparated(this::namedWindow) : List.of();
        SqlExpression qualify = clause("QUALIFY");
        if (tokens.at("DISTRIBUTE", "BY") || tokens.at("CLUSTER", "BY") || tokens.at("SORT", "BY")) {
            throw tokens.location()
                    .error(
                            ErrorCode.NOT_SUPPORTED,
                            tokens.peek().key() + " BY is not supported. Leave it out, or write ORDER BY");
        }
        return new Select(
                location, hints, distinct, distinctOn, items, sampled(from), where, groupBy, having, windows, qualify);
    }

    /** {@code USING SAMPLE} takes from all of {@code FROM}, even when it is written after the other clauses. */
    private @Nullable Relation sampled(@Nullable Relation from) {
        return from != null && tokens.accept("USING", "SAMPLE") ? new SampleParser(parser, tokens).sample(from) : from;
    }

    Select.Single single() {
        return new Select.Single(parser.terms.term(), tokens.alias());
    }

    @Nullable
    SqlExpression clause(String keyword) {
        return tokens.accept(keyword) ? parser.terms.term() : null;
    }

    private Select.Item item() {
        Location location = tokens.location();
        if (tokens.accept("*")) {
            return star(location, null);
        }
        if (tokens.atName() && tokens.peek(1).is(":")) {
            Identifier alias = tokens.anyName();
            tokens.next();
            return new Select.Single(parser.terms.term(), alias);
        }
        SqlExpression value = parser.terms.term();
        return tokens.accept(".", "*") ? star(location, value) : new Select.Single(value, tokens.alias());
    }

    private Select.Star star(Location location, @Nullable SqlExpression source) {
        // After a star, EXCEPT cannot be the set operator: a query needs a FROM before that.
        boolean excludes = tokens.accept("EXCLUDE")
                || (!tokens.at("EXCEPT", "FROM") && !tokens.at("EXCEPT", "SELECT") && tokens.accept("EXCEPT"));
        return new Select.Star(
                location,
                source,
                excludes ? tokens.oneOrParenthesized(() -> tokens.qualifiedName("a column")) : List.of(),
                tokens.accept("REPLACE")
                        ? tokens.oneOrParenthesized(() -> new Select.Single(parser.terms.term(), nameAfterAs()))
                        : List.of(),
                tokens.accept("RENAME")
                        ? tokens.oneOrParenthesized(
                                () -> new Select.Rename(tokens.qualifiedName("a column"), nameAfterAs()))
                        : List.of(),
                source != null && tokens.accept("AS") ? tokens.parenthesized(tokens::anyName) : List.of());
    }

    private Identifier nameAfterAs() {
        tokens.expect("AS");
        return tokens.anyName();
    }

    private Select.NamedWindow namedWindow() {
        Identifier name = tokens.name("a name for the window");
        tokens.expect("AS");
        return new Select.NamedWindow(name, parser.calls.window());
    }

    /** A hint is a comment, perhaps meant for another engine, so text that is not {@code NAME(arguments)} is no error. */
    private static List<Select.Hint> hints(String text) {
        List<Select.Hint> hints = new ArrayList<>();
        for (String hint : text.split("\\)", -1)) {
            int open = hint.indexOf('(');
            if (open >= 0) {
                String name = hint.substring(0, open).replace(',', ' ').strip().toUpperCase(Locale.ROOT);
                hints.add(new Select.Hint(
                        name, List.of(hint.substring(open + 1).strip().split("[,\\s]+"))));
            }
        }
        return hints;
    }
}
