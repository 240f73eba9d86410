package dev.sluice.userfunction;

import dev.sluice.encoder.ValueEncoder;
import dev.sluice.spi.Decimal;
import dev.sluice.spi.column.Column;
import dev.sluice.spi.column.DoubleColumn;
import dev.sluice.spi.column.FlatColumn;
import dev.sluice.spi.column.LongColumn;
import dev.sluice.spi.type.Storage;
import dev.sluice.spi.type.Type;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;

/** A parameter, result or field of a user's code, for a batch of rows: an array of longs, doubles or objects. */
record Slot(Class<?> javaClass, ValueEncoder encoder) {
    static Slot of(Class<?> type, String name) {
        return new Slot(type, new ValueEncoder(type, null, name));
    }

    static Slot of(java.lang.reflect.Parameter parameter, String function) {
        return new Slot(
                parameter.getType(),
                new ValueEncoder(
                        parameter.getParameterizedType(),
                        parameter.getAnnotation(Decimal.class),
                        function + "." + parameter.getName()));
    }

    static Slot resultOf(Method method, String function) {
        return new Slot(
                method.getReturnType(),
                new ValueEncoder(method.getGenericReturnType(), method.getAnnotation(Decimal.class), function));
    }

    static List<Slot> parametersOf(Method method, String function) {
        return Arrays.stream(method.getParameters())
                .map(parameter -> of(parameter, function))
                .toList();
    }

    static List<Type> types(List<Slot> slots) {
        return slots.stream().map(Slot::type).toList();
    }

    Type type() {
        return encoder.type();
    }

    /** Primitives are read from the column's own array, and never boxed. */
    Class<?> arrayClass() {
        if (!javaClass.isPrimitive() || javaClass == char.class) {
            return Object[].class;
        }
        return type().storage() == Storage.LONG ? long[].class : double[].class;
    }

    Object toArray(Column column) {
        if (arrayClass() == Object[].class) {
            return encoder.decode(column);
        }
        return column.flat() instanceof LongColumn longs ? longs.values() : ((DoubleColumn) column.flat()).values();
    }

    Object newArray(int size) {
        return java.lang.reflect.Array.newInstance(arrayClass().getComponentType(), size);
    }

    FlatColumn toColumn(Object array) {
        if (array instanceof double[] doubles) {
            return new DoubleColumn(doubles, null, doubles.length);
        }
        return array instanceof long[] longs ? LongColumn.of(longs) : encoder.encode((Object[]) array);
    }
}
