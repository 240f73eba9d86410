package dev.sluice.analyzer;

import static dev.sluice.spi.type.SimpleType.JSON;

import dev.sluice.plan.expression.Cast;
import dev.sluice.plan.expression.Expression;
import dev.sluice.plan.expression.FieldAccess;
import dev.sluice.plan.expression.Variable;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.type.Field;
import dev.sluice.spi.type.RowType;
import dev.sluice.sql.tree.QualifiedName;
import dev.sluice.value.Names;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Resolves a dotted name: first in its own clause, and then in each enclosing query's. */
final class ColumnNames {
    /** The most parts that can come before a column: catalog, schema and table. */
    private static final int MAX_QUALIFIER = 3;

    private ColumnNames() {}

    /** A value, and the index of the first part of the name that selects a field of it. */
    private record Match(Expression value, int fieldsFrom) {}

    static Expression resolve(Clause clause, QualifiedName name) {
        for (Clause level = clause; level != null; level = level.environment().outer()) {
            Match match = find(level, name);
            if (match != null) {
                Expression value = match.value();
                if (level.scope() != clause.scope()) {
                    if (!(value instanceof Variable column)) {
                        throw name.location()
                                .error(ErrorCode.NOT_SUPPORTED, "A subquery cannot use the alias " + name + " here");
                    }
                    value = level.capture(column, name.location());
                }
                return fields(value, name, match.fieldsFrom());
            }
        }
        Match alias = alias(clause, name, Clause.Aliases.Rank.LAST);
        if (alias != null) {
            return fields(alias.value(), name, 1);
        }
        List<Scope.Entry> table = clause.scope().under(name.parts());
        if (table.isEmpty()) {
            throw notFound(clause, name);
        }
        // The name of a table stands for its row.
        List<Expression> columns = new ArrayList<>();
        for (Scope.Entry entry : table) {
            columns.add(clause.read(entry, name.location()));
        }
        return struct(clause.context(), table.stream().map(Scope.Entry::name).toList(), columns);
    }

    /** A row whose fields have names. */
    static Expression struct(Context context, List<String> names, List<Expression> values) {
        List<Field> fields = new ArrayList<>();
        for (Expression value : values) {
            fields.add(new Field(names.get(fields.size()), value.type()));
        }
        return Cast.coerce(context.functions.call(Comparisons.ROW, values), new RowType(fields));
    }

    private static Expression fields(Expression value, QualifiedName name, int from) {
        Expression result = value;
        for (String field : name.parts().subList(from, name.parts().size())) {
            result = field(result, field);
        }
        return result;
    }

    static Expression field(Expression row, String name) {
        if (!(row.type() instanceof RowType type)) {
            throw new SluiceException(
                    ErrorCode.TYPE_MISMATCH,
                    "Cannot read the field " + name + " of a value of type " + row.type()
                            + (row.type() == JSON ? ". Write ->> '" + name + "' for it" : ""));
        }
        List<String> names = type.fields().stream().map(Field::name).toList();
        List<String> keys = names.stream().map(Names::key).toList();
        int index = keys.indexOf(Names.key(name));
        if (index < 0) {
            throw new SluiceException(
                    ErrorCode.COLUMN_NOT_FOUND, type + " has no field " + name + Names.suggestion(name, names));
        }
        if (index != keys.lastIndexOf(Names.key(name))) {
            throw new SluiceException(ErrorCode.AMBIGUOUS_NAME, type + " has more than one field " + name);
        }
        return new FieldAccess(row, index);
    }

    private static @Nullable Match find(Clause clause, QualifiedName name) {
        List<String> parts = name.parts();
        for (int i = clause.lambdaParameters().size() - 1; i >= 0; i--) {
            Clause.Local parameter = clause.lambdaParameters().get(i);
            if (Names.same(parameter.name(), parts.get(0))) {
                return new Match(parameter.variable(), 1);
            }
        }
        Match alias = parts.size() == 1 ? alias(clause, name, Clause.Aliases.Rank.BEFORE_COLUMNS) : null;
        if (alias != null) {
            return alias;
        }
        for (int length = Math.min(parts.size() - 1, MAX_QUALIFIER); length >= 0; length--) {
            Scope.Entry entry = clause.scope().find(parts.subList(0, length), parts.get(length), name.location());
            // In "t.x", a column t that has no fields is not what is meant: a table t further out may be.
            if (entry != null
                    && (length == parts.size() - 1
                            || length > 0
                            || entry.column().type() instanceof RowType)) {
                return new Match(clause.read(entry, name.location()), length + 1);
            }
        }
        return alias(
                clause,
                name,
                parts.size() > 1 ? Clause.Aliases.Rank.BEFORE_COLUMNS : Clause.Aliases.Rank.BEFORE_OUTER_COLUMNS);
    }

    private static @Nullable Match alias(Clause clause, QualifiedName name, Clause.Aliases.Rank rank) {
        Clause.Aliases aliases = clause.aliases();
        Expression value = aliases == null || aliases.rank() != rank
                ? null
                : aliases.lookup().find(clause, name.parts().get(0), name.location());
        return value != null && (name.parts().size() == 1 || value.type() instanceof RowType)
                ? new Match(value, 1)
                : null;
    }

    private static SluiceException notFound(Clause clause, QualifiedName name) {
        List<String> candidates = new ArrayList<>();
        for (Clause level = clause; level != null; level = level.environment().outer()) {
            for (Scope.Entry entry : level.scope().entries()) {
                candidates.add(name.parts().size() == 1 ? entry.name() : entry.display());
            }
        }
        return name.location()
                .error(
                        ErrorCode.COLUMN_NOT_FOUND,
                        "Column " + name + " does not exist" + advice(clause, name, candidates));
    }

    private static String advice(Clause clause, QualifiedName name, List<String> candidates) {
        Scope.Entry first = clause.scope().find(List.of(), name.parts().get(0), name.location());
        return first != null && first.column().type() == JSON
                ? ". Write " + first.name() + " ->> '$."
                        + String.join(".", name.parts().subList(1, name.parts().size())) + "' for a member of JSON"
                : Names.suggestion(name.toString(), candidates);
    }
}
