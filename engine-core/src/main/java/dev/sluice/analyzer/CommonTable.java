package dev.sluice.analyzer;

import dev.sluice.plan.PlanNode;
import dev.sluice.plan.SharedScan;
import dev.sluice.plan.With;
import org.jspecify.annotations.Nullable;

/** A definition of a {@code WITH} clause, which leads to the definitions before it. */
final class CommonTable {
    final String name;
    final @Nullable CommonTable previous;
    private final Context context;
    private final QueryPlan query;
    private final int id;
    private int reads;

    CommonTable(String name, QueryPlan query, Environment environment) {
        this.name = name;
        this.query = query;
        this.previous = environment.commonTables();
        this.context = environment.context();
        this.id = context.variables.nextId();
    }

    int id() {
        return id;
    }

    int reads() {
        return reads;
    }

    QueryPlan scan() {
        reads++;
        return new QueryPlan(
                new SharedScan(id, context.variables.copiesOf(query.node().outputs())), query.names());
    }

    /** The body with this definition around it, if anything reads that. */
    PlanNode define(PlanNode body) {
        return reads > 0 ? new With(id, query.node(), body) : body;
    }
}
