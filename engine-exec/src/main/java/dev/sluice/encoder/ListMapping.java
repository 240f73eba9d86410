package dev.sluice.encoder;

import dev.sluice.spi.column.ArrayColumn;
import dev.sluice.spi.column.FlatColumn;
import dev.sluice.spi.type.ArrayType;
import dev.sluice.spi.type.MapType;
import dev.sluice.spi.type.RowType;
import dev.sluice.spi.type.SimpleType;
import dev.sluice.spi.type.StoredValues;
import dev.sluice.spi.type.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Anything that is a run of members: arrays, lists and sets, and maps, whose members are their entries.
 *
 * @param members the members of a Java value
 * @param container makes a Java value of its members
 */
record ListMapping(
        Class<?> javaClass,
        Mapping element,
        Function<Object, @Nullable Object[]> members,
        Function<@Nullable Object[], Object> container,
        FieldPath path)
        implements Mapping {
    @Override
    public Type type() {
        if (isMap() && element.type() instanceof RowType entry) {
            return new MapType(
                    entry.fields().get(0).type(), entry.fields().get(1).type());
        }
        return new ArrayType(element.type());
    }

    private boolean isMap() {
        return Map.class.isAssignableFrom(javaClass);
    }

    @Override
    public FlatColumn encode(@Nullable Object[] values) {
        int[] starts = new int[values.length];
        int[] lengths = new int[values.length];
        FlatColumn elements = element.encode(flatten(values, starts, lengths));
        return new ArrayColumn(elements, starts, lengths, Batches.nulls(values), values.length);
    }

    private @Nullable Object[] flatten(@Nullable Object[] values, int[] starts, int[] lengths) {
        List<@Nullable Object> all = new ArrayList<>();
        for (int i = 0; i < values.length; i++) {
            Object value = values[i];
            starts[i] = all.size();
            if (value != null) {
                all.addAll(Arrays.asList(members.apply(value)));
            }
            lengths[i] = all.size() - starts[i];
        }
        return all.toArray();
    }

    @Override
    public Decoder decoder(Type source) {
        if (source == SimpleType.UNKNOWN) {
            return column -> new Object[column.size()];
        }
        if (isMap() ? !(source instanceof MapType) : !(source instanceof ArrayType)) {
            throw path.mismatch(source, javaClass);
        }
        Decoder elements = element.decoder(StoredValues.memberType(source, 0));
        return column -> {
            ArrayColumn arrays = ((ArrayColumn) column.flat()).packed();
            @Nullable Object[] all = elements.decode(arrays.elements());
            @Nullable Object[] values = new Object[arrays.size()];
            for (int i = 0; i < values.length; i++) {
                int start = arrays.starts()[i];
                values[i] = arrays.isNull(i)
                        ? null
                        : container.apply(Arrays.copyOfRange(all, start, start + arrays.length(i)));
            }
            return values;
        };
    }

    @Override
    public boolean fitsToData() {
        return element.fitsToData();
    }

    @Override
    public Mapping fittedTo(@Nullable Object[] values) {
        Mapping fitted = element.fittedTo(flatten(values, new int[values.length], new int[values.length]));
        return new ListMapping(javaClass, fitted, members, container, path);
    }
}
