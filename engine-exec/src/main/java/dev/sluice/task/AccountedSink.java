package dev.sluice.task;

import dev.sluice.memory.Reservation;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.connector.PageSink;
import java.util.concurrent.CompletableFuture;

/** A task's output, with what it holds back reserved. */
record AccountedSink(PageSink sink, Reservation memory) implements PageSink {
    @Override
    public void append(Page page) {
        sink.append(page);
        memory.resize(sink.retainedBytes());
    }

    @Override
    public void startPart(int number) {
        sink.startPart(number);
        memory.resize(sink.retainedBytes());
    }

    @Override
    public CompletableFuture<?> ready() {
        return sink.ready();
    }

    @Override
    public void finish() {
        sink.finish();
        memory.close();
    }
}
