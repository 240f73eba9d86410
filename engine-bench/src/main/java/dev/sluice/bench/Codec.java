package dev.sluice.bench;

import java.util.List;
import java.util.function.Function;

/**
 * One way to turn a batch of beans into another form and back.
 *
 * @param <E> that form
 */
public interface Codec<E> {
    E encode(List<Sale> sales);

    /** Encodes for a consumer that need not keep the result, which is what is timed. */
    default Object encodeInPassing(List<Sale> sales) {
        return encode(sales);
    }

    List<Sale> decode(E encoded);

    /** For a form that has bytes for each object. */
    static Codec<List<byte[]>> ofEach(Function<Sale, byte[]> writer, Function<byte[], Sale> reader) {
        return new Codec<>() {
            @Override
            public List<byte[]> encode(List<Sale> sales) {
                return sales.stream().map(writer).toList();
            }

            @Override
            public List<Sale> decode(List<byte[]> encoded) {
                return encoded.stream().map(reader).toList();
            }
        };
    }
}
