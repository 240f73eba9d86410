package dev.sluice.codegen;

import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * An expression tree over Java objects: a shape, and the inputs of its leaves from the left. Formulas of one shape share
 * their generated class.
 */
public record Formula(Shape shape, List<Object> inputs) {
    public static final Formula ROW = new Formula(Shape.Leaf.ROW, List.of());
    public static final Formula SUBJECT = new Formula(Shape.Leaf.SUBJECT, List.of());

    private static final Method GET = Code.method(Results.class, "get", Object[].class, int.class);
    private static final Method SET = Code.method(Results.class, "set", Object[].class, int.class, Object.class);

    /** Stands among the inputs for one that each run of a {@link Loop} gives. */
    record Given(int index) {}

    public static Formula value(Object value) {
        return new Formula(Shape.Leaf.SCALAR, List.of(value));
    }

    /** An object that each run of a {@link Loop} gives. */
    public static Formula given(int index) {
        return value(new Given(index));
    }

    /** The row's element of a {@code long[]} or {@code double[]} that each run of a {@link Loop} gives. */
    public static Formula column(Class<?> element, int index) {
        return new Formula(Shape.Leaf.COLUMN, List.of(new Given(index))).as(element);
    }

    public static Formula argument(int index) {
        return new Formula(new Shape.Argument(index), List.of());
    }

    public static Formula index(int value) {
        return new Formula(new Shape.Index(value), List.of());
    }

    public static Formula call(Method method, Formula... operands) {
        return call(method, List.of(operands));
    }

    public static Formula call(Method method, List<Formula> operands) {
        return over(operands, shapes -> new Shape.Invocation(method, shapes));
    }

    public static Formula construct(Constructor<?> constructor, List<Formula> operands) {
        return over(operands, shapes -> new Shape.Construction(constructor, shapes));
    }

    /** See {@link Shape.Block}. */
    public static Formula block(Formula first, List<Formula> further, Formula last) {
        List<Formula> steps = new ArrayList<>(List.of(first));
        steps.addAll(further);
        steps.add(last);
        return over(steps, Shape.Block::new);
    }

    public Formula as(Class<?> type) {
        return over(List.of(this), shapes -> new Shape.Conversion(type, shapes));
    }

    /** An element of this {@code Object[]}. */
    public Formula get(Formula index) {
        return call(GET, this, index);
    }

    /** Sets an element of this {@code Object[]}. */
    public Formula set(Formula index, Formula value) {
        return call(SET, this, index, value);
    }

    /** This formula, which must not be guarded within, with another failure for whatever it throws. */
    public Formula guarded(Function<Throwable, ? extends RuntimeException> failure) {
        return over(List.of(value(failure), this), Shape.Guarded::new);
    }

    private static Formula over(List<Formula> operands, Function<List<Shape>, Shape> node) {
        List<Shape> shapes = new ArrayList<>(operands.size());
        List<Object> inputs = new ArrayList<>();
        for (Formula operand : operands) {
            shapes.add(operand.shape);
            inputs.addAll(operand.inputs);
        }
        return new Formula(node.apply(shapes), inputs);
    }
}
