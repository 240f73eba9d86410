package dev.sluice.worker.exchange;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.protocol.PageBatch;
import dev.sluice.protocol.PageBufferClient;
import dev.sluice.protocol.WorkerUnreachableException;
import dev.sluice.spi.SluiceException;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class FailoverClientTest {
    private static final PageBatch BATCH = new PageBatch(3, List.of(), true);
    private static final SluiceException UNREACHABLE =
            WorkerUnreachableException.failure(URI.create("worker"), "it is silent");
    private static final PageBufferClient SILENT = new PageBufferClient() {
        @Override
        public CompletableFuture<PageBatch> fetch(long token, int maxBytes) {
            return CompletableFuture.failedFuture(UNREACHABLE);
        }

        @Override
        public void close() {}
    };

    @Test
    void theSecondAnswersForAFirstThatIsSilentOrGone() {
        assertThat(fetch(SILENT, PageBufferClient.of(BATCH))).isCompletedWithValue(BATCH);
        assertThat(fetch(PageBufferClient.gone(), PageBufferClient.of(BATCH))).isCompletedWithValue(BATCH);
    }

    @Test
    void aSilentWorkerIsReportedWhicheverOfTheTwoItIs() {
        assertThatThrownBy(fetch(SILENT, PageBufferClient.gone())::join).hasCause(UNREACHABLE);
        assertThatThrownBy(fetch(PageBufferClient.gone(), SILENT)::join).hasCause(UNREACHABLE);
        assertThatThrownBy(fetch(PageBufferClient.gone(), PageBufferClient.gone())::join)
                .matches(ExchangeClient::isDropped);
    }

    private static CompletableFuture<PageBatch> fetch(PageBufferClient first, PageBufferClient second) {
        return new FailoverClient(first, second).fetch(3, 1000);
    }
}
