package dev.sluice.scheduler;

import dev.sluice.plan.PlanNode;
import dev.sluice.protocol.TaskHost;
import java.util.List;

/** The remote workers of a coordinator. */
@FunctionalInterface
public interface Workers {
    /** For an engine that has none. */
    Workers NONE = plan -> List.of();

    /** Those that take new work now and have every function and connector that a plan's remote part could need. */
    List<TaskHost> able(PlanNode plan);
}
