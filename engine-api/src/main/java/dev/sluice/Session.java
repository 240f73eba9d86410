package dev.sluice;

import static com.google.common.base.Preconditions.checkArgument;

import dev.sluice.execution.Execution;
import dev.sluice.execution.SessionRunner;
import dev.sluice.function.value.JavaValues;
import dev.sluice.plan.expression.Constant;
import dev.sluice.scheduler.job.Background;
import dev.sluice.spi.Row;
import dev.sluice.spi.column.Page;
import dev.sluice.spi.type.Type;
import dev.sluice.statement.Setting;
import dev.sluice.statement.StatementResult;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where SQL is run. Settings, temporary views and the job group belong to a session; tables, views and caches belong to its
 * engine. It is safe to use from many threads, and needs no closing.
 */
public final class Session {
    final SessionRunner runner;
    final Background background;

    Session(SessionRunner runner, Background background) {
        this.runner = runner;
        this.background = background;
    }

    /** The rows of a query, with a value for each {@code ?}. Nothing runs until an action is called on them. */
    public Dataset<Row> sql(String sql, @Nullable Object... parameters) {
        return Dataset.of(this, sql, constants(parameters));
    }

    /**
     * Runs any statement now, and waits for it. The rows of a query are discarded.
     *
     * @return the number of rows that it changed
     */
    public long execute(String sql, @Nullable Object... parameters) {
        try (Execution execution = runner.begin(sql, constants(parameters)).stream()) {
            StatementResult.Update update = execution.update();
            Page page = execution.nextPage();
            while (page != null) {
                page = execution.nextPage();
            }
            return update == null ? 0 : update.count().orElse(0);
        }
    }

    /** Puts the jobs that this session starts from now on in a group, afresh even if that group has been cancelled. */
    public void setJobGroup(String id, String description) {
        setJobGroup(id, description, false);
    }

    /**
     * As {@link #setJobGroup(String, String)}.
     *
     * @param interruptOnCancel whether cancelling a job also interrupts the functions and connectors of the application
     *     that it is running
     */
    public void setJobGroup(String id, String description, boolean interruptOnCancel) {
        checkArgument(!id.isEmpty(), "A job group's id cannot be empty");
        runner.setJobGroup(id, description, interruptOnCancel);
    }

    /** Says what this session's jobs are for, in {@link Engine#jobs} and the console. */
    public void setJobDescription(String description) {
        runner.state().set(Setting.JOB_DESCRIPTION, description);
    }

    /** Leaves the job group, and forgets the description. */
    public void clearJobGroup() {
        runner.setJobGroup("", "", false);
    }

    List<Constant> constants(@Nullable Object... parameters) {
        List<Constant> constants = new ArrayList<>(parameters.length);
        for (Object parameter : parameters) {
            Type type = JavaValues.typeOf(parameter);
            constants.add(new Constant(
                    type,
                    JavaValues.toStored(
                            type, parameter, runner.state().settings().timeZone())));
        }
        return constants;
    }
}
