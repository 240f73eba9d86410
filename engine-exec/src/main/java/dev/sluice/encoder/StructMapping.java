package dev.sluice.encoder;

import dev.sluice.catalog.Names;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.column.Column;
import dev.sluice.spi.column.ConstantColumn;
import dev.sluice.spi.column.DoubleColumn;
import dev.sluice.spi.column.FlatColumn;
import dev.sluice.spi.column.LongColumn;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.column.RowColumn;
import dev.sluice.spi.type.Field;
import dev.sluice.spi.type.RowType;
import dev.sluice.spi.type.SimpleType;
import dev.sluice.spi.type.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A record or a bean, as the columns of a page or as a ROW. Fields are matched by name, in any case and without underscores. */
record StructMapping(Class<?> javaClass, Struct struct, List<Mapping> fields, FieldPath path) implements Mapping {
    @Override
    public RowType type() {
        List<Field> columns = new ArrayList<>();
        for (int field = 0; field < fields.size(); field++) {
            columns.add(new Field(property(field).name(), fields.get(field).type()));
        }
        return new RowType(columns);
    }

    private Struct.Property property(int field) {
        return struct.properties().get(field);
    }

    @Override
    public FlatColumn encode(@Nullable Object[] values) {
        boolean[] nulls = Batches.nulls(values);
        if (nulls == null) {
            return new RowColumn(columns(values), null, values.length);
        }
        Object[] present = Batches.present(values);
        if (present.length == 0) {
            return ConstantColumn.of(type(), null, values.length).flat();
        }
        int[] positions = new int[values.length];
        for (int i = 0, next = 0; i < values.length; i++) {
            positions[i] = nulls[i] ? 0 : next++;
        }
        return new RowColumn(columns(present), null, present.length)
                .gather(positions, values.length)
                .withNulls(nulls);
    }

    /** A column for each field of objects that are not null. */
    List<FlatColumn> columns(@Nullable Object[] objects) {
        FieldArrays arrays = split(objects);
        List<FlatColumn> columns = new ArrayList<>(fields.size());
        for (int field = 0; field < fields.size(); field++) {
            if (arrays.longs[field] != null) {
                columns.add(new LongColumn(arrays.longs[field], null, objects.length));
            } else if (arrays.doubles[field] != null) {
                columns.add(new DoubleColumn(arrays.doubles[field], null, objects.length));
            } else {
                columns.add(fields.get(field).encode(arrays.objects[field]));
            }
        }
        return columns;
    }

    private FieldArrays split(@Nullable Object[] objects) {
        FieldArrays arrays = new FieldArrays(fields.size());
        for (int field = 0; field < fields.size(); field++) {
            Class<?> carrier = property(field).carrier();
            if (carrier == long.class) {
                arrays.longs[field] = new long[objects.length];
            } else if (carrier == double.class) {
                arrays.doubles[field] = new double[objects.length];
            } else {
                arrays.objects[field] = new Object[objects.length];
            }
        }
        split(objects, arrays);
        return arrays;
    }

    void split(@Nullable Object[] objects, FieldSink sink) {
        try {
            struct.code().split(objects, objects.length, sink);
        } catch (SluiceException e) {
            throw e;
        } catch (Exception e) {
            throw path.failed(e);
        }
    }

    @Nullable
    Object[] assemble(FieldSource source, int count) {
        @Nullable Object[] objects = new Object[count];
        try {
            struct.code().assemble(source, count, objects);
        } catch (SluiceException e) {
            throw e;
        } catch (Exception e) {
            throw path.failed(e);
        }
        return objects;
    }

    @Override
    public Decoder decoder(Type source) {
        if (source == SimpleType.UNKNOWN) {
            return column -> new Object[column.size()];
        }
        if (!(source instanceof RowType row)) {
            throw path.mismatch(source, javaClass);
        }
        Function<Page, @Nullable Object[]> decoder = pageDecoder(row.fields());
        return column -> {
            RowColumn rows = (RowColumn) column.flat();
            int[] present = Batches.present(rows);
            Page page = new Page(rows.size(), rows.fields());
            if (present.length == rows.size()) {
                return decoder.apply(page);
            }
            @Nullable Object[] objects = decoder.apply(page.gather(present, present.length));
            @Nullable Object[] values = new Object[rows.size()];
            for (int i = 0; i < present.length; i++) {
                values[present[i]] = objects[i];
            }
            return values;
        };
    }

    Function<Page, @Nullable Object[]> pageDecoder(List<Field> columns) {
        int[] channels = channels(columns);
        List<BiConsumer<Column, FieldArrays>> readers = new ArrayList<>();
        for (int field = 0; field < fields.size(); field++) {
            readers.add(reader(field, columns.get(channels[field]).type()));
        }
        return page -> {
            FieldArrays arrays = new FieldArrays(channels.length);
            for (int field = 0; field < channels.length; field++) {
                readers.get(field).accept(page.column(channels[field]), arrays);
            }
            return assemble(arrays, page.size());
        };
    }

    private BiConsumer<Column, FieldArrays> reader(int field, Type source) {
        Mapping mapping = fields.get(field);
        Class<?> carrier = property(field).carrier();
        if (carrier == Object.class) {
            Decoder decoder = mapping.decoder(source);
            return (column, arrays) -> arrays.objects[field] = decoder.decode(column);
        }
        UnaryOperator<Column> converter = ((PrimitiveMapping) mapping).converter(source);
        return carrier == long.class
                ? (column, arrays) -> arrays.longs[field] = ((LongColumn) converter.apply(column)).values()
                : (column, arrays) -> arrays.doubles[field] = ((DoubleColumn) converter.apply(column)).values();
    }

    /** For each field, its column. A ROW whose fields have no names is matched by position. */
    private int[] channels(List<Field> columns) {
        boolean unnamed = columns.size() == fields.size()
                && columns.stream().allMatch(column -> column.name().isEmpty());
        Map<String, List<Integer>> byName = new HashMap<>();
        for (int channel = 0; channel < columns.size(); channel++) {
            byName.computeIfAbsent(key(columns.get(channel).name()), name -> new ArrayList<>())
                    .add(channel);
        }
        int[] channels = new int[fields.size()];
        for (int field = 0; field < channels.length; field++) {
            String name = property(field).name();
            channels[field] = unnamed ? field : channel(name, byName.getOrDefault(key(name), List.of()), columns);
        }
        return channels;
    }

    private int channel(String name, List<Integer> candidates, List<Field> columns) {
        if (candidates.isEmpty()) {
            List<String> names = columns.stream().map(Field::name).toList();
            throw path.field(name)
                    .error(ErrorCode.COLUMN_NOT_FOUND, "has no column among " + names + Names.suggestion(name, names));
        }
        List<Integer> best = candidates.size() == 1
                ? candidates
                : candidates.stream()
                        .filter(channel -> columns.get(channel).name().equals(name))
                        .toList();
        if (best.size() != 1) {
            throw path.field(name).error(ErrorCode.AMBIGUOUS_NAME, "matches " + candidates.size() + " columns");
        }
        return best.get(0);
    }

    boolean hasField(String name) {
        return struct.properties().stream()
                .anyMatch(property -> key(property.name()).equals(key(name)));
    }

    private static String key(String name) {
        return Names.key(name).replace("_", "");
    }

    @Override
    public boolean fitsToData() {
        return fields.stream().anyMatch(Mapping::fitsToData);
    }

    @Override
    public StructMapping fittedTo(@Nullable Object[] values) {
        FieldArrays arrays = split(Batches.present(values));
        List<Mapping> fitted = new ArrayList<>(fields);
        for (int field = 0; field < fitted.size(); field++) {
            if (fields.get(field).fitsToData()) {
                fitted.set(field, fields.get(field).fittedTo(arrays.objects[field]));
            }
        }
        return new StructMapping(javaClass, struct, fitted, path);
    }
}
