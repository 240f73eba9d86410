package dev.sluice.encoder;

import com.google.common.reflect.TypeToken;
import dev.sluice.spi.Encoder;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.RowView;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.type.Field;
import dev.sluice.spi.type.RowType;
import java.util.Arrays;
import java.util.List;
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
    private final Mapping[] fields;
    private final List<Field> schema;
    private final FieldPath path;

    private ObjectEncoder(Mapping mapping, FieldPath path) {
        this.mapping = mapping;
        this.path = path;
        this.fields = mapping instanceof StructMapping struct
                ? struct.fields().toArray(new Mapping[0])
                : new Mapping[] {mapping};
        this.schema = mapping instanceof StructMapping struct
                ? struct.type().fields()
                : List.of(new Field("value", mapping.type()));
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
        return mapping.fitsToData() ? new ObjectEncoder<>(mapping.fittedTo(objects.toArray()), path) : this;
    }

    @Override
    public List<Field> schema() {
        return schema;
    }

    /** A page in new memory. */
    public Page encode(List<? extends @Nullable T> objects) {
        @Nullable Object[] values = objects.toArray();
        if (!(mapping instanceof StructMapping struct)) {
            return new Page(values.length, mapping.encode(values));
        }
        if (Batches.nulls(values) != null) {
            throw nullRow();
        }
        return new Page(values.length, struct.columns(values));
    }

    @Override
    @SuppressWarnings("unchecked") // The mapping makes objects of this encoder's type.
    public Function<Page, List<T>> decoder(List<Field> columns) {
        Function<Page, @Nullable Object[]> decoder = arrayDecoder(columns);
        return page -> (List<T>) Arrays.asList(decoder.apply(page));
    }

    private Function<Page, @Nullable Object[]> arrayDecoder(List<Field> columns) {
        if (mapping instanceof StructMapping struct && !isOneRowColumn(columns, struct)) {
            return struct.pageDecoder(columns);
        }
        if (columns.size() != 1) {
            throw path.error(
                    ErrorCode.TYPE_MISMATCH, "is one value, and cannot be read from " + columns.size() + " columns");
        }
        Mapping.Decoder decoder = mapping.decoder(columns.get(0).type());
        return page -> decoder.decode(page.column(0));
    }

    private static boolean isOneRowColumn(List<Field> columns, StructMapping struct) {
        return columns.size() == 1
                && columns.get(0).type() instanceof RowType
                && !struct.hasField(columns.get(0).name());
    }

    @Override
    public byte[] toBytes(@Nullable T value) {
        BinaryWriter writer = new BinaryWriter(fields);
        if (!(mapping instanceof StructMapping struct)) {
            writer.putObject(0, 0, value);
        } else if (value == null) {
            throw nullRow();
        } else {
            struct.split(new Object[] {value}, writer);
        }
        return writer.finish();
    }

    @Override
    @SuppressWarnings({"unchecked", "NullAway"
    }) // The mapping makes this encoder's type, and null only from a written null.
    public T fromBytes(byte[] bytes) {
        BinaryRow row = new BinaryRow(schema, fields, bytes);
        return (T) (mapping instanceof StructMapping struct ? struct.assemble(row, 1)[0] : row.getObject(0, 0));
    }

    @Override
    public RowView view(byte[] bytes) {
        return new BinaryRow(schema, fields, bytes);
    }

    private SluiceException nullRow() {
        return path.error(ErrorCode.NULL_NOT_ALLOWED, "is a whole row, and cannot be null");
    }
}
