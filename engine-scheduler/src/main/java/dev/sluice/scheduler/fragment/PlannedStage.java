package dev.sluice.scheduler.fragment;

import dev.sluice.plan.PlanNode;
import dev.sluice.protocol.Fragment;
import java.util.List;

/**
 * A fragment and where it runs.
 *
 * @param onWorkers whether it has a task on every remote worker, rather than one in the application
 * @param consumers the output buffers of each task
 */
public record PlannedStage(Fragment fragment, boolean onWorkers, int consumers) {
    /** The stage that gives the result. */
    public static PlannedStage root(PlanNode plan, List<Fragment.Input> inputs) {
        return new PlannedStage(new Fragment(0, plan, inputs, Fragment.Output.of(Fragment.Kind.RESULT)), false, 0);
    }
}
