package dev.sluice.scheduler.job;

import com.google.common.collect.Iterables;
import dev.sluice.spi.job.StageInfo;
import dev.sluice.spi.job.TaskInfo;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What a job that runs in batches has done before the current one, and has to read after it.
 *
 * @param stages the sums of the earlier batches, with one task for each worker
 */
record BatchTotals(List<StageInfo> stages, long remainingWeight) {
    static final BatchTotals NONE = new BatchTotals(List.of(), 0);

    /** The stages of the current batch, each with the work of the earlier ones added. */
    List<StageInfo> plus(List<StageInfo> current) {
        if (stages.isEmpty() || current.isEmpty()) {
            return stages.isEmpty() ? current : stages;
        }
        return current.stream()
                .map(stage -> stages.stream()
                        .filter(earlier -> earlier.id().equals(stage.id())
                                && earlier.plan().equals(stage.plan()))
                        .findFirst()
                        .map(earlier -> sum(earlier, stage))
                        .orElse(stage))
                .toList();
    }

    private static StageInfo sum(StageInfo earlier, StageInfo current) {
        Map<String, TaskInfo> tasks = new LinkedHashMap<>();
        for (TaskInfo task : Iterables.concat(earlier.tasks(), current.tasks())) {
            tasks.merge(
                    task.worker(),
                    task,
                    (old, next) -> new TaskInfo(
                            next.id(), next.worker(), next.state(), old.usage().plus(next.usage())));
        }
        return new StageInfo(
                current.id(),
                current.state(),
                current.inputs(),
                earlier.totalWeight() + current.totalWeight(),
                List.copyOf(tasks.values()),
                current.plan());
    }
}
