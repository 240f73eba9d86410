package dev.sluice.analyzer;

import dev.sluice.function.Coercions;
import dev.sluice.plan.Aggregate;
import dev.sluice.plan.PlanNode;
import dev.sluice.plan.Project;
import dev.sluice.plan.SetOperation;
import dev.sluice.plan.expression.Expression;
import dev.sluice.plan.expression.Variable;
import dev.sluice.plan.expression.Variables;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.type.Type;
import dev.sluice.sql.tree.QueryBody;
import java.util.ArrayList;
import java.util.List;

/** Combines the inputs of a {@code UNION}, {@code INTERSECT} or {@code EXCEPT}. The first one names the columns. */
record SetOperations(Context context, QueryBody.SetOperation syntax) {
    QueryPlan combine(List<QueryPlan> inputs) {
        SetOperation.Kind kind =
                switch (syntax.operator()) {
                    case UNION -> SetOperation.Kind.UNION_ALL;
                    case INTERSECT -> syntax.all() ? SetOperation.Kind.INTERSECT_ALL : SetOperation.Kind.INTERSECT;
                    case EXCEPT -> syntax.all() ? SetOperation.Kind.EXCEPT_ALL : SetOperation.Kind.EXCEPT;
                };
        PlanNode node = operation(kind, inputs, commonTypes(inputs));
        if (kind == SetOperation.Kind.UNION_ALL && !syntax.all()) {
            node = Aggregate.of(node, node.outputs(), List.of());
        }
        return new QueryPlan(node, inputs.get(0).names());
    }

    PlanNode concatenate(List<QueryPlan> inputs, List<Type> types) {
        return operation(SetOperation.Kind.UNION_ALL, inputs, types);
    }

    List<Type> commonTypes(List<QueryPlan> inputs) {
        List<Type> types = Variables.types(inputs.get(0).node().outputs());
        for (QueryPlan input : inputs) {
            List<Variable> columns = input.node().outputs();
            if (columns.size() != types.size()) {
                throw syntax.location()
                        .error(
                                ErrorCode.TYPE_MISMATCH,
                                "The sides of " + syntax.operator() + " have " + types.size() + " and " + columns.size()
                                        + " columns");
            }
            for (int i = 0; i < types.size(); i++) {
                try {
                    types.set(
                            i,
                            Typing.supertype(
                                    types.get(i),
                                    columns.get(i).type(),
                                    "The sides of " + syntax.operator() + " in column " + (i + 1)));
                } catch (SluiceException e) {
                    throw syntax.location().place(e);
                }
            }
        }
        return types;
    }

    PlanNode convert(PlanNode input, List<Type> types) {
        List<Variable> columns = input.outputs();
        if (Variables.types(columns).equals(types)) {
            return input;
        }
        List<Variable> outputs = new ArrayList<>();
        List<Expression> values = new ArrayList<>();
        for (int i = 0; i < types.size(); i++) {
            outputs.add(context.variables.create(columns.get(i).name(), types.get(i)));
            values.add(Coercions.coerce(columns.get(i), types.get(i)));
        }
        return new Project(input, outputs, values);
    }

    private PlanNode operation(SetOperation.Kind kind, List<QueryPlan> inputs, List<Type> types) {
        List<PlanNode> converted = new ArrayList<>();
        for (QueryPlan input : inputs) {
            converted.add(convert(input.node(), types));
        }
        return converted.size() == 1
                ? converted.get(0)
                : new SetOperation(
                        kind, converted, context.copies(converted.get(0).outputs()));
    }
}
