package dev.sluice.scheduler.job;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.memory.SpillFile;
import dev.sluice.protocol.EmbeddedHost;
import dev.sluice.spi.column.LongColumn;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.type.SimpleType;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DeliveredRowsTest {
    @Test
    void leavesOutEachRowAsOftenAsItWasDelivered() {
        DeliveredRows rows = withRoomFor(100);
        rows.add(page(5, 3, 5));
        rows.restart();

        assertThat(values(rows.withoutDelivered(page(5, 4, 5, 5)))).containsExactly(4, 5);
        assertThat(rows.isCaughtUp()).isFalse();
        assertThat(values(rows.withoutDelivered(page(3, 3)))).containsExactly(3);
        assertThat(rows.isCaughtUp()).isTrue();
    }

    @Test
    void cannotRestartOnceARowFoundNoRoom() {
        DeliveredRows rows = withRoomFor(3);
        rows.add(page(1, 2, 3));
        assertThat(rows.restart()).isTrue();
        rows.add(page(4));

        assertThat(values(rows.withoutDelivered(page(3, 9)))).containsExactly(9);
        assertThat(rows.restart()).isFalse();
    }

    private static DeliveredRows withRoomFor(int rows) {
        return new DeliveredRows(List.of(SimpleType.BIGINT), new EmbeddedHost.ResultMemory() {
            @Override
            public void add(long bytes) {}

            @Override
            public long capacity() {
                return 32L * 12 * rows;
            }

            @Override
            public SpillFile newSpillFile() {
                throw new UnsupportedOperationException();
            }

            @Override
            public void close() {}
        });
    }

    private static Page page(long... values) {
        return new Page(values.length, LongColumn.of(values));
    }

    private static long[] values(Page page) {
        return IntStream.range(0, page.size())
                .mapToLong(row -> (Long) page.column(0).get(row))
                .toArray();
    }
}
