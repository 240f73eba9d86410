package dev.sluice.encoder;

import com.google.common.collect.Iterables;
import com.google.common.reflect.TypeToken;
import dev.sluice.spi.Encoder;
import dev.sluice.spi.RowView;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.type.Field;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The encoder of a Java type. A record or bean has a column for each property, and any other type has just one. */
public final class ObjectEncoder<T> implements Encoder<T>, RowEncoder<T> {
    private static final ClassValue<ObjectEncoder<?>> PLAIN = new ClassValue<>() {
        @Override
        protected ObjectEncoder<?> computeValue(Class<?> type) {
            return of(type, List.of());
        }
    };

    private final Mapping mapping;
    private final FieldPath path;
    private final Layout layout;
    private final List<Field> schema;

    private ObjectEncoder(Mapping mapping, FieldPath path) {
        this.mapping = mapping;
        this.path = path;
        this.layout = mapping instanceof StructMapping struct ? struct.layout : new ValueLayout(mapping, path);
        this.schema = layout.schema();
    }

    @SuppressWarnings("unchecked") // The value for a class is made from that class.
    public static <T> ObjectEncoder<T> of(Class<T> type) {
        return (ObjectEncoder<T>) PLAIN.get(type);
    }

    /** The caller vouches that the type is that of {@code T}. */
    public static <T> ObjectEncoder<T> of(java.lang.reflect.Type type, List<Conversion<?, ?>> conversions) {
        TypeToken<?> token = TypeToken.of(type);
        FieldPath path = new FieldPath(token.getRawType().getSimpleName());
        return new ObjectEncoder<>(new Mappings(conversions).of(token, null, path), path);
    }

    /** This encoder with the types that are left open, such as the scale of a decimal, chosen to hold the given objects. */
    public ObjectEncoder<T> fittedTo(List<? extends T> objects) {
        return mapping.fitsToData()
                ? new ObjectEncoder<>(mapping.fittedTo(Iterables.filter(objects, Objects::nonNull)), path)
                : this;
    }

    @Override
    public List<Field> schema() {
        return schema;
    }

    /** A page in new memory. */
    public Page encode(List<? extends @Nullable T> objects) {
        return encode(objects, null);
    }

    /** A page that may take over the arrays of one which this encoder has given, and which is no longer needed. */
    public Page encode(List<? extends @Nullable T> objects, @Nullable Page spare) {
        @Nullable Object[] values = objects.toArray();
        return layout.encode(values, spare != null && spare.size() >= values.length ? spare : null);
    }

    @Override
    @SuppressWarnings("unchecked") // The mapping makes objects of this encoder's type.
    public Function<Page, List<T>> decoder(List<Field> columns) {
        Function<Page, @Nullable Object[]> decoder = layout.decoder(columns);
        return page -> (List<T>) Arrays.asList(decoder.apply(page));
    }

    @Override
    public byte[] toBytes(@Nullable T value) {
        BinaryWriter row = new BinaryWriter(schema.size());
        layout.write(value, row);
        return row.finish();
    }

    // The mapping makes this encoder's type, and null only from a written null.
    @SuppressWarnings({"unchecked", "NullAway"})
    @Override
    public T fromBytes(byte[] bytes) {
        return (T) layout.read(block(bytes));
    }

    @Override
    public RowView view(byte[] bytes) {
        return new BinaryRow(schema, block(bytes));
    }

    private BinaryBlock block(byte[] bytes) {
        return new BinaryBlock(bytes, 0, bytes.length, schema.size());
    }
}
