package dev.sluice.scheduler;

import dev.sluice.function.Implementations;
import dev.sluice.optimizer.support.NodeMapper;
import dev.sluice.plan.Aggregate;
import dev.sluice.plan.AggregateCall;
import dev.sluice.plan.JavaStep;
import dev.sluice.plan.Limit;
import dev.sluice.plan.PlanNode;
import dev.sluice.plan.Sort;
import dev.sluice.plan.Window;
import dev.sluice.spi.type.Storage;

/** Tells from a plan whether two of its runs over the same data agree. */
public record Repeatability(Implementations functions) {
    /** Whether every run gives the same rows, to the last bit. */
    public boolean isRepeatable(PlanNode plan) {
        return !plan.anyMatch(node -> node instanceof JavaStep
                || node instanceof Limit
                || node instanceof Window
                || (node instanceof Sort sort && sort.limit() != null)
                || (node instanceof Aggregate aggregate
                        && !aggregate.calls().stream().allMatch(Repeatability::ignoresOrder))
                || !NodeMapper.contents(node).stream().allMatch(functions::isDeterministic));
    }

    /**
     * Whether a plan gives the partial states of the same rows in every run. How many states a group has depends on the threads'
     * timing, but one consumer merges them all, so it does not matter which run each consumer reads.
     */
    boolean summarizesSameRows(PlanNode plan) {
        return plan instanceof Aggregate aggregate
                && aggregate.step() == Aggregate.Step.PARTIAL
                && isRepeatable(aggregate.input());
    }

    /** A sum of floating-point numbers depends on the order of its terms. */
    private static boolean ignoresOrder(AggregateCall call) {
        return switch (call.function()) {
            case "count", "min", "max" -> true;
            case "sum", "avg" -> call.output().type().storage() != Storage.DOUBLE;
            default -> false;
        };
    }
}
