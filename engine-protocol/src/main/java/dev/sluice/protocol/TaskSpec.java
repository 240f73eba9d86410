package dev.sluice.protocol;

import static java.util.Objects.requireNonNull;

import dev.sluice.function.QueryContext;
import dev.sluice.plan.expression.Constant;
import java.net.URI;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that a worker needs to start a task, but its splits.
 *
 * @param consumers the number of output buffers, which is fixed before the stage starts
 * @param producers for each stage that this one reads, its tasks in the order of their partitions
 * @param retained whether the task keeps its whole output until it is cancelled, rather than stream it
 * @param reads by exchange, for the inputs of which the task does not read just the partition with its own number
 * @param original if present, the task computes nothing, and only copies this output
 */
public record TaskSpec(
        Fragment fragment,
        QueryContext context,
        List<Constant> parameters,
        TaskOptions options,
        int consumers,
        Map<Integer, List<Producer>> producers,
        boolean retained,
        Map<Integer, Read> reads,
        @Nullable Original original) {
    /** The most tasks of a stage whose output is retained. */
    public static final int MAX_PARTITIONS = 1000;

    /**
     * Where a task finds the rows of one partition of another stage.
     *
     * @param pages present if the coordinator has them, so that the worker need not be asked
     * @param spare a copy of the same retained pages on another worker
     */
    public record Producer(
            URI worker,
            int attempt,
            @Nullable PageBatch pages,
            @Nullable Producer spare) {
        public Producer(URI worker, int attempt) {
            this(worker, attempt, null, null);
        }
    }

    /** The retained output of another run of the same partition, and what that run said about it. */
    public record Original(Producer producer, RetainedResult result) {}

    /**
     * The rows that a task reads of one input: some adjacent partitions, from every {@code shares}th producer.
     *
     * @param partitions more than one only if the input is retained
     * @param share the first of those producers
     */
    public record Read(int firstPartition, int partitions, int share, int shares) {
        /** From all producers. */
        public static Read of(int firstPartition, int partitions) {
            return new Read(firstPartition, partitions, 0, 1);
        }
    }

    public TaskSpec {
        requireNonNull(fragment, "fragment");
        requireNonNull(options, "options");
    }

    /** The same task of a fragment that has been planned again. */
    public TaskSpec with(Fragment other) {
        return new TaskSpec(other, context, parameters, options, consumers, producers, retained, reads, original);
    }

    /** The same fragment with other inputs. */
    public TaskSpec reading(Map<Integer, List<Producer>> others, Map<Integer, Read> parts) {
        return new TaskSpec(fragment, context, parameters, options, consumers, others, retained, parts, original);
    }

    /** A task that copies the output of another run of this fragment. */
    public TaskSpec copying(Original other) {
        return new TaskSpec(fragment, context, parameters, options, consumers, Map.of(), retained, Map.of(), other);
    }

    /** The tasks from which a task reads an input, and where they are. */
    public Map<TaskId, Producer> sources(TaskId task, Fragment.Input input) {
        List<Producer> all = requireNonNull(producers.get(input.stage()));
        Read read = read(task, input);
        Map<TaskId, Producer> sources = new LinkedHashMap<>();
        for (int partition = 0; partition < all.size(); partition++) {
            boolean wanted =
                    input.reader() != null ? partition == task.partition() : partition % read.shares == read.share;
            if (wanted) {
                Producer producer = all.get(partition);
                sources.put(new TaskId(task.job(), input.stage(), partition, producer.attempt), producer);
            }
        }
        return sources;
    }

    /** What a task reads of an input. The partitions of a spool are its readers. */
    public Read read(TaskId task, Fragment.Input input) {
        Integer reader = input.reader();
        return reader != null ? Read.of(reader, 1) : reads.getOrDefault(input.exchange(), Read.of(task.partition(), 1));
    }
}
