package dev.sluice.source.copy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.source.file.FileEncoder;
import dev.sluice.spi.type.Slices;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class PartOrderTest {
    private final StringBuilder written = new StringBuilder();
    private final FileEncoder.Appender file = (bytes, placed) -> written.append(bytes.toStringUtf8());
    private final PartOrder order = new PartOrder();

    @Test
    void laterPartsWaitForTheirTurnAndAreHeldUpWhenTooManyBytesDo() throws IOException {
        append(2, "ef");
        append(1, "c");
        order.end(2);
        append(0, "ab");
        CompletableFuture<?> room = order.room(1, 2);

        assertThat(written).hasToString("ab");
        assertThat(room).isNotDone();
        assertThat(order.room(0, 2)).isDone();
        assertThat(order.room(1, 3)).isDone();

        order.end(0);
        assertThat(room).isDone();
        append(1, "d");
        order.end(1);
        assertThat(written).hasToString("abcdef");
        assertThat(order.waitingBytes()).isZero();
    }

    private void append(int part, String text) throws IOException {
        order.appender(part, file).append(Slices.utf8Slice(text), position -> {});
    }
}
