package dev.sluice.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.spi.column.ConstantColumn;
import dev.sluice.spi.column.LongColumn;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.column.PageBuilder;
import dev.sluice.spi.type.ArrayType;
import dev.sluice.spi.type.DecimalType;
import dev.sluice.spi.type.Int128;
import dev.sluice.spi.type.RowType;
import dev.sluice.spi.type.SimpleType;
import dev.sluice.spi.type.Slice;
import dev.sluice.spi.type.Slices;
import dev.sluice.spi.type.Type;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;

class PageCodecTest {
    private static final RowType POINT = RowType.anonymous(List.of(SimpleType.VARCHAR, SimpleType.DOUBLE));
    private static final List<Type> TYPES = List.of(
            SimpleType.INTEGER,
            SimpleType.BIGINT,
            SimpleType.DOUBLE,
            new DecimalType(38, 0),
            SimpleType.VARCHAR,
            new ArrayType(POINT));

    @Test
    void everyKindOfColumnComesBack() {
        Page page = sample();
        assertThat(rows(PageCodec.decode(PageCodec.encode(page)))).isEqualTo(rows(page));

        Page repeated = page.gather(new int[] {2, 0, 0}, 3).with(ConstantColumn.of(SimpleType.BIGINT, 7L, 3));
        assertThat(rows(PageCodec.decode(PageCodec.encode(repeated)))).isEqualTo(rows(repeated));
    }

    @Test
    void onlyLongsThatFitAreWrittenAsInts() {
        int narrow = PageCodec.encode(new Page(2, LongColumn.of(0, 0))).length;
        for (long edge : new long[] {Integer.MIN_VALUE, Integer.MAX_VALUE, Long.MIN_VALUE, Long.MAX_VALUE}) {
            for (int step = -1; step <= 1; step++) {
                long value = edge + step;
                byte[] bytes = PageCodec.encode(new Page(2, LongColumn.of(-1, value)));
                assertThat(((LongColumn) PageCodec.decode(bytes).column(0)).values())
                        .containsExactly(-1, value);
                assertThat(bytes.length == narrow).isEqualTo(value == (int) value);
            }
        }
    }

    @Test
    void aPageWithoutColumnsKeepsItsSize() {
        assertThat(PageCodec.decode(PageCodec.encode(new Page(5))).size()).isEqualTo(5);
    }

    @Test
    void anyChangedOrMissingByteIsNoticed() {
        byte[] bytes = PageCodec.encode(sample());
        for (int i = 0; i < bytes.length; i++) {
            byte[] changed = bytes.clone();
            changed[i] ^= 0x10;
            byte[] cut = Arrays.copyOf(bytes, i);
            assertThatThrownBy(() -> PageCodec.decode(changed)).isInstanceOf(IllegalArgumentException.class);
            assertThatThrownBy(() -> PageCodec.decode(cut)).isInstanceOf(IllegalArgumentException.class);
        }
    }

    @Test
    void aSizeThatTheBytesCannotHoldIsRefusedBeforeItIsAllocated() {
        byte[] bytes = PageCodec.encode(new Page(1, LongColumn.of(1)));
        ByteBuffer buffer =
                ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).putInt(4, Integer.MAX_VALUE);
        CRC32C checksum = new CRC32C();
        checksum.update(bytes, 4, bytes.length - 4);
        buffer.putInt(0, (int) checksum.getValue());

        assertThatThrownBy(() -> PageCodec.decode(bytes)).hasMessage("A page ends too early");
    }

    private static Page sample() {
        PageBuilder builder = new PageBuilder(TYPES, 4);
        Slice text = Slices.utf8Slice("größe");
        builder.appendRow(List.of(-1L, Long.MIN_VALUE, -0.0, new Int128(5, -6), text, List.of(List.of(text, 1.5))));
        builder.appendRow(Collections.nCopies(TYPES.size(), null));
        builder.appendRow(List.of(
                3L,
                1L << 31,
                Double.NaN,
                Int128.of(-1),
                Slices.EMPTY_SLICE,
                Arrays.asList(null, Arrays.asList(null, 2.0))));
        return builder.build();
    }

    private static List<List<Object>> rows(Page page) {
        return IntStream.range(0, page.size())
                .mapToObj(row -> IntStream.range(0, page.width())
                        .mapToObj(channel -> page.column(channel).get(row))
                        .toList())
                .toList();
    }
}
