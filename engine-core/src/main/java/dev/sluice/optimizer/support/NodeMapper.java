package dev.sluice.optimizer.support;

import dev.sluice.plan.Aggregate;
import dev.sluice.plan.AggregateCall;
import dev.sluice.plan.Apply;
import dev.sluice.plan.Filter;
import dev.sluice.plan.Frame;
import dev.sluice.plan.GroupId;
import dev.sluice.plan.JavaStep;
import dev.sluice.plan.Join;
import dev.sluice.plan.Limit;
import dev.sluice.plan.PlanNode;
import dev.sluice.plan.PlanVisitor;
import dev.sluice.plan.Project;
import dev.sluice.plan.Recursion;
import dev.sluice.plan.RemoteSource;
import dev.sluice.plan.SetOperation;
import dev.sluice.plan.SharedScan;
import dev.sluice.plan.Sort;
import dev.sluice.plan.SortKey;
import dev.sluice.plan.TableScan;
import dev.sluice.plan.Unnest;
import dev.sluice.plan.Values;
import dev.sluice.plan.Window;
import dev.sluice.plan.WindowCall;
import dev.sluice.plan.With;
import dev.sluice.plan.expression.Expression;
import dev.sluice.plan.expression.Lambda;
import dev.sluice.plan.expression.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Rewrites the columns, expressions and ids that one node holds. Its inputs stay as they are. */
public final class NodeMapper implements PlanVisitor<PlanNode> {
    private final UnaryOperator<Variable> columns;
    private final UnaryOperator<Expression> expressions;
    private final IntUnaryOperator ids;

    public NodeMapper(UnaryOperator<Variable> columns, UnaryOperator<Expression> expressions, IntUnaryOperator ids) {
        this.columns = columns;
        this.expressions = expressions;
        this.ids = ids;
    }

    public static NodeMapper ofExpressions(UnaryOperator<Expression> expressions) {
        return new NodeMapper(UnaryOperator.identity(), expressions, IntUnaryOperator.identity());
    }

    /** Replaces variables wherever they stand: where they are defined, and where they are read. */
    static NodeMapper ofVariables(UnaryOperator<Variable> columns, IntUnaryOperator ids) {
        UnaryOperator<Expression> rename = part -> {
            if (part instanceof Lambda lambda) {
                return new Lambda(each(lambda.parameters(), columns), lambda.body());
            }
            return part instanceof Variable variable ? columns.apply(variable) : part;
        };
        return new NodeMapper(columns, expression -> expression.transform(rename), ids);
    }

    public static PlanNode rename(PlanNode node, Map<Variable, Variable> names) {
        return node.accept(ofVariables(column -> names.getOrDefault(column, column), IntUnaryOperator.identity()));
    }

    /** The expressions that a node holds, with its columns among them. */
    public static List<Expression> contents(PlanNode node) {
        List<Expression> found = new ArrayList<>();
        node.accept(new NodeMapper(
                column -> note(column, found), expression -> note(expression, found), IntUnaryOperator.identity()));
        return found;
    }

    private static <E extends Expression> E note(E expression, List<Expression> found) {
        found.add(expression);
        return expression;
    }

    @Override
    public PlanNode visitTableScan(TableScan node) {
        return new TableScan(
                ids.applyAsInt(node.id()),
                node.table(),
                each(node.outputs(), columns),
                node.columns(),
                expressions.apply(node.filter()));
    }

    @Override
    public PlanNode visitValues(Values node) {
        return new Values(each(node.outputs(), columns), each(node.rows(), row -> each(row, expressions)));
    }

    @Override
    public PlanNode visitFilter(Filter node) {
        return new Filter(node.input(), expressions.apply(node.predicate()));
    }

    @Override
    public PlanNode visitProject(Project node) {
        return new Project(node.input(), each(node.outputs(), columns), each(node.expressions(), expressions));
    }

    @Override
    public PlanNode visitJoin(Join node) {
        List<Join.Key> keys = each(
                node.keys(),
                key -> new Join.Key(columns.apply(key.left()), columns.apply(key.right()), key.nullsEqual()));
        return new Join(
                node.kind(),
                node.left(),
                node.right(),
                keys,
                expressions.apply(node.condition()),
                optional(node.mark()),
                node.broadcastHint());
    }

    @Override
    public PlanNode visitApply(Apply node) {
        return new Apply(
                node.kind(),
                node.input(),
                node.subquery(),
                expressions.apply(node.condition()),
                optional(node.mark()),
                optional(node.guard()));
    }

    @Override
    public PlanNode visitAggregate(Aggregate node) {
        return new Aggregate(node.input(), each(node.keys(), columns), each(node.calls(), this::call), node.step());
    }

    @Override
    public PlanNode visitGroupId(GroupId node) {
        return new GroupId(
                node.input(),
                each(node.sources(), columns),
                each(node.keys(), columns),
                each(node.sets(), set -> each(set, columns)),
                columns.apply(node.setIndex()));
    }

    @Override
    public PlanNode visitWindow(Window node) {
        List<WindowCall> calls = each(node.calls(), call -> {
            Frame frame = call.frame();
            return new WindowCall(
                    call(call.call()),
                    new Frame(frame.unit(), bound(frame.start()), bound(frame.end()), frame.exclusion()),
                    call.ignoreNulls());
        });
        return new Window(node.input(), each(node.partitionBy(), columns), order(node.orderBy()), calls);
    }

    @Override
    public PlanNode visitSort(Sort node) {
        return new Sort(
                node.input(), order(node.keys()), node.limit() == null ? null : expressions.apply(node.limit()));
    }

    @Override
    public PlanNode visitLimit(Limit node) {
        return new Limit(node.input(), expressions.apply(node.offset()), expressions.apply(node.count()));
    }

    @Override
    public PlanNode visitSetOperation(SetOperation node) {
        return new SetOperation(node.kind(), node.inputs(), each(node.outputs(), columns));
    }

    @Override
    public PlanNode visitUnnest(Unnest node) {
        return new Unnest(
                node.input(),
                each(node.collections(), columns),
                each(node.elements(), columns),
                optional(node.ordinality()),
                node.outer());
    }

    @Override
    public PlanNode visitJavaStep(JavaStep node) {
        return new JavaStep(
                node.input(),
                node.kind(),
                node.code(),
                each(node.arguments(), columns),
                each(node.keys(), columns),
                each(node.results(), columns),
                node.whyInApplication());
    }

    @Override
    public PlanNode visitWith(With node) {
        return new With(ids.applyAsInt(node.id()), node.shared(), node.body());
    }

    @Override
    public PlanNode visitSharedScan(SharedScan node) {
        return new SharedScan(ids.applyAsInt(node.id()), each(node.outputs(), columns));
    }

    @Override
    public PlanNode visitRecursion(Recursion node) {
        return new Recursion(
                ids.applyAsInt(node.id()), node.anchor(), node.step(), each(node.outputs(), columns), node.distinct());
    }

    @Override
    public PlanNode visitRemoteSource(RemoteSource node) {
        return new RemoteSource(node.exchange(), each(node.outputs(), columns));
    }

    private AggregateCall call(AggregateCall call) {
        return new AggregateCall(
                columns.apply(call.output()),
                call.function(),
                each(call.arguments(), columns),
                call.distinct(),
                optional(call.filter()),
                order(call.orderBy()),
                optional(call.state()));
    }

    private Frame.Bound bound(Frame.Bound bound) {
        return new Frame.Bound(bound.kind(), optional(bound.offset()), optional(bound.key()));
    }

    private List<SortKey> order(List<SortKey> keys) {
        return each(keys, key -> new SortKey(columns.apply(key.column()), key.descending(), key.nullsFirst()));
    }

    private @Nullable Variable optional(@Nullable Variable column) {
        return column == null ? null : columns.apply(column);
    }

    private static <T> List<T> each(List<T> items, UnaryOperator<T> mapper) {
        List<T> mapped = new ArrayList<>(items.size());
        for (T item : items) {
            mapped.add(mapper.apply(item));
        }
        return mapped;
    }
}
