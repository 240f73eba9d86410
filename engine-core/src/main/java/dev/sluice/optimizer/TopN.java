package dev.sluice.optimizer;

import dev.sluice.plan.Limit;
import dev.sluice.plan.PlanNode;
import dev.sluice.plan.Project;
import dev.sluice.plan.Sort;
import dev.sluice.plan.expression.Call;
import dev.sluice.plan.expression.Constant;
import dev.sluice.plan.expression.Expression;
import dev.sluice.plan.expression.Try;
import dev.sluice.spi.type.SimpleType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tells a sort below a limit how many rows are wanted, so that it keeps no more than those. */
final class TopN {
    private TopN() {}

    static PlanNode apply(PlanNode plan) {
        return plan.transform(node -> {
            if (!(node instanceof Limit limit)) {
                return node;
            }
            Expression wanted = rowsRead(limit);
            return wanted == null ? node : limit.withInputs(List.of(keepFirst(limit.input(), wanted)));
        });
    }

    private static @Nullable Expression rowsRead(Limit limit) {
        if (Expressions.isNull(limit.count())) {
            return null;
        }
        if (limit.offset().equals(Constant.bigint(0))) {
            return limit.count();
        }
        if (limit.offset() instanceof Constant offset
                && offset.value() instanceof Long skipped
                && limit.count() instanceof Constant count
                && count.value() instanceof Long kept) {
            return skipped + kept < 0 ? null : Constant.bigint(skipped + kept);
        }
        // A sum past the largest BIGINT is NULL, which asks for all rows.
        return new Try(new Call("$add", List.of(limit.offset(), limit.count()), SimpleType.BIGINT));
    }

    private static PlanNode keepFirst(PlanNode node, Expression wanted) {
        if (node instanceof Project project) {
            return project.withInputs(List.of(keepFirst(project.input(), wanted)));
        }
        return node instanceof Sort sort && sort.limit() == null ? new Sort(sort.input(), sort.keys(), wanted) : node;
    }
}
