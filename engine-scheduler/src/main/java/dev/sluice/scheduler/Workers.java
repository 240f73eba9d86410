package dev.sluice.scheduler;

import dev.sluice.plan.PlanNode;
import dev.sluice.plan.PortableCode;
import dev.sluice.protocol.TaskHost;
import java.util.List;
import java.util.Set;

/** The remote workers of a coordinator. */
public interface Workers {
    /** Those that take new work now, and have the functions that a plan calls and the connectors of these catalogs. */
    List<TaskHost> able(PlanNode plan, Set<String> catalogs);

    /** Finds out which workers have the classes of a plan's lambdas. It waits for those that have not been asked before. */
    void askAboutCode(PlanNode plan);

    /** Why one of these workers cannot run some code, as far as they have said, or the empty text if all can. */
    String whyCannotRun(List<TaskHost> hosts, PortableCode code);

    SchedulerClock clock();

    /** Those that take no new work, and leave once nothing needs them. */
    Set<TaskHost> draining();

    /** Calls a listener whenever a worker has joined or begun to drain. Gives what ends that. */
    Runnable watch(Runnable listener);
}
