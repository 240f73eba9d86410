package dev.sluice.worker.exchange;

import dev.sluice.driver.Source;
import dev.sluice.spi.column.Page;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The pages of an exchange in the order of their arrival, for any number of drivers. */
public final class ExchangeSource implements Source {
    private final ExchangeClient exchange;
    private final boolean sequential;

    /** A sequential source has one driver, which keeps the order of a lone producer. */
    public ExchangeSource(ExchangeClient exchange, boolean sequential) {
        this.sequential = sequential;
        this.exchange = exchange;
    }

    @Override
    public int parallelism() {
        return sequential ? 1 : Integer.MAX_VALUE;
    }

    @Override
    public Reader open() {
        return new Reader() {
            @Override
            public @Nullable Page next() {
                return exchange.poll();
            }

            @Override
            public @Nullable CompletableFuture<?> more() {
                return exchange.more();
            }
        };
    }
}
