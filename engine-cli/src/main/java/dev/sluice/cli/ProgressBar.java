package dev.sluice.cli;

import dev.sluice.Engine;
import dev.sluice.spi.job.JobInfo;
import java.io.BufferedWriter;
import java.io.FilterWriter;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jline.terminal.Terminal;

/** Shows how far the running job is, once it has taken a while. The first row of output replaces it for good. */
final class ProgressBar implements AutoCloseable {
    private static final long DELAY_MILLISECONDS = 400;
    private static final long PERIOD_MILLISECONDS = 100;
    private static final int WIDTH = 30;

    private final Engine engine;
    private final Terminal terminal;
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();

    // Guarded by this.
    private boolean stopped;
    private int shownLength;

    ProgressBar(Engine engine, Terminal terminal) {
        this.engine = engine;
        this.terminal = terminal;
        var unused = timer.scheduleWithFixedDelay(
                this::draw, DELAY_MILLISECONDS, PERIOD_MILLISECONDS, TimeUnit.MILLISECONDS);
    }

    /** The terminal, for output that must not run into the bar. */
    Writer writer() {
        return new BufferedWriter(new FilterWriter(terminal.writer()) {
            @Override
            public void write(char[] text, int offset, int length) throws IOException {
                stop();
                super.write(text, offset, length);
            }
        });
    }

    synchronized void stop() {
        stopped = true;
        if (shownLength > 0) {
            show("");
        }
    }

    @Override
    public void close() {
        stop();
        timer.shutdownNow();
    }

    private synchronized void draw() {
        for (JobInfo job : stopped ? List.<JobInfo>of() : engine.jobs()) {
            if (!job.state().isDone()) {
                int filled = (int) (job.progress() * WIDTH);
                show(String.format(
                        Locale.ROOT,
                        "%s%s %3d%%  %.1f s",
                        "█".repeat(filled),
                        "░".repeat(WIDTH - filled),
                        (int) (job.progress() * 100),
                        job.elapsed().toMillis() / 1e3));
            }
        }
    }

    /** It also blanks the {@code ^C} that the terminal echoes after the bar. */
    private void show(String bar) {
        terminal.writer().print("\r" + " ".repeat(shownLength + 2) + "\r" + bar);
        terminal.flush();
        shownLength = bar.length();
    }
}
