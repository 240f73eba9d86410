package dev.sluice.driver;

import dev.sluice.spi.column.Page;
import dev.sluice.spi.connector.PageSink;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Where the pages of a pipeline come from. Its drivers share it, and each page goes to one of them. */
public interface Source {
    /** A reader for one more driver. */
    Reader open();

    /** The same, for a source that tells the driver's sink which {@link PageSink#startPart part} its pages belong to. */
    default Reader openFor(PageSink sink) {
        return open();
    }

    /**
     * How many drivers could be kept busy. It is asked once the pipelines that this one waits for have finished, and
     * again whenever the worker has room. If it is 0 the first time, the source is empty and no driver is made.
     */
    int parallelism();

    /** One driver's view of a source. As with an {@link Operator}, calls are short and never wait. */
    interface Reader extends AutoCloseable {
        /** The next page, valid until the next call and perhaps empty, or null if there is none now. */
        @Nullable
        Page next();

        /** After {@link #next} gave null: a future for when to ask again, or null if no page will ever come. */
        default @Nullable CompletableFuture<?> more() {
            return null;
        }

        /** Says that the driver is blocked, and may not call {@link #next} for a long time. */
        default void pause() {}

        /** Called once, however the driver ends. */
        @Override
        default void close() {}
    }
}
