package dev.sluice.sql.tree;

import dev.sluice.spi.type.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression as it was written. */
public sealed interface SqlExpression {
    Location location();

    <R> R accept(Visitor<R> visitor);

    /** Handles every kind of expression. */
    interface Visitor<R> {
        R visitLiteral(Literal expression);

        R visitTypedLiteral(TypedLiteral expression);

        R visitInterval(Interval expression);

        R visitParameter(Parameter expression);

        R visitName(Name expression);

        R visitField(Field expression);

        R visitSubscript(Subscript expression);

        R visitCall(Call expression);

        R visitArithmetic(Arithmetic expression);

        R visitSigned(Signed expression);

        R visitComparison(Comparison expression);

        R visitLogical(Logical expression);

        R visitNot(Not expression);

        R visitIsNull(IsNull expression);

        R visitBetween(Between expression);

        R visitInList(InList expression);

        R visitLike(Like expression);

        R visitCase(Case expression);

        R visitCast(Cast expression);

        R visitArray(Array expression);

        R visitRow(Row expression);

        R visitLambda(Lambda expression);

        R visitSubquery(Subquery expression);

        R visitArraySubquery(ArraySubquery expression);

        R visitExists(Exists expression);

        R visitQuantified(Quantified expression);

        R visitBuiltIn(BuiltIn expression);

        R visitStruct(Struct expression);

        R visitArrayQuantified(ArrayQuantified expression);

        R visitJsonPathCall(JsonPathCall expression);
    }

    /** A constant whose form gives its type. The text has no quotes; that of a binary literal is hexadecimal. */
    record Literal(Location location, Kind kind, String text) implements SqlExpression {
        public static Literal string(Location location, String text) {
            return new Literal(location, Kind.STRING, text);
        }

        public static Literal number(Location location, long value) {
            return new Literal(location, Kind.NUMBER, Long.toString(value));
        }

        public static Literal of(Location location, boolean value) {
            return new Literal(location, Kind.BOOLEAN, Boolean.toString(value));
        }

        /** The forms of literal. */
        public enum Kind {
            NULL,
            BOOLEAN,
            NUMBER,
            STRING,
            BINARY
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visitLiteral(this);
        }
    }

    /** A constant such as {@code DATE '2024-01-31'}. The text decides the precision of a decimal or a timestamp. */
    record TypedLiteral(Location location, Type type, String text) implements SqlExpression {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visitTypedLiteral(this);
        }
    }

    /** {@code INTERVAL amount from [TO to]}. With one unit, {@code to} equals {@code from}. */
    record Interval(Location location, SqlExpression amount, Unit from, Unit to) implements SqlExpression {
        /** The units, from longest to shortest. */
        public enum Unit {
            YEAR,
            QUARTER,
            MONTH,
            WEEK,
            DAY,
            HOUR,
            MINUTE,
            SECOND,
            MILLISECOND,
            MICROSECOND
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visitInterval(this);
        }
    }

    /** A {@code ?}, numbered from 0 by its position in the text. */
    record Parameter(Location location, int index) implements SqlExpression {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visitParameter(this);
        }
    }

    /** A column, perhaps led by its table and followed by fields. Only the analyzer can tell which part is which. */
    record Name(QualifiedName name) implements SqlExpression {
        @Override
        public Location location() {
            return name.location();
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visitName(this);
        }
    }

    /** {@code (row).name}. */
    record Field(Location location, SqlExpression row, String name) implements SqlExpression {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visitField(this);
        }
    }

    /** {@code base[index]}. */
    record Subscript(Location location, SqlExpression base, SqlExpression index) implements SqlExpression {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visitSubscript(this);
        }
    }

    /** A call of a scalar, aggregate or window function. {@code count(*)} has no arguments. */
    record Call(
            Location location,
            String name,
            List<SqlExpression> arguments,
            boolean distinct,
            List<SortItem> orderBy,
            @Nullable SqlExpression filter,
            boolean ignoreNulls,
            @Nullable WindowSpecification window)
            implements SqlExpression {
        /** A call with nothing but arguments. */
        public Call(Location location, String name, List<SqlExpression> arguments) {
            this(location, name, arguments, false, List.of(), null, false, null);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visitCall(this);
        }
    }

    /** The built-in function that some syntax stands for. No function of the application hides it. */
    record BuiltIn(Location location, String name, List<SqlExpression> arguments) implements SqlExpression {
        public BuiltIn(Location location, String name, SqlExpression... arguments) {
            this(location, name, List.of(arguments));
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visitBuiltIn(this);
        }
    }

    /** One of {@code + - * / %}. */
    record Arithmetic(Location location, Operator operator, SqlExpression left, SqlExpression right)
            implements SqlExpression {
        /** The arithmetic operators. */
        public enum Operator {
            ADD,
            SUBTRACT,
            MULTIPLY,
            DIVIDE,
            MODULUS
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visitArithmetic(this);
        }
    }

    /** {@code -value} or {@code +value}. */
    record Signed(Location location, boolean negative, SqlExpression value) implements SqlExpression {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visitSigned(this);
        }
    }

    /** A comparison of two values. */
    record Comparison(Location location, Operator operator, SqlExpression left, SqlExpression right)
            implements SqlExpression {
        /** The comparison operators. {@code IDENTICAL} is {@code IS NOT DISTINCT FROM}. */
        public enum Operator {
            EQUAL,
            NOT_EQUAL,
            LESS,
            LESS_OR_EQUAL,
            GREATER,
            GREATER_OR_EQUAL,
            IDENTICAL
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visitComparison(this);
        }
    }

    /** A chain of {@code AND}, or of {@code OR}. It is flat, so its length costs no stack. */
    record Logical(Location location, boolean conjunction, List<SqlExpression> terms) implements SqlExpression {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visitLogical(this);
        }
    }

    /** {@code NOT value}, and the negated form of each predicate. */
    record Not(Location location, SqlExpression value) implements SqlExpression {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visitNot(this);
        }
    }

    /** {@code value IS NULL}. */
    record IsNull(Location location, SqlExpression value) implements SqlExpression {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visitIsNull(this);
        }
    }

    /** {@code value BETWEEN low AND high}. */
    record Between(Location location, SqlExpression value, SqlExpression low, SqlExpression high)
            implements SqlExpression {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visitBetween(this);
        }
    }

    /** {@code value IN (items)}. */
    record InList(Location location, SqlExpression value, List<SqlExpression> items) implements SqlExpression {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visitInList(this);
        }
    }

    /** {@code LIKE}, or {@code ILIKE} when it ignores case. */
    record Like(
            Location location,
            SqlExpression value,
            SqlExpression pattern,
            @Nullable SqlExpression escape,
            boolean ignoreCase)
            implements SqlExpression {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visitLike(this);
        }
    }

    /** {@code CASE [operand] WHEN ... END}. */
    record Case(
            Location location,
            @Nullable SqlExpression operand,
            List<When> branches,
            @Nullable SqlExpression otherwise) implements SqlExpression {
        /** One branch. */
        public record When(SqlExpression test, SqlExpression result) {}

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visitCase(this);
        }
    }

    /**
     * {@code CAST}, or {@code TRY_CAST} when it is lenient.
     *
     * @param open whether the type is a bare {@code DECIMAL} or {@code INTERVAL}, whose scale or kind follows the value
     */
    record Cast(Location location, SqlExpression value, Type type, boolean lenient, boolean open)
            implements SqlExpression {
        public Cast(Location location, SqlExpression value, Type type, boolean lenient) {
            this(location, value, type, lenient, false);
        }

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visitCast(this);
        }
    }

    /** {@code ARRAY[elements]}. */
    record Array(Location location, List<SqlExpression> elements) implements SqlExpression {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visitArray(this);
        }
    }

    /** {@code ROW(fields)} or {@code (a, b)}. */
    record Row(Location location, List<SqlExpression> fields) implements SqlExpression {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visitRow(this);
        }
    }

    /** A row whose fields have names, as in <code>{'a': 1}</code>. */
    record Struct(Location location, List<String> names, List<SqlExpression> fields) implements SqlExpression {

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visitStruct(this);
        }
    }

    /** {@code (parameters) -> body}. */
    record Lambda(Location location, List<String> parameters, SqlExpression body) implements SqlExpression {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visitLambda(this);
        }
    }

    /** A query used as a value. */
    record Subquery(Location location, Query query) implements SqlExpression {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visitSubquery(this);
        }
    }

    /** {@code ARRAY(query)}. */
    record ArraySubquery(Location location, Query query) implements SqlExpression {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visitArraySubquery(this);
        }
    }

    /** {@code EXISTS (query)}. */
    record Exists(Location location, Query query) implements SqlExpression {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visitExists(this);
        }
    }

    /** {@code value op ALL (query)} or {@code value op ANY (query)}; {@code IN (query)} is {@code = ANY}. */
    record Quantified(Location location, Comparison.Operator operator, boolean all, SqlExpression value, Query query)
            implements SqlExpression {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visitQuantified(this);
        }
    }

    /** {@code value op ALL (array)} or {@code value op ANY (array)}. */
    record ArrayQuantified(
            Location location, Comparison.Operator operator, boolean all, SqlExpression value, SqlExpression array)
            implements SqlExpression {

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visitArrayQuantified(this);
        }
    }

    /** {@code JSON_VALUE}, {@code JSON_QUERY} or {@code JSON_EXISTS}. */
    record JsonPathCall(Location location, SqlJson.Input input, SqlJson.Result result) implements SqlExpression {

        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.visitJsonPathCall(this);
        }
    }
}
