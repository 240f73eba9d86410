package dev.sluice.encoder;

import dev.sluice.function.value.JavaValues;
import dev.sluice.spi.column.FlatColumn;
import dev.sluice.spi.type.Type;
import java.util.Arrays;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A type whose SQL counterpart cannot hold all of its values, as an interval cannot hold nanoseconds. It is written in a
 * form that loses nothing, and read from either form.
 *
 * @param natural the mapping to the counterpart
 * @param naturalFor if present, registered data uses the counterpart when all of its values pass this test
 */
record TwoFormMapping(
        Mapping lossless, Mapping natural, @Nullable Predicate<Object> naturalFor) implements Mapping {
    @Override
    public Type type() {
        return lossless.type();
    }

    @Override
    public FlatColumn encode(@Nullable Object[] values) {
        return lossless.encode(values);
    }

    @Override
    public Decoder decoder(Type source) {
        boolean isNatural = JavaValues.javaClass(source) == JavaValues.javaClass(natural.type());
        return (isNatural ? natural : lossless).decoder(source);
    }

    @Override
    public boolean fitsToData() {
        return naturalFor != null;
    }

    @Override
    public Mapping fittedTo(@Nullable Object[] values) {
        return naturalFor != null && Arrays.stream(Batches.present(values)).allMatch(naturalFor)
                ? new TwoFormMapping(natural, natural, null)
                : this;
    }
}
