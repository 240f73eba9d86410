package dev.sluice.scheduler;

import dev.sluice.plan.PlanNode;
import dev.sluice.protocol.TaskHost;
import java.util.List;
import java.util.Set;

/** The remote workers of a coordinator. */
@FunctionalInterface
public interface Workers {
    /** Those that take new work now, and have the functions that a plan calls and the connectors of these catalogs. */
    List<TaskHost> able(PlanNode plan, Set<String> catalogs);
}
