package dev.sluice.sql;

import static dev.sluice.spi.type.SimpleType.BOOLEAN;
import static dev.sluice.spi.type.SimpleType.JSON;
import static dev.sluice.spi.type.SimpleType.VARCHAR;

import dev.sluice.spi.type.Slices;
import dev.sluice.spi.type.Type;
import dev.sluice.sql.tree.Identifier;
import dev.sluice.sql.tree.Location;
import dev.sluice.sql.tree.Relation;
import dev.sluice.sql.tree.SqlExpression;
import dev.sluice.sql.tree.SqlJson;
import dev.sluice.sql.tree.SqlJson.Action;
import dev.sluice.sql.tree.SqlJson.Behavior;
import dev.sluice.sql.tree.SqlJson.Form;
import dev.sluice.value.JsonText;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Parses the functions of SQL/JSON, from their arguments on, and {@code JSON_TABLE}. A call that has none of their clauses
 * is an ordinary one, so that it can also be of an application's function.
 */
record SqlJsonParser(Parser parser, Tokens tokens) {
    private static final Behavior NULL = new Behavior(Action.NULL, null);

    SqlExpression pathCall(Token name) {
        Location location = name.location();
        List<SqlExpression> arguments = tokens.at(")") ? List.of() : tokens.commaSeparated(this::document);
        if (tokens.at(")") || arguments.size() != 2) {
            return new SqlExpression.Call(location, name.text(), arguments);
        }
        SqlJson.Input input = new SqlJson.Input(arguments.get(0), arguments.get(1), variables());
        Form form = name.is("JSON_VALUE") ? Form.VALUE : name.is("JSON_QUERY") ? Form.QUERY : Form.EXISTS;
        Type type = form == Form.EXISTS ? BOOLEAN : returning(form == Form.VALUE ? VARCHAR : JSON);
        return new SqlExpression.JsonPathCall(location, input, result(form, type));
    }

    SqlExpression constructor(Token name) {
        Location location = name.location();
        boolean object = name.is("JSON_OBJECT");
        boolean plain = true;
        List<SqlExpression> members = new ArrayList<>();
        for (boolean more = !tokens.at(")") && !tokens.at("RETURNING"); more; more = tokens.accept(",")) {
            Token next = tokens.peek(1);
            if (object
                    && tokens.at("KEY")
                    && next.kind() != Token.Kind.SYMBOL
                    && !(next.is("VALUE") && !tokens.peek(2).is("VALUE"))) {
                tokens.next();
            }
            members.add(member());
            if (object && (tokens.accept(":") || tokens.accept("VALUE"))) {
                members.add(member());
                plain = false;
            }
        }
        if (plain && tokens.at(")")) {
            return new SqlExpression.Call(location, name.text(), members);
        }
        boolean absent = tokens.at("ABSENT") || (!object && !tokens.at("NULL"));
        if (tokens.accept("ABSENT") || tokens.accept("NULL")) {
            tokens.expect("ON", "NULL");
        }
        if (object && (tokens.accept("WITH", "UNIQUE") || tokens.accept("WITHOUT", "UNIQUE"))) {
            tokens.accept("KEYS");
        }
        members.add(0, SqlExpression.Literal.of(location, absent));
        return new SqlExpression.Cast(
                location,
                new SqlExpression.BuiltIn(location, object ? "$json_object" : "$json_array", members),
                returning(JSON),
                false);
    }

    Relation table() {
        Location location = tokens.location();
        tokens.expect("JSON_TABLE", "(");
        SqlExpression document = document();
        tokens.expect(",");
        SqlJson.Input input = new SqlJson.Input(document, namedPath(), variables());
        List<SqlJson.TableColumn> columns = columns();
        if (tokens.at("PLAN")) {
            throw tokens.unsupported("PLAN in JSON_TABLE");
        }
        boolean fails = tokens.at("ERROR");
        if (tokens.accept("ERROR") || tokens.accept("EMPTY", "ARRAY") || tokens.accept("EMPTY")) {
            tokens.expect("ON", "ERROR");
        }
        tokens.expect(")");
        return new Relation.JsonTable(location, input, columns, fails);
    }

    private List<SqlJson.TableColumn> columns() {
        tokens.expect("COLUMNS");
        int outer = tokens.enter(Limits.QUERY_DEPTH);
        List<SqlJson.TableColumn> columns = tokens.parenthesized(this::column);
        tokens.leave(Limits.QUERY_DEPTH, outer);
        return columns;
    }

    private SqlJson.TableColumn column() {
        if (tokens.accept("NESTED", "PATH")
                || (tokens.peek(1).kind() == Token.Kind.STRING && tokens.accept("NESTED"))) {
            return new SqlJson.NestedColumns(namedPath(), columns());
        }
        Identifier name = tokens.anyName();
        if (tokens.accept("FOR", "ORDINALITY")) {
            return new SqlJson.OrdinalityColumn(name.text());
        }
        Type type = parser.types.type();
        Form form = tokens.accept("EXISTS")
                ? Form.EXISTS
                : format() || type == JSON || type.isNested() ? Form.QUERY : Form.VALUE;
        String ownKey = "$.~"
                + JsonText.of(VARCHAR, Slices.utf8Slice(name.text()), ZoneOffset.UTC)
                        .toStringUtf8();
        SqlExpression path =
                SqlExpression.Literal.string(name.location(), tokens.accept("PATH") ? tokens.string("a path") : ownKey);
        return new SqlJson.PathColumn(name.text(), path, result(form, type));
    }

    /** Only {@code PLAN} would use the name. */
    private SqlExpression namedPath() {
        SqlExpression path = parser.terms.term();
        if (tokens.accept("AS")) {
            tokens.anyName();
        }
        return path;
    }

    /** A string is read as JSON here whether or not that is said. */
    private SqlExpression document() {
        SqlExpression document = parser.terms.term();
        format();
        return document;
    }

    private SqlExpression member() {
        SqlExpression value = parser.terms.term();
        return format() ? new SqlExpression.BuiltIn(value.location(), "$json_formatted", value) : value;
    }

    private boolean format() {
        boolean found = tokens.accept("FORMAT", "JSON");
        if (found && tokens.at("ENCODING")) {
            throw tokens.unsupported("JSON in bytes, for which there are to_utf8 and from_utf8,");
        }
        return found;
    }

    private Type returning(Type absent) {
        Type type = tokens.accept("RETURNING") ? parser.types.type() : absent;
        format();
        return type;
    }

    private List<SqlJson.PathVariable> variables() {
        return !tokens.accept("PASSING")
                ? List.of()
                : tokens.commaSeparated(() -> {
                    SqlExpression value = parser.terms.term();
                    boolean isJson = format();
                    tokens.expect("AS");
                    return new SqlJson.PathVariable(tokens.anyName().text(), value, isJson);
                });
    }

    private SqlJson.Result result(Form plain, Type type) {
        Form form = plain == Form.QUERY ? wrapper() : plain;
        boolean omitsQuotes = tokens.at("OMIT");
        if (plain == Form.QUERY
                && (tokens.accept("OMIT", "QUOTES") || tokens.accept("KEEP", "QUOTES"))
                && tokens.accept("ON", "SCALAR")) {
            tokens.expect("STRING");
        }
        Behavior onEmpty = NULL;
        Behavior behavior = behavior(plain);
        if (behavior != null && plain != Form.EXISTS && tokens.accept("ON", "EMPTY")) {
            onEmpty = behavior;
            behavior = behavior(plain);
        }
        if (behavior != null) {
            tokens.expect("ON", "ERROR");
        }
        return new SqlJson.Result(form, type, omitsQuotes, onEmpty, behavior);
    }

    private Form wrapper() {
        if (!tokens.at("WITH") && !tokens.at("WITHOUT")) {
            return Form.QUERY;
        }
        Form form = tokens.next().is("WITHOUT")
                ? Form.QUERY
                : tokens.accept("CONDITIONAL") ? Form.WRAPPED_IF_NEEDED : Form.WRAPPED;
        tokens.accept("UNCONDITIONAL");
        tokens.accept("ARRAY");
        tokens.expect("WRAPPER");
        return form;
    }

    private @Nullable Behavior behavior(Form form) {
        if (tokens.accept("ERROR")) {
            return new Behavior(Action.ERROR, null);
        }
        if (tokens.accept(form == Form.EXISTS ? "UNKNOWN" : "NULL")) {
            return NULL;
        }
        if (form == Form.EXISTS && (tokens.at("TRUE") || tokens.at("FALSE"))) {
            return new Behavior(Action.valueOf(tokens.next().key()), null);
        }
        if (form == Form.QUERY && tokens.accept("EMPTY")) {
            return new Behavior(
                    !tokens.accept("ARRAY") && tokens.accept("OBJECT") ? Action.EMPTY_OBJECT : Action.EMPTY_ARRAY,
                    null);
        }
        return form == Form.VALUE && tokens.accept("DEFAULT")
                ? new Behavior(Action.DEFAULT, parser.terms.term())
                : null;
    }
}
