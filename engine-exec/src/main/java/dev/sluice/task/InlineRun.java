package dev.sluice.task;

import static java.util.Objects.requireNonNull;

import dev.sluice.driver.Driver;
import dev.sluice.driver.Pipeline;
import dev.sluice.driver.Source;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.column.Page;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/** Runs the pipelines of a plan one after another, a step for each call. None of them waits for anything outside. */
final class InlineRun implements Source.Reader {
    private final TaskPlan plan;
    private @Nullable Driver driver;

    InlineRun(TaskPlan plan) {
        this.plan = plan;
    }

    @Override
    public @Nullable Page next() {
        for (Pipeline pipeline : plan.pipelines()) {
            if (driver == null && pipeline.ready().isDone() && !plan.finished().isDone()) {
                driver = pipeline.addDriver();
            }
        }
        if (driver == null) {
            try {
                plan.finished().getNow(null);
            } catch (CompletionException e) {
                throw SluiceException.of(requireNonNull(e.getCause()));
            }
            return null;
        }
        driver.process(() -> true);
        if (driver.isFinished()) {
            driver.close();
            driver = null;
        }
        return Page.EMPTY;
    }
}
