package dev.sluice.sql;

import dev.sluice.spi.type.Type;
import dev.sluice.sql.tree.QualifiedName;
import dev.sluice.sql.tree.Query;
import dev.sluice.sql.tree.Statement;

/** Parses SQL. Every method throws a {@link SluiceException} with a line and column when the text is not valid. */
public final class Parser {
    final Tokens tokens;
    final TermParser terms;
    final PrimaryParser primaries;
    final CallParser calls;
    final QueryParser queries;
    final SelectParser selects;
    final RelationParser relations;
    final TypeParser types;

    private Parser(String sql) {
        tokens = new Tokens(sql);
        terms = new TermParser(this, tokens);
        primaries = new PrimaryParser(this, tokens);
        calls = new CallParser(this, tokens);
        queries = new QueryParser(this, tokens);
        selects = new SelectParser(this, tokens);
        relations = new RelationParser(this, tokens);
        types = new TypeParser(tokens);
    }

    /** A statement, and how many {@code ?} it holds. */
    public record Parsed(Statement statement, int parameterCount) {}

    /** One statement, with or without a semicolon. */
    public static Parsed parseStatement(String sql) {
        Parser parser = new Parser(sql);
        Statement statement = new StatementParser(parser, parser.tokens).statement();
        return parser.whole(new Parsed(statement, parser.tokens.parameterCount()));
    }

    public static Query parseQuery(String sql) {
        Parser parser = new Parser(sql);
        return parser.whole(parser.queries.query());
    }

    /** A table's name, such as {@code tpch.tiny."orders"}. */
    public static QualifiedName parseName(String sql) {
        Parser parser = new Parser(sql);
        return parser.whole(parser.tokens.qualifiedName("a name"));
    }

    public static Type parseType(String sql) {
        Parser parser = new Parser(sql);
        return parser.whole(parser.types.type());
    }

    private <T> T whole(T result) {
        boolean ended = false;
        while (tokens.accept(";")) {
            ended = true;
        }
        if (!tokens.at(Token.Kind.END)) {
            throw ended
                    ? tokens.error("Only one statement can be run at a time")
                    : tokens.expected("the end of the statement");
        }
        return result;
    }
}
