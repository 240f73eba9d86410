package dev.sluice.protocol;

import dev.sluice.memory.SpillFile;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** The worker inside the application, which alone can hand over pages by reference. */
public interface EmbeddedHost extends TaskHost {
    /** As {@link #start}, for the task that gives the result. Each of its drivers takes a sink. */
    TaskHandle startRoot(
            TaskId id, TaskSpec spec, List<SplitBatch> splits, ResultSinks sinks, Consumer<TaskStatus> listener);

    /** A place in the job's memory account for a result that has not been read. */
    ResultMemory resultMemory(String job, TaskOptions options);

    /** Completes once running jobs leave enough memory for another to start. */
    CompletableFuture<?> whenRoom();

    WorkerLoad load();

    /** Cancels the tasks of jobs that have ended, which only late or lost messages leave behind. */
    void dropJobs(Predicate<String> ended);

    /** The bytes of a result. Closing releases what is left. */
    interface ResultMemory extends AutoCloseable {
        /** Reserves bytes, or releases them if negative. Fails the job if they pass a limit. */
        void add(long bytes);

        /** What the whole job may hold. */
        long capacity();

        /** A file for pages that memory should not hold. The caller closes it. */
        SpillFile newSpillFile();

        @Override
        void close();
    }
}
