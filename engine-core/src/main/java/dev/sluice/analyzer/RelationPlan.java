package dev.sluice.analyzer;

import dev.sluice.plan.PlanNode;

/** The plan of an item of {@code FROM}, and the names by which its columns go. The plan may have further columns. */
record RelationPlan(PlanNode node, Scope scope) {}
