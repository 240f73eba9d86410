package dev.sluice.analyzer;

import dev.sluice.plan.PlanNode;
import dev.sluice.plan.Project;
import dev.sluice.plan.expression.Expression;
import dev.sluice.spi.ErrorCode;
import dev.sluice.sql.tree.Identifier;
import java.util.ArrayList;
import java.util.List;

/** The plan of a query, and the name of each of its outputs. */
record QueryPlan(PlanNode node, List<String> names) {

    /** The name of a column that has none of its own. */
    static String unnamed(int index) {
        return "_col" + index;
    }

    /** The outputs, with those that are just a literal or parameter given as that, so that a string can still be read as a date. */
    List<Expression> values() {
        List<Expression> values = new ArrayList<>(node.outputs());
        if (node instanceof Project project) {
            for (int i = 0; i < values.size(); i++) {
                if (Typing.isText(project.expressions().get(i))) {
                    values.set(i, project.expressions().get(i));
                }
            }
        }
        return values;
    }

    /** The plan with its first columns renamed, as by {@code AS t(a, b)}. */
    QueryPlan renamed(List<Identifier> aliases) {
        return new QueryPlan(node, rename(names, aliases));
    }

    static List<String> rename(List<String> names, List<Identifier> aliases) {
        if (aliases.size() > names.size()) {
            throw aliases.get(names.size())
                    .location()
                    .error(
                            ErrorCode.INVALID_QUERY,
                            aliases.size() + " column names are given for a table that has " + names.size());
        }
        List<String> renamed = new ArrayList<>(names);
        for (int i = 0; i < aliases.size(); i++) {
            renamed.set(i, aliases.get(i).text());
        }
        return renamed;
    }

    /** The plan as an item of {@code FROM}, whose columns may be led by the last parts of the qualifier. */
    RelationPlan asRelation(List<String> qualifier) {
        return new RelationPlan(node, Scope.of(qualifier, names, node.outputs()));
    }
}
