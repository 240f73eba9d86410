package dev.sluice.scheduler;

import java.util.List;
import dev.sluice.plan.PlanNode;
import java.util.Set;
import dev.sluice.protocol.TaskHost;

/** The remote workers of a coordinator. */
@FunctionalInterface
public interface Workers {
    /** Those that take new work now, and have the functions that a plan calls and the connectors of these catalogs. */
    List<TaskHost> able(PlanNode plan, Set<String> catalogs);
}
