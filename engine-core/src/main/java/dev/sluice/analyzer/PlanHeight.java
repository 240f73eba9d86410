package dev.sluice.analyzer;

import dev.sluice.plan.PlanNode;
import dev.sluice.plan.SharedScan;
import dev.sluice.plan.With;
import dev.sluice.sql.Limits;
import dev.sluice.sql.tree.Location;
import java.util.HashMap;
import java.util.Map;

/** Refuses a plan that later passes could not walk. A chain of views or definitions is deep though its text is flat. */
final class PlanHeight {
    private final Location location;
    private final Map<Integer, Integer> sharedHeights = new HashMap<>();

    private PlanHeight(Location location) {
        this.location = location;
    }

    static void check(PlanNode plan, Location location) {
        new PlanHeight(location).height(plan, 0);
    }

    /** A shared subplan counts where it is read, since the optimizer may move it there. */
    private int height(PlanNode node, int depth) {
        int height = node instanceof SharedScan scan ? sharedHeights.getOrDefault(scan.id(), 0) : 0;
        if (depth + height > Limits.DEPTH) {
            throw Limits.tooDeep(location);
        }
        if (node instanceof With with) {
            sharedHeights.put(with.id(), height(with.shared(), depth + 1));
            return height(with.body(), depth + 1) + 1;
        }
        for (PlanNode input : node.inputs()) {
            height = Math.max(height, height(input, depth + 1));
        }
        return height + 1;
    }
}
