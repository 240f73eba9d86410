package dev.sluice.scheduler;

import dev.sluice.catalog.Snapshot;
import dev.sluice.function.QueryContext;
import dev.sluice.plan.PlanNode;
import dev.sluice.plan.expression.Constant;
import java.util.List;

/** An optimized plan, with all that is fixed for one run of its statement. */
public record Executable(PlanNode plan, List<Constant> parameters, Snapshot snapshot, QueryContext context) {}
