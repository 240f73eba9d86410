package dev.sluice.sql;

import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.type.Type;
import dev.sluice.sql.tree.Identifier;
import dev.sluice.sql.tree.QualifiedName;
import dev.sluice.sql.tree.Query;
import dev.sluice.sql.tree.Statement;
import dev.sluice.sql.tree.Statement.IfExists;
import java.util.List;

/** Parses {@code CREATE} and {@code DROP}. */
final class DefinitionParser {
    private final Parser parser;
    private final Tokens tokens;

    DefinitionParser(Parser parser, Tokens tokens) {
        this.parser = parser;
        this.tokens = tokens;
    }

    Statement create() {
        tokens.expect("CREATE");
        if (tokens.accept("SCHEMA")) {
            IfExists ifExists = ifExists(false);
            return new Statement.CreateSchema(tokens.qualifiedName("a name for the schema"), ifExists);
        }
        boolean replace = tokens.accept("OR", "REPLACE");
        boolean temporary = tokens.accept("TEMPORARY") || tokens.accept("TEMP");
        if (tokens.accept("VIEW")) {
            IfExists ifExists = ifExists(replace);
            QualifiedName name = tokens.qualifiedName("a name for the view");
            List<Identifier> columns = tokens.columnNames();
            tokens.expect("AS");
            return view(name, ifExists, temporary, columns);
        }
        if (!tokens.at("TABLE")) {
            throw otherObject("CREATE");
        }
        if (temporary) {
            throw tokens.unsupported("A temporary table");
        }
        tokens.next();
        return table(ifExists(replace));
    }

    Statement drop() {
        tokens.expect("DROP");
        Statement.Drop.Kind kind = tokens.acceptOneOf(Statement.Drop.Kind.values());
        if (kind == null) {
            throw otherObject("DROP");
        }
        boolean ifExists = tokens.accept("IF", "EXISTS");
        QualifiedName name = tokens.qualifiedName("a name");
        return new Statement.Drop(kind, name, ifExists, !tokens.accept("RESTRICT") && tokens.accept("CASCADE"));
    }

    Statement.CreateView view(QualifiedName name, IfExists ifExists, boolean temporary, List<Identifier> columns) {
        Token first = tokens.peek();
        Query query = parser.queries.query();
        if (tokens.parameterCount() > 0) {
            throw first.location().error(ErrorCode.SYNTAX_ERROR, "A view cannot have parameters");
        }
        return new Statement.CreateView(name, ifExists, temporary, columns, query, tokens.textFrom(first));
    }

    private SluiceException otherObject(String verb) {
        String key = tokens.peek().key();
        return switch (key) {
            case "INDEX", "UNIQUE", "FUNCTION", "SEQUENCE", "TRIGGER", "TYPE", "ROLE", "DATABASE", "CATALOG" ->
                tokens.unsupported(verb + " " + key);
            case "MATERIALIZED" -> tokens.unsupported("A materialized view");
            default -> tokens.expected("TABLE, VIEW or SCHEMA");
        };
    }

    private IfExists ifExists(boolean replace) {
        if (!tokens.at("IF", "NOT")) {
            return replace ? IfExists.REPLACE : IfExists.FAIL;
        }
        if (replace) {
            throw tokens.error("OR REPLACE and IF NOT EXISTS cannot be used together");
        }
        tokens.expect("IF", "NOT", "EXISTS");
        return IfExists.KEEP;
    }

    private Statement table(IfExists ifExists) {
        QualifiedName name = tokens.qualifiedName("a name for the table");
        if (tokens.at("(") && !tokens.peek(2).is(",") && !tokens.peek(2).is(")")) {
            return new Statement.CreateTable(name, ifExists, tokens.parenthesized(this::column));
        }
        List<Identifier> columns = tokens.columnNames();
        if (!tokens.accept("AS")) {
            throw tokens.expected("columns with their types, or AS and a query");
        }
        Query query = parser.queries.query();
        boolean withData = true;
        if (tokens.accept("WITH")) {
            withData = !tokens.accept("NO");
            tokens.expect("DATA");
        }
        return new Statement.CreateTableAs(name, ifExists, columns, query, withData);
    }

    private Statement.ColumnDefinition column() {
        if (tokens.peek(1).is("KEY") || tokens.peek(1).is("(") || tokens.at("CONSTRAINT")) {
            refuseConstraint();
        }
        Identifier name = tokens.name("a column");
        Type type = parser.types.type();
        boolean nullable = tokens.accept("NULL") || !tokens.accept("NOT", "NULL");
        refuseConstraint();
        if (tokens.at("DEFAULT") || tokens.at("GENERATED")) {
            throw tokens.unsupported("A column with a default or generated value");
        }
        return new Statement.ColumnDefinition(name, type, nullable);
    }

    private void refuseConstraint() {
        String key = tokens.peek().key();
        switch (key) {
            case "PRIMARY", "FOREIGN" -> throw notEnforced(key + " KEY");
            case "UNIQUE", "CHECK", "REFERENCES", "CONSTRAINT" -> throw notEnforced(key);
            default -> {}
        }
    }

    private SluiceException notEnforced(String constraint) {
        return tokens.location()
                .error(
                        ErrorCode.NOT_SUPPORTED,
                        constraint + " is not supported: NOT NULL is the only constraint that is enforced");
    }
}
